"""Applies Wounds, trait damage, Death Saves and rest. Only `kill` ever marks a sheet dead."""

from dataclasses import dataclass
from datetime import date
from typing import get_args

from msgspec.structs import replace

from world.rules.belongings import with_items
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.dice import Dice
from world.rules.furryfaire import derived
from world.rules.furryfaire.pool import Pool, Term, Throw
from world.rules.furryfaire.sheet import Item, Save, Sheet, with_body
from world.rules.furryfaire.tables import (
    AT_ZERO,
    ATTRIBUTES,
    MOST_SUCCESSES_THAT_FAINT,
    ROUNDS_A_MINUTE,
    Attribute,
    Harmed,
)
from world.rules.parsing import find, first_word, number
from world.rules.results import Condition, Details, Outcome
from world.text.events import Gauge
from world.text.message import Refusal
from world.text.wording import count, series

LARGEST_BLOW = 100
MOST_DAYS = 365
_OTHER_NAMES = {"Health": ("Wounds", "damage"), "Defence": ("Defense",)}


@dataclass(frozen=True)
class _HarmedName:
    name: Harmed

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *_OTHER_NAMES.get(self.name, ())


def harmed_named(typed: str) -> Harmed:
    return find(
        typed, map(_HarmedName, get_args(Harmed)), "kind of harm", "rules trait damage"
    ).name


def is_dying(sheet: Sheet) -> bool:
    return sheet.body.rounds_left is not None or bool(sheet.body.saves_owed)


def condition(sheet: Sheet) -> Condition:
    body, left, most = sheet.body, derived.health(sheet), derived.max_health(sheet)
    words = [AT_ZERO[name] for name in derived.emptied(sheet)]
    if not words and not derived.is_awake(sheet):
        words.append("unconscious")
    if is_dying(sheet):
        words.append("dying")
    elif not left:
        words.append("stable")
    elif body.wounds:
        words.append("badly hurt" if 2 * left <= most else "hurt")
    essence = Gauge("Essence", derived.essence(sheet), derived.max_essence(sheet))
    return Condition(
        "dead"
        if body.is_dead
        else series(words) or ("weakened" if body.trait_damage or body.sapped else "unhurt"),
        f"{left} of {most} Health, {essence.now} of {essence.most} Essence",
        is_hurt=bool(body.wounds or body.trait_damage or body.sapped),
        is_bleeding=is_dying(sheet),
        is_awake=derived.is_awake(sheet),
        is_dead=body.is_dead,
        gauges=(Gauge("Health", left, most), essence),
    )


def require_living(sheet: Sheet) -> None:
    require_theirs_finished(sheet)
    if sheet.body.is_dead:
        raise Refusal("That character is dead. Only a GM can undo that.")


def require_essence(sheet: Sheet, points: int) -> None:
    if points > (left := derived.essence(sheet)):
        raise Refusal("That takes {} Essence, and you have {}. One returns each day.", points, left)


def drained(sheet: Sheet, points: int) -> Sheet:
    spent = min(sheet.body.essence_spent + points, derived.max_essence(sheet))
    return with_body(sheet, essence_spent=spent)


def wounded(sheet: Sheet, wounds: int) -> Sheet:
    """After Wounds that are past any Soak. At 0 Health, a Death Save is owed."""
    most = derived.max_health(sheet)
    sheet = with_body(sheet, wounds=min(most, sheet.body.wounds + wounds))
    if wounds and not derived.health(sheet):
        return _owing(sheet, Save(penalty=max(0, wounds - most)))
    return sheet


def weakened(sheet: Sheet, name: Attribute, points: int) -> Sheet:
    lost = min(derived.rank(sheet, name), sheet.body.trait_damage.get(name, 0) + points)
    sheet = with_body(sheet, trait_damage=sheet.body.trait_damage | {name: lost})
    return sheet if derived.attribute(sheet, name) else _owing(sheet, Save(name))


def harmed(sheet: Sheet, trait: Harmed, points: int) -> Sheet:
    """After damage to any trait that is past any Soak."""
    if not points:
        return sheet
    if trait == "Health":
        return wounded(sheet, points)
    if trait == "Essence":
        return drained(sheet, points)
    for name in ATTRIBUTES:
        if name == trait:
            return weakened(sheet, name, points)
    lost = sheet.body.sapped.get(trait, 0) + points
    return with_body(sheet, sapped=sheet.body.sapped | {trait: lost})


def _owing(sheet: Sheet, save: Save) -> Sheet:
    return with_body(sheet, saves_owed=(*sheet.body.saves_owed, save))


def roll_save(sheet: Sheet, dice: Dice) -> tuple[Sheet, str, Throw]:
    """The first Death Save that is owed, and a sentence on how it went."""
    save, *others = sheet.body.saves_owed
    sheet = with_body(sheet, saves_owed=tuple(others))
    if name := save.attribute:
        throw = Pool(Term(name, derived.rank(sheet, name))).roll(dice)
        if throw.successes:
            return sheet, f"passes a {name} Death Save, and is {AT_ZERO[name]}.", throw
        return with_body(sheet, rounds_left=0), f"fails a {name} Death Save, and is dying.", throw
    throw = derived.pool(sheet, "Physical").against(Term("excess", save.penalty)).roll(dice)
    before = sheet.body.rounds_left
    rounds = throw.successes if before is None else min(before, throw.successes)
    is_up = throw.successes > MOST_SUCCESSES_THAT_FAINT
    is_up = is_up and (before is None or sheet.body.stays_conscious)
    time = count(rounds, "more Round") if rounds else "only this Round"
    sentence = f"{'stays conscious' if is_up else 'falls'}, dying, with {time} to be treated."
    return with_body(sheet, rounds_left=rounds, stays_conscious=is_up), sentence, throw


def stabilized(sheet: Sheet) -> Sheet:
    return with_body(sheet, rounds_left=None, saves_owed=(), stays_conscious=False)


def healed(sheet: Sheet, points: int) -> Sheet:
    wounds = min(sheet.body.wounds, derived.max_health(sheet))
    is_hanging_on = sheet.body.stays_conscious and not points
    return with_body(sheet, wounds=max(0, wounds - points), stays_conscious=is_hanging_on)


def cure(sheet: Sheet, points: int) -> Outcome[Sheet]:
    require_living(sheet)
    after = healed(stabilized(sheet) if is_dying(sheet) else sheet, points)
    gain = derived.health(after) - derived.health(sheet)
    return Outcome(after, f"regains {gain} Health." if gain else "")


def _mended(item: Item, days: int) -> Item:
    if item.place != "mending":
        return item
    damage = max(0, item.damage - days)
    return replace(item, damage=damage, place="mending" if damage else "carried")


def _after_days(sheet: Sheet, days: int) -> Sheet:
    body = sheet.body
    return with_body(
        healed(with_items(sheet, (_mended(item, days) for item in sheet.items)), days),
        essence_spent=max(0, body.essence_spent - days),
        trait_damage={name: lost - days for name, lost in body.trait_damage.items() if lost > days},
        minutes_out=0,
        has_failed_repair=False,
        sapped={},
    )


def _needs_time(sheet: Sheet) -> bool:
    body = sheet.body
    if body.is_dead or is_dying(sheet):
        return False
    losses = (body.wounds, body.essence_spent, body.trait_damage, body.minutes_out, body.sapped)
    return any(losses) or body.has_failed_repair or any(i.place == "mending" for i in sheet.items)


def rest(sheet: Sheet, today: date) -> Sheet:
    since = sheet.body.resting_since or today
    if _needs_time(sheet) and today > since:
        sheet = _after_days(sheet, (today - since).days)
    return with_body(sheet, resting_since=max(since, today) if _needs_time(sheet) else None)


def break_rest(sheet: Sheet) -> Sheet:
    return with_body(sheet, resting_since=None)


def pass_days(sheet: Sheet, typed: str) -> Outcome[Sheet]:
    days = number(typed.lower().strip().removesuffix("s").removesuffix("day"), "Days", 1, MOST_DAYS)
    require_living(sheet)
    if is_dying(sheet):
        raise Refusal("That character is dying, and has moments, not days. `heal` them first.")
    after = with_body(_after_days(sheet, days), treated_on=None)
    gains = [
        f"{gain} {name}"
        for name, figure in (("Health", derived.health), ("Essence", derived.essence))
        if (gain := figure(after) - figure(sheet))
    ]
    gains += [
        f"{min(days, lost)} {attribute}" for attribute, lost in sheet.body.trait_damage.items()
    ]
    regains = f", and regains {series(gains)}" if gains else ""
    return Outcome(after, f"rests for {count(days, 'day')}{regains}.", details={"days": days})


def pass_rounds(sheet: Sheet, rounds: int) -> Outcome[Sheet]:
    left = sheet.body.rounds_left
    if left is None:
        return Outcome(sheet)
    if left >= rounds:
        return Outcome(with_body(sheet, rounds_left=left - rounds))
    spent = with_body(sheet, rounds_left=0, stays_conscious=False)
    return Outcome(spent, "has not been treated in time.", is_fatal=True)


def pass_minute(sheet: Sheet) -> Outcome[Sheet]:
    body = sheet.body
    if body.rounds_left is not None:
        return pass_rounds(sheet, ROUNDS_A_MINUTE)
    after = with_body(sheet, minutes_out=max(0, body.minutes_out - 1))
    return Outcome(after, "comes around." * bool(body.minutes_out and derived.is_awake(after)))


def _reserves(sheet: Sheet) -> int:
    return derived.essence(sheet) + sum(derived.attribute(sheet, name) for name in ATTRIBUTES)


def harm(sheet: Sheet, typed: str, today: date, dice: Dice) -> Outcome[Sheet]:
    """A GM's Wounds are past any Soak."""
    amount, word = first_word(typed)
    points = number(amount, "Damage", 1, LARGEST_BLOW)
    kind = harmed_named(word or "Health")
    require_living(sheet)
    sheet = rest(sheet, today)
    details: Details = {"damage": points, "kind": "Wounds" if kind == "Health" else kind}
    after = harmed(sheet, kind, points)
    if kind == "Health":
        words = f"takes {count(points, 'Wound')}"
    elif after.body.sapped != sheet.body.sapped:
        words = f"loses {points} {kind} for the scene"
    else:
        words = f"loses {_reserves(sheet) - _reserves(after)} {kind}"
    if after.body.saves_owed:
        after, fate, throw = roll_save(after, dice)
        told = f"{words}, and {fate} Death Save ({throw.pool.sums}): {throw.fall}."
        return Outcome(rest(after, today), told, details=details | throw.details)
    if after.body.wounds > sheet.body.wounds:
        words += f", and is {condition(after).words}"
    return Outcome(rest(after, today), f"{words}.", details=details)


def spare(sheet: Sheet) -> Sheet:
    sheet = stabilized(sheet)
    return with_body(sheet, minutes_out=1) if derived.is_awake(sheet) else sheet


def kill(sheet: Sheet) -> Sheet:
    return with_body(stabilized(sheet), is_dead=True, minutes_out=0, resting_since=None)


def revive(sheet: Sheet) -> Sheet:
    if not sheet.body.is_dead:
        raise Refusal("That character is not dead.")
    return with_body(_on_their_feet(sheet), is_dead=False)


def come_to(sheet: Sheet) -> Outcome[Sheet]:
    """At a scene's end, the senseless wake with 1 Health, and 1 in any emptied Attribute."""
    after = with_body(sheet, sapped={})
    if derived.is_awake(sheet) or is_dying(sheet) or sheet.body.is_dead:
        regained = series(sheet.body.sapped)
        return Outcome(after, f"regains their {regained}." * bool(regained))
    after = with_body(_on_their_feet(after), minutes_out=0)
    return Outcome(after, f"comes to, {condition(after).words}.")


def _on_their_feet(sheet: Sheet) -> Sheet:
    damage = {
        name: kept
        for name, lost in sheet.body.trait_damage.items()
        if (kept := min(lost, derived.rank(sheet, name) - 1))
    }
    wounds = min(sheet.body.wounds, derived.max_health(sheet) - 1)
    return with_body(sheet, wounds=wounds, trait_damage=damage)
