"""Commands to buy, sell, wear, give and drop coins and gear, and a Dream's items."""

import re

from commands.base import Takes
from commands.sheets.sheets import SheetCommand
from world.sheets import gear, sheets, shops
from world.things import handling

_TO = re.compile(r"\sto\s", re.IGNORECASE)


class _ThingCommand(SheetCommand):
    usage = "THING"
    help_category = "Gear"
    is_safe_to_suggest = False


class Shop(_ThingCommand):
    key = "shop"
    is_safe_to_suggest = True

    def run(self) -> None:
        self.show(*shops.rules_in(self.actor.room).gear.shop(self.args))


class Inventory(_ThingCommand):
    key = "inventory"
    aliases = ["i", "inv"]
    takes = Takes.NOTHING
    is_safe_to_suggest = True

    def run(self) -> None:
        if not handling.inventory(self.actor):
            self.show(*self.system.gear.inventory(sheets.own(self.actor).sheet))


class Buy(_ThingCommand):
    key = "buy"

    def run(self) -> None:
        gear.handle(self.actor, lambda system: system.gear.buy, self.words(), is_buying=True)


class Sell(_ThingCommand):
    key = "sell"

    def run(self) -> None:
        gear.handle(self.actor, lambda system: system.gear.sell, self.words())


class Wield(_ThingCommand):
    key = "wield"

    def run(self) -> None:
        gear.handle(self.actor, lambda system: system.gear.wield, self.words())


class Wear(_ThingCommand):
    key = "wear"

    def run(self) -> None:
        gear.handle(self.actor, lambda system: system.gear.wear, self.words())


class Remove(_ThingCommand):
    key = "remove"
    aliases = ["unwield"]

    def run(self) -> None:
        gear.handle(self.actor, lambda system: system.gear.remove, self.words())


class Give(_ThingCommand):
    key = "give"
    usage = "NAME=THING"

    def run(self) -> None:
        if "=" not in self.args and _TO.search(self.args):
            thing, name = _TO.split(self.args, maxsplit=1)
            # An item may be called "key to the cellar".
            longer, _, last = self.args.rpartition(" to ")
            if handling.is_carried(self.actor, longer):
                thing, name = longer, last
        elif "=" not in self.args and " " in self.args:
            name, thing = self.args.split(maxsplit=1)
        else:
            name, thing = self.pair()
        if not handling.give(self.actor, name, thing):
            gear.give(self.actor, self.anyone(name), thing)


class Drop(_ThingCommand):
    key = "drop"

    def run(self) -> None:
        if not handling.drop(self.actor, self.words()):
            gear.drop(self.actor, self.words())


class Get(_ThingCommand):
    key = "get"
    aliases = ["take", "pick up"]

    def run(self) -> None:
        if not handling.get(self.actor, self.words()):
            gear.pick_up(self.actor, self.words())
