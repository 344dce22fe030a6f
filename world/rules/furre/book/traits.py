"""Defines an Advantage or Disadvantage. The book's own are in `entries/traits.toml`."""

from dataclasses import dataclass
from functools import cached_property

from world.rules.furre.book.skills import Factor, title_of
from world.rules.furre.book.tables import Attribute
from world.rules.furre.book.types_and_houses import People
from world.rules.parsing import key_of
from world.text.names import name_key

_FACTOR_WORDS: dict[Factor, str] = {
    "balance": "where balance counts, Dodge included",
    "handwork": "on fine work with the hands",
    "looks": "where looks count",
    "perception": "to notice things",
    "weapons": "with weapons and shields",
}


@dataclass(frozen=True)
class Trait:
    """`rule` words an effect that is no plain figure, and that the code applies by key."""

    name: str
    points: int
    story: str = ""
    rule: str = ""
    aliases: tuple[str, ...] = ()
    is_advantage: bool = False
    is_supernatural: bool = False
    is_visible: bool = False
    only: People | None = None
    never: People | None = None
    base: tuple[Attribute, int] | None = None
    bonuses: tuple[tuple[Factor, int], ...] = ()
    hit_points: int = 0
    initiative: int = 0
    armor: int = 0
    missile_cover: int = 0
    range_relief: int = 0
    slot_rows: int = 0
    coins: int = 0
    pedigree: int = 0
    move: int = 0
    # By the keys of skills, and of other traits.
    skills: tuple[tuple[str, int], ...] = ()
    opposites: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def effect(self) -> str:
        """What it does to the figures, in words. A story trait does nothing."""
        figures = (
            (self.hit_points, f"{self.hit_points:+} to hit points"),
            (self.initiative, f"{self.initiative:+} to initiative"),
            (self.move, f"{self.move:+} to Move"),
            (self.armor, f"{self.armor:+} to armor, physical and energy"),
            (self.missile_cover, f"missiles are at -{self.missile_cover} to hit you"),
            (self.range_relief, f"range penalties are {self.range_relief} less"),
            (self.slot_rows, f"skill slots as if INTL were {self.slot_rows} higher"),
            (self.coins, f"start with {self.coins:,} coins"),
            (self.pedigree, f"Pedigree {self.pedigree}"),
        )
        parts = [f"{self.base[1]:+} to base {self.base[0]}"] if self.base else []
        parts += [f"{bonus:+} {_FACTOR_WORDS[factor]}" for factor, bonus in self.bonuses]
        parts += [f"{bonus:+} to {title_of(key)}" for key, bonus in self.skills]
        parts += [words for figure, words in figures if figure]
        return "; ".join(filter(None, [*parts, self.rule]))

    @property
    def restriction(self) -> str:
        if self.is_supernatural:
            return "needs a GM's approval"
        if self.only:
            return f"{self.only}s only"
        return f"not for {self.never}s" if self.never else ""

    def suits(self, people: People) -> bool:
        only, never, theirs = (name_key(one or "") for one in (self.only, self.never, people))
        return only in ("", theirs) and never != theirs

    def is_opposed_to(self, other: "Trait") -> bool:
        """By either's word, or because both would settle the same figure."""
        return other.key != self.key and bool(
            other.key in self.opposites
            or self.key in other.opposites
            or (self.base and other.base and self.base[0] == other.base[0])
            or (self.coins and other.coins)
            or (self.pedigree and other.pedigree)
        )
