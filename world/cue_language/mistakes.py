"""Defines a refusal that knows its line of a cue."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import LiteralString

from world.text.message import Refusal, Value, fill


class Mistake(Refusal):
    """`cause` is the message without its line, for an editor that shows it beside the line."""

    def __init__(self, line: int, template: LiteralString, *values: Value) -> None:
        spans = fill(template, *values)
        super().__init__("Line {}: {}", line, spans)
        self.line = line
        self.cause = "".join(span.text for span in spans)


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The known word or name that may have been meant, or nothing."""
    spelled = {one.casefold(): one for one in known}
    typed = typed[:60].casefold()
    close = get_close_matches(typed, spelled, 1, likeness)
    return next((spelled[one] for one in close or spelled if close or typed in one.split()), "")
