"""Words what a fight says to those on whom it waits, where the rule system's words will not do."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from world.fights.bodies import Body
from world.rules.fighting import Wait
from world.scenes import strangers
from world.text.message import Notice, Span, fill, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MAY_POSE = notice("The outcome is yours to pose, if you wish.")
_MUST_POSE = notice(
    "The outcome is yours to pose, and the fight waits for it. `fight skip` goes on without.",
    tone="question",
)


def for_npc(wait: Wait, npc: Body, verbs: Container[str]) -> Notice:
    """Each order in it is spelt as its GM must type it, since a client makes a button of it."""

    def as_order(span: Span) -> Span:
        is_order = span.style == "command" and span.text.partition(" ")[0] in verbs
        return Span(f"npc do {span.text}", "command") if is_order else span

    asked = fill("{} Type `yes` or `no`.", wait.question) if wait.question else wait.prompt
    return notice("For {}: {}", npc.name, tuple(map(as_order, asked)), tone="question")


def reminder(wait: Wait, body: Body) -> Notice:
    """For a prompt that later lines have covered."""
    if body.npc:
        return notice("The fight still waits on {}. See `fight`.", body.name, tone="question")
    if wait.question:
        return notice("The fight still waits for your answer. `asks` repeats it.", tone="question")
    return notice("It is still your move. `fight` shows your choices.", tone="question")


def why_held(reader: Character | None, owing: Sequence[Character], room: Room) -> Notice:
    if reader in owing:
        return _MUST_POSE
    names = (strangers.known_as(reader, one, room) if reader else one.name for one in owing)
    return notice("The fight waits for {} to pose.", series(names))
