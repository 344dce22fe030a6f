"""Takes the steps of character creation, which are whatever follows the word `sheet`."""

import re

from msgspec.structs import replace

from world.rules.capabilities import Options
from world.rules.catalog import Catalog, bound_to, per_catalog
from world.rules.furryfaire import derived, guide, points, rulings
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.book.describing import trait_text
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.parse_checks import SKILL_NAME
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import (
    ATTRIBUTE_NAMES,
    CHECK_WORDS,
    HIGHEST_RANK,
    LARGEST_SIZE,
    Skill,
)
from world.rules.parsing import find, first_word, match, number
from world.rules.results import Change
from world.text.message import Block, Heading, Refusal, fill, notice, paragraph, table
from world.text.wording import count, excerpt, series

DEFAULT_OPTIONS: Options = {"skills": "none"} | {
    name: choices[0] for name, choices in rulings.CHOICES.items()
}
MOST_GROUP_SKILLS = 20
_STEPS = {
    word: step
    for step, words in {
        "stats": "stat attribute attributes",
        "skill": "skills",
        "size": "",
        "take": "trait traits power powers",
        "drop": "",
    }.items()
    for word in (step, *words.split())
}


def option(name: str, typed: str) -> str:
    if name in rulings.CHOICES:
        return rulings.chosen(name, typed)
    if name != "skills":
        raise Refusal("FurryFaire's options are {}.", series(DEFAULT_OPTIONS))
    names = list(dict.fromkeys(word.title() for word in typed.replace(",", " ").split()))
    if names in ([], ["None"]):
        return "none"
    taken = {*CHECK_WORDS, *BOOK.catalog.of(Skill), "death", "save"}
    for skill in names:
        if not SKILL_NAME.fullmatch(skill) or skill.lower() in taken:
            raise Refusal(
                '"{}" cannot be a new Skill. Each is one new word of 3 to 20 letters, '
                "as in `skills=Sailing,Riding`.",
                excerpt(skill),
            )
    if len(names) > MOST_GROUP_SKILLS:
        raise Refusal("A Group can add at most {} Skills.", MOST_GROUP_SKILLS)
    return ",".join(names)


def under(sheet: Sheet, options: Options) -> Sheet:
    """An unfinished sheet keeps up with the Skills that its Group allows."""
    if sheet.is_finished:
        return sheet
    listed = options.get("skills", "none")
    sheet = replace(sheet, group_skills=() if listed == "none" else tuple(listed.split(",")))
    known = {key: n for key, n in sheet.skills.items() if derived.skill_by_key(sheet, key)}
    return replace(sheet, skills=known)


def blank(options: Options, catalog: Catalog = BOOK.catalog) -> Sheet:
    return under(bound_to(catalog, Sheet()), options)


def is_edit(typed: str) -> bool:
    return first_word(typed)[0] in _STEPS


def _marked(skill: Skill, catalog: Catalog) -> str:
    return catalog.label(skill) if catalog.is_house(skill) else f"{skill.name} ({skill.mark})"


@per_catalog
def trait_list(catalog: Catalog) -> tuple[Block, ...]:
    traits = catalog.of(Trait).offered
    if not traits:
        return (paragraph("No traits are on offer here. A Group can add some: `help catalog`."),)
    rows = ((catalog.label(one), one.cost, trait_text(one, catalog)) for one in traits)
    hint = paragraph(
        "Take one with `sheet take {}`, or later with `raise {}`.", *[traits[0].name] * 2
    )
    return table(rows, ("Name", "Points", "What it does")), hint


def skill_list(sheet: Sheet) -> list[Block]:
    skills = derived.known_skills(sheet).values()
    return [
        table(
            ((_marked(skill, sheet.catalog), skill.attribute, skill.use) for skill in skills),
            ("Skill", "Rolls with", "Good for"),
        ),
        paragraph("W marks a name from the wiki, H one of ours. The other columns are ours (H)."),
    ]


def _pairs(typed: str, example: str) -> list[tuple[str, str]]:
    """Each name, which may be of several words, and the number after it."""
    pairs = []
    name: list[str] = []
    for word in re.split(r"[\s,=]+", typed.strip(" ,")):
        if name and word[:1] in tuple("+-−0123456789"):
            pairs.append((" ".join(name), word))
            name = []
        else:
            name.append(word)
    if name:
        raise Refusal("Give each name a number, like this: `sheet {}`.", example)
    return pairs


def _skill_named(sheet: Sheet, typed: str) -> Skill:
    return find(typed, derived.known_skills(sheet).values(), "Skill", "sheet skill")


def _trait_to_drop(sheet: Sheet, typed: str) -> Trait | None:
    is_skill = sheet.catalog.of(Skill).exactly(typed)
    return None if is_skill else match(typed, derived.traits(sheet))


def edit(sheet: Sheet, typed: str, options: Options) -> Change[Sheet]:
    word, rest = first_word(typed)
    step, sheet = _STEPS.get(word), under(sheet, options)
    if step is None:
        raise Refusal("After `sheet`, the steps are `stats`, `skill`, `size`, `take` and `drop`.")
    if step == "skill" and not rest:
        return Change(sheet, (Heading("Skills"), *skill_list(sheet)))
    if step == "take" and not (rest and sheet.catalog.of(Trait)):
        return Change(sheet, (Heading("Traits and Powers"), *trait_list(sheet.catalog)))
    if sheet.is_finished:
        raise Refusal("Your sheet is finished. Improve it with `raise`, or ask a GM to change it.")
    if step == "stats":
        for name, value in _pairs(rest, guide.STATS_EXAMPLE):
            attribute = find(name, ATTRIBUTE_NAMES, "Attribute", "rules attributes")
            rank = number(value, attribute.name, 1, HIGHEST_RANK)
            sheet = points.with_rank(sheet, attribute, rank)
    elif step == "skill":
        for name, value in _pairs(rest, guide.SKILLS_EXAMPLE):
            skill = _skill_named(sheet, name)
            sheet = points.with_rank(sheet, skill, number(value, skill.name, 0, HIGHEST_RANK))
    elif step == "take":
        sheet = points.with_trait(sheet, sheet.catalog.of(Trait).find(rest, "trait", "sheet take"))
    elif step == "drop" and (trait := _trait_to_drop(sheet, rest)):
        sheet = replace(sheet, traits=tuple(key for key in sheet.traits if key != trait.key))
    elif step == "drop":
        skill = _skill_named(sheet, rest)
        if skill.key not in sheet.skills:
            raise Refusal("You have no ranks in {} to drop.", skill.name)
        sheet = points.with_rank(sheet, skill, 0)
    else:
        sheet = replace(sheet, size=number(rest, "Size", -LARGEST_SIZE, LARGEST_SIZE))
    return Change(sheet, tuple(guide.guide(sheet)))


def finish(sheet: Sheet, options: Options) -> Change[Sheet]:
    if sheet.is_finished:
        raise Refusal("Your sheet is already finished. `sheet` shows it.")
    sheet = under(sheet, options)
    if problems := guide.problems(sheet):
        listed = tuple(span for problem in problems for span in fill(" {}", problem))
        raise Refusal("Your sheet is not ready.{}", listed)
    spare = points.points_left(sheet)
    said = notice("Your sheet is finished. `sheet` shows it; try a roll with `check Awareness`.")
    if spare:
        said = notice("{} You keep {} to spend with `raise`.", said.spans, count(spare, "point"))
    after = replace(sheet, is_finished=True, spare_points=spare)
    return Change(after, (said, *guide.advice_on_unused_gear(sheet)))
