"""Rolls a pool of d12s, picks the dice to keep, and gives the exact chance of each result."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

from world.rules.dice import Dice
from world.rules.results import Details
from world.rules.throws import dice_details
from world.text.wording import count

SIDES = 12
MOST_DICE = 10
LEAST_SUCCESS = 9


class Term(NamedTuple):
    name: str
    value: int


def total(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)


def gear_dice(helps: int) -> int:
    """Assistants and fitting equipment are all gear: the first gives two dice, the rest one."""
    return helps + 1 if helps else 0


def successes_text(number: int) -> str:
    return count(number, "success", "successes") if number else "no successes"


@dataclass(frozen=True)
class Pool:
    attribute: Term
    bonuses: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    additional: int = 0
    minimum: int = 0
    reduced: int = 0

    def plus(self, *terms: Term) -> "Pool":
        more = tuple([term for term in terms if term.value])
        return self._with(self.bonuses + more, self.difficulty) if more else self

    def against(self, *terms: Term) -> "Pool":
        more = tuple([term for term in terms if term.value])
        return self._with(self.bonuses, self.difficulty + more) if more else self

    def _with(self, bonuses: tuple[Term, ...], difficulty: tuple[Term, ...]) -> "Pool":
        return Pool(
            self.attribute, bonuses, difficulty, self.additional, self.minimum, self.reduced
        )

    def chance_of_more_than(self, least: int) -> Fraction:
        return _chance_of_more_than(self.shape, least)

    @property
    def size(self) -> int:
        """Before the limits of one and ten."""
        return self.attribute.value + total(self.bonuses) - total(self.difficulty)

    @property
    def shape(self) -> tuple[int, int, int, int, int]:
        """Dice rolled, dice kept, and then the Additional, Minimum and Reduced Successes."""
        rolled = min(MOST_DICE, max(1, self.size))
        keep = max(1, self.attribute.value) + max(0, self.size - MOST_DICE)
        kept = min(keep, rolled)
        sure = min(self.minimum, kept)
        additional = self.additional + max(0, keep - MOST_DICE)
        return rolled - sure, kept - sure, additional, sure, self.reduced

    @property
    def sums(self) -> str:
        rolled, kept, *_ = self.shape
        steps = [
            f"{self.attribute.name} {self.attribute.value}",
            *(f"{'-' if value < 0 else '+'} {name} {abs(value)}" for name, value in self.bonuses),
            *(
                f"{'-' if value > 0 else '+'} {name} {abs(value)}"
                for name, value in self.difficulty
            ),
        ]
        limited = "" if rolled == self.size else f"{self.size}, so "
        return f"{' '.join(steps)} = {limited}{count(rolled, 'die', 'dice')}, keep {kept}"

    def roll(self, dice: Dice) -> "Throw":
        return Throw(self, tuple(dice(SIDES) for _ in range(self.shape[0])))

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each number of successes."""
        return _chances(*self.shape)


def _net(on_dice: int, additional: int, minimum: int, reduced: int) -> int:
    return on_dice + minimum + min(additional, on_dice + minimum) - reduced


@cache
def _chances(
    rolled: int, kept: int, additional: int, minimum: int, reduced: int
) -> dict[int, Fraction]:
    ways = Counter[int]()
    for twelves in range(rolled + 1):
        for singles in range(rolled - twelves + 1):
            on_dice = 2 * min(twelves, kept) + min(singles, max(0, kept - twelves))
            ways[_net(on_dice, additional, minimum, reduced)] += (
                comb(rolled, twelves)
                * comb(rolled - twelves, singles)
                * (SIDES - LEAST_SUCCESS) ** singles
                * (LEAST_SUCCESS - 1) ** (rolled - twelves - singles)
            )
    return {result: Fraction(number, SIDES**rolled) for result, number in ways.items()}


@cache
def _chance_of_more_than(shape: tuple[int, int, int, int, int], least: int) -> Fraction:
    return sum((p for result, p in _chances(*shape).items() if result > least), Fraction(0))


@dataclass(frozen=True)
class Throw:
    pool: Pool
    faces: tuple[int, ...]

    @property
    def kept(self) -> list[int]:
        return sorted(self.faces, reverse=True)[: self.pool.shape[1]]

    @property
    def on_dice(self) -> int:
        return sum((face >= LEAST_SUCCESS) + (face == SIDES) for face in self.kept)

    @property
    def net(self) -> int:
        """Below zero is a botch."""
        return _net(self.on_dice, *self.pool.shape[2:])

    @property
    def successes(self) -> int:
        return max(0, self.net)

    @property
    def fall(self) -> str:
        _, _, _, minimum, reduced = self.pool.shape
        added = self.net + reduced - minimum - self.on_dice
        changes = (("Minimum", minimum), ("Additional", added), ("Reduced", -reduced))
        notes = "".join(f", {value:+} {name}" for name, value in changes if value)
        rolled = " ".join(map(str, sorted(self.faces, reverse=True))) or "none"
        kept = " ".join(map(str, self.kept)) or "none"
        result = "a botch" if self.net < 0 else successes_text(self.net)
        return f"rolled {rolled}, kept {kept}{notes}: {result}"

    @property
    def working(self) -> str:
        return f"{self.pool.sums}; {self.fall}."

    @property
    def details(self) -> Details:
        return {
            "pool": self.pool.sums,
            **dice_details(SIDES, self.faces, self.kept),
            "successes": self.net,
        }
