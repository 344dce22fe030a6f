"""Lets someone who is logged in to the site take up a character without their password again."""

from __future__ import annotations

import secrets
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from world.play import accounts, clock, lookup
from world.text.message import Refusal

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.sessions import Session

_GOOD_FOR = timedelta(minutes=1)
_issued: dict[str, tuple[int, datetime]] = {}


def issue(character: Character) -> str:
    now = clock.now()
    for stale in [ticket for ticket, (_, until) in _issued.items() if until < now]:
        del _issued[stale]
    ticket = secrets.token_urlsafe(32)
    _issued[ticket] = character.id, now + _GOOD_FOR
    return ticket


def redeem(session: Session, ticket: str) -> None:
    if session.puid:
        raise Refusal("You are already connected.")
    found = _issued.pop(ticket, None)
    if found is None or found[1] < clock.now():
        raise Refusal("That login has run out. Reload the page to try again.")
    accounts.log_in(session, lookup.character(found[0]))
