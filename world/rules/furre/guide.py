"""Shows an unfinished sheet: what is chosen, what is left, and what to type next."""

from collections.abc import Iterator

from world.rules.capabilities import Options
from world.rules.furre import build, derived, validation
from world.rules.furre.book.gear import Gear
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.tables import (
    ATTRIBUTES,
    LEVEL_NAMES,
    LOWERED_BASE_PAYS,
    MOST_ADVANTAGE_POINTS,
)
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.equipment import advice_on_unused_gear
from world.rules.furre.sheet import Sheet
from world.text.message import Block, Heading, Paragraph, fill, paragraph, table
from world.text.wording import count


def guide(sheet: Sheet, options: Options) -> list[Block]:
    mistakes = [paragraph("To fix: {}", mistake) for mistake in validation.mistakes(sheet, options)]
    return [
        Heading("Your sheet so far"),
        table(_progress(sheet)),
        Paragraph(),
        *mistakes,
        *_next_step(sheet, is_sound=not mistakes),
    ]


def _line(chosen: list[str], left: str = "") -> str:
    return f"{', '.join(chosen) or 'None'}. {left}".rstrip()


def _progress(sheet: Sheet) -> Iterator[tuple[str, str]]:
    kind = [sheet.catalog.of(Type)[sheet.type].name if sheet.type else "Not chosen"]
    yield (
        "Type",
        _line([*kind, f"of {sheet.catalog.of(House)[sheet.house].title}"] if sheet.house else kind),
    )

    left = build.attribute_points_left(sheet)
    values = [f"{name} {build.attribute(sheet, name)}" for name in ATTRIBUTES]
    points = f"{count(abs(left), 'point')} {'left' if left > 0 else 'over'}."
    yield "Attributes", _line(values, points if left else "")

    traits = [
        (trait.is_advantage, f"{trait.name} ({trait.points})") for trait in build.traits(sheet)
    ]
    spent, paid = build.advantage_points(sheet), build.paying_points(sheet)
    room = f"{MOST_ADVANTAGE_POINTS - spent} of {MOST_ADVANTAGE_POINTS} points left."
    yield "Advantages", _line([words for is_advantage, words in traits if is_advantage], room)

    payments = [words for is_advantage, words in traits if not is_advantage]
    payments += [f"lowered {name} ({LOWERED_BASE_PAYS})" for name in build.lowered_bases(sheet)]
    spare = min(paid, MOST_ADVANTAGE_POINTS) - spent
    balance = f"{count(abs(spare), 'point')} {'to spend on Advantages' if spare > 0 else 'owed'}."
    yield "Disadvantages", _line(payments, balance if spare else "")

    taken = sorted(sheet.skills.items(), key=lambda pair: -pair[1])
    skills = [f"{sheet.catalog.of(Skill)[key].name} ({LEVEL_NAMES[level]})" for key, level in taken]
    free = build.free_slots(sheet)
    caveat = " (INTL sets these)" * (not sheet.attributes and "uneducated" not in sheet.traits)
    yield "Skills", _line(skills, f"{build.slot_words(free)} left{caveat}." if free else "")
    yield "Languages", _line([skill.name for skill, _ in build.known(sheet, "language", "script")])
    yield "Gear", _line([item.label for item in sheet.items], f"{count(sheet.coins, 'coin')} left.")


def _next_step(sheet: Sheet, *, is_sound: bool) -> Iterator[Paragraph]:
    free = build.free_slots(sheet)
    if omission := next(validation.omissions(sheet), None):
        yield paragraph("Next: {}", omission)
        if sheet == Sheet(base_language=sheet.base_language, bound=sheet.bound):
            yield paragraph(
                "Steps work in any order, and you can change any of them until `sheet done`. "
                "To skip them all, take a ready-made character with `sheet pregen`."
            )
        return
    if not is_sound:
        return
    skills = sheet.catalog.of(Skill)
    likely = ("blades", "dodge", "stealth", "physicker", "climber", "cooking", "poet", *skills)
    open_keys = (key for key in likely if skills.is_offered(key) and key not in sheet.skills)
    if free and (key := next(open_keys, None)):
        suggestion = skills[key].name
        yield paragraph(
            "Next: Choose a skill, such as `sheet skill {}={}`. `sheet skill` lists them, "
            "and `sheet language` lists the languages.",
            suggestion,
            LEVEL_NAMES[max(free)].lower(),
        )
    elif not sheet.items:
        yield paragraph(
            "Next: Buy gear if you want any: {}. Then finish with `sheet done`.",
            fill("`shop`, then `buy Sword` or `buy Leather`")
            if all(map(sheet.catalog.of(Gear).is_offered, ("sword", "leather_armor")))
            else fill("see `shop`"),
        )
    else:
        if not (derived.held(sheet) and derived.worn(sheet)):
            yield from advice_on_unused_gear(sheet)
        yield paragraph("Next: Finish with `sheet done`, or go on shopping.")
    if not sheet.traits:
        yield paragraph("Traits are optional: see `sheet advantages` and `sheet disadvantages`.")
    if validation.approval_reasons(sheet):
        yield paragraph("A supernatural Advantage needs a GM's approval once you are done.")
