"""Lists the rulings that a Group may settle another way, each by an option."""

from dataclasses import dataclass

from world.rules.catalog import Catalog


@dataclass(frozen=True)
class Dispute:
    option: str
    usual: str
    other: str

    def is_overruled_in(self, catalog: Catalog) -> bool:
        return catalog.options.get(self.option) == self.other


WAKING = Dispute("waking", "hp", "phys")
TWO_HANDS = Dispute("twohands", "melee", "all")
ACTIONS = Dispute("actions", "stacking", "flat")
AMMUNITION = Dispute("ammunition", "counted", "uncounted")
DISPUTES = {one.option: one for one in (WAKING, TWO_HANDS, ACTIONS, AMMUNITION)}
