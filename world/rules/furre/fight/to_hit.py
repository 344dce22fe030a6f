"""Works out an attack's target number and the armor that it meets, for rolls and `odds`."""

from dataclasses import dataclass
from functools import cache

from world.rules.furre import derived
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.book import disputes
from world.rules.furre.book.tables import HELPLESS_DEFENSE, DamageKind, Row, raised
from world.rules.furre.derived import Defense, Modifier, named
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Assist, Deed
from world.rules.furre.fight.weaponry import Arm, at_strength
from world.rules.furre.sheet import Sheet


@dataclass(frozen=True)
class Aim:
    attacker: int
    target: int
    deed: Deed
    arm: Arm
    modifiers: tuple[Modifier, ...]
    damage: Row
    parry: int

    @property
    def number(self) -> int:
        return derived.total(self.modifiers)

    @property
    def does_damage(self) -> bool:
        maneuvers = (rules.MANEUVERS[key] for key in self.deed.maneuvers)
        return self.deed.verb == "attack" and all(one.does_damage for one in maneuvers)

    @property
    def sums(self) -> str:
        (attribute, value), *others = self.modifiers
        return f"{attribute} {value}" + "".join(f", {name} {amount:+}" for name, amount in others)


@cache
def chance(number: int) -> int:
    """How many of the hundred rolls of 2d10 are at or under a number."""
    return sum(min(10, max(0, number - first)) for first in range(1, 11))


def desperation(bout: Bout, fighter: int) -> tuple[Modifier, ...]:
    is_desperate = bout.stances[fighter].desperate_in_round is not None
    return named(("Desperation", rules.DESPERATE_PENALTY * is_desperate))


def turn_penalties(bout: Bout) -> tuple[Modifier, ...]:
    turn = bout.turn
    further = max(0, turn.actions - 1)
    if disputes.ACTIONS.is_overruled_in(bout.sheets[turn.fighter].catalog):
        further = min(further, 1)
    return named(
        ("Multiple Actions", rules.MULTIPLE_ACTION_PENALTY * further),
        ("not as declared", rules.DEPARTURE_PENALTY * turn.is_departing),
    )


def defense(bout: Bout, fighter: int, *, is_missile: bool) -> Defense:
    stance = bout.stances[fighter]
    if stance.is_fallen or stance.held_by is not None or not bout.is_awake(fighter):
        return Defense("helpless", HELPLESS_DEFENSE)
    sheet, against = at_strength(bout, fighter), _against(is_missile)
    sources = derived.defenses(sheet, against) if stance.guard else []
    chosen = next((source for source in sources if source.source == stance.guard), None)
    source = chosen or derived.defense(sheet, against)
    shift = rules.FULL_DEFENSE_BONUS * stance.is_defending - stance.off_balance
    shift += derived.total(desperation(bout, fighter))
    return Defense(source.source, source.value + shift, source.parry)


def _against(is_missile: bool) -> derived.Against:
    return "missile" if is_missile else "melee"


def worn_armor(sheet: Sheet, kind: DamageKind = "physical") -> int:
    return derived.total_armor(sheet, kind) - derived.natural_armor(sheet)


def with_fury(bout: Bout, fighter: int, damage: Row) -> Row:
    return raised(damage, rules.DESPERATE_LEVELS) if desperation(bout, fighter) else damage


def aim(bout: Bout, actor: int, deed: Deed, arm: Arm, penalties: tuple[Modifier, ...] = ()) -> Aim:
    target = deed.target
    assert target is not None
    own, theirs = bout.sheets[actor], bout.sheets[target]
    attack = arm.attack(at_strength(bout, actor))
    guard = defense(bout, target, is_missile=arm.is_missile)
    modifiers = [*attack.modifiers, Modifier("their Defense", -guard.value)]
    if arm.is_missile:
        squares = bout.distance(actor, target)
        band = "point blank" if squares == 1 else f"range {squares}"
        modifiers += named((band, derived.range_modifier(own, squares)))
        modifiers += derived.missile_cover(theirs)
    for maneuver in (rules.MANEUVERS[key] for key in deed.maneuvers):
        times = worn_armor(theirs, arm.kind) if maneuver is rules.AVOID_ARMOR else 1
        modifiers += named((maneuver.name, maneuver.to_hit * times))
    if deed.verb == "attack":
        assists = bout.fight.assists.count(Assist(actor, target))
        modifiers += named(("assisted", rules.ASSIST_BONUS * assists))
    modifiers += (*penalties, *desperation(bout, actor), *derived.injury(own))
    damage = with_fury(bout, actor, attack.damage)
    return Aim(actor, target, deed, arm, tuple(modifiers), damage, guard.parry)
