"""The workloads. Each module's `measure` returns figures, by the server or size they are of."""
