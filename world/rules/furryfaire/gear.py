"""Defines the kinds of item that can be owned. The items themselves are in `book`."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from world.rules.furryfaire.tables import Harmed
from world.rules.parsing import key_of
from world.text.names import name_key

Weight = Literal["light", "medium", "heavy"]
SPEED_LOST_PERCENT: dict[Weight, int] = {"light": 25, "medium": 50, "heavy": 75}
SHIELD_DAMAGE = 2


@dataclass(frozen=True)
class Gear:
    name: str
    cost: int
    size: int = 0
    hardness: int = 0

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def plural(self) -> str:
        if isinstance(self, Armor):
            return f"suits of {self.name}"
        ending = "es" if self.name.endswith(("ss", "x", "ch", "sh")) else "s"
        plural = self.name if re.search("[^s]s$", self.name) else self.name + ending
        return re.sub("(?i)(kni)fes$|(sta)ffs$", r"\1\2ves", plural)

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
        return f"{'an' if name_key(self.name)[0] in 'aeiou' else 'a'} {self.name}"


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


COIN = Gear("coin", 1)
