"""Adds up a character's choices into Attributes, points, skill slots and languages."""

from collections import Counter
from collections.abc import Iterable

from world.rules.furre.book.lookup import script_of
from world.rules.furre.book.skills import Kind, Skill
from world.rules.furre.book.tables import (
    ATTRIBUTE_POINTS,
    ATTRIBUTES,
    BASE,
    HOBBY,
    LEVEL_NAMES,
    LOWERED_BASE_PAYS,
    LOWEST,
    SKILL_SLOTS,
    STARTING_COINS,
    UNEDUCATED_SLOTS,
    Attribute,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.sheet import Sheet
from world.text.wording import count, series


def traits(sheet: Sheet) -> list[Trait]:
    known = sheet.catalog.of(Trait)
    return [known[key] for key in sheet.traits]


def base_trait(sheet: Sheet, name: Attribute) -> Trait | None:
    """The trait, such as Strong or Weak, that moves this Attribute's base."""
    return next((trait for trait in traits(sheet) if trait.base and trait.base[0] == name), None)


def lowered_bases(sheet: Sheet) -> tuple[Attribute, ...]:
    """A final value of 7 that no trait explains can only mean a lowered base."""
    return tuple(
        name
        for name in ATTRIBUTES
        if name in sheet.lowered
        or (sheet.attributes.get(name) == LOWEST and not base_trait(sheet, name))
    )


def base(sheet: Sheet, name: Attribute) -> int:
    if (trait := base_trait(sheet, name)) and trait.base:
        return BASE + trait.base[1]
    return LOWEST if name in lowered_bases(sheet) else BASE


def attribute(sheet: Sheet, name: Attribute) -> int:
    return sheet.attributes.get(name) or base(sheet, name)


def attribute_points_left(sheet: Sheet) -> int:
    spent = (max(0, attribute(sheet, name) - base(sheet, name)) for name in ATTRIBUTES)
    return ATTRIBUTE_POINTS - sum(spent)


def advantage_points(sheet: Sheet) -> int:
    return sum(trait.points for trait in traits(sheet) if trait.is_advantage)


def paying_points(sheet: Sheet) -> int:
    disadvantages = sum(trait.points for trait in traits(sheet) if not trait.is_advantage)
    return disadvantages + LOWERED_BASE_PAYS * len(lowered_bases(sheet))


def starting_coins(sheet: Sheet) -> int:
    coins = next((trait.coins for trait in traits(sheet) if trait.coins), STARTING_COINS)
    return coins // 2 if "in_debt" in sheet.traits else coins


def pedigree(sheet: Sheet) -> int | None:
    return next((trait.pedigree for trait in traits(sheet) if trait.pedigree), None)


def slots_in(row: tuple[int, int, int]) -> Counter[int]:
    return +Counter(dict(zip(LEVEL_NAMES, row, strict=True)))


def slots(sheet: Sheet) -> Counter[int]:
    """How many skills the character starts with at each level."""
    if "uneducated" in sheet.traits:
        return slots_in(UNEDUCATED_SLOTS)
    rows_up = sum(trait.slot_rows for trait in traits(sheet))
    return slots_in(SKILL_SLOTS[min(attribute(sheet, "INTL") + rows_up, max(SKILL_SLOTS))])


def free_slots(sheet: Sheet) -> Counter[int]:
    if sheet.is_finished:
        return Counter(sheet.open_slots)
    return slots(sheet) - Counter(sheet.skills.values())


def slot_words(levels: Counter[int]) -> str:
    return series(
        count(levels[level], name, "Hobbies" if level == HOBBY else "")
        for level, name in LEVEL_NAMES.items()
        if levels[level]
    )


def own_language(sheet: Sheet) -> str | None:
    """None only while a Foreign character has yet to choose."""
    return sheet.foreign_language if "foreign" in sheet.traits else sheet.base_language


def birthright(sheet: Sheet) -> tuple[str, ...]:
    """The language and script that take no slot."""
    language = own_language(sheet)
    if language is None:
        return ()
    return (
        (language,)
        if "illiterate" in sheet.traits
        else (language, script_of(language, sheet.catalog))
    )


def levels(sheet: Sheet) -> dict[str, int]:
    """Every skill, language and script that the character has."""
    return dict.fromkeys(birthright(sheet), HOBBY) | sheet.skills | sheet.raises


def known(sheet: Sheet, *kinds: Kind) -> list[tuple[Skill, int]]:
    """Best first."""
    found = [(sheet.catalog.of(Skill)[key], level) for key, level in levels(sheet).items()]
    return sorted((pair for pair in found if pair[0].kind in kinds), key=lambda pair: -pair[1])


def bar_to(sheet: Sheet, skill: Skill) -> str:
    """Why the character can neither learn nor use a skill, if that is so."""
    if skill.key == "reedwind" and sheet.type != "equine":
        return "Only an Equine can play the Reedwind."
    if skill.kind == "script" and "illiterate" in sheet.traits:
        return f"An Illiterate character cannot use {skill.name}."
    return ""


def bar_to_learning(sheet: Sheet, skill: Skill) -> str:
    """One that a Group has withdrawn can still be raised by those who have it."""
    if skill.key in levels(sheet) or sheet.catalog.of(Skill).is_offered(skill.key):
        return bar_to(sheet, skill)
    return f"{skill.name} is not on offer in this Group."


def trait_names(chosen: Iterable[Trait]) -> str:
    return series(trait.name for trait in chosen)
