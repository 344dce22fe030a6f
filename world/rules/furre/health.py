"""Applies wounds, bleeding, rest and death. Only `kill` ever marks a sheet dead."""

from datetime import date

from msgspec.structs import replace

from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.dice import Dice
from world.rules.furre.book.combat_tables import ROUNDS_A_MINUTE
from world.rules.furre.book.tables import DamageKind, through_armor
from world.rules.furre.derived import hit_points, is_heavily_injured, max_hit_points, total_armor
from world.rules.furre.sheet import Sheet
from world.rules.parsing import first_word, number
from world.rules.results import Condition, Details, Outcome
from world.text.events import Gauge
from world.text.message import Refusal
from world.text.names import pick
from world.text.wording import count, series

LARGEST_BLOW = 100
MOST_DAYS = 365
_KINDS: tuple[DamageKind, ...] = ("physical", "energy")


def with_body(sheet: Sheet, **changes: int | date | None) -> Sheet:
    return replace(sheet, body=replace(sheet.body, **changes))


def condition(sheet: Sheet) -> Condition:
    body, left, most = sheet.body, hit_points(sheet), max_hit_points(sheet)
    if left < 0:
        words = ["unconscious", "dying" if body.is_bleeding else "stable"]
    else:
        hurt = "Heavily Injured" if is_heavily_injured(sheet) else "hurt"
        words = [hurt if body.wounds else "unhurt"]
        words += ["bleeding"] * body.is_bleeding + ["unconscious"] * body.is_unconscious
    return Condition(
        "dead" if body.is_dead else series(words),
        f"{left} of {most} hit points",
        is_hurt=body.wounds > 0,
        is_bleeding=body.is_bleeding,
        is_awake=not (body.is_unconscious or body.is_dead),
        is_dead=body.is_dead,
        gauges=(Gauge("Hit points", left, most),),
    )


def require_living(sheet: Sheet) -> None:
    require_theirs_finished(sheet)
    if sheet.body.is_dead:
        raise Refusal("That character is dead. Only a GM can undo that.")


def is_past_saving(sheet: Sheet) -> bool:
    return hit_points(sheet) <= -max_hit_points(sheet)


def wounded(sheet: Sheet, points: int) -> Sheet:
    """After damage that has already passed any armor."""
    sheet = with_body(sheet, wounds=sheet.body.wounds + points)
    if points and hit_points(sheet) < 0:
        return with_body(sheet, is_bleeding=True, is_unconscious=True)
    return sheet


def struck(sheet: Sheet, points: int) -> Sheet:
    """Wounded by one blow, which may knock out."""
    after = wounded(sheet, points)
    is_knockout = points > 0 and 2 * points > hit_points(sheet)
    return with_body(after, is_unconscious=True) if is_knockout else after


def healed(sheet: Sheet, points: int) -> Sheet:
    sheet = with_body(sheet, wounds=max(0, sheet.body.wounds - points))
    if not sheet.body.wounds:
        sheet = with_body(sheet, resting_since=None)
    if hit_points(sheet) >= 0:
        return with_body(stop_bleeding(sheet), is_unconscious=False)
    return sheet


def cure(sheet: Sheet, points: int) -> Outcome[Sheet]:
    require_living(sheet)
    after = healed(sheet, points)
    return Outcome(after, recovery(sheet, after) if sheet.body.wounds else "")


def stop_bleeding(sheet: Sheet) -> Sheet:
    return with_body(sheet, is_bleeding=False, is_gashed=False, tended_this_minute=False)


def rest(sheet: Sheet, today: date) -> Sheet:
    body = sheet.body
    if body.is_dead or not body.wounds:
        return sheet
    if body.is_bleeding:
        return with_body(sheet, resting_since=None)
    if body.resting_since is None:
        return with_body(sheet, resting_since=today)
    days = (today - body.resting_since).days
    return healed(with_body(sheet, resting_since=today), days) if days > 0 else sheet


def break_rest(sheet: Sheet) -> Sheet:
    return with_body(sheet, resting_since=None)


def pass_days(sheet: Sheet, typed: str) -> Outcome[Sheet]:
    days = number(typed.lower().strip().removesuffix("s").removesuffix("day"), "Days", 1, MOST_DAYS)
    require_living(sheet)
    if sheet.body.is_bleeding:
        raise Refusal("That character is bleeding, and has minutes, not days. Stop it first.")
    after = with_body(healed(sheet, days), magic_healed_on=None, psychic_healed_on=None)
    gain = f", {recovery(sheet, after)}" if sheet.body.wounds else "."
    return Outcome(after, f"rests for {count(days, 'day')}{gain}", details={"days": days})


def recovery(before: Sheet, after: Sheet) -> str:
    gained = count(before.body.wounds - after.body.wounds, "hit point")
    wakes = before.body.is_unconscious and not after.body.is_unconscious
    old, new = condition(before).words, condition(after).words
    return (
        f"regains {gained}{' and wakes' * wakes}, and is {'still' if old == new else 'now'} {new}."
    )


def decline(after: Sheet, words: str, details: Details) -> Outcome[Sheet]:
    """The outcome of a loss of hit points. It leaves a death for the game to announce."""
    if is_past_saving(after):
        return Outcome(after, f"{words}.", is_fatal=True, details=details)
    return Outcome(after, f"{words}, and is {condition(after).words}.", details=details)


def bleed(sheet: Sheet, points: int) -> Outcome[Sheet]:
    points = max(1, min(points, hit_points(sheet) + max_hit_points(sheet)))
    after = with_body(wounded(sheet, points), tended_this_minute=False)
    return decline(after, f"loses {count(points, 'hit point')} to bleeding", {"damage": points})


def pass_minute(sheet: Sheet) -> Outcome[Sheet]:
    body = sheet.body
    if body.is_bleeding:
        return bleed(sheet, ROUNDS_A_MINUTE if body.is_gashed else 1)
    if body.is_unconscious and not body.is_dead and hit_points(sheet) >= 0:
        return Outcome(with_body(sheet, is_unconscious=False), "comes around.")
    return Outcome(sheet)


def come_to(sheet: Sheet) -> Outcome[Sheet]:
    if not sheet.body.is_unconscious:
        return Outcome(sheet)
    wounds = min(sheet.body.wounds, max_hit_points(sheet) - 1)
    after = with_body(sheet, wounds=wounds, is_unconscious=False)
    return Outcome(after, f"comes around, {condition(after).words}.")


def strike(sheet: Sheet, damage: int, kind: DamageKind) -> Outcome[Sheet]:
    armor = total_armor(sheet, kind)
    through = through_armor(damage, armor)
    details: Details = {"damage": damage, "kind": kind, "armor": armor, "through": through}
    words = f"takes {damage} {kind} damage"
    if not through:
        return Outcome(sheet, f"{words}, and armor {armor} stops it all.", details=details)
    after = struck(sheet, through)
    return decline(after, words + f" ({through} through armor {armor})" * bool(armor), details)


def harm(sheet: Sheet, typed: str, today: date, dice: Dice) -> Outcome[Sheet]:
    amount, word = first_word(typed)
    damage = number(amount, "Damage", 1, LARGEST_BLOW)
    kind = pick(word.lower().removesuffix("damage") or "physical", _KINDS, lambda kind: [kind])
    if kind is None:
        raise Refusal("Damage is physical or energy: write `5 physical` or `5 energy`.")
    require_living(sheet)
    blow = strike(rest(sheet, today), damage, kind)
    return Outcome(rest(blow.sheet, today), blow.sentence, blow.is_fatal, blow.details)


def short_of_death(sheet: Sheet) -> Sheet:
    return with_body(sheet, wounds=min(sheet.body.wounds, 2 * max_hit_points(sheet) - 1))


def spare(sheet: Sheet) -> Sheet:
    return with_body(stop_bleeding(short_of_death(sheet)), is_unconscious=True)


def kill(sheet: Sheet) -> Sheet:
    return with_body(stop_bleeding(sheet), is_dead=True, is_unconscious=True, resting_since=None)


def revive(sheet: Sheet) -> Sheet:
    if not sheet.body.is_dead:
        raise Refusal("That character is not dead.")
    wounds = min(sheet.body.wounds, max_hit_points(sheet) - 1)
    return with_body(sheet, wounds=wounds, is_dead=False, is_unconscious=False)
