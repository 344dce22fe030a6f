"""Picking a pocket: whether anything is taken, and whether the victim notices."""

from msgspec.structs import replace

from world.rules.dice import Dice
from world.rules.furre import checks, figures
from world.rules.furre.belongings import make_parcel, parcel_of, put_in, removed
from world.rules.furre.checks import Task
from world.rules.furre.gear import COIN
from world.rules.furre.sheet import Sheet, require_able, require_theirs_finished
from world.rules.furre.skills import SKILLS
from world.rules.results import Parcel, Theft

HANDFUL = 10


def _wanted(thief: Sheet, typed: str) -> Parcel:
    require_able(thief)
    if typed.strip().lower() in ("", "coins", "money"):
        return parcel_of(COIN, HANDFUL)
    return make_parcel(typed)


def theft_wording(thief: Sheet, typed: str) -> str:
    return _wanted(thief, typed).label


def steal(thief: Sheet, victim: Sheet, typed: str, dice: Dice) -> Theft[Sheet]:
    wanted = _wanted(thief, typed)
    require_theirs_finished(victim)
    attempt = checks.attempt(thief, Task(SKILLS["pickpocketing"]), dice)
    watch, is_noticed = None, False
    if not (victim.body.is_unconscious or victim.body.is_dead):
        watch = checks.attempt(victim, _keenest_watch(victim), dice)
        if attempt.roll.is_double:
            is_noticed = not attempt.is_success
        else:
            is_noticed = watch.is_success and watch.standing > attempt.standing
    taken = None
    if attempt.is_success:
        victim, taken = _lift(victim, wanted)
    if taken:
        thief = put_in(thief, taken)
    watched = watch.result() if watch else None
    return Theft(thief, victim, taken, is_noticed, attempt.result(), watched)


def _keenest_watch(victim: Sheet) -> Task:
    ways = (Task(checks.PERCEPTION), Task(SKILLS["detective"]))
    return max(ways, key=lambda task: figures.total(checks.modifiers_for(victim, task)))


def _lift(victim: Sheet, wanted: Parcel) -> tuple[Sheet, Parcel | None]:
    """As much of what is wanted as the victim has loose."""
    if wanted.key == COIN.key and victim.coins:
        number = min(wanted.count, victim.coins)
        return replace(victim, coins=victim.coins - number), parcel_of(COIN, number)
    for stack in victim.items:
        if stack.key == wanted.key and stack.place == "carried":
            number = min(wanted.count, stack.count)
            return removed(victim, stack, number), parcel_of(stack.gear, number, stack.damage)
    return victim, None
