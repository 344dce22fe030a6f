"""Applies damage, knockouts, waking and bleeding. Every blow reaches a sheet through `hurt`."""

from world.rules.dice import roll_2d10
from world.rules.furre import build, derived, health
from world.rules.furre.book import disputes
from world.rules.furre.book.combat_tables import ROUNDS_A_MINUTE, WAKING_BONUS
from world.rules.furre.book.tables import SIDES, Row, through_armor
from world.rules.furre.fight import dropped_items
from world.rules.furre.fight.bout import Bout
from world.rules.furre.sheet import Sheet


def roll_on(bout: Bout, row: Row) -> tuple[int, str]:
    face = bout.dice(SIDES)
    return row.at(face), f"[{face}] on {row} = {row.at(face)}"


def saves(bout: Bout, title: str, target: int) -> tuple[bool, str]:
    roll = roll_2d10(bout.dice)
    return roll.total <= target, f"{title}, needing {target} or less: {roll.working}."


def hurt(bout: Bout, victim: int, row: Row, armor: int) -> tuple[int, str]:
    """Rolls one blow's damage. Gives what got through, and the working."""
    damage, working = roll_on(bout, row)
    through = through_armor(damage, armor) if bout.is_targetable(victim) else 0
    set_sheet(bout, victim, health.struck(bout.sheets[victim], through))
    return through, f"Damage {working}" + (f"; {through} through armor {armor}." if armor else ".")


def set_sheet(bout: Bout, fighter: int, sheet: Sheet) -> None:
    was_awake = bout.is_awake(fighter)
    bout.sheets[fighter] = sheet
    if was_awake and not bout.is_awake(fighter):
        collapse(bout, fighter)
        if bout.fight.turn:
            bout.change_turn(felled=(*bout.turn.felled, fighter))


def knock_out(bout: Bout, fighter: int) -> None:
    set_sheet(bout, fighter, health.with_body(bout.sheets[fighter], is_unconscious=True))


def change_in(before: Sheet, after: Sheet) -> str:
    """What onlookers see has become of someone, if it is worth a word."""
    if derived.hit_points(after) < 0:
        return "down and dying"
    if after.body.is_unconscious:
        return "" if before.body.is_unconscious else "knocked out"
    is_worse = derived.is_heavily_injured(after) and not derived.is_heavily_injured(before)
    return "Heavily Injured" if is_worse else ""


def let_go(bout: Bout, holder: int) -> None:
    if (victim := bout.victim_of(holder)) is not None:
        bout.change_stance(victim, held_by=None, is_pinned=False)


def fall(bout: Bout, fighter: int) -> None:
    let_go(bout, fighter)
    bout.change_stance(fighter, is_fallen=True, is_defending=False)


def collapse(bout: Bout, fighter: int) -> None:
    fall(bout, fighter)
    bout.change_stance(
        fighter,
        held_by=None,
        is_pinned=False,
        held_since=None,
        held_declared=None,
        to_declare=None,
        standing_order=None,
        errands=(),
    )


def put_out(bout: Bout, fighter: int) -> None:
    collapse(bout, fighter)
    bout.change_stance(fighter, is_out=True)
    dropped_items.settle_up(bout, fighter)


def slay(bout: Bout, fighter: int) -> None:
    """The dice say dead. Whether it is so is for the game to say."""
    knock_out(bout, fighter)
    bout.fatal.append(fighter)
    put_out(bout, fighter)


def slay_if_past_saving(bout: Bout, fighter: int) -> None:
    if bout.is_present(fighter) and health.is_past_saving(bout.sheets[fighter]):
        slay(bout, fighter)


def try_to_wake(bout: Bout, sleeper: int, *, is_news: bool) -> None:
    if not bout.is_present(sleeper) or bout.is_awake(sleeper):
        return
    if (left := derived.hit_points(bout.sheets[sleeper])) < 0:
        return
    if disputes.WAKING.is_overruled_in(bout.sheets[sleeper].catalog):
        left = build.attribute(bout.sheets[sleeper], "PHYS")
    wakes, working = saves(bout, "Waking", left + WAKING_BONUS)
    if wakes:
        bout.sheets[sleeper] = health.with_body(bout.sheets[sleeper], is_unconscious=False)
        bout.tell(sleeper, "comes around, on the ground.", working)
    elif is_news:
        bout.tell(sleeper, "stays unconscious.", working, brief="")
    else:
        bout.murmur(sleeper, "You are still unconscious.", working)


def bleed_for_a_round(bout: Bout, fighter: int) -> None:
    stance, sheet = bout.stances[fighter], bout.sheets[fighter]
    if not sheet.body.is_bleeding or not bout.is_targetable(fighter):
        return
    rounds = (stance.rounds_bleeding + 1) % ROUNDS_A_MINUTE
    bout.change_stance(fighter, rounds_bleeding=rounds)
    if sheet.body.is_gashed or not rounds:
        outcome = health.bleed(sheet, 1)
        set_sheet(bout, fighter, outcome.sheet)
        bout.tell(fighter, outcome.sentence, details=outcome.details)
        slay_if_past_saving(bout, fighter)
