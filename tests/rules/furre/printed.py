"""The book's own entries."""

from world.rules.furre.book.gear import Gear
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import traits_offered
from world.rules.furre.book.recipes import Recipe
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type

GEAR, SKILLS, TRAITS, TYPES, HOUSES = (
    dict(PRINTED.of(kind)) for kind in (Gear, Skill, Trait, Type, House)
)
WARES, RECIPES = PRINTED.of(Gear).offered, PRINTED.of(Recipe).offered
ADVANTAGES = traits_offered(PRINTED, are_advantages=True)
DISADVANTAGES = traits_offered(PRINTED, are_advantages=False)
