"""Draws blocks as lines of text for a terminal or a MUD client."""

import codecs
import re
from collections.abc import Iterable, Iterator

from anyascii import anyascii
from msgspec import Struct

from world.text.message import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Post,
    Span,
    Table,
    Verbatim,
)
from world.text.palette import PALETTES, Depth
from world.text.wrapping import width_of, wrap

USUAL_WIDTH = 78
NARROWEST = 20

# So much padding could push the next words to the left edge, where they would pass for a new post.
_PADDING = re.compile(r"(?<=\S)[^\S\n]{12,}")
_DEEP_INDENT = re.compile(r"^([^\S\n]{32})[^\S\n]+", re.MULTILINE)


class Screen(Struct, frozen=True, cache_hash=True):
    """What a client can show. A width of 0 leaves the wrapping of prose to the client."""

    width: int = 0
    colour: bool = False
    screen_reader: bool = False
    encoding: str = "utf-8"
    depth: Depth = Depth.BASIC
    # Whether each post goes with a copy as data, for the client's scripts.
    takes_data: bool = False


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(anyascii(letter) or "?" for letter in missing), error.end


codecs.register_error("spell_out", _spell_out)


def encode(blocks: Iterable[Block], screen: Screen) -> bytes:
    """The blocks as a client's bytes. What its encoding lacks is spelled in ASCII."""
    return "".join(f"{line}\r\n" for line in draw(blocks, screen)).encode(
        screen.encoding, "spell_out"
    )


def draw(blocks: Iterable[Block], screen: Screen) -> list[str]:
    return [line for block in blocks for line in _draw_block(block, screen)]


def _draw_block(block: Block, screen: Screen) -> Iterable[str]:
    reader = screen.screen_reader
    width = 0 if reader else screen.width
    continued = "(continued) " if reader else "  | "
    match block:
        case Post():
            return _flow(block.spans, screen, width, "", "  ", continued)
        case Notice():
            mark = "Game: " if reader else "-- "
            return _flow(block.spans, screen, width, mark, "   ", continued)
        case Heading():
            title = f"Heading: {block.text}" if reader else f"== {block.text} =="
            return _flow([Span(title, "strong")], screen, width, "", "   ", continued)
        case Paragraph():
            if not reader and all(span.style != "prose" for span in block.spans):
                width = min(width or USUAL_WIDTH, USUAL_WIDTH)
            margin = "  " * block.depth
            hanging = margin + " " * len(block.bullet)
            return _flow(block.spans, screen, width, margin + block.bullet, hanging, hanging)
        case Table():
            return _sentences(block) if reader else _columns(block, screen)
        case Verbatim():
            return block.text.split("\n")


def _flow(
    spans: Iterable[Span], screen: Screen, width: int, first: str, wrapped: str, later: str
) -> Iterator[str]:
    """Lay spans out, with a margin for the first line, for wrapped lines and for later ones."""
    for number, line in enumerate(_split_lines(spans, screen)):
        margin = later if number else first
        if not line:
            yield "" if screen.screen_reader else margin.rstrip()
            continue
        hanging = later if number else wrapped
        room = width - max(len(margin), len(hanging))
        for row in wrap(_merged(line), room) if width else [line]:
            yield margin + "".join(_paint(span, screen) for span in row)
            margin = hanging


def _may_be_padded(text: str) -> bool:
    """Much quicker than the patterns. The only printable white space is the plain space."""
    return "  " in text or not text.isprintable()


def _split_lines(spans: Iterable[Span], screen: Screen) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        text = span.text.replace("\t", "    ")
        if span.style == "command" and not screen.colour:
            text = f"`{text}`"
        elif span.style == "prose" and not screen.width and _may_be_padded(text):
            text = _DEEP_INDENT.sub(r"\1", _PADDING.sub("\n", text))
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if part:
                lines[-1].append(Span(part, span.style))
    return lines


def _merged(row: list[Span]) -> list[Span]:
    merged = row[:1]
    for span in row[1:]:
        if span.style == merged[-1].style != "command":
            merged[-1] = Span(merged[-1].text + span.text, span.style)
        else:
            merged.append(span)
    return merged


def _paint(span: Span, screen: Screen) -> str:
    if screen.colour and (colour := PALETTES[screen.depth].get(span.style)):
        return f"\x1b[{colour}m{span.text}\x1b[0m"
    return span.text


def _columns(table: Table, screen: Screen) -> Iterator[str]:
    rows = [table.header, *table.rows] if table.header else list(table.rows)
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    page = screen.width or USUAL_WIDTH
    for row in rows:
        cells = zip(row[:-1], widths, strict=False)
        lead = "  " + "".join(cell + " " * (size - width_of(cell) + 2) for cell, size in cells)
        last = [Span(row[-1], "faint" if row is table.header else "plain")]
        if row is table.header:
            yield _paint(Span(lead + row[-1], "faint"), screen)
        elif page - width_of(lead) < NARROWEST:
            yield (lead + row[-1]).rstrip()
        else:
            hanging = " " * width_of(lead)
            for number, line in enumerate(_flow(last, screen, page, hanging, hanging, hanging)):
                yield line if number else (lead + line.lstrip()).rstrip()


def _sentences(table: Table) -> Iterator[str]:
    """A line for each row, in which every figure follows the name of its column."""
    corner, *columns = table.header or [""]
    # A number alone would not say what it counts.
    labels = [f"{corner} {column}" if column[:1].isdigit() else column for column in columns]
    for first, *rest in table.rows:
        subject = f"{corner} {first}" if corner and first[:1].isdigit() else first
        cells = zip(labels or [""] * len(rest), rest, strict=True)
        facts = "; ".join(f"{label}: {cell}" if label else cell for label, cell in cells if cell)
        is_pair = subject.endswith(":") or (len(rest) == 1 and not table.header)
        parts = filter(None, (subject.removesuffix(":"), facts))
        yield "  " + (": " if is_pair else "; ").join(parts)
