"""Builds ready-made characters, each by the very steps that a player would type."""

from contextlib import suppress

from world.rules.capabilities import Options
from world.rules.catalog import Catalog, per_catalog
from world.rules.furre import creation, equipment, shop
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.recipes import Recipe
from world.rules.furre.sheet import Sheet
from world.rules.results import ReadyMade
from world.text.message import Block, Heading, Refusal, paragraph, table


def built(recipe: Recipe, options: Options, catalog: Catalog) -> Sheet:
    sheet = creation.blank(options, catalog)
    steps = {"type": recipe.type, "stats": recipe.stats, "take": recipe.traits}
    steps |= {"skill": recipe.skills, "house": recipe.house}
    for verb, words in steps.items():
        if words and (verb, words) != ("house", "none"):
            sheet, _ = creation.take_step(sheet, verb, words, options)
    for thing in (*recipe.wielded, *recipe.worn, *recipe.carried):
        sheet = shop.buy(sheet, equipment.split_grip(thing)[0]).sheet
    for thing in recipe.wielded:
        sheet = equipment.wield(sheet, thing).sheet
    for thing in recipe.worn:
        sheet = equipment.wear(sheet, thing).sheet
    return creation.finish(sheet, options).sheet


@per_catalog
def offered(catalog: Catalog) -> list[Recipe]:
    """A Group's changes may have left one that cannot be built, or not be afforded."""
    sound = []
    for recipe in catalog.of(Recipe).offered:
        with suppress(Refusal):
            built(recipe, catalog.options, catalog)
            sound.append(recipe)
    return sound


def ready_made(typed: str, options: Options, catalog: Catalog = PRINTED) -> ReadyMade[Sheet]:
    if typed.strip():
        recipe = catalog.of(Recipe).find(typed, "ready-made sheet", "rules pregens")
    elif offered(catalog):
        recipe = offered(catalog)[0]
    else:
        raise Refusal("This Group has no ready-made sheets. Players start with `sheet new`.")
    try:
        return ReadyMade(recipe.name, recipe.summary, built(recipe, options, catalog))
    except Refusal as refusal:
        raise Refusal(
            "The ready-made {} cannot be built from this Group's catalog. {}",
            recipe.name,
            refusal.notice.spans,
        ) from None


def ready_made_list(catalog: Catalog = PRINTED) -> list[Block]:
    if not (recipes := offered(catalog)):
        return [Heading("Ready-made sheets"), paragraph("None here. Start with `sheet new`.")]
    return [
        Heading("Ready-made sheets"),
        table((catalog.label(recipe), recipe.summary) for recipe in recipes),
        paragraph(
            "Each is finished and equipped. Take one like this: `sheet pregen {}`.", recipes[0].name
        ),
    ]
