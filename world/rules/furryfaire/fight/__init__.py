"""FurryFaire's fights: Phases, Actions, Damage and Soak, and the advanced options."""

from world.rules.fighting import FightRules
from world.rules.furryfaire.fight.rules import FurryFaireFights
from world.rules.furryfaire.fight.state import Fight
from world.rules.furryfaire.sheet import Sheet

FURRYFAIRE_FIGHTS: FightRules[Sheet, Fight] = FurryFaireFights()

__all__ = ["FURRYFAIRE_FIGHTS", "Fight"]
