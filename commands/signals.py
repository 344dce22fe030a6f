"""What a client tells the game by itself, beside the lines that its player types."""

from collections.abc import Callable

import msgspec

from typeclasses.sessions import Session
from world.play import preferences, tickets, typists
from world.play.panels import hooks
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
    hooks.refresh(session)


def _typing(session: Session, json: bytes) -> None:
    is_on = _read(json, _Switch).on
    if session.puid and is_on:
        typists.start(session.character)
    elif session.puid:
        typists.stop(session.puid)


def _ticket(session: Session, json: bytes) -> None:
    tickets.redeem(session, _read(json, _Ticket).ticket)


_SIGNALS: dict[str, Callable[[Session, bytes], None]] = {
    "Events": _events,
    "ScreenReader": lambda session, _: preferences.suit_screen_reader(session),
    "Ticket": _ticket,
    "Typing": _typing,
}


def take_signal(session: Session, name: str, json: bytes) -> None:
    """One that we do not know is ignored, so a newer client can talk to an older game."""
    if take := _SIGNALS.get(name):
        with guarded(session):
            take(session, json)
