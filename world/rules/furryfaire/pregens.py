"""Builds ready-made characters, each by the same steps that a player would type."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from world.rules.capabilities import Options
from world.rules.catalog import Catalog, per_catalog
from world.rules.furryfaire import creation, derived, equipment, points, rulings, shop
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.book.things import Recipe, Trait
from world.rules.furryfaire.gear import Gear, Weapon
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import ATTRIBUTES
from world.rules.results import ReadyMade
from world.text.message import Block, Heading, Refusal, paragraph, table

SHOTS_TO_START = 24


def _equipped(sheet: Sheet, order: str) -> Sheet:
    """With that bought, and put to use unless something else is in its place."""
    before, sheet = sheet.items, shop.buy(sheet, order).sheet
    item = next(item for item in sheet.items if item not in before)
    place = equipment.usual_place(item)
    if place == "carried" or equipment.in_the_way(sheet, place):
        return sheet
    return equipment.placed(sheet, item, place)


def _with_ammunition(sheet: Sheet) -> Sheet:
    """For the weapon in hand, if it is counted, on sale and affordable."""
    item = derived.held_weapon(sheet)
    key = item.gear.ammunition if item and isinstance(item.gear, Weapon) else ""
    if key and rulings.counts_ammunition(sheet) and not derived.carried(sheet, key):
        with suppress(Refusal):
            return shop.buy(sheet, f"{SHOTS_TO_START} {sheet.catalog.of(Gear)[key].name}").sheet
    return sheet


def _build(recipe: Recipe, catalog: Catalog) -> Sheet:
    stats = " ".join(f"{n}={rank}" for n, rank in zip(ATTRIBUTES, recipe.attributes, strict=True))
    sheet, options = creation.blank(catalog.options, catalog), catalog.options
    for step in (f"stats {stats}", f"skill {recipe.skills}", f"size {recipe.size}"):
        sheet = creation.edit(sheet, step, options).sheet
    for key in recipe.traits:
        sheet = points.with_trait(sheet, catalog.of(Trait)[key])
    for order in recipe.gear:
        sheet = _equipped(sheet, order)
    return creation.finish(_with_ammunition(sheet), options).sheet


@per_catalog
def _already_built(catalog: Catalog) -> dict[Recipe, Sheet | str]:
    """Each sheet, or why it cannot be made."""
    return {}


def built(recipe: Recipe, catalog: Catalog) -> Sheet:
    results = _already_built(catalog)
    if recipe not in results:
        try:
            results[recipe] = _build(recipe, catalog)
        except Refusal as refusal:
            results[recipe] = str(refusal)
    if isinstance(result := results[recipe], str):
        raise Refusal("The ready-made {} cannot be made here. {}", recipe.name, result)
    return result


def on_offer(catalog: Catalog) -> Iterator[Recipe]:
    """Less any that the Group's prices or hidings have made impossible."""
    for recipe in catalog.of(Recipe).offered:
        with suppress(Refusal):
            built(recipe, catalog)
            yield recipe


def _first(catalog: Catalog) -> Recipe:
    for recipe in on_offer(catalog):
        return recipe
    raise Refusal("No ready-made sheet is on offer here. Players start with `sheet new`.")


def ready_made(typed: str, options: Options, catalog: Catalog = BOOK.catalog) -> ReadyMade[Sheet]:
    if typed.strip():
        recipe = catalog.of(Recipe).find(typed.strip(), "ready-made sheet", "rules pregens")
    else:
        recipe = _first(catalog)
    sheet = replace(built(recipe, catalog), group_skills=creation.blank(options).group_skills)
    return ReadyMade(recipe.name, recipe.summary, sheet)


def ready_made_list(catalog: Catalog = BOOK.catalog) -> list[Block]:
    recipes = list(on_offer(catalog))
    if not recipes:
        return [Heading("Ready-made sheets"), paragraph("None is on offer here.")]
    return [
        Heading("Ready-made sheets"),
        table((catalog.label(recipe), recipe.summary) for recipe in recipes),
        paragraph("Take one like this: `sheet pregen {}`.", recipes[0].name),
    ]
