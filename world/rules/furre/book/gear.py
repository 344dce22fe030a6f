"""Defines the kinds of thing that can be owned. The book's own are in `entries/gear.toml`."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from world.rules.furre.book.tables import DamageKind, Row
from world.rules.parsing import key_of
from world.text.names import name_key

Hands = Literal["one", "either", "two"]

POTION_KEY = "healing_potion"
# What a weapon's skill implies, unless its entry says otherwise.
_HANDS: dict[str, Hands] = {"staves": "two", "bows": "two", "whips": "one", "slings": "one"}
_SHOT = {"slings": "sling_stone", "bows": "arrow", "crossbows": "quarrel"}
_PLURAL_ENDINGS = {"Knife": "Knives", "taff": "taves", "ss": "sses", "ch": "ches", "Tails": "Tails"}


@dataclass(frozen=True)
class Gear:
    name: str
    category: str
    cost: int
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    note: str = ""
    odd_plural: str = ""

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def plural(self) -> str:
        if self.odd_plural:
            return self.odd_plural
        if self.category == "Armor":
            return f"suits of {self.name}"
        for ending, plural in _PLURAL_ENDINGS.items():
            if self.name.endswith(ending):
                return self.name.removesuffix(ending) + plural
        return f"{self.name}s"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.plural, *self.aliases)

    @property
    def lot(self) -> int:
        """How many the cost buys."""
        return 1

    def counted(self, number: int, adjective: str = "") -> str:
        """Such as "a Sword", "Full Plate" or "3 Arrows"."""
        words = f"{adjective} {self.name if number == 1 else self.plural}".lstrip()
        if number != 1:
            return f"{number:,} {words}"
        if self.category == "Armor":
            return words
        return f"{'an' if name_key(words)[0] in 'aeiou' else 'a'} {words}"


@dataclass(frozen=True)
class Weapon(Gear):
    """A missile weapon is one with a range."""

    hit: int
    damage: Row
    phys: int
    range: int = 0
    _: KW_ONLY
    kind: DamageKind = "physical"
    skill_key: str = ""
    grip: Hands | None = None
    shot: str | None = None
    reloads: bool = False

    @cached_property
    def skill(self) -> str:
        return self.skill_key or key_of(self.category)

    @property
    def hands(self) -> Hands:
        return self.grip or _HANDS.get(self.skill, "either")

    @property
    def thrown_skill(self) -> str | None:
        """None for a weapon that cannot be thrown."""
        if self.range or self.skill in ("staves", "whips"):
            return None
        return f"thrown_{self.skill}" if self.skill in ("blades", "spears") else self.skill

    @property
    def ammunition(self) -> str | None:
        return self.shot or _SHOT.get(self.skill)

    @property
    def needs_reloading(self) -> bool:
        return self.reloads or self.skill == "crossbows"

    @property
    def can_jam(self) -> bool:
        return self.needs_reloading or self.skill == "flails"


@dataclass(frozen=True)
class Ammunition(Gear):
    bundle: int

    @property
    def lot(self) -> int:
        return self.bundle


@dataclass(frozen=True)
class Armor(Gear):
    """Body armor or a helmet, by its category."""

    physical: int
    energy: int
    deft_limit: int | None = None
    perception: int = 0


@dataclass(frozen=True)
class Shield(Gear):
    parry: int
    hits: int
    phys: int


COIN = Gear("coin", "Money", 1)
