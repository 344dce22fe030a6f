"""The combat chapter of Furre!, behind the interface that the game uses for every fight."""

from world.rules.fighting import FightRules
from world.rules.furre.fight.rules import FurreFights
from world.rules.furre.fight.state import Fight
from world.rules.furre.sheet import Sheet

FURRE_FIGHTS: FightRules[Sheet, Fight] = FurreFights()

__all__ = ["FURRE_FIGHTS", "Fight"]
