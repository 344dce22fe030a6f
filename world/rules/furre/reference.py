"""Builds a page of `rules` for everything in the book, from the data that play is run on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from world.rules.furre import shop
from world.rules.furre.book.gear import CATEGORIES, GEAR, Gear, Weapon
from world.rules.furre.book.skills import EASY, SKILLS, Skill, script_of
from world.rules.furre.book.tables import ATTRIBUTE_ENTRIES, AttributeEntry
from world.rules.furre.book.traits import TRAITS, Trait, opposites_of
from world.rules.furre.book.types_and_houses import HOUSES, TYPES, House, Type
from world.rules.furre.chapters import CHAPTERS, Chapter
from world.rules.furre.rulings import RULINGS, Ruling
from world.rules.parsing import find
from world.text.message import Block, Heading, Paragraph, Span, fill, paragraph, table
from world.text.names import name_key
from world.text.wording import count, series


@dataclass(frozen=True)
class Topic:
    names: tuple[str, ...]
    body: Callable[[], Iterable[Block]]
    rulings: tuple[Ruling, ...] = ()


def rules(typed: str) -> list[Block]:
    topic = find(typed.strip() or "index", topics(), "topic", "rules")
    body = list(topic.body())
    if body and topic.rulings:
        body.append(Paragraph())
    body += map(_ruling, topic.rulings)
    if topic.rulings:
        body.append(paragraph("A ruling is ours, not the book's word."))
    return [Heading(topic.names[0]), *body]


def _ruling(ruling: Ruling) -> Paragraph:
    return paragraph("{} {}", Span(f"Ruling ({ruling.name}):", "strong"), fill(ruling.text))


@cache
def topics() -> tuple[Topic, ...]:
    """Where two topics share a spelling, the earlier keeps it."""
    taken: set[str] = set()
    kept = []
    for topic in _all_topics():
        if name_key(topic.names[0]) not in taken:
            names = tuple(name for name in topic.names if name_key(name) not in taken)
            taken.update(map(name_key, names))
            kept.append(Topic(names, topic.body, topic.rulings))
    return tuple(kept)


def _all_topics() -> Iterator[Topic]:
    yield Topic(("The rules of Furre!", "index"), _index)
    yield Topic(("Rulings",), _rulings_index)
    for chapter in CHAPTERS:
        yield Topic(chapter.names, chapter.body, _rulings_in(chapter))
    yield from _entries(ATTRIBUTE_ENTRIES, _attribute)
    yield from _entries(TYPES.values(), _type)
    yield from _entries(HOUSES.values(), _house)
    yield from _entries(TRAITS.values(), _trait)
    yield from _entries(SKILLS.values(), _skill)
    yield from _entries(GEAR.values(), _gear)
    for ruling in RULINGS:
        yield Topic((ruling.name,), partial(_see_also, ruling), (ruling,))


def _entries[T: (AttributeEntry, Type, House, Trait, Skill, Gear)](
    entries: Iterable[T], page: Callable[[T], Iterable[Block]]
) -> Iterator[Topic]:
    for entry in entries:
        rulings = tuple(ruling for ruling in RULINGS if entry.key in ruling.about)
        yield Topic(entry.names, partial(page, entry), rulings)


def _rulings_in(chapter: Chapter) -> tuple[Ruling, ...]:
    return tuple(ruling for ruling in RULINGS if ruling.chapter == chapter.names[0])


def _see_also(ruling: Ruling) -> Iterator[Block]:
    yield paragraph("This is part of `rules {}`.", ruling.chapter.lower())


def _index() -> Iterator[Block]:
    sections = defaultdict(list)
    for chapter in CHAPTERS:
        sections[chapter.section].append(chapter.names[0].lower())
    yield table((section, ", ".join(names)) for section, names in sections.items())
    yield paragraph(
        "Type `rules checks` for one of these, or name any trait, skill, language or item: "
        "`rules Lucky`, `rules Sword`. `rules rulings` lists our answers where the book has none."
    )


def _rulings_index() -> Iterator[Block]:
    yield paragraph(
        "Where the book is silent or at odds with itself, we have ruled. Read one by its name, "
        "as in `rules Selling`. For Retcon, Timestop and Serendipity, see `help rulings`."
    )
    yield table(
        (chapter.names[0], ", ".join(ruling.name for ruling in found))
        for chapter in CHAPTERS
        if (found := _rulings_in(chapter))
    )


def _attribute(entry: AttributeEntry) -> Iterator[Block]:
    yield paragraph("{} is {}. See `rules attributes`.", entry.names[1], entry.meaning)


def _type(entry: Type) -> Iterator[Block]:
    yield paragraph("{} To be one: `sheet type {}`.", entry.summary, entry.name)
    if own := [trait.name for trait in TRAITS.values() if trait.only == entry.people]:
        yield paragraph("Only a {} can take {}.", entry.people, series(own, "or"))


def _house(house: House) -> Iterator[Block]:
    trait = TRAITS[house.trait]
    yield paragraph("{}{}", house.summary, f" Its seat is {house.seat}." if house.seat else "")
    yield paragraph(
        "`sheet house {}` joins it, and takes the Advantage {} (costs {}; {}; {}).",
        *(house.name, trait.name, trait.points, trait.effect, trait.restriction),
    )


def _trait(trait: Trait) -> Iterator[Block]:
    kind = "An Advantage that costs" if trait.is_advantage else "A Disadvantage that pays for"
    limit = f" ({trait.restriction})" if trait.restriction else ""
    yield paragraph("{}", f"{kind} {count(trait.points, 'point')}{limit}. {trait.story}".rstrip())
    if trait.effect:
        yield paragraph("Effect: {}.", trait.effect)
    else:
        yield paragraph("It is a story trait, and changes no figures.")
    if houses := [house.name for house in HOUSES.values() if house.trait == trait.key]:
        yield paragraph("`sheet house` chooses your line: {}.", series(houses, "or"))
    if opposites := [other.name for other in opposites_of(trait.key)]:
        yield paragraph("By our ruling, it cannot be taken with {}.", series(opposites, "or"))


def _skill(skill: Skill) -> Iterator[Block]:
    if skill.note:
        yield paragraph("{}", skill.note)
    if skill.kind != "skill":
        if skill.kind == "language":
            yield paragraph("It is written in {}.", SKILLS[script_of(skill.key)].name)
        yield paragraph(
            "Unless it is your own, it takes a skill slot: `sheet {} {}`. See `rules languages`.",
            skill.kind,
            skill.name.removesuffix(" script"),
        )
        return
    yield paragraph(
        "{} skill, based on {}. Anyone can try it at {}: `check {}`.",
        "An Easy" if skill.untrained == EASY else "A Hard",
        *(skill.attribute, skill.untrained or 0, skill.name),
    )
    bearing = [
        f"{trait.name} {bonus:+}"
        for trait in TRAITS.values()
        for factor, bonus in trait.bonuses
        if factor == skill.factor
    ]
    if bearing:
        yield paragraph("Traits that bear on it: {}.", series(bearing))
    if skill.name in CATEGORIES:
        yield from shop.shelf(skill.name)


def _gear(gear: Gear) -> Iterator[Block]:
    yield shop.price_list([gear])
    if note := shop.CATEGORY_NOTES.get(gear.category):
        yield paragraph("{}", note)
    if isinstance(gear, Weapon):
        skills = dict.fromkeys(filter(None, (gear.skill, gear.thrown_skill)))
        used = ", or, when it is thrown, ".join(SKILLS[key].name for key in skills)
        yield paragraph("{} {}", f"Its skill is {used}.", shop.WEAPON_KEY)
