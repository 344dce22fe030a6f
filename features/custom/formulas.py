"""Reads a formula over a sheet's numbers, such as 2d6+stat, (Might+1)d6kh1 or 8+2*Grit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from world.rules import dice
from world.rules.catalog import Text
from world.rules.parsing import key_of
from world.text.message import Refusal
from world.text.wording import excerpt

# Stands for a number that the player names when they roll.
CHOSEN = "stat"
NAME = re.compile(r"[^\W\d_]++(?:[ '’][^\W\d_]++)*+")
MOST_KINDS_OF_DICE = 4

_PIECE = re.compile(r"([+-]) ?((?:\([^()]*+\)|[^+()-])++)")
_DICE = re.compile(r"(?:\((.*)\)|([0-9]{0,3})) ?d([0-9]{1,4}|[%f])(?:k([hl]?)([0-9]{0,2}))?", re.I)
_ADDEND = re.compile(rf"([0-9]{{1,4}})|(?:([0-9]{{1,2}}) ?\* ?)?({NAME.pattern})")


@dataclass(frozen=True)
class Addend:
    """So many times a number on the sheet; with no name, the plain number `times`."""

    times: int
    name: str = ""

    @property
    def key(self) -> str:
        return key_of(self.name)


@dataclass(frozen=True)
class Handful:
    """Dice of one kind. A pool, whose size is in brackets, adds `pool` to its term's count."""

    term: dice.Term
    pool: tuple[Addend, ...] = ()


@dataclass(frozen=True)
class Formula:
    text: str
    handfuls: tuple[Handful, ...]
    addends: tuple[Addend, ...]

    @property
    def names(self) -> list[str]:
        pooled = (addend for handful in self.handfuls for addend in handful.pool)
        return [addend.name for addend in (*pooled, *self.addends) if addend.name]

    @property
    def choices(self) -> int:
        """How many numbers the player names."""
        return sum(key_of(name) == CHOSEN for name in self.names)


def is_reserved(name: str) -> bool:
    return key_of(name) == CHOSEN or bool(_DICE.fullmatch(name))


def parse(text: str) -> Formula:
    handfuls, addends = [], []
    for sign, piece in _pieces(text):
        if found := _DICE.fullmatch(piece):
            handfuls.append(_handful(sign, found))
        else:
            addends.append(_addend(sign, piece))
    if len(handfuls) > MOST_KINDS_OF_DICE:
        raise Refusal("A roll has at most {} kinds of dice.", MOST_KINDS_OF_DICE)
    return Formula(text, tuple(handfuls), tuple(addends))


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    text = text.strip().replace("−", "-")
    text, end = text if text.startswith(("+", "-")) else f"+{text}", 0
    while end < len(text):
        if not (found := _PIECE.match(text, end)):
            raise _misread(text.removeprefix("+"))
        yield -1 if found[1] == "-" else 1, found[2].strip()
        end = found.end()


def _misread(piece: str) -> Refusal:
    return Refusal(
        '"{}" is not a part of a formula. Write one like 2d6+stat, 2d20kh1+Might, (stat+1)d6 or '
        "8+2*Grit. Dice here do not explode. See `help custom`.",
        excerpt(piece),
    )


def _addend(sign: int, piece: str) -> Addend:
    if not (found := _ADDEND.fullmatch(piece)):
        raise _misread(piece)
    return Addend(sign * int(found[1] or found[2] or 1), found[3] or "")


def _handful(sign: int, found: re.Match[str]) -> Handful:
    pool, count, sides, end, kept = found.groups()
    (term,) = dice.parse(f"{count or 1}d{sides}")
    if kept is not None:
        if not int(kept or 1):
            raise Refusal("Keep at least one die, as in 2d20kh1.")
        term = replace(term, select=f"k{end.lower() or 'h'}", selected=int(kept or 1))
    if pool is None:
        return Handful(replace(term, sign=sign))
    return Handful(replace(term, sign=sign, count=0), tuple(_addend(*p) for p in _pieces(pool)))


@dataclass(frozen=True)
class FormulaField(Text):
    """A catalog's field. The catalog sees to it that each number named in it exists."""

    limit: int = 100

    @property
    def form(self) -> str:
        return "a formula"

    @property
    def is_free_text(self) -> bool:
        return False

    def read(self, given: object) -> str:
        return parse(super().read(str(given) if type(given) is int else given)).text

    def for_rules(self, value: Any) -> Formula:
        return parse(value)

    def links(self, value: Any) -> Iterator[tuple[str, str]]:
        return (("number", name) for name in parse(value).names if key_of(name) != CHOSEN)
