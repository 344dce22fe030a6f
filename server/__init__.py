"""The `dreamhall` command, the data folder, and the two processes that serve a game."""
