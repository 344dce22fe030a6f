"""Takes the steps and tests of a cue that go by a Group's rules."""

from __future__ import annotations

from world.core import online, randomness, rule_systems
from world.core.actors import Actor
from world.core.events import publish
from world.cue_language.tree import Act
from world.cues.runs import Declined
from world.npcs import acting
from world.records.models import Entry
from world.rules.results import Outcome
from world.scenes import entries
from world.sheets import health, sheets
from world.sheets.events import SheetAdjusted
from world.text.message import Refusal, notice


def _open_to_cues(actor: Actor) -> sheets.OpenSheet | None:
    """As with a GM's blow, nothing is done to someone who could not answer it."""
    opened = sheets.in_play(actor)
    is_free = actor.room.is_ic and online.is_connected(actor.character)
    if opened and is_free and opened.group.pk not in actor.character.fights:
        return None if opened.condition.is_dead else opened
    return None


def passes(actor: Actor, typed: str) -> bool:
    """It needs no approval, so whatever the check would spend stays on the sheet."""
    if not (opened := _open_to_cues(actor)):
        return False
    # A check that the rules do not know is the cue's mistake. One that they cannot make is not.
    opened.system.checks.check_wording(typed)
    try:
        result = opened.system.checks.check(opened.sheet, typed, randomness.dice)
    except Refusal:
        return False
    kind = Entry.Kind.CHECK
    entries.announce(actor.room, actor.character, kind, result.sentence, details=result.details)
    return result.is_success


def take(actor: Actor, act: Act) -> str:
    """Gives why it was passed over, if it was."""
    rule_systems.around(actor)
    opened = _open_to_cues(actor)
    if opened is None and act.verb == "charge":
        raise Declined(notice("You have no purse to pay from just now. See `sheet`."))
    if opened is None:
        return "They have no sheet in play, or are fighting or away."
    rules, sheet = opened.system, opened.sheet
    if act.verb in ("pay", "charge"):
        _move_coins(actor, opened, act)
    elif act.verb == "attacks":
        try:
            acting.attack(actor.room, act.names[0].text, actor.character)
        except Refusal as refusal:
            raise Declined(refusal.notice) from None
    else:
        outcome: Outcome[object] = (
            rules.health.harm(
                sheet, str(act.amount), sheets.today_in(opened.group), randomness.dice
            )
            if act.verb == "harm"
            else rules.health.cure(sheet, act.amount)
        )
        health.apply(actor.room, opened, outcome)
        publish(SheetAdjusted(actor.character))
    return ""


def _move_coins(actor: Actor, opened: sheets.OpenSheet, act: Act) -> None:
    gear, coins = opened.system.gear, f"{act.amount} coins"
    parcel = gear.make_parcel(coins)
    try:
        is_paid = act.verb == "pay"
        after = (
            gear.put_in(opened.sheet, parcel) if is_paid else gear.take_out(opened.sheet, coins)[0]
        )
    except Refusal as refusal:
        raise Declined(refusal.notice) from None
    opened.save(after)
    text = f"{'is paid' if is_paid else 'pays'} {parcel.label}."
    entries.announce(actor.room, actor.character, Entry.Kind.GEAR, text)
