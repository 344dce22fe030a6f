"""Finds the mistakes in a cue that is still being typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from world.cue_language import checking, tree
from world.cue_language.parsing import read
from world.cues import building
from world.dreams import plans
from world.text.clean import clean
from world.text.events import Mistake

if TYPE_CHECKING:
    from world.core.protocols import Dream


def prepare(dream: Dream, room_key: str, typed: str) -> Callable[[], list[Mistake]]:
    """Gives the work, for a thread, since it may have to read the whole Dream."""
    pk, text = dream.id, clean(typed)
    cue = read(text)
    if not isinstance(cue, tree.Cue):
        return lambda: [Mistake(one.line, one.cause) for one in cue]

    def against_the_dream() -> list[Mistake]:
        plan = plans.read_stored_dream(pk)
        if all(room.key != room_key for room in plan.rooms):
            return [Mistake(0, "That room is no longer in this Dream.")]
        if found := building.mistakes(text, plan, room_key):
            return [Mistake(one.line, one.cause) for one in found]
        doubts = checking.doubts(text, plan, room_key)
        return [Mistake(one.line, one.cause, is_doubt=True) for one in doubts]

    return against_the_dream
