"""Fills in what an exit says of someone who takes it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from world.core.protocols import Character

_PRONOUN = re.compile(r"\{(they|them|their)\}", re.IGNORECASE)
_OBJECTS = {"she": "her", "he": "him", "it": "it"}


def with_pronouns(line: str, mover: Character) -> str:
    """{name} is left, since each reader may know them by another."""
    subject, *others = mover.record.pronouns.lower().split("/")
    is_given = bool(others) or subject in _OBJECTS
    words = {
        "they": subject if is_given else "they",
        "them": _OBJECTS.get(subject) or (others[0] if others else "them"),
        "their": mover.their,
    }

    def fill(found: re.Match[str]) -> str:
        word = words[found[1].lower()]
        return word.capitalize() if found[1][0].isupper() else word

    return _PRONOUN.sub(fill, line)
