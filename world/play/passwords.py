"""Hashes and checks passwords off the game's thread, where each would freeze every player."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

from django.contrib.auth import hashers
from django.contrib.auth.password_validation import CommonPasswordValidator
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from world.play import configured
from world.play.throttle import Throttle
from world.play.transaction import guarded
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from typeclasses.accounts import Account
    from typeclasses.sessions import Session

SHORTEST, LONGEST = 8, 200
_WINDOW = timedelta(minutes=5)
_NAMES_AN_ADDRESS_MAY_MISS = 6

# One core is left for the game.
_hashing = ThreadPoolExecutor(max_workers=max(1, min(4, (os.cpu_count() or 1) - 1)))
# By name and not by account, or a lock-out would show which characters share one.
_guesses = Throttle("wrong passwords", _WINDOW, lambda: configured.limits().wrong_passwords)
_misses = Throttle(
    "wrong passwords",
    _WINDOW,
    lambda: _NAMES_AN_ADDRESS_MAY_MISS * configured.limits().wrong_passwords,
)


@cache
def _common() -> CommonPasswordValidator:
    return CommonPasswordValidator()


def check_strength(password: str, name: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal("A password has {} to {} characters. Choose another.", SHORTEST, LONGEST)
    if password.lower() in _common().passwords or name_key(password) == name_key(name):
        raise Refusal("That password is too easy to guess. A few unrelated words work well.")


def in_thread[T](work: Callable[[], T]) -> Deferred[Callable[[], T]]:
    """Fires with a function that returns the work's result, or raises its error."""
    done: Deferred[Callable[[], T]] = Deferred()
    game: Any = reactor
    future = _hashing.submit(work)
    future.add_done_callback(lambda _: game.callFromThread(done.callback, future.result))
    return done


def _aside[T](session: Session, work: Callable[[], T], then: Callable[[T], None]) -> None:
    """The session's next line waits for this; nobody else's does."""

    def finish(result: Callable[[], T]) -> Deferred[Any]:
        if session.sessid in session.sessionhandler:
            with guarded(session):
                then(result())
        return session.when_free()

    session.pending = in_thread(work).addCallback(finish)


def hash_then(session: Session, password: str, then: Callable[[str], None]) -> None:
    _aside(session, lambda: hashers.make_password(password), then)


def verify_then(
    session: Session, name: str, account: Account, password: str, then: Callable[[], None]
) -> None:
    guess = (session.address, name_key(name))
    _guesses.check(guess)
    _misses.check(session.address)
    # Counted before the answer is known, so that guessing in parallel gains nothing.
    _guesses.count(guess)
    stored = account.password

    def judge(is_right: bool) -> None:
        if not is_right:
            _misses.count(session.address)
            raise Refusal("That is the wrong password for {}.", name)
        _guesses.forgive(guess)
        then()

    _aside(session, lambda: hashers.check_password(password, stored), judge)
