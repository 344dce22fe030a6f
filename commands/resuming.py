"""Takes up the sessions that outlived the last game process, each where it left off."""

from datetime import UTC, datetime

from commands import composing
from commands.prompts import capture
from typeclasses.sessions import Session
from world.play import links, presence
from world.play.panels import hooks
from world.play.seats import Seat
from world.play.transaction import guarded
from world.text.message import Refusal, notice


def take_up(seated: list[tuple[Session, Seat]], shown_until: float) -> None:
    for session, seat in seated:
        session.take_seat(seat)
    sessions = [session for session, _ in seated]
    with guarded():
        presence.resume(sessions, datetime.fromtimestamp(shown_until, UTC))
    for session, seat in seated:
        with guarded(session):
            if seat.capture is not None and not composing.go_on(session, seat.capture):
                _break_off(session)
            hooks.refresh(session)


def _break_off(session: Session) -> None:
    """What comes next is a password or the rest of a paste, and must not run as a command."""
    is_one_line = session.is_hiding_typing

    def discard(typed: str) -> None:
        if is_one_line or typed.rpartition("\n")[2].strip().lower() in (".", ".cancel"):
            session.capture = None
            raise Refusal("The restart broke that off, so nothing was done. Please begin it again.")

    capture(session, discard)
    if not is_one_line:
        links.show(session, notice("The restart broke off what you were entering. Type `.` now."))
