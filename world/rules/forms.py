"""Describes an unfinished sheet as a form, for the site's sheet builder.

A form knows no rules. Each choice carries the words of the `sheet` step that makes it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from world.text.message import Refusal


@dataclass(frozen=True)
class Option:
    label: str
    step: str
    # Steps that give something up are taken first, to make room for the others.
    gives_up: bool = False


@dataclass(frozen=True)
class Field:
    """One of several options, by their values. A tick box has the values "" and "on".

    With no options it is a line of text, of at most `limit` characters, which follows `step`.
    """

    key: str
    label: str
    value: str
    options: Mapping[str, Option]
    hint: str = ""
    step: str = ""
    limit: int = 0

    @property
    def is_tick_box(self) -> bool:
        return "on" in self.options

    def filled_in(self, filled: Mapping[str, str], was: Mapping[str, str] | None = None) -> str:
        """`was` is what the page first showed. What it left alone keeps any newer value."""
        value = filled.get(self.key, "" if self.is_tick_box else self.value)
        return self.value if was is not None and value == was.get(self.key, "") else value


@dataclass(frozen=True)
class Cluster:
    """With a title, it is folded away until something in it is chosen."""

    fields: tuple[Field, ...]
    title: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    hint: str
    clusters: tuple[Cluster, ...]


@dataclass(frozen=True)
class Owned:
    """`verb` is what would put it on or away, if anything: wield, wear or remove."""

    name: str
    label: str
    verb: str


@dataclass(frozen=True)
class SheetForm:
    sections: tuple[Section, ...]
    # What is left to spend, such as ("Coins", "500").
    tallies: tuple[tuple[str, str], ...]
    # Each ware's name and cost, by its shelf.
    wares: Mapping[str, list[tuple[str, int]]]
    owned: tuple[Owned, ...]
    # Each ready-made sheet's name and summary.
    ready_made: tuple[tuple[str, str], ...]

    def fields(self) -> Iterator[Field]:
        for section in self.sections:
            for cluster in section.clusters:
                yield from cluster.fields

    def steps(self, filled: Mapping[str, str], was: Mapping[str, str] | None = None) -> list[str]:
        """The steps that make the sheet as it was filled in."""
        chosen = []
        for field in self.fields():
            if (value := field.filled_in(filled, was)) == field.value:
                continue
            if field.options and value not in field.options:
                raise Refusal("That is not one of the choices for {}.", field.label)
            chosen.append(field.options.get(value) or Option(value, field.step + value))
        ordered = sorted(chosen, key=lambda option: not option.gives_up)
        return [option.step for option in ordered if option.step]


def tick_box(key: str, label: str, on: str, off: str, *, is_on: bool, hint: str = "") -> Field:
    options = {"": Option("No", off, gives_up=True), "on": Option("Yes", on)}
    return Field(key, label, "on" if is_on else "", options, hint)


def number_field(
    key: str, label: str, value: int, values: Iterable[int], step: str, hint: str = ""
) -> Field:
    """The number follows `step`."""
    options = {str(one): Option(str(one), f"{step}{one}") for one in values}
    return Field(key, label, str(value), options, hint)


def text_field(key: str, label: str, value: str, step: str, limit: int, hint: str = "") -> Field:
    """The text follows `step`."""
    return Field(key, label, value, {}, hint, step, limit)


def left_or_over(left: int, of: int) -> str:
    return f"{left} of {of} left" if left >= 0 else f"{-left} over"
