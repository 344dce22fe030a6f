"""Takes a backup of a game, whether or not it is being played."""

import fcntl
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from server.datafolder import CannotStart, DataFolder, move_into_place
from server.storage import archive
from server.storage.sqlite import Damaged, SqliteStore
from server.storage.stores import Store, with_url

_SCRATCH = ".dreamhall-unfinished-"
_LOCK = "in-use"
# For one that has no lock.
_SECONDS_UNTIL_ABANDONED = 6 * 3600
# For a copy of the database, the archive made from it, and the game's own next writes.
_ROOM_NEEDED = 2
# A smaller game is backed up in about a second.
_SOON_DONE_BYTES = 50_000_000
_SECONDS_BETWEEN_REPORTS = 15


def give_way(store: Store) -> None:
    """From now on, the calling thread has only the processor and disk time that players leave."""
    if sys.platform == "linux" and store.size() > _SOON_DONE_BYTES:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def take(
    folder: DataFolder, store: Store, file: Path, begin: Callable[[str], None] = lambda stage: None
) -> None:
    """The file appears whole and verified, or not at all. `begin` hears of each stage."""
    try:
        file = file.resolve()
        _sweep(file.parent)
        _check_place(folder, store, file)
        with _scratch(file.parent) as scratch:
            copy = DataFolder(scratch)
            _copy(folder, store, copy, begin)
            begin("packing it")
            archive.pack(copy, store.engine, packed := copy.path / "backup", _now_and_then(begin))
            begin("reading it back")
            archive.verify(packed)
            move_into_place(packed, file)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotStart(f"Cannot write the backup {file}: {cause}.") from None


def _now_and_then(begin: Callable[[str], None]) -> Callable[[float], None]:
    told_at = time.monotonic()

    def tell(share: float) -> None:
        nonlocal told_at
        if time.monotonic() > told_at + _SECONDS_BETWEEN_REPORTS:
            told_at = time.monotonic()
            begin(f"packing it, {share:.0%} done")

    return tell


def path_before(folder: DataFolder, event: str) -> Path:
    """A name in backups/ that is not taken, for the game as it was before this event."""
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    stem = f"before-{event}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    while any(folder.backups.glob(f"{stem}*")):
        stem += "x"
    return folder.backups / f"{stem}.zip"


def _check_place(folder: DataFolder, store: Store, file: Path) -> None:
    if file.is_dir():
        raise CannotStart(f"{file} is a folder. Name a file, such as {file / 'game.zip'}.")
    is_at_home = file.parent == folder.path.resolve()
    if is_at_home and file.name.startswith(folder.database.name):
        raise CannotStart(f"{file} is a name that the game's database uses. Choose another.")
    if file.exists() and not archive.is_backup(file):
        # Such as mktemp makes.
        is_placeholder = file.is_file() and not file.stat().st_size and not is_at_home
        if not is_placeholder:
            raise CannotStart(f"{file} exists, and is not a Dreamhall backup. Choose another name.")
    needed, free = _ROOM_NEEDED * store.size(), shutil.disk_usage(file.parent).free
    if free < needed:
        raise CannotStart(
            f"Cannot write the backup {file}: making it takes {needed / 1e6:,.0f} MB, "
            f"and the disk has {free / 1e6:,.0f} MB free."
        )


def _copy(folder: DataFolder, store: Store, copy: DataFolder, begin: Callable[[str], None]) -> None:
    try:
        begin(f"copying {store.size() / 1e6:,.0f} MB")
        store.snapshot(copy.database)
        begin("checking the copy")
        SqliteStore(copy.database).check()
    except Damaged as damage:
        raise Damaged(folder.database, damage.cause) from None
    # Left in, the URL would give away its password, and lead a restored copy to the live game.
    copy.config_file.write_text(with_url(folder.read_settings_text(), ""), "utf-8", newline="")
    shutil.copyfile(folder.secret_file, copy.secret_file)
    # A mistake in the settings is no reason to go without a backup.
    with suppress(CannotStart, FileNotFoundError):
        if logo := folder.read_config().branding.logo:
            shutil.copyfile(folder.path / logo, copy.path / logo)


@contextmanager
def _scratch(place: Path) -> Iterator[Path]:
    # A stop clears this away while a daily backup is writing. `_sweep` gets the rest.
    with (
        TemporaryDirectory(None, _SCRATCH, place, ignore_cleanup_errors=True) as scratch,
        Path(scratch, "new").open("w") as lock,
    ):
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX)
            Path(lock.name).rename(Path(scratch, _LOCK))
        yield Path(scratch)


def _sweep(place: Path) -> None:
    """Remove what a backup that was killed left behind, which may be the room that this needs."""
    for scratch in place.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if (scratch / _LOCK).exists():
                with (scratch / _LOCK).open("r+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(scratch)
            elif scratch.stat().st_mtime < time.time() - _SECONDS_UNTIL_ABANDONED:
                shutil.rmtree(scratch)
