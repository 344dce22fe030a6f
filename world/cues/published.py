"""Lets a cue be reported by words that it showed, and taken down."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from world.core import Publishable, Published, lookup
from world.cues import editing, pauses, running, scripts, timers, voices
from world.records.models import CueRecord, Entry
from world.scenes import stays
from world.social import publications

if TYPE_CHECKING:
    from world.core.protocols import Character
    from world.social.events import Reporting

# The line by which a cue was last found. A report quotes that, or it would give away a riddle.
_quoted: dict[int, str] = {}


def _lines_seen(viewer: Character, words: str) -> list[tuple[int, str]]:
    """The latest first. Those in a log are found even after a restart."""
    lately = reversed(voices.shown.get(viewer.id, ()))
    if found := [
        (one.cue_id, one.text) for one in lately if words.casefold() in one.text.casefold()
    ]:
        return found
    here = Entry.objects.filter(room=viewer.room.id, kind__in=(Entry.Kind.CUE, Entry.Kind.EMIT))
    return [
        (entry.details["cue"], entry.text)
        for entry in publications.with_words(stays.witnessed_by(viewer, here), words)
        if "cue" in (entry.details or {})
    ]


def _find(viewer: Character, typed: str) -> int | None:
    _quoted.clear()
    dream = viewer.room.dream
    named = scripts.of(dream).called(typed, viewer.room.id)
    if named and editing.oversees(viewer, dream):
        _quoted[named.id] = named.text
        return named.id
    _quoted.update(_lines_seen(viewer, typed)[:1])
    return next(iter(_quoted), None)


def _load(pk: int) -> Published | None:
    if (record := CueRecord.objects.filter(pk=pk).first()) is None:
        return None
    dream = lookup.dream(record.dream_id)
    return Published(
        label=f"a cue of {dream.name}",
        text=_quoted.get(pk, ""),
        author_id=record.author_id,
        group_id=dream.record.group_id,
        record=record,
        blanks={"is_taken_down": True},
    )


def _changed(pk: int, is_down: bool) -> None:
    record = CueRecord.objects.get(pk=pk)
    dream = lookup.dream(record.dream_id)
    scripts.drop(dream)
    pauses.drop(running.ASKING, record.pauses.all())
    timers.watch_all_in(dream)


def evidence(event: Reporting) -> list[tuple[datetime, str]]:
    """What the accused's cues have lately shown the reporter."""
    return [
        (line.at, f"A cue by {event.accused.name}: {line.text}")
        for line in voices.shown.get(event.reporter.id, ())
        if line.author_id == event.accused.id
        if event.group is None or event.group.pk == line.group_id
    ]


KINDS = [Publishable(name="cue", usage="WORDS", find=_find, load=_load, changed=_changed)]
