"""Rolls an attempt to pick a pocket: whether anything is taken, and whether it is noticed."""

from world.rules.belongings import take_loose
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.dice import Dice
from world.rules.furre import checks, derived
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.book.skills import Skill
from world.rules.furre.checks import Task
from world.rules.furre.sheet import Sheet
from world.rules.results import Theft

HANDFUL = 10


def theft_wording(thief: Sheet, typed: str) -> str:
    return BELONGINGS.coveted(thief, typed, HANDFUL).label


def steal(thief: Sheet, victim: Sheet, typed: str, dice: Dice) -> Theft[Sheet]:
    wanted = BELONGINGS.coveted(thief, typed, HANDFUL)
    require_theirs_finished(victim)
    attempt = checks.attempt(thief, Task(thief.catalog.of(Skill)["pickpocketing"]), dice)
    watch, is_noticed = None, False
    if not (victim.body.is_unconscious or victim.body.is_dead):
        watch = checks.attempt(victim, _keenest_watch(victim), dice)
        if attempt.roll.is_double:
            is_noticed = not attempt.is_success
        else:
            is_noticed = watch.is_success and watch.standing > attempt.standing
    taken = None
    if attempt.is_success:
        victim, taken = take_loose(victim, wanted)
    if taken:
        thief = BELONGINGS.put_in(thief, taken)
    watched = watch.result() if watch else None
    return Theft(thief, victim, taken, is_noticed, attempt.result(), watched)


def _keenest_watch(victim: Sheet) -> Task:
    ways = (Task(checks.PERCEPTION), Task(victim.catalog.of(Skill)["detective"]))
    return max(ways, key=lambda task: derived.total(checks.modifiers_for(victim, task)))
