"""Keeps a Dream's cues in memory, sorted by what sets them off, so that an event costs no query."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from world.cue_language import tree
from world.cue_language.matching import Phrases
from world.cue_language.parsing import read
from world.records.models import CueRecord, Fitting
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Dream, Room

_WHEN = re.compile(r"^[^\S\n]*when\b.*", re.IGNORECASE | re.MULTILINE)
_ANYWHERE = re.compile(r"\banywhere\b", re.IGNORECASE)


@dataclass
class Script:
    """One cue. After changing its record, call `drop`."""

    record: CueRecord
    name: str
    text: str

    @property
    def id(self) -> int:
        return int(self.record.pk)

    @property
    def is_on(self) -> bool:
        return not (self.record.is_off or self.record.is_taken_down)

    @cached_property
    def head(self) -> tree.Cue | None:
        """Its `when` lines alone. Reading every step of a large Dream would hold up the game."""
        cue = read("\n".join([*_WHEN.findall(self.text), "done"]))
        return cue if isinstance(cue, tree.Cue) else None

    @cached_property
    def is_anywhere(self) -> bool:
        return bool(_ANYWHERE.search(self.text) and self.head and self.head.anywhere)


class Listening:
    """The cues that can be set off in one room."""

    def __init__(self, room_id: int, scripts: list[Script]) -> None:
        self._by_event: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self.timers: list[tuple[int, tree.Trigger]] = []
        heads = []
        for script in scripts:
            is_home = script.record.room_id == room_id
            if not (script.is_on and (is_home or script.is_anywhere) and script.head):
                continue
            triggers = tuple(one for one in script.head.triggers if is_home or one.anywhere)
            heads.append((script.id, tree.Cue(triggers, (), (), (), "")))
            self.timers += [
                (script.id, one) for one in triggers if one.seconds or one.kind == "time"
            ]
            for event in {(t.kind, *(name_key(n.text) for n in t.names)) for t in triggers}:
                self._by_event[event].append(script.id)
        self.phrases = Phrases(heads)

    def to(self, kind: tree.Happening, *names: str) -> list[int]:
        return self._by_event.get((kind, *map(name_key, names)), [])


class Scripts:
    """All of one Dream's cues, by id."""

    def __init__(self, dream_id: int) -> None:
        self.all: dict[int, Script] = {}
        self._rooms: dict[int, Listening] = {}
        fittings = Fitting.objects.filter(dream_id=dream_id, kind=Fitting.Kind.CUE)
        if rows := list(fittings.values_list("room", "key", "name", "text")):
            texts = {(room_id, key): words for room_id, key, *words in rows}
            for record in CueRecord.objects.filter(dream_id=dream_id).order_by("pk"):
                if words := texts.get((record.room_id, record.key)):
                    self.all[record.pk] = Script(record, *words)

    def in_room(self, room_id: int) -> Listening:
        if room_id not in self._rooms:
            self._rooms[room_id] = Listening(room_id, list(self.all.values()))
        return self._rooms[room_id]

    def called(self, name: str, room_id: int) -> Script | None:
        """By its whole name. One in that room comes first."""
        key = name_key(name)
        named = [one for one in self.all.values() if one.record.key == key]
        ranked = sorted(named, key=lambda one: (one.record.room_id != room_id, one.record.room_id))
        return next(iter(ranked), None)


def of(dream: Dream) -> Scripts:
    if "cues" not in dream.derived:
        dream.derived["cues"] = Scripts(dream.id)
    found: Scripts = dream.derived["cues"]
    return found


def listening(room: Room) -> Listening | None:
    """None in a Dream with no cues."""
    scripts = of(room.dream)
    return scripts.in_room(room.id) if scripts.all else None


def drop(dream: Dream) -> None:
    dream.derived.pop("cues", None)
    dream.derived.pop("cue rooms", None)


def change(dream: Dream, script: Script, **fields: object) -> None:
    script.record.change(**fields)
    drop(dream)
