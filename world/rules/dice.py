"""Dice expressions such as 2d10+1: reading one, rolling it, and showing its working."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from world.text.message import Refusal

# Given a number of sides, gives the face that came up.
Dice = Callable[[int], int]

MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_MODIFIER = 10_000
LONGEST_EXPRESSION = 60

_TERM = re.compile(r"(?P<sign>[+-])(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)|(?P<number>[0-9]+))")


@dataclass(frozen=True)
class Term:
    """`count` dice of so many sides; with no sides, the plain number `count`."""

    sign: int
    count: int
    sides: int = 0


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    faces: tuple[tuple[int, ...], ...]

    @property
    def parts(self) -> list[int]:
        """Every die and modifier, with its sign."""
        return [
            term.sign * value
            for term, faces in zip(self.terms, self.faces, strict=True)
            for value in faces or (term.count,)
        ]

    @property
    def total(self) -> int:
        return sum(self.parts)

    @property
    def is_double(self) -> bool:
        """Exactly two dice were rolled, and they match."""
        fallen = [face for faces in self.faces for face in faces]
        return len(fallen) == 2 and fallen[0] == fallen[1]

    @property
    def expression(self) -> str:
        return "".join(
            f"{'+' if term.sign > 0 else '-'}{term.count}{f'd{term.sides}' if term.sides else ''}"
            for term in self.terms
        ).removeprefix("+")

    @property
    def working(self) -> str:
        """Such as "[4] + [6] + 1 = 11", with each die in brackets."""
        steps = [
            f"{'+' if term.sign > 0 else '-'} {value}"
            for term, faces in zip(self.terms, self.faces, strict=True)
            for value in [f"[{face}]" for face in faces] or [str(term.count)]
        ]
        return f"{' '.join(steps).removeprefix('+ ')} = {self.total}"


def parse(typed: str) -> tuple[Term, ...]:
    text = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().lower().replace("−", "-"))
    if len(text) > LONGEST_EXPRESSION:
        raise Refusal("That is too long for a roll: keep to {} characters.", LONGEST_EXPRESSION)
    text = text if text.startswith(("+", "-")) else f"+{text}"
    found = list(_TERM.finditer(text))
    if "".join(match[0] for match in found) != text or not any(m["sides"] for m in found):
        raise Refusal("Write the dice like this: `roll 2d10+1`, or `roll d6 for luck`.")
    terms = tuple(map(_term, found))
    if sum(term.count for term in terms if term.sides) > MOST_DICE:
        raise Refusal("That is too many dice: a roll has at most {}.", MOST_DICE)
    return terms


def _term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    if match["number"]:
        if int(match["number"]) > LARGEST_MODIFIER:
            raise Refusal("A modifier is at most {}.", f"{LARGEST_MODIFIER:,}")
        return Term(sign, int(match["number"]))
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Refusal(
            "A roll has 1 to {} dice, each with 2 to {} sides.", MOST_DICE, f"{MOST_SIDES:,}"
        )
    return Term(sign, count, sides)


def roll(terms: tuple[Term, ...], dice: Dice) -> Roll:
    faces = (tuple(dice(term.sides) for _ in range(term.sides and term.count)) for term in terms)
    return Roll(terms, tuple(faces))


def roll_2d10(dice: Dice) -> Roll:
    return roll((Term(1, 2, 10),), dice)
