"""Serves the site to the Portal."""


def listen() -> None:
    """Called once, before the game says that it is ready."""
