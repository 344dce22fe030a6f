"""Takes a backup each day, and deletes old ones."""

from datetime import UTC, date, datetime

from server.datafolder import DataFolder
from server.storage import backup
from server.storage.stores import store_of


def keep_up(folder: DataFolder, today: date | None = None) -> None:
    """Called in a thread of the `dreamhall` command, which shows the operator any failure."""
    file = folder.daily_backup(today or datetime.now(UTC).date())
    days_kept = folder.read_config().backups.days_kept
    if not days_kept or file.exists() or not (store := store_of(folder)).migrations():
        return
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    backup.give_way(store)
    backup.take(folder, store, file)
    # Only a good new backup pushes an old one out.
    others = [each for each in reversed(folder.daily_backups()) if each != file]
    for old in others[days_kept - 1 :]:
        old.unlink()
