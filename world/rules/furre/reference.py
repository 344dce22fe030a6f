"""Builds a page of `rules` for everything in the book, from the data that play is run on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from world.rules.catalog import Catalog, Entries, per_catalog
from world.rules.furre import listings, shop
from world.rules.furre.book.gear import Gear, Weapon
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import houses_offered, opposites_of
from world.rules.furre.book.skills import EASY, Skill, title_of
from world.rules.furre.book.tables import ATTRIBUTE_ENTRIES, AttributeEntry
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.chapters import CHAPTERS, Chapter
from world.rules.furre.rulings import RULINGS, Ruling
from world.text.message import Block, Heading, Paragraph, Span, fill, paragraph, table
from world.text.names import name_key
from world.text.wording import count, series

_GRIPS = {
    "one": "It is for one hand only.",
    "either": "It can be held in one hand or two.",
    "two": "It always takes two hands.",
}


@dataclass(frozen=True)
class Topic:
    names: tuple[str, ...]
    body: Callable[[], Iterable[Block]]
    rulings: tuple[Ruling, ...] = ()
    is_house: bool = False


def rules(typed: str, catalog: Catalog = PRINTED) -> list[Block]:
    topic = _topics(catalog).find(typed.strip() or "index", "topic", "rules")
    body = list(topic.body())
    if body and topic.rulings:
        body.append(Paragraph())
    body += map(_ruling, topic.rulings)
    if topic.rulings:
        body.append(paragraph("A ruling is ours, not the book's word."))
    if topic.is_house:
        body.append(paragraph("This is a house entry: the Group's own, or changed by it."))
    return [Heading(topic.names[0]), *body]


def _ruling(ruling: Ruling) -> Paragraph:
    return paragraph("{} {}", Span(f"Ruling ({ruling.name}):", "strong"), fill(ruling.text))


def topics(catalog: Catalog = PRINTED) -> tuple[Topic, ...]:
    return _topics(catalog).offered


@per_catalog
def _topics(catalog: Catalog) -> Entries[Topic]:
    """Where two topics share a spelling, the earlier keeps it."""
    taken: set[str] = set()
    kept = []
    for topic in _all_topics(catalog):
        if name_key(topic.names[0]) not in taken:
            names = tuple(name for name in topic.names if name_key(name) not in taken)
            taken.update(map(name_key, names))
            kept.append(replace(topic, names=names))
    return Entries(kept)


def _all_topics(catalog: Catalog) -> Iterator[Topic]:
    yield Topic(("The rules of Furre!", "index"), _index)
    yield Topic(("Rulings",), _rulings_index)
    for chapter in CHAPTERS:
        body = partial(chapter.body, catalog) if chapter.is_listing else chapter.body
        yield Topic(chapter.names, body, _rulings_in(chapter))
    yield from _entries(catalog, ATTRIBUTE_ENTRIES, _attribute)
    yield from _entries(catalog, catalog.of(Type).offered, _type)
    yield from _entries(catalog, houses_offered(catalog), _house)
    yield from _entries(catalog, catalog.of(Trait).offered, _trait)
    yield from _entries(catalog, catalog.of(Skill).offered, _skill)
    yield from _entries(catalog, catalog.of(Gear).offered, _gear)
    for ruling in RULINGS:
        yield Topic((ruling.name,), partial(_see_also, ruling), (ruling,))


def _entries[T: (AttributeEntry, Type, House, Trait, Skill, Gear)](
    catalog: Catalog, entries: Iterable[T], page: Callable[[T, Catalog], Iterable[Block]]
) -> Iterator[Topic]:
    for entry in entries:
        rulings = tuple(ruling for ruling in RULINGS if entry.key in ruling.about)
        yield Topic(entry.names, partial(page, entry, catalog), rulings, catalog.is_house(entry))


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


def _attribute(entry: AttributeEntry, catalog: Catalog) -> Iterator[Block]:
    yield paragraph("{} is {}. See `rules attributes`.", entry.names[1], entry.meaning)


def _type(entry: Type, catalog: Catalog) -> Iterator[Block]:
    yield paragraph("{}`sheet type {}`.", f"{entry.summary} To be one: ".lstrip(), entry.name)
    if own := [t.name for t in catalog.of(Trait).offered if t.only and t.suits(entry.people)]:
        yield paragraph("Only a {} can take {}.", entry.people, series(own, "or"))


def _house(house: House, catalog: Catalog) -> Iterator[Block]:
    trait = catalog.of(Trait)[house.trait]
    yield paragraph("{}{}", house.summary, f" Its seat is {house.seat}." if house.seat else "")
    yield paragraph(
        "`sheet house {}` joins it, and takes the Advantage {} ({}).",
        *(house.name, trait.name, listings.terms_of(trait)),
    )


def _trait(trait: Trait, catalog: Catalog) -> Iterator[Block]:
    kind = "An Advantage that costs" if trait.is_advantage else "A Disadvantage that pays for"
    limit = f" ({trait.restriction})" if trait.restriction else ""
    yield paragraph("{}", f"{kind} {count(trait.points, 'point')}{limit}. {trait.story}".rstrip())
    if trait.effect:
        yield paragraph("Effect: {}.", trait.effect)
    else:
        yield paragraph("It is a story trait, and changes no figures.")
    if houses := [house.name for house in houses_offered(catalog) if house.trait == trait.key]:
        yield paragraph("`sheet house` chooses your line: {}.", series(houses, "or"))
    if opposites := [other.name for other in opposites_of(trait.key, catalog)]:
        yield paragraph("By our ruling, it cannot be taken with {}.", series(opposites, "or"))


def _skill(skill: Skill, catalog: Catalog) -> Iterator[Block]:
    if skill.note:
        yield paragraph("{}", skill.note)
    if skill.kind != "skill":
        if skill.kind == "language":
            yield paragraph("It is written in {}.", catalog.of(Skill)[skill.script].name)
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
        for trait in catalog.of(Trait).offered
        for bonus in (
            skill.factor and dict(trait.bonuses).get(skill.factor),
            dict(trait.skills).get(skill.key),
        )
        if bonus
    ]
    if bearing:
        yield paragraph("Traits that bear on it: {}.", series(bearing))
    yield from shop.shelf(title_of(skill.key), catalog)


def _gear(gear: Gear, catalog: Catalog) -> Iterator[Block]:
    yield shop.price_list([replace(gear, note="")], catalog)
    for note in filter(None, (gear.note, shop.CATEGORY_NOTES.get(gear.category))):
        yield paragraph("{}", note)
    if not isinstance(gear, Weapon):
        return
    if gear.grip:
        yield paragraph("{}", _GRIPS[gear.grip])
    if gear.shot:
        yield paragraph("It shoots {}.", catalog.of(Gear)[gear.shot].plural)
    if gear.reloads:
        yield paragraph("Reloading it takes two hands, and an Action.")
    skills = dict.fromkeys(filter(None, (gear.skill, gear.thrown_skill)))
    used = ", or, when it is thrown, ".join(catalog.of(Skill)[key].name for key in skills)
    yield paragraph("{} {}", f"Its skill is {used}.", shop.WEAPON_KEY)
