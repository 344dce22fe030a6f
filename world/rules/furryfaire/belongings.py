"""Gives `world.rules.belongings` FurryFaire's names for things, and its rule on repairs."""

from world.rules.belongings import Belongings
from world.rules.catalog import Catalog
from world.rules.furryfaire.derived import require_able
from world.rules.furryfaire.gear import GEAR, WARES, Gear
from world.rules.furryfaire.sheet import Item
from world.rules.parsing import find
from world.text.message import Refusal
from world.text.names import name_key


def gear_named(typed: str, catalog: Catalog | None = None) -> Gear:
    shelf = GEAR.values() if name_key(typed).startswith("guard") else WARES
    return find(typed, shelf, "item", "shop")


def at_hand(stacks: list[Item]) -> list[Item]:
    if usable := [stack for stack in stacks if stack.place != "mending"]:
        return usable
    name = stacks[0].gear.name
    raise Refusal("Your {} is being repaired. `remove {}` takes it back as it is.", name, name)


BELONGINGS = Belongings("FurryFaire", Item, gear_named, require_able, at_hand)
