"""Daily backups."""

from server.datafolder import DataFolder


def keep_up(folder: DataFolder) -> None:
    """Called in a thread of the `dreamhall` command. A ClickException is shown to the operator."""
