"""Runs each command in one transaction, and shows its output only once that has committed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from django.db import DEFAULT_DB_ALIAS, connections

from world.core import lookup, online, outbox
from world.core.runtime import faults, outages
from world.internals.late_begin import LateAtomic
from world.records.models import Progress
from world.text.message import Notice, Refusal, notice

if TYPE_CHECKING:
    from world.core.protocols import Session

_NOTE_PROGRESS = {
    vendor: f"UPDATE {Progress._meta.db_table} SET serial = {placeholder}"
    for vendor, placeholder in (("sqlite", "?"), ("postgresql", "%s"))
}
_before_commit: list[Callable[[], object]] = []
_after_commit: list[Callable[[], object]] = []
_after_rollback: list[Callable[[], object]] = []

# The serial of the latest line that the Portal has passed on.
serial = 0
is_open = False
# The connection whose line or signal is being dealt with, if any.
acting: Session | None = None


def before_commit(action: Callable[[], object]) -> None:
    """Runs last in the transaction, in order. An action may add more."""
    _before_commit.append(action)


def after_commit(action: Callable[[], object]) -> None:
    _after_commit.append(action)


def after_rollback(action: Callable[[], object]) -> None:
    """For changes outside the database, which a rollback would not take back."""
    _after_rollback.append(action)


@contextmanager
def transaction() -> Iterator[None]:
    """Not to be nested. If the database cannot be written to, that is a Refusal."""
    global is_open
    database = connections[DEFAULT_DB_ALIAS]
    watch = LateAtomic(database)
    is_open = True
    try:
        with watch:
            yield
            while _before_commit:
                _before_commit.pop(0)()
            if watch.has_written and serial:
                # Straight to the driver: Django's cursor would cost ten times the write.
                with database.wrap_database_errors:
                    database.connection.execute(_NOTE_PROGRESS[database.vendor], [serial])
    except BaseException as error:
        _before_commit.clear()
        outbox.discard()
        why = outages.cause_of(error)
        if not (why or isinstance(error, Refusal)):
            lookup.forget()
        elif why or watch.has_written:
            lookup.forget_used()
        _finish(_after_rollback[::-1])
        if why:
            raise outages.begin(why, error) from None
        raise
    if outages.cause and watch.has_written:
        outages.end()
    outbox.flush()
    _finish(_after_commit.copy())


def _finish(actions: list[Callable[[], object]]) -> None:
    global is_open
    is_open = False
    lookup.note_no_use()
    _after_commit.clear()
    _after_rollback.clear()
    for action in actions:
        action()


def joined() -> AbstractContextManager[None]:
    """The open transaction, or else a new one: for what a timer may call as well as a command."""
    return nullcontext() if is_open else transaction()


@contextmanager
def guarded(session: Session | None = None) -> Iterator[None]:
    """A transaction whose refusal or failure ends as one line to the player."""
    global acting
    acting = session
    try:
        with transaction():
            yield
    except Refusal as refusal:
        _show_now(session, refusal.notice)
    except Exception as error:
        apologise(session, error)
    finally:
        acting = None


def apologise(session: Session | None, error: Exception) -> None:
    """For an error that is not a Refusal."""
    if why := outages.cause_of(error):
        _show_now(session, outages.begin(why, error).notice)
        return
    apology = notice(
        "Something went wrong in the game, so that did nothing. "
        "The fault is in the operator's log as {}.",
        faults.log(error),
        tone="refusal",
    )
    _show_now(session, apology)


def _show_now(session: Session | None, message: Notice) -> None:
    if session:
        online.show(session, message)
        outbox.flush()
