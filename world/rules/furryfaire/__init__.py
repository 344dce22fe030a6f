"""FurryFaire: its Conflict chapter, with the wiki and house values that the chapter leans on."""

from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.system import FurryFaire
from world.rules.system import RuleSystem

FURRYFAIRE: RuleSystem[Sheet] = FurryFaire()

__all__ = ["FURRYFAIRE", "Sheet"]
