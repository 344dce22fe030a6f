"""Evennia's Server: the process that runs the game."""
