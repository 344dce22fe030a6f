"""Hashes and checks passwords off the game's thread, where each would freeze every player."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING

from django.contrib.auth import hashers
from django.contrib.auth.password_validation import CommonPasswordValidator

from world.play import aside, configured
from world.play.throttle import Throttle
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from typeclasses.accounts import Account
    from typeclasses.sessions import Session

SHORTEST, LONGEST = 8, 200
_WINDOW = timedelta(minutes=5)
_NAMES_AN_ADDRESS_MAY_MISS = 6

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


def hash_then(session: Session, password: str, then: Callable[[str], None]) -> None:
    aside.run(session, lambda: hashers.make_password(password), then)


def begin_guess(address: str, name: str) -> None:
    """It is counted before the answer is known, so that guessing in parallel gains nothing."""
    _guesses.check((address, name_key(name)))
    _misses.check(address)
    _guesses.count((address, name_key(name)))


def judge_guess(address: str, name: str, *, is_right: bool) -> None:
    if not is_right:
        _misses.count(address)
        raise Refusal("That is the wrong password for {}.", name)
    _guesses.forgive((address, name_key(name)))


def verify_then(
    session: Session, name: str, account: Account, password: str, then: Callable[[], None]
) -> None:
    begin_guess(session.address, name)
    stored = account.password

    def judge(is_right: bool) -> None:
        judge_guess(session.address, name, is_right=is_right)
        then()

    aside.run(session, lambda: hashers.check_password(password, stored), judge)
