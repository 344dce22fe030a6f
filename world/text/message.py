"""Defines what the game shows: blocks of typed spans, which each kind of client draws.

Only our own templates are ever parsed. A value that fills one goes into a span untouched.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, LiteralString

from msgspec import UNSET, Struct, UnsetType

Style = Literal["plain", "prose", "name", "command", "tag", "faint", "strong", "emphasis"]
Tone = Literal["news", "refusal", "question"]
# Why a post is not live: it was missed, it was asked for again, or it is in a Backlog event.
Repeat = Literal["", "missed", "asked", "backlog"]


class Span(Struct, frozen=True, array_like=True):
    text: str
    style: Style = "plain"


class Conversation(Struct, frozen=True):
    """A channel, a slow scene, or the others in a page. Words typed after `prefix` go there."""

    kind: Literal["channel", "page", "scene"]
    name: str
    prefix: str


class Throw(Struct, frozen=True):
    """Dice that fell together. Those in `dropped` were rolled as well, and did not count."""

    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()
    label: str = ""


class Post(Struct, frozen=True, omit_defaults=True, tag="post"):
    """An entry or a page. It opens with its author's name or with a [tag].

    A terminal draws only the spans. docs/developers/events.md describes the rest.
    """

    spans: tuple[Span, ...]
    kind: str
    is_ic: bool
    id: str = ""
    at: int = 0
    author: str = ""
    conversation: Conversation | None = None
    repeat: Repeat = ""
    dice: tuple[Throw, ...] = ()
    working: str = ""
    # Where it stands in its conversation, for read marks.
    place: str = ""
    # The path on the site of its author's small portrait.
    portrait: str = ""


class Notice(Struct, frozen=True, tag="notice"):
    """The game's own voice, under a mark that no post can open with."""

    spans: tuple[Span, ...]
    tone: Tone = "news"
    # The id of the stored question that it puts, if it puts one.
    question: str | UnsetType = UNSET
    # On news that is kept until it has been read.
    place: str | UnsetType = UNSET
    # The slow scene that it is about.
    conversation: Conversation | UnsetType = UNSET


class Heading(Struct, frozen=True, tag="heading"):
    text: str


class Paragraph(Struct, frozen=True, tag="paragraph"):
    """Text under a heading. With no spans it is a gap."""

    spans: tuple[Span, ...] = ()
    depth: int = 1
    bullet: str = ""


class Table(Struct, frozen=True, tag="table"):
    rows: tuple[tuple[str, ...], ...]
    header: tuple[str, ...] = ()


class Verbatim(Struct, frozen=True, tag="verbatim"):
    """Lines that must not be wrapped or indented, such as a map or a file."""

    text: str


class Illustration(Struct, frozen=True, tag="illustration"):
    """A picture at a path on the site. A terminal draws only the spans, which give its address."""

    spans: tuple[Span, ...]
    path: str
    description: str
    width: int
    height: int


Block = Post | Notice | Heading | Paragraph | Table | Verbatim | Illustration
Value = str | int | Span | tuple[Span, ...]

_TEMPLATE_PART = re.compile(r"(`|\{\})")


def fill(template: LiteralString, *values: Value) -> tuple[Span, ...]:
    """Put a value in each {} of a template, where `backticks` mark something to type."""
    if template.count("{}") != len(values):
        raise ValueError(f"{len(values)} values for {template!r}")
    remaining = iter(values)
    spans: list[Span] = []
    style: Style = "plain"
    for part in _TEMPLATE_PART.split(template):
        if part == "`":
            style = "command" if style == "plain" else "plain"
            continue
        for span in _as_spans(next(remaining) if part == "{}" else part, style):
            if spans and spans[-1].style == span.style:
                spans[-1] = Span(spans[-1].text + span.text, span.style)
            elif span.text:
                spans.append(span)
    return tuple(spans)


def _as_spans(value: Value, style: Style) -> tuple[Span, ...]:
    if isinstance(value, tuple):
        return value
    return (value,) if isinstance(value, Span) else (Span(str(value), style),)


def notice(template: LiteralString, *values: Value, tone: Tone = "news") -> Notice:
    return Notice(fill(template, *values), tone)


def paragraph(template: LiteralString, *values: Value) -> Paragraph:
    return Paragraph(fill(template, *values))


def written(text: str) -> Span:
    """A span of a player's own writing."""
    return Span(text, "prose")


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> Table:
    return Table(tuple(tuple(str(cell) for cell in row) for row in rows), tuple(header))


def last_places(blocks: Iterable[Block]) -> dict[object, str]:
    """The furthest place that these reach in each conversation. Re-reading reaches none."""
    places: dict[object, str] = {}
    for block in blocks:
        if isinstance(block, Post) and block.place and block.repeat != "asked":
            places[block.conversation] = block.place
        elif isinstance(block, Notice) and block.place:
            places[Notice] = block.place
    return places


class Refusal(Exception):
    """Why something cannot be done. Whatever raised it changes nothing."""

    def __init__(self, template: LiteralString, *values: Value) -> None:
        self.notice = notice(template, *values, tone="refusal")
        super().__init__("".join(span.text for span in self.notice.spans))
