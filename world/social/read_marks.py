"""Stores how far each character has read the story and each channel.

Marks move with nearly every line, so they are saved together, each second. A crash can therefore
repeat a few posts at the next login, but never skip one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import departed, lookup
from world.core.transaction import after_commit
from world.internals import rows
from world.records.models import ReadMark

if TYPE_CHECKING:
    from world.core.protocols import Character

STORY = "story"
# The last line of any channel when the character first came. Older ones are never unread.
ALL_CHANNELS = "channels"

_unsaved: dict[tuple[int, str], int] = {}


def of_channel(pk: int) -> str:
    return f"channel {pk}"


def position(reader: Character, conversation: str) -> int:
    return _unsaved.get((reader.id, conversation)) or reader.saved_marks.get(conversation, 0)


def advance(reader: Character, conversation: str, to: int) -> bool:
    """Whether it moved. A mark never goes back."""
    if to <= position(reader, conversation):
        return False
    _unsaved[reader.id, conversation] = to
    return True


def save() -> None:
    marks = [
        (pk, conversation, to)
        for (pk, conversation), to in _unsaved.items()
        if not departed.has_left(lookup.character(pk))
    ]
    if marks:
        rows.upsert(ReadMark, ("character", "conversation"), "position", marks)
    for pk, conversation, to in marks:
        lookup.character(pk).saved_marks[conversation] = to
    after_commit(_unsaved.clear)
