"""Shows a cue's lines, marked as the Dream's, and remembers them so that one can be reported."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from world.core import clock, lookup, muting, online, public_ids
from world.core.transaction import after_commit
from world.npcs import acting
from world.records.models import CueRecord, Entry
from world.scenes import entries, views
from world.text.message import Post, written
from world.text.speech import Form, Utterance

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_LINES_REMEMBERED = 40


class Line(NamedTuple):
    at: datetime
    cue_id: int
    author_id: int | None
    group_id: int | None
    text: str


# By character. Most of a cue's lines are in no log.
shown: dict[int, deque[Line]] = defaultdict(lambda: deque(maxlen=_LINES_REMEMBERED))


@dataclass
class Voice:
    """One cue, speaking about one visitor or none."""

    record: CueRecord
    visitor: Character | None

    @cached_property
    def author(self) -> Character | None:
        return lookup.character(self.record.author_id) if self.record.author_id else None

    @cached_property
    def is_muted(self) -> bool:
        return self.author is not None and muting.is_muted(self.author)

    @cached_property
    def _behind(self) -> list[int]:
        return [one.id for one in (self.author, self.visitor) if one]

    def reaches(self, reader: Character) -> bool:
        return not (self.is_muted or any(map(reader.ignores, self._behind)))

    def show(self, room: Room, readers: Iterable[Character], text: str) -> None:
        """In no log."""
        reached = list(filter(self.reaches, readers))
        signature = views.signature(self.author.name if self.author else "")
        for is_signed in {one.sees_emitters for one in reached}:
            spans = (*views.DREAM_TAG, written(text), *signature * is_signed)
            post = Post(spans, Entry.Kind.CUE.value, room.is_ic, at=public_ids.millis(clock.now()))
            online.tell_all((one for one in reached if one.sees_emitters == is_signed), post)
        self.remember(room, reached, text)

    def emit(self, room: Room, text: str) -> None:
        if self.is_muted or not room.occupants:
            return
        utterance = Utterance(Form.FREE, text)
        entries.add(room, self.author, Entry.Kind.CUE, utterance, details=self._marks)
        self.remember(room, filter(self.reaches, room.occupants), text)

    def speak_as(self, room: Room, npc: str, form: Form, text: str) -> None:
        """With no author on the entry, or it would take the builder's turn to pose."""
        if self.is_muted or not room.occupants:
            return
        marks = self._marks | ({"by": self.author.name} if self.author else {})
        entry = acting.say_as(room, npc, Utterance(form, text), details=marks)
        self.remember(room, filter(self.reaches, room.occupants), entry.text)

    @property
    def _marks(self) -> dict[str, Any]:
        return {"cue": self.record.pk, "behind": self._behind}

    def remember(self, room: Room, readers: Iterable[Character], text: str) -> None:
        group_id = room.dream.record.group_id
        line = Line(clock.now(), self.record.pk, self.record.author_id, group_id, text)
        ids = [one.id for one in readers]

        def keep() -> None:
            for pk in ids:
                shown[pk].append(line)

        after_commit(keep)
