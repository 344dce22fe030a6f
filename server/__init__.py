"""The `dreamhall` command, the data folder, and the two processes that serve a game."""

import sys

# A running game writes to its data folder and nowhere else, unless it is given a folder for this.
if sys.pycache_prefix is None:
    sys.dont_write_bytecode = True
