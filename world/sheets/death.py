"""Decides whether a character dies, by their Cool level. Nothing else kills."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from world.core import lookup, membership, online, questions
from world.core.events import publish
from world.core.questions import Answer, Topic
from world.records.models import Entry, Question
from world.scenes import entries
from world.sheets import sheets
from world.sheets.events import SheetAdjusted
from world.sheets.npc_sheets import OpenNpcSheet
from world.sheets.sheets import AnySheet, OpenSheet
from world.text.message import notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_TIME_TO_DECIDE = timedelta(hours=1)


def face_death(opened: AnySheet, room: Room) -> None:
    """The dice have said "dead". An NPC has no player to ask."""
    if isinstance(opened, OpenNpcSheet):
        opened.save(opened.system.health.kill(opened.sheet))
        entries.announce(room, opened.owner, Entry.Kind.HEALTH, "is dead.")
        return
    character, group = opened.character, opened.group
    level = membership.cool_for(character, group)
    if level == 3:
        _die(opened, room)
        return
    opened.save(opened.system.health.spare(opened.sheet))
    _tell(opened, room, f"is unconscious and stable, spared by Cool {level}.")
    if level == 2:
        question = (
            f"The dice say that {character.name} dies, but at Cool 2 only you can say so. It would "
            f"hold in {group.name} only, and only its GMs could undo it. Does {character.name} die?"
        )
        _DYING.ask(character, group.pk, question, lasts=_TIME_TO_DECIDE, where=room)


def is_deciding(opened: OpenSheet) -> bool:
    """Their player has yet to say whether they die, and until then time does not wake them."""
    return _DYING.is_put_to(opened.character, opened.group.pk)


def come_to(opened: OpenSheet, room: Room) -> None:
    """Once the scene is over, so that nobody is kept from play for days."""
    state = opened.condition
    if state.is_dead or state.is_bleeding:
        return
    if opened.group.pk in opened.character.fights or is_deciding(opened):
        return
    outcome = opened.system.health.come_to(opened.sheet)
    if outcome.sentence:
        opened.save(outcome.sheet)
        _tell(opened, room, outcome.sentence, is_logged=bool(room.scene))


def _tell(opened: OpenSheet, room: Room, sentence: str, *, is_logged: bool = True) -> None:
    character = opened.character
    if is_logged and character in room.characters and room.dream.group == opened.group:
        entries.announce(room, character, Entry.Kind.HEALTH, sentence)
    else:
        online.tell(character, notice("In {}, {} {}", opened.group.name, character.name, sentence))


def _die(opened: OpenSheet, room: Room) -> None:
    opened.save(opened.system.health.kill(opened.sheet))
    _tell(opened, room, "is dead.")


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    opened = sheets.find(character, lookup.group(asked.subject))
    room = questions.actor_for(asked).room
    # Since the question was put, the Charter may have been softened.
    if answer is Answer.YES and opened and opened.group.terms.cool > 1:
        if not opened.condition.is_dead:
            _die(opened, room)
            publish(SheetAdjusted(character))
        return
    online.tell(character, notice("{} lives.", character.name))
    if opened and not room.scene:
        come_to(opened, room)


_DYING = Topic("death", _settle)
