"""Lists every item that can be owned, with its price and figures."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from world.rules.furre.book.tables import DamageKind, Row
from world.rules.parsing import key_of

Hands = Literal["one", "either", "two"]

_ALIASES = {
    "Battleaxe": ("Battle Ax",),
    "Short Sword": ("Short Sw.",),
    "Bastard Sword": ("Bastid Sword", "Bastid Sw."),
    "Greatsword": ("Greatsw.",),
    "Light Flail": ("Lt. Flail",),
    "Heavy Flail": ("Hvy. Flail",),
    "Quarterstaff": ("Quarterst.",),
    "Cat o' Nine Tails": ("Cat o' 9 Tails",),
    "Light Crossbow": ("Light Xbow",),
    "Medium Crossbow": ("Medium Xbow",),
    "Heavy Crossbow": ("Heavy Xbow",),
    "Quarrel": ("Bolts",),
    "Leather Armor": ("Leather", "Leather Armour"),
    "Studded Armor": ("Studded", "Studded Leather"),
    "Scale/Chain Armor": ("Scale/Chain", "Scale", "Chain", "Chain Mail", "Scale Mail"),
    "Full Plate": ("Plate Armor",),
}
_PLURAL_ENDINGS = {"Knife": "Knives", "taff": "taves", "ss": "sses", "ch": "ches", "Tails": "Tails"}


@dataclass(frozen=True)
class Gear:
    name: str
    category: str
    cost: int

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def plural(self) -> str:
        if self.category == "Armor":
            return f"suits of {self.name}"
        for ending, plural in _PLURAL_ENDINGS.items():
            if self.name.endswith(ending):
                return self.name.removesuffix(ending) + plural
        return f"{self.name}s"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.plural, *_ALIASES.get(self.name, ()))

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
        return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"


@dataclass(frozen=True)
class Weapon(Gear):
    """A missile weapon is one with a range."""

    hit: int
    damage: Row
    phys: int
    range: int = 0
    kind: DamageKind = "physical"

    @property
    def skill(self) -> str:
        return key_of(self.category)

    @property
    def hands(self) -> Hands:
        if self.category in ("Staves", "Bows"):
            return "two"
        return "one" if self.category in ("Whips", "Slings") else "either"

    @property
    def thrown_skill(self) -> str | None:
        """None for a weapon that cannot be thrown."""
        if self.range or self.category in ("Staves", "Whips"):
            return None
        return f"thrown_{self.skill}" if self.category in ("Blades", "Spears") else self.skill

    @property
    def ammunition(self) -> str | None:
        return {"Slings": "sling_stone", "Bows": "arrow", "Crossbows": "quarrel"}.get(self.category)

    @property
    def needs_reloading(self) -> bool:
        return self.category == "Crossbows"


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


POTION = Gear("Healing Potion", "Potions", 100)
WARES: tuple[Gear, ...] = (
    Weapon("Hatchet", "Axes", 35, +1, Row(2, 4, 6), 8),
    Weapon("Light Axe", "Axes", 70, +1, Row(3, 5, 7), 9),
    Weapon("Wood Axe", "Axes", 95, 0, Row(4, 6, 8), 10),
    Weapon("Battleaxe", "Axes", 160, 0, Row(5, 7, 9), 11),
    Weapon("War Axe", "Axes", 215, -1, Row(6, 8, 10), 12),
    Weapon("Great Axe", "Axes", 330, -1, Row(6, 9, 12), 13),
    Weapon("Long Knife", "Blades", 25, +3, Row(1, 2, 3), 5),
    Weapon("Foil", "Blades", 35, +4, Row(1, 2, 3), 7),
    Weapon("Short Sword", "Blades", 70, +1, Row(3, 5, 7), 7),
    Weapon("Cutlass", "Blades", 95, +2, Row(3, 5, 7), 9),
    Weapon("Sword", "Blades", 125, +1, Row(4, 6, 8), 10),
    Weapon("Longsword", "Blades", 195, +1, Row(5, 7, 9), 11),
    Weapon("Bastard Sword", "Blades", 255, 0, Row(6, 8, 10), 12),
    Weapon("Greatsword", "Blades", 375, 0, Row(6, 9, 12), 13),
    Weapon("Baton", "Bludgeons", 20, +5, Row(0, 1, 1), 5),
    Weapon("Club", "Bludgeons", 20, +4, Row(1, 1, 2), 7),
    Weapon("Mace", "Bludgeons", 45, +3, Row(2, 3, 4), 9),
    Weapon("Morningstar", "Bludgeons", 55, +2, Row(2, 4, 6), 10),
    Weapon("Warhammer", "Bludgeons", 95, +2, Row(3, 5, 7), 11),
    Weapon("Battle Mace", "Bludgeons", 195, +1, Row(5, 7, 9), 13),
    Weapon("Torch", "Bludgeons", 20, +2, Row(1, 2, 3), 7, kind="energy"),
    Weapon("Light Flail", "Flails", 55, +2, Row(2, 4, 6), 7),
    Weapon("Flail", "Flails", 125, +1, Row(4, 6, 8), 9),
    Weapon("Heavy Flail", "Flails", 255, 0, Row(6, 8, 10), 11),
    Weapon("War Flail", "Flails", 480, -1, Row(7, 10, 13), 13),
    Weapon("Staff", "Staves", 20, +4, Row(1, 2, 3), 9),
    Weapon("Quarterstaff", "Staves", 45, +3, Row(2, 4, 6), 11),
    Weapon("Iron Staff", "Staves", 95, +2, Row(4, 6, 8), 13),
    Weapon("Javelin", "Spears", 25, +3, Row(1, 2, 3), 7),
    Weapon("Short Spear", "Spears", 55, +2, Row(2, 4, 6), 9),
    Weapon("Pitchfork", "Spears", 125, -2, Row(6, 8, 10), 11),
    Weapon("Spear", "Spears", 160, 0, Row(5, 7, 9), 12),
    Weapon("Trident", "Spears", 215, -1, Row(6, 8, 10), 12),
    Weapon("Pike", "Spears", 330, -1, Row(6, 9, 12), 14),
    Weapon("Whip", "Whips", 15, +4, Row(1, 1, 1), 7),
    Weapon("Cat o' Nine Tails", "Whips", 20, +2, Row(1, 2, 3), 8),
    Weapon("Bullwhip", "Whips", 30, +2, Row(2, 3, 4), 9),
    Weapon("Light Sling", "Slings", 5, +1, Row(1, 1, 2), 7, 18),
    Weapon("Medium Sling", "Slings", 15, 0, Row(2, 3, 4), 9, 24),
    Weapon("Heavy Sling", "Slings", 65, -1, Row(3, 5, 7), 11, 30),
    Weapon("Short Bow", "Bows", 70, +1, Row(2, 4, 6), 8, 18),
    Weapon("Medium Bow", "Bows", 125, +1, Row(3, 5, 7), 9, 24),
    Weapon("Long Bow", "Bows", 255, 0, Row(5, 7, 9), 11, 30),
    Weapon("Light Crossbow", "Crossbows", 335, +2, Row(5, 7, 9), 9, 30),
    Weapon("Medium Crossbow", "Crossbows", 575, +1, Row(6, 9, 12), 11, 36),
    Weapon("Heavy Crossbow", "Crossbows", 940, 0, Row(8, 11, 14), 13, 42),
    Ammunition("Sling Stone", "Ammunition", 1, bundle=5),
    Ammunition("Arrow", "Ammunition", 5, bundle=3),
    Ammunition("Quarrel", "Ammunition", 5, bundle=3),
    Armor("Leather Armor", "Armor", 75, 2, 1, deft_limit=13),
    Armor("Studded Armor", "Armor", 100, 3, 2, deft_limit=12),
    Armor("Scale/Chain Armor", "Armor", 400, 4, 3, deft_limit=11),
    Armor("Full Plate", "Armor", 1200, 6, 4, deft_limit=9),
    Armor("Cloth Cap", "Helmets", 10, 0, 0),
    Armor("Leather Cap", "Helmets", 20, 0, 0),
    Armor("Chain Coif", "Helmets", 40, 1, 0),
    Armor("Metal Cap", "Helmets", 60, 1, 1),
    Armor("Full Helm", "Helmets", 100, 2, 1, perception=-1),
    Shield("Small Shield", "Shields", 100, parry=1, hits=6, phys=8),
    Shield("Medium Shield", "Shields", 200, parry=2, hits=9, phys=10),
    Shield("Large Shield", "Shields", 400, parry=3, hits=12, phys=12),
    POTION,
)
CATEGORIES = tuple(dict.fromkeys(ware.category for ware in WARES))

GEAR = {gear.key: gear for gear in WARES}
COIN = Gear("coin", "Money", 1)
