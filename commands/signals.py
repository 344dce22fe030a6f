"""What a client tells the game by itself, beside the lines that its player types."""

from collections.abc import Callable

import msgspec

from typeclasses.sessions import Session
from world.play import tickets
from world.play.transaction import guarded
from world.text.message import Refusal


class _Switch(msgspec.Struct):
    on: bool = True


class _Ticket(msgspec.Struct):
    ticket: str


def _read[T](json: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(json, type=shape)
    except (ValueError, RecursionError) as error:
        raise Refusal("Your client sent a message that is not valid: {}.", str(error)) from None


def _events(session: Session, json: bytes) -> None:
    session.wants_events = _read(json, _Switch).on


def _ticket(session: Session, json: bytes) -> None:
    tickets.redeem(session, _read(json, _Ticket).ticket)


_SIGNALS: dict[str, Callable[[Session, bytes], None]] = {"Events": _events, "Ticket": _ticket}


def take_signal(session: Session, name: str, json: bytes) -> None:
    """One that we do not know is ignored, so a newer client can talk to an older game."""
    if take := _SIGNALS.get(name):
        with guarded(session):
            take(session, json)
