"""Builds the Sheet panel: the player's own sheet, in the Continuity of the scene in view."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import quote

from world.core import online, rule_systems
from world.core.actors import Actor
from world.core.panels.viewers import Built
from world.core.protocols import Session
from world.sheets import sheets
from world.text import events
from world.text.events import Action, Section
from world.text.message import Block, Heading

_BEGIN = (Action("Take a ready-made sheet", "sheet pregen"), Action("Make my own", "sheet new"))
_GO_ON = (Action("What is left to do", "sheet"), Action("Finish", "sheet done"))


def sheet(sessions: list[Session]) -> Built:
    for session in sessions:
        yield _sheet_of(Actor(session.character, online.room_viewed(session))), [session]


def _sheet_of(actor: Actor) -> events.Sheet:
    group = actor.group
    if group is None or not (system := rule_systems.find(group)):
        return events.Sheet()
    whose = "/".join(quote(key, safe="") for key in (actor.character.record.key, group.key))
    builder = f"/sheets/{whose}/" if system.form else ""
    if not (opened := sheets.find(actor.character, group)):
        return events.Sheet("none", system.name, actions=_BEGIN, builder=builder)
    sections = _sections(system.sheets.show(opened.sheet, actor.name))
    if opened.record.submitted is not None:
        return events.Sheet("submitted", system.name, sections=sections)
    if not opened.is_finished:
        return events.Sheet(
            "draft", system.name, sections=sections, actions=_GO_ON, builder=builder
        )
    condition = opened.condition
    return events.Sheet(
        "finished",
        system.name,
        condition.words,
        condition.gauges,
        sections,
        actions=tuple(system.sheets.actions(opened.sheet)),
        can_fight=system.has("fights"),
    )


def _sections(blocks: Iterable[Block]) -> tuple[Section, ...]:
    """A sheet opens with a heading."""
    parts: list[tuple[str, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append((block.text, []))
        else:
            parts[-1][1].append(block)
    return tuple(Section(title, tuple(under)) for title, under in parts)
