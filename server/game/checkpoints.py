"""Looks after SQLite's write-ahead log while the game runs.

Before 3.51.3, SQLite can corrupt a database if one connection resets the log just as another
begins a checkpoint (https://sqlite.org/wal.html#walresetbug). A log is reset only once all of it
has been checkpointed. So one connection alone checkpoints, the game's own, and only straight after
its own commit, when the log is sure to hold something new. Never run `PRAGMA wal_checkpoint`.
The checkpoint at the last connection's close is safe, since it locks the whole database.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created

_SECONDS_BETWEEN = 1
_PAGES_BETWEEN_CHECKPOINTS = 1_000
_LONG_LOG_BYTES = 32_000_000


@contextmanager
def running() -> Iterator[None]:
    """Only for the game process, of which the folder's lock allows one."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    _take_on_checkpoints(connection)
    connection_created.connect(_take_on_checkpoints)
    is_over = threading.Event()
    thread = threading.Thread(target=_keep_syncing, args=(_log(), is_over))
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def is_held_up() -> bool:
    """The log cannot be emptied while a backup reads the game, so writes that can wait should."""
    with suppress(OSError):
        return connection.vendor == "sqlite" and _log().stat().st_size > _LONG_LOG_BYTES
    return False


def _log() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-wal")


def _take_on_checkpoints(connection: Any, **_: object) -> None:
    if threading.current_thread() is threading.main_thread():
        connection.connection.execute(f"PRAGMA wal_autocheckpoint={_PAGES_BETWEEN_CHECKPOINTS}")


def _keep_syncing(log: Path, is_over: threading.Event) -> None:
    """A commit in a synced log outlives a power cut, and no player has waited for the disk."""
    while not is_over.wait(_SECONDS_BETWEEN):
        # Closing a file drops this process's locks on it, but SQLite holds none on the log.
        # If the disk is failing, the next command to write says so.
        with suppress(OSError), log.open("rb") as file:
            os.fsync(file.fileno())
