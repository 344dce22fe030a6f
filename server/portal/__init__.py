"""Evennia's Portal: the process that holds the players' connections."""
