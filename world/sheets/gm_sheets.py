"""Lets a GM adjust, harm, reward or reset a character in their own Continuity.

Each use is on the record.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from world.core import audit_log, membership, news, online, randomness, rights
from world.core.actors import Actor
from world.core.events import publish
from world.dreams import travel
from world.records.models import Combatant, Entry, Group, Npc
from world.scenes import entries
from world.sheets import growth, health, sheets
from world.sheets.events import NpcAdjusted, SheetAdjusted
from world.text.message import Refusal, notice, written
from world.text.wording import because, count

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_AWARD = re.compile(r"([123])(?:[\s,]+(.*))?")


def group_run_by(gm: Actor) -> Group:
    group = gm.group
    if group is None or not membership.is_gm(gm.character, group):
        raise Refusal("Only a GM of the Continuity that you stand in may do that.")
    return group


def gms_in(room: Room) -> list[Character]:
    here = (one for one in room.characters if online.can_answer_in(room, one))
    return [one for one in here if rights.is_gm_in(one, room.dream)]


def check_judge(room: Room, parties: Iterable[Character]) -> None:
    group = room.dream.group
    if group and group.terms.needs_judge and not set(gms_in(room)) - set(parties):
        raise Refusal(
            "The Charter of {} needs a Judge for that: a GM who is here, and not involved.",
            group.name,
        )


def _record(gm: Actor, character: Character | Npc, text: str) -> None:
    affected = [] if isinstance(character, Npc) else [character]
    audit_log.note(gm.character, group_run_by(gm), text, affected)
    for one in dict.fromkeys([gm.character, *affected]):
        news.send(
            one, notice("{}, as GM, {}", gm.name, written(f"{text.rstrip('.')}.")), by=gm.character
        )


def _adjusted(character: Character | Npc) -> None:
    publish(NpcAdjusted(character) if isinstance(character, Npc) else SheetAdjusted(character))


def _to_change(gm: Actor, character: Character | Npc) -> sheets.AnySheet:
    opened = sheets.of_anyone(character, group_run_by(gm))
    whose = {"npc" if isinstance(character, Npc) else "character": character.id}
    if Combatant.objects.filter(**whose, has_left=False, fight__is_sparring=True):
        raise Refusal("{} is in a practice bout, which would undo that.", character.name)
    return opened


def adjust(gm: Actor, character: Character | Npc, typed: str) -> None:
    opened = _to_change(gm, character)
    adjustment = opened.system.sheets.adjust(opened.sheet, typed)
    opened.save(adjustment.sheet)
    _record(gm, character, f"adjusted {character.name}'s sheet: {adjustment.record}")
    if not isinstance(character, Npc):
        travel.review([character])
    _adjusted(character)


def harm(gm: Actor, character: Character | Npc, typed: str) -> None:
    _to_change(gm, character)
    opened = sheets.of_one_here(character, gm)
    if not (isinstance(character, Npc) or online.can_answer_in(gm.room, character)):
        raise Refusal("Nobody is harmed while their link is down, or they are away.")
    outcome = opened.system.health.harm(
        opened.sheet, typed, sheets.today_in(opened.group), randomness.dice
    )
    audit_log.note_in(gm.room, gm.character, f"dealt damage to {character.name} ({typed})")
    health.apply(gm.room, opened, outcome)
    _adjusted(character)


def bestow(gm: Actor, character: Character | Npc, typed: str) -> None:
    opened = _to_change(gm, character)
    parcel = opened.system.gear.make_parcel(typed)
    opened.save(opened.system.gear.put_in(opened.sheet, parcel))
    _record(gm, character, f"gave {character.name} {parcel.label}")


def award(gm: Actor, character: Character, typed: str) -> None:
    group = group_run_by(gm)
    sheets.finished_of(character, group).system.check_has("growth")
    if not (found := _AWARD.fullmatch(typed)):
        raise Refusal("An award is 1, 2 or 3 points: `gm award NAME=2 for the rescue`.")
    why = because(found[2] or "")
    growth.enter(character, group, Decimal(found[1]), f"Award from {gm.name}{why}")
    _record(gm, character, f"awarded {character.name} {count(int(found[1]), 'point')}{why}")


def revive(gm: Actor, character: Character | Npc, reason: str) -> None:
    opened = sheets.of_anyone(character, group_run_by(gm))
    opened.save(opened.system.health.revive(opened.sheet))
    _record(gm, character, f"brought {character.name} back to life{because(reason)}")
    if isinstance(character, Npc) or character in gm.room.characters:
        entries.announce(gm.room, character, Entry.Kind.HEALTH, "lives again.")
    _adjusted(character)


def reset(gm: Actor, character: Character, reason: str) -> None:
    sheets.check_not_fighting(character, group=gm.group)
    sheets.finished_of(character, group_run_by(gm)).delete()
    _record(gm, character, f"cleared {character.name}'s sheet for a new one{because(reason)}")
