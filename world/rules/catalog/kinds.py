"""Defines a kind of entry, such as a weapon, and an entry as it is stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from world.rules.catalog.fields import REQUIRED, Field, Many, Text
from world.rules.parsing import key_of
from world.text.message import Refusal
from world.text.toml.literals import Value
from world.text.wording import opening, series


@dataclass(frozen=True)
class Entry:
    """A Group's entry with the name of one in the book holds only the values that differ.

    An empty text stands for a field that is left out, though the book gives it.
    """

    kind: str
    name: str
    values: Mapping[str, Value] = field(default_factory=dict)
    # Offered to no player, though a GM can hand it out and a shop can stock it.
    is_hidden: bool = False
    # Gone from every list. It is kept for the sheets that hold it.
    is_removed: bool = False

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def is_offered(self) -> bool:
        return not (self.is_hidden or self.is_removed)


@dataclass(frozen=True, eq=False)
class Kind:
    # One lower-case word, which is typed and stored: never change it.
    name: str
    # Given `name` and every field by keyword, it makes the rules' own value, which has `names`.
    # It may refuse fields that do not go together.
    make: Callable[..., Any]
    fields: Sequence[Field]
    _: KW_ONLY
    # Kinds of one family, such as "gear", share their keys, so no two have the same name.
    family: str = ""
    plural: str = ""
    # A room's shop can stock it.
    is_ware: bool = False
    # Only the Group's GMs see it.
    is_secret: bool = False
    # How many a Group may add or change.
    most: int = 1000

    def __post_init__(self) -> None:
        object.__setattr__(self, "family", self.family or self.name)
        object.__setattr__(self, "plural", self.plural or f"{self.name}s")
        if {"name", "hidden"} & set(self.by_name):
            raise ValueError(f"No field of {self.name} can be called name or hidden.")

    @property
    def title(self) -> str:
        return opening(self.plural)

    @cached_property
    def by_name(self) -> Mapping[str, Field]:
        return {one.name: one for one in self.fields}

    @cached_property
    def open_fields(self) -> Mapping[str, Field]:
        """Those that a Group may set."""
        return {one.name: one for one in self.fields if not one.is_book_only}

    def made(self, entry: Entry) -> Any:
        given = {name: value for name, value in entry.values.items() if value != ""}
        lacking = [f.name for f in self.fields if f.default is REQUIRED and f.name not in given]
        if lacking:
            raise Refusal("The {} {} needs its {}.", self.name, entry.name, series(lacking))
        values = {
            one.name: one.for_rules(given[one.name]) if one.name in given else one.default
            for one in self.fields
        }
        return self.make(name=entry.name, **values)


@dataclass(frozen=True)
class NpcSheet:
    """A ready-made sheet with a GM's changes, or else a sheet that was saved from play."""

    name: str
    summary: str
    like: str
    changes: tuple[str, ...]
    saved: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


# Every rule system has this kind.
NPC = Kind(
    "npc",
    NpcSheet,
    [
        Text("summary", default=""),
        Text("like", default="", hint="the ready-made sheet that it starts from"),
        Many(
            "changes",
            Text("changes", 100),
            default=(),
            separator=";",
            hint="each as it is typed in `gm adjust`",
        ),
        Text("saved", 8000, default="", hint="a sheet saved from play, in place of `like`"),
    ],
    plural="NPCs",
    is_secret=True,
    most=100,
)
