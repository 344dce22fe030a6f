"""Rolls a check against a sheet: alone, against someone, or at a GM's call."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from world.core import audit_log, lookup, muting, news, questions, randomness, rule_systems
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.records.models import Entry, Npc, Question
from world.rules.results import Check
from world.scenes import entries, secret_rolls, strangers
from world.sheets import sheets
from world.sheets.sheets import AnySheet
from world.text.message import Refusal, notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _record(
    room: Room, opened: AnySheet, result: Check[Any], reason: str = "", *, is_secret: bool = False
) -> None:
    character = opened.owner
    if result.sheet is not None:
        sheets.check_not_fighting(character, group=opened.group)
        opened.save(result.sheet)
    text = result.sentence + (f" (for {reason})" if reason else "")
    announce = secret_rolls.announce if is_secret else entries.announce
    announce(room, character, Entry.Kind.CHECK, text, details=result.details)


def check(actor: Actor, typed: str, reason: str, *, is_secret: bool = False) -> None:
    opened = sheets.own_finished(actor)
    if reason:
        muting.check(actor.character)
    result = opened.system.checks.check(opened.sheet, typed, randomness.dice)
    _record(actor.room, opened, result, reason, is_secret=is_secret)


def split_secret(system: rule_systems.System, typed: str) -> tuple[str, bool]:
    """The check, and whether the word "secret" stood before it and is no part of its name."""
    first, _, rest = typed.strip().partition(" ")
    if first.lower() != "secret":
        return typed, False
    for words, is_secret in ((rest, True), (typed, False)):
        with suppress(Refusal):
            system.checks.check_wording(words)
            return words, is_secret
    return rest, True


def challenge(actor: Actor, typed: str, rival: Character | Npc, theirs: str) -> None:
    if rival == actor.character:
        raise Refusal("An opposed check needs someone else.")
    system = sheets.own_finished(actor).system
    sheets.of_one_here(rival, actor)
    mine = system.checks.check_wording(typed)
    theirs = system.checks.check_wording(theirs) if theirs else ""
    if isinstance(rival, Npc):
        _contest(actor, mine, sheets.of_one_here(rival, actor), theirs)
        return
    question = (
        f"{strangers.as_subject(rival, actor.character, actor.room)} calls for an opposed check: "
        f"{mine}"
        f"{f', against your {theirs}' if theirs else ''}. "
        "Will you meet it? (For other ways to answer, see: help resist.)"
    )
    _OPPOSING.ask(
        rival, actor.id, question, by=actor.character, where=actor.room, mine=mine, theirs=theirs
    )
    known = strangers.known_as(actor.character, rival, actor.room)
    actor.tell(notice("You ask {} for an opposed check.", known))


def resist(rival: Character, typed: str) -> None:
    """A yes to the latest challenge, on the rival's own terms."""
    challenges = [one for one in questions.waiting(rival) if one.kind == _OPPOSING.kind]
    if not challenges:
        raise Refusal("Nobody has asked you for an opposed check.")
    asked = max(challenges, key=lambda one: one.pk)
    asked.details["theirs"] = typed or asked.details["theirs"]
    questions.settle(asked, Answer.YES)


def _oppose(character: Character, asked: Question, answer: Answer) -> None:
    rival = questions.actor_for(asked)
    challenger = lookup.character(asked.subject)
    if answer is not Answer.YES or not (rival.is_present and rival.beside(challenger).is_present):
        told = [challenger] if answer is Answer.LAPSED else [challenger, character]
        nothing = notice("There is no opposed check with {}.", rival.name)
        strangers.send_news(rival.room, nothing, told, character)
        return
    mine, theirs = asked.details["mine"], asked.details["theirs"]
    _contest(rival.beside(challenger), mine, sheets.own_finished(rival), theirs)


def _contest(challenger: Actor, mine: str, second: AnySheet, theirs: str) -> None:
    room, first = challenger.room, sheets.of_one_here(challenger.character, challenger)
    contest = first.system.checks.contest(first.sheet, mine, second.sheet, theirs, randomness.dice)
    _record(room, first, contest.first)
    _record(room, second, contest.second)
    winner = {"first": first.owner, "second": second.owner}.get(contest.winner)
    verdict = "wins the opposed check." if winner else "Neither wins the opposed check."
    entries.announce(room, winner, Entry.Kind.CHECK, verdict)


def call_for(gm: Actor, character: Character | Npc, typed: str) -> None:
    """An NPC rolls at once."""
    opened = sheets.of_one_here(character, gm)
    typed, is_secret = split_secret(opened.system, typed)
    wording = opened.system.checks.check_wording(typed)
    if isinstance(character, Npc):
        result = opened.system.checks.check(opened.sheet, wording, randomness.dice)
        _record(gm.room, opened, result, is_secret=is_secret)
        return
    what = f"a {'secret ' * is_secret}check of {wording}"
    question = f"{gm.name}, as GM, calls for {what}. Will you roll?"
    _CALLED_FOR.ask(character, gm.id, question, wording=wording, where=gm.room, is_secret=is_secret)
    gm.tell(notice("You call on {} for {}.", character.name, what))
    deed = f"called on {character.name} for {what}"
    audit_log.note_in(gm.room, gm.character, deed, only=[character] if is_secret else None)


def _roll_as_called(character: Character, asked: Question, answer: Answer) -> None:
    actor = questions.actor_for(asked)
    if answer is Answer.YES and actor.is_present:
        check(actor, asked.details["wording"], "", is_secret=asked.details.get("is_secret", False))
    else:
        told = notice("{} does not make the check.", character.name)
        news.tell_in(actor.room, told, {character, lookup.character(asked.subject)})


_OPPOSING = Topic("opposed check", _oppose)
_CALLED_FOR = Topic("called check", _roll_as_called)
