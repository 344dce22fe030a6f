"""Builds a page of `rules` for each rule, Skill and item."""

from collections.abc import Iterator
from functools import partial

from world.rules.catalog import Catalog, per_catalog
from world.rules.furryfaire import shop
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.book.describing import trait_text
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.conflict_pages import CONFLICT_PAGES
from world.rules.furryfaire.gear import Gear
from world.rules.furryfaire.pages import CHARACTER_PAGES, Page
from world.rules.furryfaire.tables import Skill
from world.rules.parsing import find
from world.text.message import Block, Heading, Paragraph, Span, fill, paragraph, table
from world.text.names import name_key
from world.text.wording import count, series

SOURCES = {
    "C": "the Conflict chapter",
    "W": "another page of the game's wiki",
    "H": "a house value or ruling of ours",
}


def _about_skill(skill: Skill, catalog: Catalog) -> Iterator[Block]:
    """Built from blocks, since a Group's words are never read for markup."""
    use = f", and is good for {skill.use.rstrip('.')}" * bool(skill.use)
    is_house = catalog.is_house(skill)
    yield paragraph(
        "{} is a Skill.", catalog.label(skill) if is_house else f"({skill.mark}) {skill.name}"
    )
    yield paragraph("{}It rolls with {}{}.", "(H) " * (not is_house), skill.attribute, use)
    yield paragraph("`check {}`, `raise {}`.", skill.name, skill.name)
    if not is_house:
        yield _key({skill.mark, "H"})


def _about_trait(trait: Trait, catalog: Catalog) -> Iterator[Block]:
    cost = count(trait.cost, "point")
    yield paragraph("{} costs {}. {}", catalog.label(trait), cost, trait_text(trait, catalog))
    yield paragraph("`sheet take {}`, `raise {}`. See `rules powers`.", trait.name, trait.name)


@per_catalog
def _pages(catalog: Catalog) -> tuple[Page, ...]:
    return (
        *CHARACTER_PAGES,
        *CONFLICT_PAGES,
        *(Page(s.names, (), listing=partial(_about_skill, s)) for s in catalog.of(Skill).offered),
        *(Page(t.names, (), listing=partial(_about_trait, t)) for t in catalog.of(Trait).offered),
        *(Page(g.names, (), listing=partial(shop.listing, [g])) for g in catalog.of(Gear).offered),
    )


def topics(catalog: Catalog = BOOK.catalog) -> tuple[Page, ...]:
    return _pages(catalog)


def _key(marks: set[str]) -> Paragraph:
    key = series(f"({mark}) is {source}" for mark, source in SOURCES.items() if mark in marks)
    return Paragraph((Span(f"{key}.", "faint"),))


def _index() -> Iterator[Block]:
    yield Heading("The rules of FurryFaire")
    yield table(
        (section, ", ".join(page.names[0].lower() for page in pages))
        for section, pages in (("Characters", CHARACTER_PAGES), ("Fights", CONFLICT_PAGES))
    )
    yield paragraph("Type `rules dice` for one of these, or name a Skill or item: `rules Sword`.")
    yield _key(set(SOURCES))


def _drawn(page: Page, catalog: Catalog) -> Iterator[Block]:
    yield Heading(page.names[0])
    for line in page.lines:
        mark, text = line[0], fill(line[2:])
        yield Paragraph(text) if mark == ">" else paragraph("({}) {}", mark, text)
    yield from page.extra()
    yield from page.listing(catalog) if page.listing else ()
    if marks := {line[0] for line in page.lines} & set(SOURCES):
        yield _key(marks)


def rules(typed: str, catalog: Catalog = BOOK.catalog) -> list[Block]:
    """A Group's entry may share its name with a rule, and then both are shown."""
    if typed.strip().lower() in ("", "index", "rulings"):
        return list(_index())
    key = name_key(typed)
    pages = [page for page in topics(catalog) if key in map(name_key, page.names)]
    pages = pages or [find(typed, topics(catalog), "topic", "rules")]
    return [block for page in pages for block in _drawn(page, catalog)]
