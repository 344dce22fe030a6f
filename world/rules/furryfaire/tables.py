"""Lists the game's names and figures. `pages` tells players which are the chapter's own."""

from dataclasses import dataclass
from typing import Literal

from world.rules.parsing import key_of

# Where a fact comes from: the Conflict chapter, the game's wiki, or our own house.
Mark = Literal["C", "W", "H"]
Attribute = Literal["Physical", "Mental", "Social", "Spiritual"]
Resisting = Literal["Defence", "Resolve", "Resistance"]
# What an attack or a GM can take points from. Those after Essence return when the scene ends.
Harmed = Literal[
    "Health",
    "Physical",
    "Mental",
    "Social",
    "Spiritual",
    "Essence",
    "Defence",
    "Resolve",
    "Resistance",
    "Initiative",
    "Speed",
]

ATTRIBUTES: tuple[Attribute, ...] = ("Physical", "Mental", "Social", "Spiritual")
TIE_ORDER: tuple[Attribute, ...] = ("Spiritual", "Mental", "Physical", "Social")
RESISTED_BY: dict[Attribute, Resisting] = {
    "Physical": "Defence",
    "Mental": "Resolve",
    "Social": "Resolve",
    "Spiritual": "Resistance",
}
TRAITS_BY_WORD: dict[str, Resisting] = {
    "defence": "Defence",
    "defense": "Defence",
    "resolve": "Resolve",
    "resistance": "Resistance",
}
# Against Defence, the Skill of a weapon in hand will also do.
ACTIVE_SKILLS: dict[Resisting, tuple[str, ...]] = {
    "Defence": ("acrobatics", "dodge", "shield"),
    "Resolve": ("integrity", "presence", "socialize"),
    "Resistance": ("meditation", "integrity", "awareness"),
}
DERIVED = (
    *("Defence", "Resolve", "Resistance", "Initiative"),
    *("Essence", "Health", "Speed", "Growth"),
)
AT_ZERO: dict[Attribute, str] = {
    "Physical": "collapsed",
    "Mental": "catatonic",
    "Social": "without a sense of self",
    "Spiritual": "emptied of spirit",
}

FREE_ATTRIBUTES = (3, 2, 1, 1)
FREE_SKILLS = (4, 3, 2, 1, 1)
HIGHEST_RANK = 10
LARGEST_SIZE = 6
FREE_SIZE = 2
STARTING_POINTS = 100
ATTRIBUTE_PRICE = 5
SKILL_PRICE = 2
POINTS_PER_EXPERIENCE = 2
POINTS_PER_GROWTH = 50
STARTING_COINS = 30

DICE_PER_ESSENCE = 3
UNARMED_DAMAGE = 1
ROUNDS_A_MINUTE = 10
MOST_SUCCESSES_THAT_FAINT = 3

# The least Skill that goes by each name.
ROUTINE_LEVELS = {"trained": 2, "skilled": 4, "master": 6, "legendary": 8, "epic": 10}
# Each word that takes a number, and the most that it can be.
AMOUNTS = {
    "difficulty": 30,
    "routine": HIGHEST_RANK,
    "bonus": 20,
    "essence": 20,
    "aided": HIGHEST_RANK,
    "additional": 10,
    "minimum": 10,
    "reduced": 10,
}
# A Group's Skill must not be mistaken for any other word of a check.
CHECK_WORDS = {*AMOUNTS, *ROUTINE_LEVELS, *TRAITS_BY_WORD, *(name.lower() for name in ATTRIBUTES)}
CHECK_WORDS |= {"soak", "repair", "with", "at", "and", "for", "vs", "versus", "against"}
CHECK_WORDS |= {"none", "resist", "relent", "active"}
# Multiples of a weapon's Range, and the Difficulty out to each.
RANGE_BANDS = ((0.5, 0), (1, 2), (2, 4), (3, 6), (4, 8), (5, 10))
COVER = {"half": 2, "full": 4, "half solid": 6, "full solid": 8}
GROUNDS = {"normal": 4, "paved": 5, "brick": 6}


def routine_difficulty(skill: int, at_highest: int = 18) -> int:
    return at_highest if skill == HIGHEST_RANK else 2 * (skill - 1)


@dataclass(frozen=True)
class Skill:
    name: str
    attribute: Attribute
    mark: Mark
    use: str

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Word:
    """Something with a name and no more, so that `find` can look for it."""

    names: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass(frozen=True)
class AttributeName:
    name: Attribute

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


ATTRIBUTE_NAMES = tuple(map(AttributeName, ATTRIBUTES))
