"""Lists every item that can be owned. The figures are house values, inside the wiki's ranges."""

from dataclasses import dataclass, replace
from typing import Literal

from world.rules.furryfaire.tables import Harmed
from world.rules.parsing import key_of

Weight = Literal["light", "medium", "heavy"]
SPEED_LOST_PERCENT: dict[Weight, int] = {"light": 25, "medium": 50, "heavy": 75}
SHIELD_DAMAGE = 2


@dataclass(frozen=True)
class Gear:
    name: str
    cost: int
    size: int = 0
    hardness: int = 0

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def plural(self) -> str:
        if isinstance(self, Armor):
            return f"suits of {self.name}"
        return f"{self.name}s".replace("Knifes", "Knives").replace("Staffs", "Staves")

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.plural

    @property
    def health(self) -> int:
        return self.hardness + self.size

    def counted(self, number: int) -> str:
        if number != 1:
            return f"{number:,} {self.plural}"
        if isinstance(self, Armor):
            return self.name
        return f"{'an' if self.name[0].lower() in 'aeiou' else 'a'} {self.name}"


@dataclass(frozen=True)
class Supply(Gear):
    """`cost` buys a whole bundle."""

    bundle: int = 1


@dataclass(frozen=True)
class Weapon(Gear):
    skill: str = "unarmed"
    damage: int = 1
    marks: tuple[str, ...] = ()
    hands: int = 1
    reach: int = 1
    range: int = 0
    is_guarded: bool = False
    harms: Harmed = "Health"
    # It also strikes everyone within so many yards of its target.
    area: int = 0
    # The key of what each shot uses up, where a Group counts that.
    ammunition: str = ""


@dataclass(frozen=True)
class Armor(Gear):
    soak: int = 0
    weight: Weight = "light"


@dataclass(frozen=True)
class Shield(Gear):
    defence: int = 0


WEAPONS = (
    Weapon("Knife", 1, 0, 5, "blades", 2, ("impaling",)),
    Weapon("Rapier", 5, 1, 5, "blades", 3, ("impaling",)),
    Weapon("Sword", 6, 2, 7, "blades", 4),
    Weapon("Greatsword", 12, 3, 7, "blades", 6, hands=2),
    Weapon("Hatchet", 3, 1, 5, "axes", 3),
    Weapon("Battleaxe", 9, 2, 6, "axes", 5, hands=2),
    Weapon("Club", 1, 1, 4, "bludgeons", 2, ("blunt",)),
    Weapon("Mace", 7, 1, 7, "bludgeons", 4, ("blunt",)),
    Weapon("Maul", 10, 3, 6, "bludgeons", 5, ("blunt",), hands=2),
    Weapon("Staff", 2, 3, 4, "polearms", 3, ("blunt",), hands=2, reach=2),
    Weapon("Spear", 5, 3, 4, "polearms", 4, ("impaling",), hands=2, reach=2),
    Weapon("Whip", 2, 1, 3, "flexible", 2, ("entangling",), reach=2),
    Weapon("Chain", 5, 2, 7, "flexible", 3, ("entangling",)),
    Weapon("Shortbow", 5, 2, 3, "archery", 3, hands=2, range=15, ammunition="arrow"),
    Weapon("Longbow", 9, 3, 3, "archery", 4, hands=2, range=30, ammunition="arrow"),
    Weapon("Javelin", 2, 2, 3, "thrown", 3, range=8),
    Weapon("Dart", 1, 0, 3, "thrown", 2, range=5),
)
ARMORS = (
    Armor("Padding", 2, 2, 3, 1, "light"),
    Armor("Leather", 5, 2, 4, 2, "light"),
    Armor("Hide", 7, 3, 5, 3, "medium"),
    Armor("Mail", 13, 3, 7, 5, "medium"),
    Armor("Splint", 22, 4, 8, 7, "heavy"),
    Armor("Plate", 40, 4, 9, 10, "heavy"),
)
SHIELDS = (
    Shield("Buckler", 3, 0, 9, 1),
    Shield("Round Shield", 6, 2, 4, 2),
    Shield("Kite Shield", 14, 3, 9, 3),
    Shield("Tower Shield", 26, 4, 4, 5),
)
POULTICE = Supply("Poultice", 1)
ARROW = Supply("Arrow", 1, bundle=12)
COIN = Gear("coin", 1)

WARES: tuple[Gear, ...] = (*WEAPONS, *ARMORS, *SHIELDS, POULTICE, ARROW)
_GUARDED = (
    replace(weapon, name=f"Guarded {weapon.name}", cost=weapon.cost + 1, is_guarded=True)
    for weapon in WEAPONS
    if weapon.skill != "thrown"
)
GEAR: dict[str, Gear] = {gear.key: gear for gear in (*WARES, *_GUARDED)}
