"""Furre!, by Talzhemir, based on Pocket Universe by Talzhemir and Jeff Dee."""

from world.rules.furre.sheet import Sheet
from world.rules.furre.system import Furre
from world.rules.system import RuleSystem

FURRE: RuleSystem[Sheet] = Furre()

__all__ = ["FURRE", "Sheet"]
