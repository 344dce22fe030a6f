"""A Dream as plain data: its plan, its file and its map. Pure."""
