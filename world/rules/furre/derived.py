"""Works out derived figures from a sheet, such as hit points, defenses and modifiers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from world.rules.furre import build
from world.rules.furre.book import disputes
from world.rules.furre.book.gear import Armor, Shield, Weapon
from world.rules.furre.book.skills import Factor, Skill
from world.rules.furre.book.tables import (
    HELPLESS_DEFENSE,
    HIT_POINTS,
    INJURY_PENALTY,
    LEVEL_NAMES,
    MOVE,
    RANGE_BANDS,
    Attribute,
    DamageKind,
    Row,
    attribute_row,
    raised,
)
from world.rules.furre.sheet import HANDS, Item, Place, Sheet
from world.rules.remembering import remembered

Against = Literal["melee", "missile"]

TWO_HANDS_EASE = 2
OFF_HAND_STRAIN = 2
OFF_HAND_PENALTY = -1
THROWING_RANGE = 3
DEFENSE_OFFSET = 10


class Modifier(NamedTuple):
    name: str
    value: int


@dataclass(frozen=True)
class Defense:
    """`parry` is the part of the value that is owed to a shield's Parry."""

    source: str
    value: int
    parry: int = 0


@dataclass(frozen=True)
class Attack:
    """One way to strike, before injury, range, maneuvers and the other's Defense."""

    name: str
    modifiers: tuple[Modifier, ...]
    damage: Row
    range: int = 0

    @property
    def target(self) -> int:
        return total(self.modifiers)


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in modifiers)


def named(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    """Those that are not zero."""
    return tuple(Modifier(name, value) for name, value in modifiers if value)


@remembered
def max_hit_points(sheet: Sheet) -> int:
    bonus = sum(trait.hit_points for trait in build.traits(sheet))
    return max(1, HIT_POINTS[build.attribute(sheet, "PHYS")] + bonus)


def hit_points(sheet: Sheet) -> int:
    return max_hit_points(sheet) - sheet.body.wounds


def is_heavily_injured(sheet: Sheet) -> bool:
    return hit_points(sheet) < max_hit_points(sheet) // 2


@remembered
def injury(sheet: Sheet) -> tuple[Modifier, ...]:
    return named(("Heavily Injured", INJURY_PENALTY * is_heavily_injured(sheet)))


@remembered
def held(sheet: Sheet) -> list[Item]:
    return [item for place in HANDS for item in sheet.items if item.place == place]


@remembered
def worn(sheet: Sheet) -> list[tuple[Item, Armor]]:
    """Body armor first."""
    pieces = [
        (item, item.gear)
        for item in sheet.items
        if item.place == "worn" and isinstance(item.gear, Armor)
    ]
    return sorted(pieces, key=lambda piece: piece[1].category)


@remembered
def usable_deft(sheet: Sheet) -> int:
    limits = [armor.deft_limit for _, armor in worn(sheet) if armor.deft_limit]
    return min([build.attribute(sheet, "DEFT"), *limits])


def initiative(sheet: Sheet) -> Row:
    bonus = sum(trait.initiative for trait in build.traits(sheet))
    return attribute_row(usable_deft(sheet)).plus(bonus)


@remembered
def move(sheet: Sheet) -> int:
    bonus = sum(trait.move for trait in build.traits(sheet))
    squares = max(1, MOVE[build.attribute(sheet, "DEFT")] + bonus)
    return (squares + 1) // 2 if "one_legged" in sheet.traits else squares


def protection(item: Item, kind: DamageKind) -> int:
    if not isinstance(armor := item.gear, Armor):
        return 0
    return max(0, (armor.physical if kind == "physical" else armor.energy) - item.damage)


def natural_armor(sheet: Sheet) -> int:
    return sum(trait.armor for trait in build.traits(sheet))


@remembered
def total_armor(sheet: Sheet, kind: DamageKind) -> int:
    return natural_armor(sheet) + sum(protection(item, kind) for item, _ in worn(sheet))


def missile_cover(sheet: Sheet) -> tuple[Modifier, ...]:
    """What anyone who shoots or throws at this character suffers, apart from Defense."""
    return named(*((trait.name, -trait.missile_cover) for trait in build.traits(sheet)))


def range_modifier(sheet: Sheet, squares: int) -> int:
    band = next((value for limit, value in RANGE_BANDS if squares <= limit), RANGE_BANDS[-1][1])
    return min(0, band + sum(trait.range_relief for trait in build.traits(sheet)))


def factor_modifiers(sheet: Sheet, factor: Factor | None) -> tuple[Modifier, ...]:
    if factor is None:
        return ()
    from_traits = (
        (trait.name, bonus)
        for trait in build.traits(sheet)
        for bears_on, bonus in trait.bonuses
        if bears_on == factor
    )
    from_gear = ((armor.name, armor.perception) for _, armor in worn(sheet))
    return named(*from_traits, *(from_gear if factor == "perception" else ()))


def attribute_modifiers(sheet: Sheet, name: Attribute) -> tuple[Modifier, ...]:
    """The Attribute itself comes first."""
    value = build.attribute(sheet, name)
    return named((name, value), ("armor", usable_deft(sheet) - value if name == "DEFT" else 0))


def skill_modifiers(sheet: Sheet, skill: Skill) -> tuple[Modifier, ...]:
    level = build.levels(sheet).get(skill.key)
    if level is None:
        training = Modifier("untrained", skill.untrained or 0)
    else:
        training = Modifier(LEVEL_NAMES.get(level, "skill"), level)
    return (
        *attribute_modifiers(sheet, skill.attribute),
        training,
        *factor_modifiers(sheet, skill.factor),
        *(
            Modifier(trait.name, bonus)
            for trait in build.traits(sheet)
            for key, bonus in trait.skills
            if key == skill.key
        ),
    )


def _is_awkward(sheet: Sheet, place: Place) -> bool:
    return place == "off" and "ambidextrous" not in sheet.traits


def phys_needed(sheet: Sheet, gear: Weapon | Shield, place: Place) -> int:
    if isinstance(gear, Shield):
        return gear.phys
    if place == "both" and (not gear.range or disputes.TWO_HANDS.is_overruled_in(sheet.catalog)):
        return gear.phys - TWO_HANDS_EASE
    return gear.phys + OFF_HAND_STRAIN * _is_awkward(sheet, place)


def shortfall(sheet: Sheet, gear: Weapon | Shield, place: Place) -> int:
    return max(0, phys_needed(sheet, gear, place) - build.attribute(sheet, "PHYS"))


def weakness(sheet: Sheet, skill: Skill) -> tuple[Modifier, ...]:
    """What too little PHYS takes off a skill, going by the best thing in hand that uses it."""
    shortfalls = [
        shortfall(sheet, gear, item.place)
        for item in held(sheet)
        if isinstance(gear := item.gear, Weapon | Shield)
        and skill.key == (gear.skill if isinstance(gear, Weapon) else "shield_use")
    ]
    return named(("too weak", -min(shortfalls, default=0)))


def ammunition(sheet: Sheet, weapon: Weapon) -> str | None:
    """The key of what each shot uses up."""
    return None if disputes.AMMUNITION.is_overruled_in(sheet.catalog) else weapon.ammunition


@remembered
def weapon_attack(sheet: Sheet, weapon: Weapon, place: Place) -> Attack:
    return _armed(sheet, weapon, place, weapon.skill, weapon.range)


def thrown_attack(sheet: Sheet, weapon: Weapon, place: Place = "main") -> Attack | None:
    """None if it cannot be thrown, or is too heavy for this character to throw at all."""
    reach = THROWING_RANGE + build.attribute(sheet, "PHYS") - weapon.phys
    if weapon.thrown_skill is None or reach < 1:
        return None
    return _armed(sheet, weapon, "off" if place == "off" else "main", weapon.thrown_skill, reach)


def _armed(sheet: Sheet, weapon: Weapon, place: Place, skill: str, reach: int) -> Attack:
    handling = named(
        (weapon.name, weapon.hit),
        ("too weak", -shortfall(sheet, weapon, place)),
        ("off hand", OFF_HAND_PENALTY * _is_awkward(sheet, place)),
    )
    modifiers = (*skill_modifiers(sheet, sheet.catalog.of(Skill)[skill]), *handling)
    return Attack(weapon.name, modifiers, weapon.damage, reach)


def phys_row(sheet: Sheet) -> Row:
    return attribute_row(build.attribute(sheet, "PHYS"))


def punch(sheet: Sheet) -> Attack:
    return Attack(
        "Punch", skill_modifiers(sheet, sheet.catalog.of(Skill)["fisticuffs"]), phys_row(sheet)
    )


@remembered
def kick(sheet: Sheet) -> Attack:
    modifiers = skill_modifiers(sheet, sheet.catalog.of(Skill)["kickfighting"])
    return Attack("Kick", modifiers, raised(phys_row(sheet), 1))


@remembered
def unarmed(sheet: Sheet, name: str, skill: str) -> Attack:
    """A bite, a claw or a grapple: a skill of its own, and a punch's damage."""
    return Attack(name, skill_modifiers(sheet, sheet.catalog.of(Skill)[skill]), phys_row(sheet))


def defenses(sheet: Sheet, against: Against) -> list[Defense]:
    """Every source that the character may defend with."""
    if sheet.body.is_unconscious or sheet.body.is_dead:
        return [Defense("helpless", HELPLESS_DEFENSE)]

    def value(skill: str) -> int:
        return total(skill_modifiers(sheet, sheet.catalog.of(Skill)[skill])) - DEFENSE_OFFSET

    sources = [Defense("Dodge", value("dodge"))]
    for item in held(sheet):
        gear = item.gear
        if isinstance(gear, Shield) and item.damage < gear.hits:
            parry = gear.parry if against == "melee" else 0
            blocking = value("shield_use") - shortfall(sheet, gear, item.place)
            sources.append(Defense(gear.name, blocking + parry, parry))
        elif isinstance(gear, Weapon) and against == "melee" and not gear.range:
            fencing = value(gear.skill) - shortfall(sheet, gear, item.place)
            sources.append(Defense(gear.name, fencing))
    return [*sources, Defense("Kick", value("kickfighting"))] if against == "melee" else sources


@remembered
def defense(sheet: Sheet, against: Against) -> Defense:
    """The best source. Of equals, the one that spares a shield."""
    return max(defenses(sheet, against), key=lambda source: (source.value, -source.parry))
