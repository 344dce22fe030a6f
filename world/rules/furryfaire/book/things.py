"""Defines the entries of a catalog that are neither gear nor Skills: traits, and recipes."""

from dataclasses import dataclass

from msgspec import Struct

from world.rules.furryfaire.tables import Attribute, Harmed
from world.rules.parsing import key_of


class Power(Struct, frozen=True, forbid_unknown_fields=True):
    """An attack that needs no weapon. With no range, it is by touch."""

    name: str
    attribute: Attribute = "Physical"
    skill: str = ""
    damage: int = 1
    harms: Harmed = "Health"
    range: int = 0
    area: int = 0

    @property
    def key(self) -> str:
        return f"power:{key_of(self.name)}"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Trait:
    """A Gift, Talent, drawback or Power of a Group's own, which a sheet buys with points."""

    name: str
    cost: int = 0
    summary: str = ""
    # To a derived trait, or as a source of Damage, Soak and the like.
    bonuses: tuple[tuple[str, int], ...] = ()
    # Dice on every roll of a Skill, by its key.
    skills: tuple[tuple[str, int], ...] = ()
    power: Power | None = None

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Recipe:
    """A ready-made sheet. `skills` is as `sheet skill` takes it."""

    name: str
    summary: str
    attributes: tuple[int, int, int, int]
    size: int
    skills: str
    gear: tuple[str, ...]
    traits: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)
