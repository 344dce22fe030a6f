"""Describes the choices of a new FurryFaire sheet as a form for the site."""

from collections.abc import Iterator

from world.rules.capabilities import Options
from world.rules.forms import (
    Cluster,
    Owned,
    Section,
    SheetForm,
    left_or_over,
    number_field,
    tick_box,
)
from world.rules.furryfaire import creation, derived, points, pregens, shop, tables
from world.rules.furryfaire.book.describing import trait_text
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.equipment import PLACE_WORDS, usual_place
from world.rules.furryfaire.guide import ranks_text
from world.rules.furryfaire.sheet import Item, Sheet
from world.text.wording import count, opening


def form(sheet: Sheet, options: Options) -> SheetForm:
    sheet = creation.under(sheet, options)
    costs = (*points.costs(sheet), points.traits_cost(sheet))
    spent = zip(("On Attributes", "On Skills", "On Size", "On traits"), costs, strict=True)
    shelves = shop.shelves(sheet.catalog)
    return SheetForm(
        (_attributes(sheet), _skills(sheet), _size(sheet), *_traits(sheet)),
        (
            ("Points", left_or_over(points.points_left(sheet), tables.STARTING_POINTS)),
            *((label, count(cost, "point")) for label, cost in spent if cost),
            ("Coins", f"{sheet.coins:,} left"),
        ),
        {shelf: [(one.name, one.cost) for one in wares] for shelf, wares in shelves.items()},
        tuple(map(_owned, sheet.items)),
        tuple((recipe.name, recipe.summary) for recipe in pregens.on_offer(sheet.catalog)),
    )


def _pricing(free: tuple[int, ...], price: int) -> str:
    return (
        f"Ranks of {ranks_text(free)}, in any order, are free. "
        f"Each rank beyond costs {price} times that rank."
    )


def _attributes(sheet: Sheet) -> Section:
    ranks = range(1, tables.HIGHEST_RANK + 1)
    fields = (
        number_field(name, name, derived.rank(sheet, name), ranks, f"stats {name}=")
        for name in tables.ATTRIBUTES
    )
    hint = _pricing(tables.FREE_ATTRIBUTES, tables.ATTRIBUTE_PRICE)
    return Section("Attributes", hint, (Cluster(tuple(fields)),))


def _skills(sheet: Sheet) -> Section:
    fields = (
        number_field(
            f"skill-{skill.key}",
            sheet.catalog.label(skill),
            sheet.skills.get(skill.key, 0),
            range(tables.HIGHEST_RANK + 1),
            f"skill {skill.name}=",
            f"{opening(skill.use)} ({skill.attribute})." if skill.use else f"{skill.attribute}.",
        )
        for skill in derived.known_skills(sheet).values()
    )
    hint = _pricing(tables.FREE_SKILLS, tables.SKILL_PRICE)
    return Section("Skills", hint, (Cluster(tuple(fields)),))


def _size(sheet: Sheet) -> Section:
    sizes = range(-tables.LARGEST_SIZE, tables.LARGEST_SIZE + 1)
    return Section(
        "Size",
        f"Larger is tougher, and smaller is harder to hit. Up to {tables.FREE_SIZE} either way "
        "is free, and each step beyond costs a point.",
        (Cluster((number_field("size", "Size", sheet.size, sizes, "size "),)),),
    )


def _traits(sheet: Sheet) -> Iterator[Section]:
    catalog = sheet.catalog
    fields = tuple(
        tick_box(
            f"trait-{trait.key}",
            catalog.label(trait),
            f"take {trait.name}",
            f"drop {trait.name}",
            is_on=trait.key in sheet.traits,
            hint=f"{count(trait.cost, 'point')}. {trait_text(trait, catalog)}",
        )
        for trait in dict.fromkeys((*catalog.of(Trait).offered, *derived.traits(sheet)))
    )
    if fields:
        yield Section("Traits", "These are the Group's own, and optional.", (Cluster(fields),))


def _owned(item: Item) -> Owned:
    if item.place != "carried":
        return Owned(item.gear.name, f"{item.label}, {PLACE_WORDS[item.place]}", "remove")
    verb = {"worn": "wear", "carried": ""}.get(usual_place(item), "wield")
    return Owned(item.gear.name, item.label, verb)
