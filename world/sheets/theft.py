"""Carries out a theft: the victim's player consents, and the dice decide. Also loots an NPC."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from world.core import lookup, membership, online, questions, randomness, rights
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.records.models import Entry, Npc, Question
from world.scenes import entries, strangers
from world.sheets import gm_sheets, sheets
from world.sheets.sheets import AnySheet, OpenSheet
from world.text.message import Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _parties(thief: Actor, victim: Character | Npc) -> tuple[OpenSheet, AnySheet]:
    if thief.character == victim:
        raise Refusal("You cannot steal from yourself.")
    mine, theirs = sheets.own_finished(thief), sheets.of_one_here(victim, thief)
    sheets.check_free_to_act(thief, victim)
    if isinstance(victim, Npc):
        _check_supplied_by_a_gm(thief.room, victim)
        return mine, theirs
    if not online.can_answer_in(thief.room, victim):
        why = "is away from this scene" if thief.room.slow else "is not connected"
        raise Refusal("{}'s player {}.", victim.name, why)
    gm_sheets.check_judge(thief.room, [thief.character, victim])
    return mine, theirs


def _check_supplied_by_a_gm(room: Room, npc: Npc) -> None:
    """A reset refills a built NPC's pockets, and a mere builder must not mint coins that way."""
    owner_id = room.dream.record.owner_id
    if not (npc.home_id and owner_id) or gm_sheets.gms_in(room):
        return
    if not rights.is_gm_in(lookup.character(owner_id), room.dream):
        raise Refusal("In this Dream, taking from an NPC needs a GM to be here.")


def loot(looter: Actor, fallen: Character | Npc) -> None:
    if not isinstance(fallen, Npc):
        raise Refusal("Only an NPC can be looted. From a player's character, `steal`.")
    mine, theirs = _parties(looter, fallen)
    if not mine.condition.is_awake:
        raise Refusal("Your character is {}, and can take nothing.", mine.condition.words)
    if theirs.condition.is_awake:
        raise Refusal("{} is awake. Try `steal {}`.", fallen.name, fallen.name)
    stripped, parcels = mine.system.gear.strip(theirs.sheet)
    if not parcels:
        raise Refusal("{} has nothing left.", fallen.name)
    theirs.save(stripped)
    mine.save(reduce(mine.system.gear.put_in, parcels, mine.sheet))
    text = f"takes {series(one.label for one in parcels)} from {fallen.name}."
    entries.announce(looter.room, looter.character, Entry.Kind.GEAR, text)


def attempt(thief: Actor, victim: Character | Npc, typed: str) -> None:
    mine, _ = _parties(thief, victim)
    wanted = mine.system.checks.theft_wording(mine.sheet, typed)
    if isinstance(victim, Npc) or membership.has_waived(
        victim, mine.group, needs_consent=mine.group.terms.theft_needs_consent
    ):
        _roll(thief, victim, wanted)
        return
    question = (
        f"OOC, {strangers.known_as(victim, thief.character, thief.room)} would like to try to "
        f"steal {wanted} from you. The dice would decide. Do you consent?"
    )
    _STEALING.ask(victim, thief.id, question, by=thief.character, wanted=wanted, where=thief.room)
    known = strangers.known_as(thief.character, victim, thief.room)
    thief.tell(notice("You ask {}'s player to consent to the attempt.", known))


def _settle(victim: Character, asked: Question, answer: Answer) -> None:
    thief = questions.actor_for(asked).beside(lookup.character(asked.subject))
    if answer is Answer.YES and thief.is_present:
        _roll(thief, victim, asked.details["wanted"])
    else:
        told = [thief.character] if answer is Answer.LAPSED else [thief.character, victim]
        nothing = notice("There is no attempt to steal from {}.", victim.name)
        strangers.send_news(thief.room, nothing, told, victim)


_STEALING = Topic("theft", _settle)


def _roll(thief: Actor, victim: Character | Npc, wanted: str) -> None:
    mine, theirs = _parties(thief, victim)
    room, kind = thief.room, Entry.Kind.THEFT
    theft = mine.system.checks.steal(mine.sheet, theirs.sheet, wanted, randomness.dice)
    mine.save(theft.thief)
    theirs.save(theft.victim)
    # Unless it is noticed, only the two players and the GMs present ever learn of it.
    party = [thief.character, victim, *gm_sheets.gms_in(room)]
    aware = {one.id for one in party if not isinstance(one, Npc)}
    audience = None if theft.is_noticed else aware
    for character, rolled in ((thief.character, theft.attempt), (victim, theft.watch)):
        if rolled:
            entries.announce(
                room, character, kind, rolled.sentence, audience=audience, details=rolled.details
            )
    gain = f"takes {theft.taken.label}" if theft.taken else "gets nothing"
    seen = "and is caught at it" if theft.is_noticed else "unnoticed"
    text = f"{gain} from {victim.name}, {seen}."
    entries.announce(room, thief.character, kind, text, audience=audience, naming=[victim])
