"""Lists the things to choose from, for a bare `sheet` step and for `rules`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from world.rules.capabilities import Options
from world.rules.catalog import Catalog
from world.rules.furre import build, validation
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import houses_offered, of_kind, traits_offered
from world.rules.furre.book.skills import EASY, HARD, Skill
from world.rules.furre.book.tables import (
    ATTRIBUTE_ENTRIES,
    ATTRIBUTE_POINTS,
    BASE,
    LOWERED_BASE_PAYS,
    LOWEST,
    MOST_ADVANTAGE_POINTS,
    MOST_ON_ONE_ATTRIBUTE,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import Type
from world.rules.furre.sheet import Sheet
from world.text.message import Block, Heading, Paragraph, notice, paragraph, table
from world.text.wording import series


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def types(entries: Iterable[Type], catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield paragraph(
        "Your Type changes no figures, though a few traits are open only to some Types."
    )
    yield table((catalog.label(entry), entry.summary) for entry in entries)


def attributes() -> Iterator[Block]:
    yield table((f"{e.key} ({e.names[1]})", sentence(e.meaning)) for e in ATTRIBUTE_ENTRIES)
    yield paragraph(
        "Each starts at a base of {}, and 10 is average. Share {} points among them, at most {} "
        "to any one. PHYS sets hit points and unarmed damage; DEFT sets aim, Defense, initiative "
        "and Move; INTL sets how many skills you have.",
        *(BASE, ATTRIBUTE_POINTS, MOST_ON_ONE_ATTRIBUTE),
    )
    yield paragraph(
        "Lowering a base to {} pays for {} points of Advantages: `sheet lower WILL`. "
        "`sheet restore WILL` undoes it.",
        LOWEST,
        LOWERED_BASE_PAYS,
    )


def _traits(catalog: Catalog, *, are_advantages: bool) -> Iterator[Block]:
    traits = traits_offered(catalog, are_advantages=are_advantages)
    rows = [
        (catalog.label(t), t.points, sentence("; ".join(filter(None, (t.effect, t.restriction)))))
        for t in traits
        if t.effect
    ]
    yield table(rows, ("Name", "Points", "Effect"))
    yield Paragraph()
    stories = (
        f"{catalog.label(t)} ({', '.join(filter(None, (str(t.points), t.restriction)))})"
        for t in traits
        if not t.effect
    )
    yield paragraph("Story traits, which change no figures: {}.", ", ".join(stories))
    yield Paragraph()


def advantages(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield from _traits(catalog, are_advantages=True)
    yield paragraph(
        "You may have {} points of Advantages, and pay for each with a point of Disadvantages. "
        "`sheet take Lucky` takes one, and `rules Lucky` explains it.",
        MOST_ADVANTAGE_POINTS,
    )


def disadvantages(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield from _traits(catalog, are_advantages=False)
    yield paragraph(
        "Each point pays for a point of Advantages. "
        "`sheet take Wanted` takes one, and `rules Wanted` explains it."
    )


def traits(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield Heading("Advantages")
    yield from advantages(catalog)
    yield Heading("Disadvantages")
    yield from disadvantages(catalog)


def terms_of(trait: Trait) -> str:
    return "; ".join(filter(None, (f"costs {trait.points}", trait.effect, trait.restriction)))


def houses(catalog: Catalog = PRINTED) -> Iterator[Block]:
    for key in dict.fromkeys(house.trait for house in houses_offered(catalog)):
        trait = catalog.of(Trait)[key]
        yield paragraph("{} ({}):", trait.name, terms_of(trait))
        yield table(
            (
                catalog.label(house),
                f"Of {house.seat}. {house.summary}" if house.seat else house.summary,
            )
            for house in houses_offered(catalog)
            if house.trait == key
        )
        yield Paragraph()
    yield paragraph("`sheet house Kosani` joins a House, and takes the Advantage that it needs.")


def skills(catalog: Catalog = PRINTED) -> Iterator[Block]:
    for title, penalty in (("Easy", EASY), ("Hard", HARD)):
        groups = defaultdict(list)
        for skill in of_kind("skill", catalog=catalog):
            if skill.untrained == penalty:
                groups[f"{skill.group} ({skill.attribute})"].append(catalog.label(skill))
        yield paragraph("{} skills, which anyone can try at {}:", title, penalty)
        yield table((group, ", ".join(sorted(names))) for group, names in groups.items())
        yield Paragraph()
    yield paragraph("A Hobby rolls at its Attribute, a Job at +1 and a Vocation at +2.")


def languages(catalog: Catalog = PRINTED) -> Iterator[Block]:
    groups = defaultdict(list)
    for skill in of_kind("language", "script", catalog=catalog):
        groups[skill.group].append(catalog.label(skill).replace(" script", ""))
    yield table((group, ", ".join(names)) for group, names in groups.items())
    yield paragraph(
        "You speak and write the local language for free. Each other language or script takes "
        "a skill slot: `sheet language Anglish=hobby`, `sheet script Magian=hobby`. To be Foreign, "
        "and have another language in place of the local one: `sheet native Erish`."
    )


def choices(verb: str, sheet: Sheet, options: Options) -> Iterator[Block]:
    """What a step shows when it is typed by itself."""
    catalog = sheet.catalog
    match verb:
        case "type":
            yield Heading("Types")
            yield from types(validation.allowed_types(options, catalog), catalog)
            yield paragraph(
                "Choose one like this: `sheet type {}`.", validation.type_example(catalog)
            )
        case "stats" | "lower" | "restore":
            yield Heading("Attributes")
            yield from attributes()
            yield paragraph("Give the final values: `{}`.", validation.stats_example(sheet))
        case "take":
            yield from traits(catalog)
        case "advantages":
            yield Heading("Advantages")
            yield from advantages(catalog)
        case "disadvantages":
            yield Heading("Disadvantages")
            yield from disadvantages(catalog)
        case "house":
            yield Heading("Houses")
            yield from houses(catalog)
        case "skill":
            yield Heading("Skills")
            yield from skills(catalog)
            yield paragraph(
                "You have {} to fill. Choose like this: `sheet skill Blades=job, Stealth=hobby`.",
                build.slot_words(build.free_slots(sheet)) or "no slots",
            )
        case "drop":
            taken = [sheet.catalog.of(Trait)[key].name for key in sheet.traits]
            taken += [sheet.catalog.of(Skill)[key].name for key in sheet.skills]
            if taken:
                yield notice("You have {}. Name one: `sheet drop {}`.", series(taken), taken[0])
            else:
                yield notice("You have no traits or skills to give up yet.")
        case _:
            yield Heading("Languages and scripts")
            yield from languages(catalog)
