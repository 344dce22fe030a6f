"""Reads what was built on a MUSH or a MUCK."""
