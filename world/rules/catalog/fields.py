"""Defines the types of an entry's fields. Each checks a file's value, and reads a typed one.

A value is stored as a file has it: a number, a text, a switch, or a tuple of those.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from world.rules.parsing import key_of, number
from world.text.clean import clean
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key, unquote
from world.text.toml.faults import at, quoted
from world.text.toml.literals import Value
from world.text.wording import count, series

REQUIRED: Any = object()
_AMOUNT = re.compile(r"(.*[^\s=:])[\s=:]++([-+−]?[0-9]{1,9})")


@dataclass(frozen=True)
class Field:
    name: str
    _: KW_ONLY
    # What the rules are given when it is left out. Without one, it cannot be left out.
    default: Any = REQUIRED
    # A few words for forms and help.
    hint: str = ""
    # It settles how a thing is held or used, so it cannot change while anyone has the thing.
    is_fixed: bool = False
    # It words a rule that the code applies by key, so a Group neither sets nor copies it.
    is_book_only: bool = False

    @property
    def form(self) -> str:
        """What it may hold, in words."""
        raise NotImplementedError

    @property
    def is_free_text(self) -> bool:
        return False

    def read(self, given: object) -> Value:
        """A file's value, checked and tidied."""
        raise NotImplementedError

    def parse(self, typed: str) -> Value:
        return self.read(unquote(typed))

    def typed(self, value: Any) -> str:
        """As `parse` would take it."""
        return str(value)

    def for_rules(self, value: Any) -> object:
        return value

    def links(self, value: Any) -> Iterator[tuple[str, str]]:
        """The kind or family, and the name, of each entry that the value mentions."""
        yield from ()

    def _refusal(self) -> Refusal:
        return Refusal("The value of {} has to be {}.", self.name, self.form)

    def _line(self, given: object, limit: int) -> str:
        if not isinstance(given, str):
            raise Refusal('The value of {} has to be {}, in "quotes".', self.name, self.form)
        if len(given) > 4 * limit or len(line := " ".join(clean(given).split())) > limit:
            raise Refusal("The value of {} has at most {} characters.", self.name, limit)
        if not line and self.default is REQUIRED:
            raise Refusal("The value of {} cannot be empty.", self.name)
        return line


@dataclass(frozen=True)
class Number(Field):
    least: int
    most: int

    @property
    def form(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"

    def read(self, given: object) -> int:
        if isinstance(given, str):
            raise Refusal("The value of {} has to be {}, with no quotes.", self.name, self.form)
        if type(given) is not int or not self.least <= given <= self.most:
            raise self._refusal()
        return given

    def parse(self, typed: str) -> int:
        return number(typed, f"The value of {self.name}", self.least, self.most)


@dataclass(frozen=True)
class Text(Field):
    """One line."""

    limit: int = 300

    @property
    def form(self) -> str:
        return "text"

    @property
    def is_free_text(self) -> bool:
        return True

    def read(self, given: object) -> str:
        return self._line(given, self.limit)

    def parse(self, typed: str) -> str:
        return self.read(typed)


@dataclass(frozen=True)
class Switch(Field):
    _: KW_ONLY
    default: Any = False

    @property
    def form(self) -> str:
        return "yes or no"

    def read(self, given: object) -> bool:
        if not isinstance(given, bool):
            raise Refusal("The value of {} has to be true or false, with no quotes.", self.name)
        return given

    def parse(self, typed: str) -> bool:
        word = name_key(typed)
        if word not in ("yes", "true", "on", "no", "false", "off"):
            raise self._refusal()
        return word in ("yes", "true", "on")

    def typed(self, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice(Field):
    choices: Sequence[str]

    @property
    def form(self) -> str:
        return series(self.choices, "or")

    def read(self, given: object) -> str:
        key = name_key(self._line(given, TITLE_LIMIT))
        for choice in self.choices:
            if name_key(choice) == key:
                return choice
        raise self._refusal()


@dataclass(frozen=True)
class Link(Field):
    """The name of another entry, of the kind or family `to`. The rules are given its key."""

    to: str

    @property
    def form(self) -> str:
        return f"a name from `catalog {self.to}`"

    def read(self, given: object) -> str:
        return self._line(given, TITLE_LIMIT)

    def for_rules(self, value: Any) -> str:
        return key_of(value)

    def links(self, value: Any) -> Iterator[tuple[str, str]]:
        yield self.to, value


@dataclass(frozen=True)
class Amount(Field):
    """A word and a number, such as "looks +2". The rules are given the pair."""

    of: Field
    least: int
    most: int

    @property
    def form(self) -> str:
        return f"{self.of.form}, then a number from {self.least:,} to {self.most:,}"

    def read(self, given: object) -> str:
        line = self._line(given, 2 * TITLE_LIMIT)
        if not (parts := _AMOUNT.fullmatch(line)):
            raise Refusal("{} will not do for {}. Give {}.", quoted(line), self.name, self.form)
        figure = number(parts[2], f"A number in {self.name}", self.least, self.most)
        return f"{self.of.read(parts[1])} {figure:{'+' if self.least < 0 else ''}}"

    def for_rules(self, value: Any) -> tuple[object, int]:
        word, _, figure = value.rpartition(" ")
        return self.of.for_rules(word), int(figure)

    def links(self, value: Any) -> Iterator[tuple[str, str]]:
        return self.of.links(value.rpartition(" ")[0])


@dataclass(frozen=True)
class Many(Field):
    """A list. It is typed with `separator` between its items, so no item may hold one."""

    of: Field
    least: int = 0
    most: int = 20
    _: KW_ONLY
    separator: str = ","

    @property
    def form(self) -> str:
        size = self.most if self.least == self.most else f"up to {self.most}"
        return f'{size}, with "{self.separator}" between them, each {self.of.form}'

    @property
    def is_free_text(self) -> bool:
        return self.of.is_free_text

    def read(self, given: object) -> tuple[Value, ...]:
        if not isinstance(given, list | tuple):
            raise Refusal("The value of {} has to be a list, in [brackets].", self.name)
        self._check_size(len(given))
        items = []
        for position, item in enumerate(given):
            with at(position):
                items.append(value := self.of.read(item))
                if self.separator in str(value):
                    raise Refusal('No item of {} can hold a "{}".', self.name, self.separator)
        return tuple(items)

    def parse(self, typed: str) -> tuple[Value, ...]:
        if isinstance(self.of, Number):
            typed = re.sub(r"[\s,/]", self.separator, typed)
        parts = [part.strip() for part in typed.split(self.separator) if part.strip()]
        self._check_size(len(parts))
        return tuple(map(self.of.parse, parts))

    def _check_size(self, size: int) -> None:
        if not self.least <= size <= self.most:
            span = f"{self.least} to " * (self.least != self.most) + count(self.most, "item")
            raise Refusal("The value of {} has {}, and that has {}.", self.name, span, size)

    def typed(self, value: Any) -> str:
        return (self.separator + " " * (self.separator != "/")).join(map(self.of.typed, value))

    def for_rules(self, value: Any) -> tuple[object, ...]:
        return tuple(map(self.of.for_rules, value))

    def links(self, value: Any) -> Iterator[tuple[str, str]]:
        for item in value:
            yield from self.of.links(item)
