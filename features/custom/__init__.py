"""The rule system Custom, whose sheet and rolls each Group defines. Start at `feature.py`."""
