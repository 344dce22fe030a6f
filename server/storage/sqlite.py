"""Opens, checks and backs up a game that is kept in an SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server.datafolder import CannotStart

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

# The first with RETURNING.
_OLDEST = (3, 35)
# A log that grew longer, during a backup or an upgrade, is cut back to this.
_LOG_BYTES_KEPT = 8_000_000
MOST_LOG_GROWTH = 2_000_000_000
# Some 4,000 rows.
_INSTRUCTIONS_A_STEP = 20_000


class Damaged(CannotStart):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"Cannot use {path}: it is damaged, or is not a game's database ({cause}). "
            "Nothing was changed. `dreamhall restore FILE --overwrite` brings back a backup."
        )
        self.cause = cause


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise CannotStart(
            f"Dreamhall needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python with a newer one, or PostgreSQL."
        )


@dataclass(frozen=True)
class SqliteStore:
    path: Path
    engine = "sqlite"

    def __str__(self) -> str:
        return str(self.path)

    def django_settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(self.path),
            "OPTIONS": {
                # The game alone syncs and checkpoints the log: see server/game/checkpoints.py.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
                    "PRAGMA wal_autocheckpoint=0; PRAGMA secure_delete=ON; "
                    f"PRAGMA journal_size_limit={_LOG_BYTES_KEPT}"
                ),
                "transaction_mode": "IMMEDIATE",
            },
        }

    @contextmanager
    def _open(self, how: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?{how}", uri=True)) as database:
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise Damaged(self.path, error) from None
            raise CannotStart(f"Cannot use {self.path}: {error}.") from None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Changes no byte. Even a read-only connection would make a log where there is none."""
        has_log = Path(f"{self.path}-wal").exists()
        with self._open("mode=ro" if has_log else "immutable=1") as database:
            yield database

    def migrations(self) -> set[str]:
        """Those applied: none, if there is no game yet."""
        if not self.path.exists():
            return set()
        with self.reading() as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return set()
            if "django_migrations" not in tables:
                raise Damaged(self.path, "its tables are another program's")
            applied = database.execute("SELECT app, name FROM django_migrations")
            return {f"{app}.{name}" for app, name in applied}

    def tables(self) -> list[str]:
        with self.reading() as database:
            found = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return sorted(name for (name,) in found)

    def drop(self, app: str, tables: list[str]) -> None:
        """These tables and the record of this app's migrations, all or nothing."""
        with self._open("mode=rw") as database, database:
            # First, because it is what begins the transaction.
            database.execute("DELETE FROM django_migrations WHERE app = ?", [app])
            for table in tables:
                quoted = table.replace('"', '""')
                database.execute(f'DROP TABLE IF EXISTS "{quoted}"')

    def size(self) -> int:
        return self.path.stat().st_size

    def _log_size(self) -> int:
        with suppress(FileNotFoundError):
            return Path(f"{self.path}-wal").stat().st_size
        return 0

    def snapshot(self, file: Path) -> None:
        """One read transaction. It holds up no writer, but the log grows for as long as it lasts.

        Copying pages would be quicker than vacuuming, but could carry erased words along.
        """
        longest_log, is_overtaken = self._log_size() + MOST_LOG_GROWTH, False
        with self._open("mode=rw") as database, file.open("wb") as copy:

            def between_steps() -> bool:
                nonlocal is_overtaken
                # In small doses, since the game's own syncs wait behind what is on its way to disk.
                os.fsync(copy)
                is_overtaken = self._log_size() > longest_log
                return is_overtaken

            database.set_progress_handler(between_steps, _INSTRUCTIONS_A_STEP)
            try:
                database.execute("VACUUM INTO ?", [str(file)])
            except sqlite3.OperationalError:
                if not is_overtaken:
                    raise
                raise CannotStart(
                    f"The backup was given up, since the game wrote {MOST_LOG_GROWTH / 1e6:,.0f} "
                    "MB while it was being copied. Try again when the machine is less busy."
                ) from None

    def check(self) -> None:
        with self.reading() as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(self.path, " ".join(verdict.split()))
