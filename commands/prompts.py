"""Asking for a password without showing it."""

from collections.abc import Callable

from typeclasses.sessions import Session
from world.play import links, preferences
from world.text.message import Refusal, notice


def ask_secret(session: Session, what: str, then: Callable[[str], None]) -> None:
    def capture(typed: str) -> None:
        session.capture = None
        if not typed.strip():
            raise Refusal("You typed no password, so nothing was done.")
        then(typed.strip())

    session.capture, session.is_hiding_typing = capture, True
    preferences.send_mode(session)
    links.show(session, notice("{}:", what, tone="question"))


def ask_new_secret(session: Session, then: Callable[[str], None]) -> None:
    """Twice, since a slip in what cannot be seen would lock the player out."""

    def confirm(first: str) -> None:
        def compare(second: str) -> None:
            if first != second:
                raise Refusal("The two passwords differ, so nothing was done.")
            then(first)

        ask_secret(session, "The same password again", compare)

    ask_secret(session, "Choose a password", confirm)
