"""Syncs SQLite's log to the disk each second, in a thread, so that no player waits for the disk."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import connection

_SECONDS_BETWEEN = 1


@contextmanager
def running() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    is_over = threading.Event()
    thread = threading.Thread(target=_keep_on, args=(connection.settings_dict["NAME"], is_over))
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _keep_on(path: str, is_over: threading.Event) -> None:
    with closing(sqlite3.connect(path)) as database:
        while not is_over.wait(_SECONDS_BETWEEN):
            # On a full disk the log stays as it is, and the next command to write says why.
            with suppress(sqlite3.Error):
                database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
