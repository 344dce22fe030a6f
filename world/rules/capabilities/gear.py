"""Defines how a rule system handles coins and items: the shop, wearing, giving and dropping."""

from collections.abc import Sequence

from world.rules.capabilities.base import Capability
from world.rules.results import Change, Parcel
from world.text.message import Block


class GearRules[S](Capability):
    """An unfinished sheet can shop and dress, but nothing can be moved on or off it.

    A subclass gives whichever of these it has rules for. `world.rules.belongings` does most of the
    work for a system whose characters own coins and stacks of items.
    """

    def glance(self, sheet: S) -> str:
        """A sentence for `look`, on what is worn and held. It is empty if nothing is."""
        return ""

    def inventory(self, sheet: S) -> Sequence[Block]:
        raise self.no_rules_for("gear")

    def shop(self, typed: str) -> Sequence[Block]:
        raise self.no_rules_for("gear")

    def buy(self, sheet: S, typed: str) -> Change[S]:
        raise self.no_rules_for("gear")

    def sell(self, sheet: S, typed: str) -> Change[S]:
        raise self.no_rules_for("gear")

    def wield(self, sheet: S, typed: str) -> Change[S]:
        raise self.no_rules_for("gear")

    def wear(self, sheet: S, typed: str) -> Change[S]:
        raise self.no_rules_for("gear")

    def remove(self, sheet: S, typed: str) -> Change[S]:
        raise self.no_rules_for("gear")

    def take_out(self, sheet: S, typed: str) -> tuple[S, Parcel]:
        """For `give` and `drop`: the sheet without the things, and the things."""
        raise self.no_rules_for("gear")

    def strip(self, sheet: S) -> tuple[S, Sequence[Parcel]]:
        """For `loot`: a fallen NPC's sheet with nothing on it, and all that it had."""
        raise self.no_rules_for("looting")

    def put_in(self, sheet: S, parcel: Parcel) -> S:
        """Never refuses a finished sheet a parcel that this system made."""
        raise self.no_rules_for("gear")

    def make_parcel(self, typed: str) -> Parcel:
        """Out of nothing, for a GM: "2 healing potions", "50 coins", "Sword"."""
        raise self.no_rules_for("gear")
