"""Each act is stored whole before anyone is shown it, or else leaves no trace."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.transaction import atomic
from evennia.utils import logger

from world.play import links, lookup, outbox
from world.text.message import Notice, Refusal, notice

if TYPE_CHECKING:
    from typeclasses.sessions import Session

_WRITES = ("INSERT", "UPDATE", "DELETE")
_before_commit: list[Callable[[], object]] = []
_after_commit: list[Callable[[], object]] = []
_after_rollback: list[Callable[[], object]] = []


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
    """Not to be nested."""
    has_written = False

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        nonlocal has_written
        has_written = has_written or sql.startswith(_WRITES)
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(watch), atomic():
            yield
            while _before_commit:
                _before_commit.pop(0)()
    except BaseException as error:
        _before_commit.clear()
        outbox.discard()
        if has_written or not isinstance(error, Refusal):
            lookup.forget()
        _finish(_after_rollback[::-1])
        raise
    outbox.flush()
    _finish(_after_commit.copy())


def _finish(actions: list[Callable[[], object]]) -> None:
    _after_commit.clear()
    _after_rollback.clear()
    for action in actions:
        action()


@contextmanager
def guarded(session: Session | None = None) -> Iterator[None]:
    """A transaction whose refusal or failure ends as one line to the player."""
    try:
        with transaction():
            yield
    except Refusal as refusal:
        _show_now(session, refusal.notice)
    except Exception:
        reference = secrets.token_hex(3)
        logger.log_trace(f"Fault {reference}")
        apology = notice(
            "Something went wrong in the game, so that did nothing. "
            "The fault is in the operator's log as {}.",
            reference,
            tone="refusal",
        )
        _show_now(session, apology)


def _show_now(session: Session | None, message: Notice) -> None:
    if session:
        links.show(session, message)
        outbox.flush()
