"""Puts SQLite's BEGIN off until a transaction's first write, so that reading takes no lock."""

from collections.abc import Callable
from types import TracebackType
from typing import Any

from django.db import Error
from django.db.transaction import Atomic


class LateBegin:
    """An `execute_wrapper`. It relies on Django sending its BEGIN as an ordinary query."""

    def __init__(self) -> None:
        self.has_written = False
        self.failure_to_begin: Error | None = None
        self._begin = ""

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.failure_to_begin:
            raise self.failure_to_begin
        if sql.startswith("BEGIN"):
            self._begin = sql
            return None
        if not sql.startswith("SELECT"):
            self.has_written |= not sql.startswith(("SAVEPOINT", "RELEASE", "ROLLBACK"))
            if self._begin:
                # Not by `execute`, which may be the driver's `executemany`.
                database = rest[-1]["connection"]
                with database.wrap_database_errors:
                    database.connection.execute(self._begin)
                self._begin = ""
        return execute(sql, *rest)


class LateAtomic(LateBegin):
    """`atomic`, with that wrapper in place.

    Django makes some seventy calls to open and commit a transaction on SQLite, which come to
    setting four flags. This sets them itself, and leaves every other case to Django.
    """

    def __init__(self, database: Any) -> None:
        super().__init__()
        self._database = database
        self._atomic: Any = Atomic(database.alias, savepoint=True, durable=False)
        self._is_quick = bool(
            database.vendor == "sqlite" and database.connection and database.autocommit
        )

    def __enter__(self) -> None:
        database = self._database
        database.execute_wrappers.append(self)
        if self._is_quick:
            database.in_atomic_block = database.commit_on_exit = True
            database.autocommit = database.needs_rollback = False
            database.atomic_blocks.append(self._atomic)
            self._begin = f"BEGIN {database.transaction_mode or ''}"
            return
        try:
            self._atomic.__enter__()
        except Error as error:
            # A `with` cannot skip its block, so the block's first query raises this.
            self.failure_to_begin = error

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        database = self._database
        try:
            if self._is_quick and not (
                kind
                or database.needs_rollback
                or database.closed_in_transaction
                or database.run_on_commit
            ):
                self._commit()
            elif not self.failure_to_begin:
                self._atomic.__exit__(kind, error, trace)
        finally:
            database.execute_wrappers.pop()

    def _commit(self) -> None:
        database = self._database
        try:
            if not self._begin:
                with database.wrap_database_errors:
                    database.connection.commit()
        except BaseException as error:
            self._atomic.__exit__(type(error), error, None)
            raise
        database.atomic_blocks.pop()
        database.in_atomic_block, database.autocommit = False, True
