"""Gives `world.rules.belongings` Furre!'s names for things."""

from world.rules.belongings import Belongings
from world.rules.catalog import Catalog, Entries, per_catalog
from world.rules.furre.book.gear import COIN, Gear
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.sheet import Item, require_able


@per_catalog
def _with_coins(catalog: Catalog) -> Entries[Gear]:
    gear = catalog.of(Gear)
    return Entries((*gear.values(), COIN), (*gear.offered, COIN))


def gear_named(typed: str, catalog: Catalog = PRINTED) -> Gear:
    return _with_coins(catalog).find_any(typed, "item", "shop")


BELONGINGS = Belongings("Furre!", Item, gear_named, require_able)
