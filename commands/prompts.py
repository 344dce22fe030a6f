"""Captures a player's next lines for something other than commands, such as a password."""

import re
from collections.abc import Callable

from world.accounts import preferences
from world.core import online
from world.core.protocols import Session
from world.core.transaction import after_rollback
from world.text.message import Refusal, notice

_THREE_QUOTES = re.compile("\"\"\"|'''")


def capture(session: Session, taker: Callable[[str], None]) -> None:
    session.capture = taker
    after_rollback(lambda: setattr(session, "capture", None))


def ask_secret(
    session: Session, what: str, then: Callable[[str], None], noun: str = "password"
) -> None:
    def take(typed: str) -> None:
        session.capture = None
        if not typed.strip():
            raise Refusal("You typed no {}, so nothing was done.", noun)
        then(typed.strip())

    capture(session, take)
    session.is_hiding_typing = True
    preferences.send_mode(session)
    online.show(session, notice("{}:", what, tone="question"))


def ask_new_secret(session: Session, then: Callable[[str], None]) -> None:
    """Twice, since a slip in what cannot be seen would lock the player out."""

    def confirm(first: str) -> None:
        def compare(second: str) -> None:
            if first != second:
                raise Refusal("The two passwords differ, so nothing was done.")
            then(first)

        ask_secret(session, "The same password again", compare)

    ask_secret(session, "Choose a password", confirm)


class FilePaste:
    """Takes lines until a lone full stop, even after refusing, so that none runs as a command."""

    def __init__(
        self, session: Session, what: str, limit: int, then: Callable[[str], None]
    ) -> None:
        self._session, self._what, self._limit, self._then = session, what, limit, then
        self._lines: list[str] = []
        self._size = 0
        self._open_quotes = ""

    @property
    def is_inside_string(self) -> bool:
        """Whether the next line is part of a text of several lines, and so is prose."""
        return bool(self._open_quotes)

    def __call__(self, typed: str) -> None:
        *lines, last = typed.split("\n")
        ending = last.strip().lower()
        for line in lines if ending in (".", ".cancel") else [*lines, last]:
            self._take(line)
        if ending not in (".", ".cancel"):
            return
        self._session.capture = None
        if ending == "." and self._size <= self._limit:
            self._then("\n".join(self._lines))
        else:
            online.show(self._session, notice("Nothing was imported."))

    def _take(self, line: str) -> None:
        for quotes in _THREE_QUOTES.findall(line):
            if self._open_quotes in ("", quotes):
                self._open_quotes = "" if self._open_quotes else quotes
        if self._size > self._limit:
            return
        self._size += len(line.encode()) + 1
        self._lines.append(line)
        if self._size > self._limit:
            self._lines.clear()
            refusal = notice(
                "{} is at most {} bytes, and this is more. Type `.` to finish.",
                self._what,
                f"{self._limit:,}",
                tone="refusal",
            )
            online.show(self._session, refusal)
