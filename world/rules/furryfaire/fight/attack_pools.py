"""Works out an attack's dice pool, and what each result would do, without rolling.

The attack itself and `odds` both work from these, so they cannot disagree.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from msgspec.structs import replace as restruct

from world.rules.furryfaire import derived
from world.rules.furryfaire.fight import stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Deed, Order
from world.rules.furryfaire.fight.weaponry import Arm, arms_for, ram_damage
from world.rules.furryfaire.gear import Weapon
from world.rules.furryfaire.pool import Pool, Term, gear_dice, total
from world.rules.furryfaire.sheet import Item, Sheet
from world.rules.furryfaire.tables import (
    ATTRIBUTES,
    COVER,
    DICE_PER_ESSENCE,
    GROUNDS,
    RANGE_BANDS,
    RESISTED_BY,
    Attribute,
    Harmed,
)

OFF_HAND = 3
AWKWARD = 2
YARDS_PER_FALLING_DAMAGE = 3


@dataclass(frozen=True)
class Blow:
    deed: Deed
    target: int
    arm: Arm
    pool: Pool
    # Successes that do not count: the Defence of one target among several.
    threshold: int
    # Yards run up before it lands.
    run: int


@dataclass(frozen=True)
class Harm:
    damage: int
    soak: Pool
    trait: Harmed = "Health"


def attribute_of(order: Order) -> Attribute:
    return "Mental" if order.has("feint", "mental") else "Physical"


def part_struck(sheet: Sheet, part: str) -> Item | None:
    finders = {"weapon": derived.held_weapon, "shield": derived.held_shield, "armor": derived.worn}
    return finders[part](sheet)


def range_difficulty(yards: int, weapon_range: int) -> int:
    within = (value for times, value in RANGE_BANDS if yards <= times * weapon_range)
    return next(within, RANGE_BANDS[-1][1])


def _gear_defence(sheet: Sheet, part: str) -> int:
    item = part_struck(sheet, part)
    if item is None or part == "armor":
        return derived.skill(sheet, "dodge")
    skill = item.gear.skill if isinstance(item.gear, Weapon) else "shield"
    return max(0, derived.skill(sheet, skill) - item.gear.size)


def victims(arena: Arena, deed: Deed, arm: Arm) -> tuple[int, ...]:
    """The targets, and anyone else in an area who is still fighting, friend or foe."""
    targets = deed.order.targets
    caught = (
        who
        for who in (arena.able() if arm.area else ())
        if who != deed.actor
        and not arena.is_shielded(who)
        and any(arena.gap(who, target) <= arm.area for target in targets)
    )
    return tuple(dict.fromkeys((*targets, *caught)))


def _defence(arena: Arena, deed: Deed, target: int, arm: Arm) -> list[Term]:
    sheet, standing = arena.sheets[target], arena[target]
    terms = stance.resistance(arena, target, deed, RESISTED_BY[arm.attribute])
    if arm.is_shot:
        cover = Term("cover", COVER.get(standing.cover, 0))
        if not terms:
            return [cover]
        dodging = derived.active_skill(sheet, "Defence", is_ranged=True).value
        shield = Term("shield", derived.rating(derived.held_shield(sheet)))
        return [cover, shield, Term("Active Defence", dodging * standing.is_defending)]
    if terms and deed.order.has("break"):
        ground = stance.technique(arena, target, "ground", deed.actor)
        terms[0] = Term("Defence", _gear_defence(sheet, deed.order.word) + ground)
    return terms


def _range(arena: Arena, deed: Deed, arm: Arm) -> Term:
    """One roll at several targets has to reach the farthest."""
    yards = max(arena.gap(deed.actor, target) for target in deed.order.targets)
    return Term("range", range_difficulty(yards, arm.range) * arm.is_shot)


def _strain(arena: Arena, deed: Deed, target: int, arm: Arm) -> list[Term]:
    """The Difficulty that the attacker takes on."""
    order, is_armed = deed.order, arm.item is not None
    sizes = arena.sheets[target].size - arena.sheets[deed.actor].size
    is_binding = is_armed and "entangling" not in arm.marks
    return [
        Term("two strikes", OFF_HAND * order.has("double")),
        Term("off hand", OFF_HAND * arm.is_off),
        Term("chosen", order.amount),
        Term("bare hands", AWKWARD * (order.has("disarm") and not is_armed)),
        Term("injuring", AWKWARD * order.has("injure")),
        Term("catching", AWKWARD * order.has("catch")),
        Term("binding", AWKWARD * (order.has("grapple") and is_binding)),
        Term("not blunt", AWKWARD * (order.has("stun") and is_armed and "blunt" not in arm.marks)),
        Term("with a weapon", AWKWARD * (order.has("throw") and is_armed)),
        Term("Size", sizes * order.has("throw")),
    ]


def _pool(arena: Arena, deed: Deed, target: int, arm: Arm) -> Pool:
    order, sheet = deed.order, arena.sheets[deed.actor]
    skill = derived.skill(sheet, arm.skill)
    studied = min(stance.technique(arena, deed.actor, "study", foe) for foe in order.targets)
    attribute = arm.attribute if arm.is_power else attribute_of(order)
    pool = derived.pool(sheet, attribute, arm.skill).plus(
        Term("aim", min(skill, deed.sacrificed) * order.has("aim")),
        Term("study", studied),
        Term("Essence", DICE_PER_ESSENCE * order.essence),
    )
    is_fitting = (order.has("disarm", "grapple") and "entangling" in arm.marks) or (
        order.has("stun") and "blunt" in arm.marks
    )
    pool = stance.in_the_fray(arena, deed.actor, pool, skill, int(is_fitting))
    has_momentum = order.has("grapple") or order.has("charge") != order.has("impale")
    if has_momentum:
        pool = replace(pool, additional=deed.sacrificed)
    return pool.against(*_strain(arena, deed, target, arm), _range(arena, deed, arm))


def blows_for(arena: Arena, deed: Deed) -> list[Blow]:
    """One for each strike, or for each of several targets, who then share one roll."""
    blows: list[Blow] = []
    for strike, arm in enumerate(arms_for(arena.sheets[deed.actor], deed.order)):
        if strike:
            arena, deed = _after_first_strike(arena, deed)
        is_sweep = len(deed.order.targets) > 1 or arm.area > 0
        for target in victims(arena, deed, arm):
            pool, defence = _pool(arena, deed, target, arm), _defence(arena, deed, target, arm)
            run = stance.shortfall(arena, deed.actor, arena[target].position, arm.reach)
            if is_sweep:
                blows.append(Blow(deed, target, arm, pool, total(tuple(defence)), run))
            else:
                blows.append(Blow(deed, target, arm, pool.against(*defence), 0, run))
    return blows


def _after_first_strike(arena: Arena, deed: Deed) -> tuple[Arena, Deed]:
    """Essence, aid and a feint each help one roll only."""
    later = arena.copy()
    later.set(deed.actor, aided_by=(), feinted=None)
    return later, restruct(deed, order=restruct(deed.order, essence=0))


def knock_back(arena: Arena, blow: Blow) -> int:
    return max(0, -(-blow.run // 2) - arena.sheets[blow.target].size)


def yards_thrown(arena: Arena, blow: Blow, successes: int) -> int:
    return max(0, arena.sheets[blow.deed.actor].size + successes)


def grapple_damage(sheet: Sheet) -> int:
    return max(1, sheet.size)


def _fall(arena: Arena, who: int, height: int) -> Harm:
    damage = GROUNDS[arena.fight.ground or "normal"] + height // YARDS_PER_FALLING_DAMAGE
    return Harm(damage, derived.soak_pool(arena.sheets[who], 0, with_armor=False))


def harms(arena: Arena, blow: Blow, successes: int) -> list[Harm]:
    """What a hit brings, to the target or, for `break`, to their gear."""
    order, damage = blow.deed.order, blow.arm.damage
    attacker, victim = arena.sheets[blow.deed.actor], arena.sheets[blow.target]
    if order.has("feint", "stun", "gentle") or (order.has("disarm") and not order.has("injure")):
        return []
    if order.has("throw"):
        return [_fall(arena, blow.target, yards_thrown(arena, blow, successes) // 2)]
    if order.has("break") and (item := part_struck(victim, order.word)):
        hardness = Pool(Term("Hardness", item.gear.hardness))
        return [Harm(damage, hardness.against(Term("successes", successes)))]
    if order.has("grapple"):
        damage = grapple_damage(attacker)
    elif order.has("injure"):
        damage = -(-damage // 2)
    elif order.has("impale"):
        if order.has("charge"):
            damage = derived.damage(attacker, derived.rating(blow.arm.item), ram_damage(attacker))
        damage += min(successes, order.amount)
    arm = blow.arm
    soak = derived.soak_pool(
        victim,
        successes,
        with_armor=arm.attribute == "Physical" and not order.has("charge"),
        name=next((name for name in ATTRIBUTES if name == arm.harms), arm.attribute),
    )
    found = [Harm(damage, soak, arm.harms)]
    if order.has("charge") and arena[blow.target].cover and knock_back(arena, blow):
        found.append(_fall(arena, blow.target, 0))
    return found


def chance_to_hit(blow: Blow, beyond: int = 0) -> Fraction:
    return blow.pool.chance_of_more_than(blow.threshold + beyond)


def grip_pool(arena: Arena, blow: Blow) -> Pool:
    """What the target of a disarm rolls to keep their weapon."""
    sheet, order = arena.sheets[blow.target], blow.deed.order
    item = derived.held_weapon(sheet)
    assert item, "vetted"
    assert isinstance(item.gear, Weapon)
    pool = derived.pool(sheet, attribute_of(order), item.gear.skill)
    guard = Term("guard", gear_dice(item.gear.is_guarded))
    return pool.plus(guard).against(Term("chosen", order.amount))


def chance_to_work(arena: Arena, blow: Blow) -> Fraction:
    """A feint must also fool its target, and a disarm loosen their grip. Others need only hit."""
    if blow.deed.order.has("feint"):
        return chance_to_hit(blow, derived.attribute(arena.sheets[blow.target], "Mental"))
    if blow.deed.order.has("disarm"):
        return chance_to_hit(blow) * grip_pool(arena, blow).chances.get(0, Fraction(0))
    return chance_to_hit(blow)


def expected_damage(arena: Arena, blow: Blow) -> Fraction:
    return sum(
        (
            chance * soak_chance * max(0, harm.damage - soaked)
            for result, chance in blow.pool.chances.items()
            if result > blow.threshold
            for harm in harms(arena, blow, result - blow.threshold)
            for soaked, soak_chance in harm.soak.chances.items()
        ),
        Fraction(0),
    )
