"""Lists the Attributes, and the tables that are looked up by them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from world.rules.parsing import find

Attribute = Literal["PHYS", "DEFT", "INTL", "WILL"]
DamageKind = Literal["physical", "energy"]

BASE = 8
LOWEST = 7
HIGHEST = 13
ATTRIBUTE_POINTS = 10
MOST_ON_ONE_ATTRIBUTE = 4
MOST_ADVANTAGE_POINTS = 5
LOWERED_BASE_PAYS = 2
# Every die in the game is a d10.
SIDES = 10
STARTING_COINS = 500
INJURY_PENALTY = -3
HELPLESS_DEFENSE = -3


@dataclass(frozen=True)
class AttributeEntry:
    key: Attribute
    names: tuple[str, ...]
    meaning: str


ATTRIBUTE_ENTRIES = (
    AttributeEntry("PHYS", ("PHYS", "Physique", "PHY", "STR"), "muscle, stamina and health"),
    AttributeEntry("DEFT", ("DEFT", "Deftness", "DEX", "DEF"), "agility, speed and sure hands"),
    AttributeEntry("INTL", ("INTL", "Intellect", "INT"), "wits, instinct and learning"),
    AttributeEntry("WILL", ("WILL", "Willpower"), "nerve, empathy, charm and looks"),
)
ATTRIBUTES = tuple(entry.key for entry in ATTRIBUTE_ENTRIES)


def attribute_named(typed: str) -> Attribute:
    return find(typed, ATTRIBUTE_ENTRIES, "Attribute", "rules attributes").key


class Row(NamedTuple):
    """Three results, of which a d10 picks one."""

    low: int
    middle: int
    high: int

    def __str__(self) -> str:
        return f"{self.low}/{self.middle}/{self.high}"

    def at(self, face: int) -> int:
        return self.low if face <= 2 else self.middle if face <= 8 else self.high

    def plus(self, bonus: int) -> "Row":
        return Row(self.low + bonus, self.middle + bonus, self.high + bonus)


LADDER = (
    Row(0, 1, 1),
    Row(1, 1, 1),
    Row(1, 1, 2),
    Row(1, 2, 3),
    Row(2, 3, 4),
    Row(2, 4, 6),
    Row(3, 5, 7),
    Row(4, 6, 8),
    Row(5, 7, 9),
    Row(6, 8, 10),
    Row(6, 9, 12),
    Row(7, 10, 13),
    Row(8, 11, 14),
)
MAGICAL_HEALING = Row(1, 3, 5)
PSYCHIC_HEALING = Row(1, 2, 3)

HIT_POINTS = {7: 5, 8: 6, 9: 8, 10: 10, 11: 13, 12: 17, 13: 22}
MOVE = {7: 3, 8: 4, 9: 5, 10: 6, 11: 7, 12: 8, 13: 9}

HOBBY, JOB, VOCATION = 0, 1, 2
LEVEL_NAMES = {VOCATION: "Vocation", JOB: "Job", HOBBY: "Hobby"}
# Vocations, Jobs and Hobbies, by INTL.
SKILL_SLOTS = {
    7: (0, 1, 2),
    8: (0, 1, 3),
    9: (0, 2, 2),
    10: (1, 1, 1),
    11: (1, 2, 1),
    12: (1, 3, 1),
    13: (2, 2, 1),
    14: (2, 3, 1),
    15: (3, 2, 1),
}
UNEDUCATED_SLOTS = (0, 1, 3)

# The farthest square of each band, and its modifier.
RANGE_BANDS = ((1, -2), (4, 0), (8, -1), (16, -2), (32, -3), (64, -4))

# What gets through each total of armor, for blows of 1 to 14.
ARMOR_TABLE = {
    1: (1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13),
    2: (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13),
    3: (0, 1, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12),
    4: (0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    5: (0, 0, 1, 2, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11),
    6: (0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
    7: (0, 0, 1, 1, 2, 3, 4, 4, 6, 6, 8, 8, 10, 10),
    8: (0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10),
}
TABLED_BLOWS = range(1, 15)


def _rung(level: int) -> Row:
    top = len(LADDER) - 1
    return LADDER[min(max(level, 0), top)].plus(max(0, level - top))


def attribute_row(value: int) -> Row:
    """Unarmed damage for a PHYS, and equally initiative for a DEFT."""
    return _rung(value - LOWEST)


def raised(damage: Row, levels: int) -> Row:
    above_top = max(0, damage.high - LADDER[-1].high)
    if damage.plus(-above_top) not in LADDER:
        # A Group's own weapon may be on no rung.
        return damage.plus(levels)
    return _rung(LADDER.index(damage.plus(-above_top)) + above_top + levels)


def through_armor(damage: int, armor: int) -> int:
    if armor <= 0 or damage <= 0:
        return max(0, damage)
    if armor in ARMOR_TABLE and damage in TABLED_BLOWS:
        return ARMOR_TABLE[armor][damage - 1]
    if damage <= 2:
        return 0
    return max(1, damage - armor // 2 - (armor % 2 == 1 and damage % 2 == 0))


def level_name(level: int) -> str:
    return LEVEL_NAMES.get(level, f"+{level}")
