"""Gives `world.rules.belongings` Furre!'s names for things."""

from world.rules.belongings import Belongings
from world.rules.catalog import Catalog
from world.rules.furre.book.gear import COIN, GEAR, Gear
from world.rules.furre.sheet import Item, require_able
from world.rules.parsing import find


def gear_named(typed: str, catalog: Catalog | None = None) -> Gear:
    return find(typed, (*GEAR.values(), COIN), "item", "shop")


BELONGINGS = Belongings("Furre!", Item, gear_named, require_able)
