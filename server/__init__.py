"""The `dreamhall` command, the data folder, and the two processes that serve a game."""

import sys

# A running game writes to its data folder and nowhere else.
sys.dont_write_bytecode = True
