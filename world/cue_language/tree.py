"""Defines a cue as it is once read: what sets it off, its tests and its steps."""

from typing import Literal

from msgspec import Struct

type Value = int | str
# A "sight" is whatever can be looked at: a prop, a detail, an item, an NPC or an exit.
type Kind = Literal["room", "exit", "item", "npc", "variant", "cue", "sight"]


class Name(Struct, frozen=True):
    """Something of the Dream's. Compare its text by `name_key`."""

    kind: Kind
    text: str
    line: int
    # Its columns in that line, with any quotes.
    start: int
    end: int
    # The room that an exit or a variant is in, if the cue says.
    room: "Name | None" = None


class Variable(Struct, frozen=True):
    # In lower case.
    name: str
    # Each visitor has their own.
    theirs: bool = False

    def __str__(self) -> str:
        return f"their {self.name}" if self.theirs else self.name


class Word(Struct, frozen=True):
    """What the game knows without being told: one of `WORDS`."""

    name: str
    capital: bool = False

    def __str__(self) -> str:
        return self.name


WORDS = ("name", "they", "them", "their", "words")

type Text = tuple[str | Variable | Word, ...]
type Operand = int | Variable | Word | Text

type Happening = Literal[
    "enters", "leaves", "types", "says", "takes", "looks", "gets", "drops", "uses", "gives",
    "begins", "ends", "falls", "every", "time", "called",
]  # fmt: skip


class Trigger(Struct, frozen=True):
    line: int
    kind: Happening
    # takes: the exit. looks: the sight. gets, drops, uses: the item. gives: item, NPC. falls: NPC.
    names: tuple[Name, ...] = ()
    # For types and says. A command that takes words ends in " *".
    phrase: str = ""
    # every: the interval. time: since midnight.
    seconds: int = 0
    anywhere: bool = False
    shown: bool = False


class Fact(Struct, frozen=True):
    """A test that only the game can answer."""

    line: int
    kind: Literal["carry", "are", "in", "rank", "pass", "time", "exit"]
    # are: a character. in: a Group. rank: a rank. pass: a check. time: one of `TIMES_OF_DAY`.
    # exit: locked, unlocked, open, closed, hidden or shown.
    text: str = ""
    # The item carried, or the exit.
    name: Name | None = None


# The hours at which each begins and ends.
TIMES_OF_DAY = {
    "day": (6, 20), "night": (20, 6), "morning": (6, 12), "afternoon": (12, 17), "evening": (17, 22)
}  # fmt: skip


def is_time_of_day(word: str, hour: int) -> bool:
    begins, ends = TIMES_OF_DAY[word]
    return (hour - begins) % 24 < (ends - begins) % 24


class Compare(Struct, frozen=True):
    line: int
    left: Variable | Word
    # is, >, <, >=, <= or contains.
    sign: str
    right: Operand


class Chance(Struct, frozen=True):
    line: int
    percent: int


class Agree(Struct, frozen=True):
    line: int
    question: Text


class Not(Struct, frozen=True):
    condition: "Condition"


class Joined(Struct, frozen=True):
    by: Literal["and", "or"]
    conditions: "tuple[Condition, ...]"


type Test = Fact | Compare | Chance | Agree
type Condition = Test | Not | Joined

type Voice = Literal["tell", "emit", "ambient", "says", "poses"]


class Say(Struct, frozen=True):
    line: int
    voice: Voice
    text: Text
    # The NPC who says or poses it, or the room of `emit in`.
    name: Name | None = None


type Verb = Literal[
    "open", "close", "lock", "unlock", "hide", "show", "point", "give", "take", "move",
    "describe", "bring", "send", "harm", "heal", "pay", "charge", "attacks",
]  # fmt: skip
SHEET_VERBS = frozenset({"harm", "heal", "pay", "charge", "attacks"})


class Act(Struct, frozen=True):
    """A step that only the game can take."""

    line: int
    verb: Verb
    # open to show: the exit. point: exit, room. give, take: the item. move: the room.
    # bring, send, attacks: the NPC. describe: the variant. A variant with no text is the room's
    # own description.
    names: tuple[Name, ...] = ()
    amount: int = 0


class Assign(Struct, frozen=True):
    line: int
    verb: Literal["set", "add", "subtract"]
    variable: Variable
    value: Operand


class Refuse(Struct, frozen=True):
    line: int
    text: Text


class Wait(Struct, frozen=True):
    line: int
    seconds: int


class Run(Struct, frozen=True):
    line: int
    cue: Name


class Done(Struct, frozen=True):
    line: int


class If(Struct, frozen=True):
    # The `if` and each `else if`, then the `else`, which has no condition.
    branches: "list[tuple[Condition | None, list[Step]]]"


class OneOf(Struct, frozen=True):
    line: int
    steps: "list[Step]"


type Simple = Say | Act | Assign | Refuse | Wait | Run | Done
type Step = Simple | If | OneOf


class Branch(Struct):
    """Goes on at one place in the code or another, by a test."""

    test: Test
    if_so: int
    if_not: int


class Pick(Struct, frozen=True):
    line: int
    places: tuple[int, ...]


class Jump(Struct, frozen=True):
    place: int


type Instruction = Simple | Branch | Pick | Jump


class Cue(Struct, frozen=True):
    triggers: tuple[Trigger, ...]
    # Its steps laid flat, so that where it has got to is one number.
    code: tuple[Instruction, ...]
    names: tuple[Name, ...]
    lines: tuple[str, ...]
    # Changes with any edit but to the names in it, so that a wait outlasts a renaming.
    fingerprint: str

    @property
    def anywhere(self) -> bool:
        return any(trigger.anywhere for trigger in self.triggers)

    @property
    def touches_sheets(self) -> bool:
        return any(isinstance(step, Act) and step.verb in SHEET_VERBS for step in self.code)

    @property
    def size(self) -> int:
        return len(self.triggers) + sum(not isinstance(step, Jump) for step in self.code)
