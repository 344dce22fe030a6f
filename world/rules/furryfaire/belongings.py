"""Gives `world.rules.belongings` FurryFaire's names for things, and its rule on repairs."""

from world.rules.belongings import Belongings
from world.rules.catalog import Catalog, Entries
from world.rules.furryfaire.book import BOOK, all_gear
from world.rules.furryfaire.derived import require_able
from world.rules.furryfaire.gear import Gear
from world.rules.furryfaire.sheet import Item
from world.text.message import Refusal
from world.text.names import name_key


def shelf_for(typed: str, catalog: Catalog) -> Entries[Gear]:
    """A guarded weapon is found only by the word "guarded"."""
    return all_gear(catalog) if name_key(typed).startswith("guard") else catalog.of(Gear)


def gear_named(typed: str, catalog: Catalog = BOOK.catalog) -> Gear:
    return shelf_for(typed, catalog).find_any(typed, "item", "shop")


def at_hand(stacks: list[Item]) -> list[Item]:
    if usable := [stack for stack in stacks if stack.place != "mending"]:
        return usable
    name = stacks[0].gear.name
    raise Refusal("Your {} is being repaired. `remove {}` takes it back as it is.", name, name)


BELONGINGS = Belongings("FurryFaire", Item, gear_named, require_able, at_hand)
