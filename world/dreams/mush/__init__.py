"""Builds what the lines of a MUSH or MUCK build script say."""
