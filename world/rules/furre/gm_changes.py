"""Applies a GM's changes to a finished sheet, within the tables' limits but with no budget."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from world.rules.belongings import with_items
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.furre import build, creation, health, validation
from world.rules.furre.belongings import BELONGINGS, gear_named
from world.rules.furre.book.lookup import skill_named, trait_named
from world.rules.furre.book.skills import Kind
from world.rules.furre.book.tables import (
    ATTRIBUTE_ENTRIES,
    HIGHEST,
    LEVEL_NAMES,
    LOWEST,
    Attribute,
    level_name,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.derived import hit_points, max_hit_points
from world.rules.furre.equipment import with_hands_counted
from world.rules.furre.sheet import Sheet
from world.rules.parsing import LARGEST_AMOUNT, number
from world.rules.results import Adjustment
from world.text.message import Refusal

HIGHEST_LEVEL = 10
Adjusted = tuple[Sheet, str]

_ATTRIBUTES = {name.lower(): entry.key for entry in ATTRIBUTE_ENTRIES for name in entry.names}
_LEVELS = {name.lower(): level for level, name in LEVEL_NAMES.items()}


def adjust(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    require_theirs_finished(sheet)
    parts = re.fullmatch(r"([a-zA-Z]*) ?(.*)", " ".join(typed.split()))
    word, rest = (parts[1].lower(), parts[2]) if parts else ("", "")
    if word in _ATTRIBUTES:
        after, record = _attribute(sheet, _ATTRIBUTES[word], rest)
    elif word in _FIGURES:
        after, record = _FIGURES[word](sheet, rest)
    elif word in _CHOICES:
        after, record = _CHOICES[word](sheet, rest.lstrip("= "))
    else:
        raise Refusal(
            "Make one change at a time, in one of these forms: `PHYS=12`, `hp=5`, `hp+2`, "
            "`coins=100`, `coins-20`, `type Feline`, `take Lucky`, `drop Lucky`, "
            "`skill Blades=job` (or `=3`, or `=none`), `language Erish=hobby`, "
            "`script Magian=hobby`, `native Erish`, `house Kosani`, `add 6 Arrows`, "
            "`remove Sword`, `repair Small Shield`, `bleeding=no`, `awake=yes`, `healings reset`."
        )
    if after == sheet:
        raise Refusal("The sheet already stands that way, so nothing has changed.")
    return Adjustment(_settled(sheet, after), record)


def _settled(before: Sheet, after: Sheet) -> Sheet:
    """Keeps hands and health in step with the change, which never kills or starts bleeding."""
    after = with_hands_counted(after)
    if after.body.is_dead:
        return after
    after = health.short_of_death(after)
    if hit_points(after) < 0:
        return health.with_body(after, is_unconscious=True)
    return health.healed(after, 0) if hit_points(before) < 0 else after


def _new_value(typed: str, what: str, old: int, least: int, most: int) -> int:
    """Reads "=5", "+2" or "-2"."""
    typed = typed.replace(" ", "")
    if typed.startswith(("+", "-")):
        typed = str(old + number(typed, "The change", -LARGEST_AMOUNT))
    return number(typed.removeprefix("="), what, least, most)


def _attribute(sheet: Sheet, name: Attribute, typed: str) -> Adjusted:
    old = build.attribute(sheet, name)
    new = _new_value(typed, name, old, LOWEST, HIGHEST)
    after = replace(sheet, attributes=sheet.attributes | {name: new})
    return after, f"{name} goes from {old} to {new}."


def _coins(sheet: Sheet, typed: str) -> Adjusted:
    new = _new_value(typed, "The purse", sheet.coins, 0, max(sheet.coins, LARGEST_AMOUNT))
    return replace(sheet, coins=new), f"Coins go from {sheet.coins:,} to {new:,}."


def _hit_points(sheet: Sheet, typed: str) -> Adjusted:
    health.require_living(sheet)
    old, most = hit_points(sheet), max_hit_points(sheet)
    new = _new_value(typed, "Hit points", old, 1 - most, most)
    after = (
        health.healed(sheet, new - old) if new > old else health.with_body(sheet, wounds=most - new)
    )
    return after, f"Hit points go from {old} to {new}."


def _bleeding(sheet: Sheet, typed: str) -> Adjusted:
    health.require_living(sheet)
    if validation.yes_or_no(typed, "bleeding"):
        return health.with_body(sheet, is_bleeding=True), "Bleeding starts."
    return health.stop_bleeding(sheet), "The bleeding stops."


def _awake(sheet: Sheet, typed: str) -> Adjusted:
    health.require_living(sheet)
    if not validation.yes_or_no(typed, "awake"):
        return health.with_body(sheet, is_unconscious=True), "The character falls unconscious."
    if hit_points(sheet) < 0:
        raise Refusal("Nobody is awake below 0 hit points. Use `hp=0`, which also wakes them.")
    return health.with_body(sheet, is_unconscious=False), "The character wakes."


def _healings(sheet: Sheet, typed: str) -> Adjusted:
    if typed.lower() != "reset":
        raise Refusal("To allow today's healings again, write `healings reset`.")
    after = health.with_body(sheet, magic_healed_on=None, psychic_healed_on=None)
    return after, "Today's healings may be had again."


def _type(sheet: Sheet, typed: str) -> Adjusted:
    new = sheet.catalog.of(Type).find_any(typed, "Type", "rules types")
    old = sheet.catalog.of(Type)[sheet.type].name if sheet.type else "none"
    return replace(sheet, type=new.key), f"Type goes from {old} to {new.name}."


def _without_opposites(sheet: Sheet) -> Sheet:
    for clash in validation.opposed_traits(sheet):
        raise Refusal("{} First `drop` the one that the sheet has.", clash)
    return sheet


def _shifted(sheet: Sheet, trait: Trait, direction: int) -> Adjusted:
    """A trait that moves a base moves the Attribute with it."""
    if trait.base is None:
        return sheet, ""
    name, shift = trait.base
    after, record = _attribute(sheet, name, f"{shift * direction:+}")
    return after, f" {record}"


def _take(sheet: Sheet, typed: str) -> Adjusted:
    trait = trait_named(typed, sheet.catalog)
    if trait.key in sheet.traits:
        raise Refusal("The sheet already has {}.", trait.name)
    if trait.key == "foreign":
        raise Refusal("Name their own language instead, such as `native Erish`.")
    after, also = _shifted(_without_opposites(creation.with_trait(sheet, trait)), trait, 1)
    return after, f"{trait.name} is added.{also}"


def _drop(sheet: Sheet, typed: str) -> Adjusted:
    trait = trait_named(typed, sheet.catalog)
    if trait.key not in sheet.traits:
        raise Refusal("The sheet does not have {}.", trait.name)
    after, also = _shifted(creation.without_trait(sheet, trait), trait, -1)
    return after, f"{trait.name} is taken away.{also}"


def _house(sheet: Sheet, typed: str) -> Adjusted:
    after = _without_opposites(creation.set_house(sheet, typed)[0])
    title = sheet.catalog.of(House)[after.house].title if after.house else "no House"
    return after, f"The character is now of {title}."


def _native(sheet: Sheet, typed: str) -> Adjusted:
    language = skill_named(typed, "language", sheet.catalog)
    after = creation.without_trait(sheet, sheet.catalog.of(Trait)["foreign"])
    if language.key != sheet.base_language:
        after = replace(
            creation.with_trait(after, sheet.catalog.of(Trait)["foreign"]),
            foreign_language=language.key,
        )
    return after, f"The character's own language is now {language.name}."


def _level(kind: Kind) -> Callable[[Sheet, str], Adjusted]:
    def set_level(sheet: Sheet, typed: str) -> Adjusted:
        name, _, word = typed.partition("=")
        skill, word = skill_named(name, kind, sheet.catalog), word.strip().lower()
        if not word or (word.isalpha() and word not in (*_LEVELS, "none")):
            raise Refusal("After the = comes hobby, job, vocation, a number, or none.")
        skills = creation.without(sheet.skills, skill.key)
        if word != "none":
            level = _LEVELS[word] if word in _LEVELS else number(word, "A level", 0, HIGHEST_LEVEL)
            skills[skill.key] = level
        after = replace(sheet, skills=skills, raises=creation.without(sheet.raises, skill.key))
        old, new = (build.levels(either).get(skill.key) for either in (sheet, after))
        was, now = ("untrained" if level is None else level_name(level) for level in (old, new))
        return sheet if old == new else after, f"{skill.name} goes from {was} to {now}."

    return set_level


def _add(sheet: Sheet, typed: str) -> Adjusted:
    parcel = BELONGINGS.make_parcel(typed, sheet.catalog)
    return BELONGINGS.put_in(sheet, parcel), f"The character gains {parcel.label}."


def _remove(sheet: Sheet, typed: str) -> Adjusted:
    try:
        after, parcel = BELONGINGS.extract(sheet, typed)
    except Refusal:
        # That refusal would speak to the owner. A mistyped name or amount still gets its own.
        wanted = BELONGINGS.make_parcel(typed, sheet.catalog)
        raise Refusal("The sheet does not have {}.", wanted.label) from None
    return after, f"The character loses {parcel.label}."


def _repair(sheet: Sheet, typed: str) -> Adjusted:
    gear = gear_named(typed, sheet.catalog)
    if not any(item.key == gear.key and item.damage for item in sheet.items):
        raise Refusal("The sheet has no damaged {}.", gear.name)
    items = (replace(item, damage=0) if item.key == gear.key else item for item in sheet.items)
    return with_items(sheet, items), f"The {gear.name} is repaired."


_FIGURES = {"coins": _coins, "hp": _hit_points}
_CHOICES = {
    "type": _type,
    "take": _take,
    "drop": _drop,
    "house": _house,
    "native": _native,
    "skill": _level("skill"),
    "language": _level("language"),
    "script": _level("script"),
    "add": _add,
    "remove": _remove,
    "repair": _repair,
    "bleeding": _bleeding,
    "awake": _awake,
    "healings": _healings,
}
