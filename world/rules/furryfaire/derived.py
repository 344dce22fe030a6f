"""Works out derived figures from a sheet, such as Health, Speed, Defence and dice pools."""

from collections.abc import Iterable

from world.rules.capabilities.sheets import require_finished
from world.rules.furryfaire.book.things import Power, Trait
from world.rules.furryfaire.gear import SPEED_LOST_PERCENT, Armor, Shield, Weapon
from world.rules.furryfaire.pool import Pool, Term
from world.rules.furryfaire.sheet import HANDS, Item, Sheet, SourceKind
from world.rules.furryfaire.tables import (
    ACTIVE_SKILLS,
    ATTRIBUTES,
    POINTS_PER_GROWTH,
    UNARMED_DAMAGE,
    Attribute,
    Resisting,
    Skill,
)
from world.rules.remembering import remembered
from world.text.message import Refusal


def rank(sheet: Sheet, name: Attribute) -> int:
    """An Attribute's normal value."""
    return sheet.attributes.get(name, 1)


def attribute(sheet: Sheet, name: Attribute) -> int:
    return max(0, rank(sheet, name) - sheet.body.trait_damage.get(name, 0))


def skill(sheet: Sheet, key: str) -> int:
    return sheet.skills.get(key, 0)


def _by_option(sheet: Sheet) -> dict[str, Skill]:
    added = (Skill(name, "Mental", "H", "added by this Group") for name in sheet.group_skills)
    return {one.key: one for one in added if one.key not in sheet.catalog.of(Skill)}


def skill_by_key(sheet: Sheet, key: str) -> Skill | None:
    return sheet.catalog.of(Skill).get(key) or _by_option(sheet).get(key)


def known_skills(sheet: Sheet) -> dict[str, Skill]:
    """Those on offer, and any others that the sheet has ranks in."""
    listed = sheet.catalog.of(Skill)
    ranked = {key: listed[key] for key in sheet.skills if key in listed}
    return {one.key: one for one in listed.offered} | _by_option(sheet) | ranked


def skill_term(sheet: Sheet, key: str) -> Term:
    found = skill_by_key(sheet, key)
    return Term(found.name if found else key.title(), skill(sheet, key))


def traits(sheet: Sheet) -> list[Trait]:
    return [sheet.catalog.of(Trait)[key] for key in sheet.traits]


@remembered
def powers(sheet: Sheet) -> list[Power]:
    return [*sheet.powers, *(one.power for one in traits(sheet) if one.power)]


def _bonuses(sheet: Sheet, *kinds: str) -> list[int]:
    return [value for one in traits(sheet) for kind, value in one.bonuses if kind in kinds]


def trait_dice(sheet: Sheet, skill_key: str) -> list[Term]:
    return [Term(one.name, n) for one in traits(sheet) for key, n in one.skills if key == skill_key]


@remembered
def pool(sheet: Sheet, name: Attribute, skill_key: str = "") -> Pool:
    trained = (skill_term(sheet, skill_key),) if skill_key else ()
    own = Pool(Term(name, attribute(sheet, name)), trained)
    return own.plus(*trait_dice(sheet, skill_key)) if sheet.traits else own


def overlap(values: Iterable[int]) -> int:
    """The best source, and one more for each other."""
    useful = [value for value in values if value > 0]
    return max(useful) + len(useful) - 1 if useful else 0


def granted(sheet: Sheet, *kinds: SourceKind) -> list[int]:
    return [one.value for one in sheet.sources if one.kind in kinds] + _bonuses(sheet, *kinds)


@remembered
def held(sheet: Sheet) -> list[Item]:
    """The main hand's first."""
    return sorted((i for i in sheet.items if i.place in HANDS), key=lambda i: i.place == "off")


@remembered
def held_weapon(sheet: Sheet) -> Item | None:
    return next((item for item in held(sheet) if isinstance(item.gear, Weapon)), None)


@remembered
def held_shield(sheet: Sheet) -> Item | None:
    return next((item for item in held(sheet) if isinstance(item.gear, Shield)), None)


def worn(sheet: Sheet) -> Item | None:
    return next((item for item in sheet.items if item.place == "worn"), None)


def carried(sheet: Sheet, key: str) -> list[Item]:
    return [item for item in sheet.items if (item.key, item.place) == (key, "carried")]


def free_hands(sheet: Sheet) -> int:
    return 2 - sum(2 if item.place == "both" else 1 for item in held(sheet))


def rating(item: Item | None) -> int:
    """An item's Damage, Defence or Soak, less what harm it has taken."""
    match item.gear if item else None:
        case Weapon(damage=whole) | Shield(defence=whole) | Armor(soak=whole) if item:
            return max(0, whole - item.damage)
    return 0


@remembered
def damage(sheet: Sheet, *own: int) -> int:
    """With a weapon or a charge of this Damage; with none, unarmed."""
    if own:
        return overlap([*own, *granted(sheet, "damage")])
    return overlap(granted(sheet, "damage", "unarmed")) or UNARMED_DAMAGE


def soak_dice(sheet: Sheet, *, with_armor: bool = True) -> int:
    return overlap([rating(worn(sheet)) * with_armor, *granted(sheet, "soak")])


def soak_pool(
    sheet: Sheet, successes: int, *, with_armor: bool = True, name: Attribute = "Physical"
) -> Pool:
    dice = Term("Soak", soak_dice(sheet, with_armor=with_armor))
    return pool(sheet, name).plus(dice).against(Term("successes", successes))


def _figure(sheet: Sheet, trait: str, by_formula: int) -> int:
    own = by_formula + sum(_bonuses(sheet, trait))
    return sheet.overrides.get(trait, own) - sheet.body.sapped.get(trait, 0)


def _lower(sheet: Sheet, first: Attribute, second: Attribute) -> int:
    return min(attribute(sheet, first), attribute(sheet, second))


@remembered
def resisting(sheet: Sheet, trait: Resisting) -> int:
    if trait == "Resolve":
        return max(0, _figure(sheet, trait, _lower(sheet, "Mental", "Social")))
    if trait == "Resistance":
        return max(0, _figure(sheet, trait, _lower(sheet, "Social", "Spiritual")))
    bare = _figure(sheet, trait, _lower(sheet, "Physical", "Mental") - sheet.size)
    return max(0, bare + rating(held_shield(sheet)))


@remembered
def active_skill(sheet: Sheet, trait: Resisting, *, is_ranged: bool = False) -> Term:
    """The best Skill that this character could add by an Active Defence."""
    keys = [key for key in ACTIVE_SKILLS[trait] if key != "shield" or held_shield(sheet)]
    if trait == "Defence" and not is_ranged:
        gear = (item.gear for item in held(sheet))
        keys += [one.skill for one in gear if isinstance(one, Weapon) and not one.range]
    return skill_term(sheet, max(keys, key=lambda key: skill(sheet, key)))


def initiative(sheet: Sheet) -> int:
    own = max(1, attribute(sheet, "Physical") + attribute(sheet, "Mental") - sheet.size)
    return max(1, _figure(sheet, "Initiative", own) + overlap(granted(sheet, "initiative")))


def actions_for(initiative_total: int) -> int:
    return max(1, -(-initiative_total // 10))


def additional_actions(sheet: Sheet) -> int:
    return overlap(granted(sheet, "actions"))


def max_essence(sheet: Sheet) -> int:
    return max(0, _figure(sheet, "Essence", rank(sheet, "Social") + rank(sheet, "Spiritual")))


def essence(sheet: Sheet) -> int:
    return max(0, max_essence(sheet) - sheet.body.essence_spent)


@remembered
def max_health(sheet: Sheet) -> int:
    own = 5 + rank(sheet, "Physical") + skill(sheet, "endurance") + sheet.size
    return max(1, _figure(sheet, "Health", own))


def health(sheet: Sheet) -> int:
    return max(0, max_health(sheet) - sheet.body.wounds)


@remembered
def speed(sheet: Sheet) -> int:
    own = 10 + attribute(sheet, "Physical") + skill(sheet, "athletics") + sheet.size
    armor = worn(sheet)
    lost = SPEED_LOST_PERCENT[armor.gear.weight] if armor and isinstance(armor.gear, Armor) else 0
    return max(1, _figure(sheet, "Speed", own) * (100 - lost) // 100)


def growth(sheet: Sheet) -> int:
    return sheet.overrides.get("Growth", 1 + sheet.earned_points // POINTS_PER_GROWTH)


def emptied(sheet: Sheet) -> list[Attribute]:
    damaged = sheet.body.trait_damage
    return [name for name in ATTRIBUTES if name in damaged and not attribute(sheet, name)]


@remembered
def is_awake(sheet: Sheet) -> bool:
    body = sheet.body
    if body.is_dead or body.minutes_out or body.saves_owed or emptied(sheet):
        return False
    return health(sheet) > 0 or body.stays_conscious


def require_awake(sheet: Sheet) -> None:
    if sheet.body.is_dead:
        raise Refusal("Your character is dead in this Continuity. Only a GM can undo that.")
    if not is_awake(sheet):
        raise Refusal("Your character is senseless. Type `rules healing` to see what helps.")


def require_able(sheet: Sheet) -> None:
    require_finished(sheet)
    require_awake(sheet)
