"""Declares the kinds of entry with which a Group defines its sheet and its rolls."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from features.custom import formulas
from features.custom.formulas import Formula, FormulaField
from world.rules.catalog import Book, Choice, Kind, Link, Many, Number, Switch, Text
from world.rules.parsing import key_of
from world.text.message import Refusal

LOWEST, HIGHEST = -99, 999
TEXT_LIMIT = 500
ITEM_LIMIT = 60

# `sheet` and `check` read these as their own words.
_NOT_FIRST = frozenset({"add", "done", "drop", "me", "new", "pregen", "pregens", "restart"})
_NOT_WITHIN = frozenset({"against", "for", "versus", "vs", "with"})
_BAND = re.compile(r"([-+]?[0-9]{1,4})\+?:? (.+)")


@dataclass(frozen=True)
class Defined:
    name: str
    summary: str

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


@dataclass(frozen=True)
class Typed(Defined):
    """Its name is typed in formulas and commands, among other words and signs."""

    def __post_init__(self) -> None:
        if not formulas.NAME.fullmatch(self.name):
            raise Refusal("Name it in letters and spaces alone, so that it can be typed in a roll.")
        words = self.name.lower().split()
        if words[0] in _NOT_FIRST or _NOT_WITHIN & set(words) or formulas.is_reserved(self.name):
            raise Refusal("`sheet` or `check` would misread {}. Choose another name.", self.name)


@dataclass(frozen=True)
class Part(Typed):
    """Something that is on a sheet."""


@dataclass(frozen=True)
class Budget(Defined):
    points: int


@dataclass(frozen=True)
class Stat(Part):
    least: int
    most: int
    start: int
    peak: int
    budget: str | None
    xp: int


def _stat(least: int, most: int, start: int | None, peak: int | None, **rest: Any) -> Stat:
    start = min(max(0, least), most) if start is None else start
    peak = most if peak is None else peak
    if not least <= start <= most <= peak:
        raise Refusal("Give least, start, most and peak so that none is above the next.")
    return Stat(least=least, most=most, start=start, peak=peak, **rest)


@dataclass(frozen=True)
class Track(Part):
    size: Formula
    counts: str
    full: str

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size.handfuls or self.size.choices:
            raise Refusal("A track's size has no dice and no stat. Try size=6, or size=8+2*Grit.")


@dataclass(frozen=True)
class Written(Part):
    in_play: bool
    approval: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.in_play and self.approval:
            raise Refusal("What needs approval cannot change in play. Set one of them to no.")


@dataclass(frozen=True)
class Listing(Written):
    most: int
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Note(Written):
    needed: bool


@dataclass(frozen=True)
class Roll(Typed):
    dice: Formula
    stats: tuple[str, ...]
    hit: int | None
    target: int | None
    # The words for each band from the worst, and the result at which each but the worst begins.
    outcomes: tuple[str, ...]
    floors: tuple[int, ...]


def _roll(dice: Formula, bands: tuple[str, ...], **rest: Any) -> Roll:
    if not dice.handfuls:
        raise Refusal("A roll needs dice, as in dice=2d6+stat.")
    found = [match for band in bands[1:] if (match := _BAND.fullmatch(band))]
    floors = tuple(int(match[1]) for match in found)
    is_rising = all(low < high for low, high in pairwise(floors))
    if bands and (
        not found or len(found) < len(bands) - 1 or _BAND.match(bands[0]) or not is_rising
    ):
        raise Refusal(
            "Give the worst outcome, and then each better one after the number at which it "
            "begins: `bands=a miss; 7 a near thing; 10 a triumph`."
        )
    return Roll(dice=dice, outcomes=(*bands[:1], *(m[2] for m in found)), floors=floors, **rest)


@dataclass(frozen=True)
class Pregen(Defined):
    steps: tuple[str, ...]


_SUMMARY = Text("summary", default="")
_WRITTEN = (
    Switch("in_play", hint="whether its player can change it once the sheet is finished"),
    Switch("approval", hint="whether a GM must approve a sheet that has any"),
    _SUMMARY,
)
_NUMBER = (
    Number("least", LOWEST, HIGHEST, default=0),
    Number("most", LOWEST, HIGHEST, hint="on a new sheet"),
    Number("start", LOWEST, HIGHEST, default=None, hint="until it is chosen"),
    Number("peak", LOWEST, HIGHEST, default=None, hint="the most by experience, or from a GM"),
    Link("budget", "budget", default=None),
    Number("xp", 0, 999, default=0, hint="the cost of raising it by 1, if it can be raised"),
    _SUMMARY,
)
_TRACK = (
    FormulaField("size", hint="such as 6, or 8+2*Grit"),
    Choice("counts", ("up", "down"), default="up", hint="up as stress does, or down as health"),
    Text("full", 40, default="", hint="what someone is when it is all marked"),
    _SUMMARY,
)
_LIST = (
    Number("most", 1, 30, default=10, hint="how many items"),
    Many(
        "choices", Text("choices", ITEM_LIMIT), most=50, default=(), hint="if not their own words"
    ),
    *_WRITTEN,
)
_ROLL = (
    FormulaField("dice", hint="such as 2d6+stat, where the player names the stat"),
    Many("stats", Link("stats", "number"), default=(), hint="what stat may be, if not any number"),
    Number("hit", 1, 1000, default=None, hint="to count the dice that show this or more"),
    Number("target", LOWEST, HIGHEST, default=None, hint="the usual number to reach"),
    Many(
        "bands",
        Text("bands", 100),
        most=10,
        default=(),
        separator=";",
        hint="such as: a miss; 7 a near thing; 10 a triumph. A target is taken off first",
    ),
    _SUMMARY,
)
_STEPS = Many("steps", Text("steps"), most=30, separator=";", hint="each as typed after `sheet`")

BOOK = Book(
    [
        Kind("number", _stat, _NUMBER, family="part", most=60),
        Kind(
            "budget",
            Budget,
            [Number("points", LOWEST, 9999, hint="what its numbers add up to"), _SUMMARY],
            most=10,
        ),
        Kind("track", Track, _TRACK, family="part", most=10),
        Kind("list", Listing, _LIST, family="part", most=10),
        Kind("text", Note, [Switch("needed"), *_WRITTEN], family="part", most=10),
        Kind("roll", _roll, _ROLL, most=60),
        Kind("pregen", Pregen, [_STEPS, _SUMMARY], most=20),
    ],
    Path(__file__).parent,
)
