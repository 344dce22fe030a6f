"""Checks a Group's options, and finds everything that is wrong with an unfinished sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from world.rules.capabilities import Options
from world.rules.catalog import Catalog, Entries
from world.rules.furre import build
from world.rules.furre.book.disputes import DISPUTES
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import houses_offered, of_kind
from world.rules.furre.book.skills import USUAL_LANGUAGE, Skill
from world.rules.furre.book.tables import (
    ATTRIBUTE_POINTS,
    ATTRIBUTES,
    LEVEL_NAMES,
    MOST_ADVANTAGE_POINTS,
    MOST_ON_ONE_ATTRIBUTE,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.sheet import Sheet
from world.rules.parsing import find, key_of
from world.text.message import Refusal, Span, fill
from world.text.names import pick
from world.text.wording import count, series

Problem = tuple[Span, ...]

DEFAULT_OPTIONS: Options = {"bugge": "no", "language": PRINTED.of(Skill)[USUAL_LANGUAGE].name} | {
    name: dispute.usual for name, dispute in DISPUTES.items()
}


def yes_or_no(typed: str, name: str) -> bool:
    word = typed.strip().lower()
    if word not in ("yes", "on", "no", "off"):
        raise Refusal("Write `{}=yes` or `{}=no`.", name, name)
    return word in ("yes", "on")


def option(name: str, typed: str, catalog: Catalog = PRINTED) -> str:
    match name.lower():
        case "bugge":
            return "yes" if yes_or_no(typed, "bugge") else "no"
        case "language":
            offered = of_kind("language", catalog=catalog)
            return find(typed, offered, "language", "rules languages").name
    if dispute := DISPUTES.get(name.lower()):
        choices = (dispute.usual, dispute.other)
        if chosen := pick(typed, choices, lambda choice: [choice]):
            return chosen
        raise Refusal("The option {} is {}.", dispute.option, series(choices, "or"))
    raise Refusal("The options in Furre! are {}.", series(DEFAULT_OPTIONS))


def base_language(options: Options) -> str:
    return key_of(options.get("language", USUAL_LANGUAGE))


def allowed_types(options: Options, catalog: Catalog = PRINTED) -> list[Type]:
    has_bugges = options.get("bugge") == "yes"
    return [entry for entry in catalog.of(Type).offered if has_bugges or entry.key != "bugge"]


def is_barred_bugge(sheet: Sheet, options: Options) -> bool:
    return sheet.type == "bugge" and options.get("bugge") != "yes"


def type_example(catalog: Catalog) -> str:
    return next((one.name for one in catalog.of(Type).offered if one.key != "bugge"), "Bugge")


def not_on_offer(sheet: Sheet) -> Iterator[str]:
    """The names of its choices that the Group has hidden or removed."""
    catalog = sheet.catalog
    chosen: tuple[tuple[Entries[Any], Iterable[str | None]], ...] = (
        (catalog.of(Type), [sheet.type]),
        (catalog.of(House), [sheet.house]),
        (catalog.of(Trait), sheet.traits),
        (catalog.of(Skill), [*sheet.skills, sheet.foreign_language]),
    )
    for entries, keys in chosen:
        yield from (entries[key].name for key in keys if key and not entries.is_offered(key))


def approval_reasons(sheet: Sheet) -> list[str]:
    return [
        f"{t.name} is a supernatural Advantage." for t in build.traits(sheet) if t.is_supernatural
    ]


def stats_example(sheet: Sheet) -> str:
    """One legal way to spend the points, given this character's bases."""
    spread = zip(ATTRIBUTES, (3, 4, 2, 1), strict=True)
    return "sheet stats " + " ".join(f"{name}={build.base(sheet, name) + n}" for name, n in spread)


def problems(sheet: Sheet, options: Options) -> list[Problem]:
    return [*omissions(sheet), *mistakes(sheet, options)]


def omissions(sheet: Sheet) -> Iterator[Problem]:
    """Steps that have still to be taken."""
    if sheet.type is None:
        yield fill(
            "Choose a Type, such as `sheet type {}`. `sheet type` lists them.",
            type_example(sheet.catalog),
        )
    if (left := build.attribute_points_left(sheet)) > 0:
        yield fill(
            "Spend {} on Attributes. `sheet stats` explains them. Give the final values, "
            "like this: `{}`.",
            count(left, "point" if left == ATTRIBUTE_POINTS else "more point"),
            stats_example(sheet),
        )
    if (owed := build.advantage_points(sheet) - build.paying_points(sheet)) > 0:
        yield fill(
            "Pay for your Advantages with {} of Disadvantages. `sheet disadvantages` lists them.",
            count(owed, "more point" if build.paying_points(sheet) else "point"),
        )
    if build.own_language(sheet) is None:
        yield fill("You are Foreign, so name the language you grew up with: `sheet native Erish`.")
    if "highborn" in sheet.traits and sheet.house is None:
        bloodlines = series(
            (h.name for h in houses_offered(sheet.catalog) if h.trait == "highborn"), "or"
        )
        yield fill("You are Highborn, so name your bloodline with `sheet house`: {}.", bloodlines)


def mistakes(sheet: Sheet, options: Options) -> Iterator[Problem]:
    """Choices that break a rule, or that a later choice has made wrong."""
    if is_barred_bugge(sheet, options):
        yield fill("This Group has no Bugges. Choose again with `sheet type`.")
    for name in not_on_offer(sheet):
        yield fill("{} is no longer on offer. Choose again, or `sheet drop` it.", name)
    yield from _attribute_mistakes(sheet)
    yield from trait_conflicts(sheet)
    yield from _trait_mistakes(sheet)
    yield from _skill_mistakes(sheet)


def _attribute_mistakes(sheet: Sheet) -> Iterator[Problem]:
    for name in ATTRIBUTES:
        value, least = build.attribute(sheet, name), build.base(sheet, name)
        most = least + MOST_ON_ONE_ATTRIBUTE
        if not least <= value <= most:
            yield fill(
                "{} is {}, but from a base of {} it can only be {} to {}. Try `sheet stats {}={}`.",
                *(name, value, least, least, most, name, min(max(value, least), most)),
            )
    if (left := build.attribute_points_left(sheet)) < 0:
        yield fill(
            "You have spent {} Attribute points, and there are only {}. "
            "Take {} back with `sheet stats`.",
            *(ATTRIBUTE_POINTS - left, ATTRIBUTE_POINTS, -left),
        )


def opposed_traits(sheet: Sheet) -> Iterator[Problem]:
    for clash in combinations(build.traits(sheet), 2):
        if clash[0].is_opposed_to(clash[1]):
            yield fill("{} do not go together.", build.trait_names(clash))


def trait_conflicts(sheet: Sheet) -> Iterator[Problem]:
    """What no further choice could put right, and so is refused as soon as it is typed."""
    for clash in opposed_traits(sheet):
        yield fill("{} You can have one or the other: `sheet drop` gives a trait up.", clash)
    for name in sheet.lowered:
        if trait := build.base_trait(sheet, name):
            yield fill(
                "{} moves the base of {}, so that base cannot also be lowered. "
                "`sheet drop {}` or `sheet restore {}` makes room for the other.",
                *(trait.name, name, trait.name, name),
            )
    if (spent := build.advantage_points(sheet)) > MOST_ADVANTAGE_POINTS:
        yield fill(
            "That comes to {} points of Advantages, and {} is the most. `sheet drop` gives one up.",
            spent,
            MOST_ADVANTAGE_POINTS,
        )


def _trait_mistakes(sheet: Sheet) -> Iterator[Problem]:
    people = sheet.catalog.of(Type)[sheet.type].people if sheet.type else None
    for trait in build.traits(sheet):
        if people and not trait.suits(people):
            yield fill(
                "{} is {}. Type `sheet drop {}`, or change your Type.",
                trait.name,
                f"for {trait.only}s only" if trait.only else f"not for {trait.never}s",
                trait.name,
            )
    if "foreign" in sheet.traits and sheet.foreign_language == sheet.base_language:
        yield fill(
            "{} is the local language, and you are Foreign. Choose another with `sheet native`.",
            sheet.catalog.of(Skill)[sheet.base_language].name,
        )


def _skill_mistakes(sheet: Sheet) -> Iterator[Problem]:
    slots = build.slots(sheet)
    for level, excess in (Counter(sheet.skills.values()) - slots).items():
        names = [
            sheet.catalog.of(Skill)[key].name
            for key, taken in sheet.skills.items()
            if taken == level
        ]
        yield fill(
            "You have {} too many ({}): your slots are {}. Change a level, or `sheet drop {}`.",
            build.slot_words(Counter({level: excess})),
            series(names),
            build.slot_words(slots),
            names[-1],
        )
    for key, level in sheet.skills.items():
        skill = sheet.catalog.of(Skill)[key]
        if (bar := build.bar_to(sheet, skill)) and (sheet.type or skill.kind == "script"):
            yield fill("{} Type `sheet drop {}`.", bar, skill.name)
        elif key in build.birthright(sheet):
            yield fill(
                "You have {} already. Free its {} slot with `sheet drop {}`.",
                *(skill.name, LEVEL_NAMES[level], skill.name),
            )
