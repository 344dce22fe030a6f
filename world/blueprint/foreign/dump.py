"""Reads the objects of a Fuzzball 7 database dump. It keeps no password."""

from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from world.text.decoding import decode
from world.text.message import Refusal

SIZE_LIMIT = 500_000_000
_HEADING, _ENDING = "***Foxen9 TinyMUCK DUMP Format***", "***END OF DUMP***"
_TYPE_BITS, _DARK, _TEXT, _LOCK = 7, 0x40, 2, 4
_LONGEST_NUMBER = 20


class Kind(IntEnum):
    ROOM = 0
    THING = 1
    EXIT = 2
    PLAYER = 3
    PROGRAM = 4
    GARBAGE = 6


class Dumped(Struct):
    number: int
    name: str
    kind: Kind
    # A room's parent, where an exit starts, or where a thing is.
    location: int
    is_dark: bool
    # Its texts and locks, by their paths in lower case.
    properties: dict[str, str]
    owner: int = -1
    # An exit's destinations, or a thing's home.
    leads_to: tuple[int, ...] = ()


class _Lines:
    def __init__(self, text: str) -> None:
        self._lines = iter(text.rstrip().split("\n"))
        self._count = 0

    def text(self) -> str:
        if (line := next(self._lines, None)) is None:
            raise self.wrong(f"The dump stops here, before {_ENDING}. Is some of it missing?")
        self._count += 1
        return line

    def number(self, what: str, line: str | None = None) -> int:
        digits = (self.text() if line is None else line).strip()
        if len(digits) > _LONGEST_NUMBER or not digits.removeprefix("-").isdecimal():
            # The line is not repeated, as it may be a password.
            raise self.wrong(f"Expected a number here, for {what}.")
        return int(digits)

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.text()

    def wrong(self, why: str) -> Refusal:
        return Refusal("Line {}: {}", max(self._count, 1), why)


def read(source: bytes) -> dict[int, Dumped]:
    """By number, lowest first."""
    if len(source) > SIZE_LIMIT:
        raise Refusal("A dump may have {} bytes, and that has more.", f"{SIZE_LIMIT:,}")
    lines = _Lines(decode(source))
    if lines.text().strip() != _HEADING:
        raise lines.wrong(
            f"A dump starts with {_HEADING}. Unpack one that is compressed, and let "
            "Fuzzball 7 load and save one that is older."
        )
    lines.skip(2)
    lines.skip(lines.number("how many settings there are"))
    return {one.number: one for one in sorted(_objects(lines), key=lambda one: one.number)}


def _objects(lines: _Lines) -> Iterator[Dumped]:
    while (line := lines.text().strip()) != _ENDING:
        if not line.startswith("#"):
            raise lines.wrong("Expected the # that starts an object.")
        yield _object(lines, lines.number("the object", line[1:]))


def _object(lines: _Lines, number: int) -> Dumped:
    name, location = lines.text(), lines.number("its location")
    lines.skip(2)
    flags = lines.number("its flags")
    if flags & _TYPE_BITS not in Kind:
        raise lines.wrong("Those flags give no type of object that Fuzzball has.")
    lines.skip(4)
    one = Dumped(number, name, Kind(flags & _TYPE_BITS), location, bool(flags & _DARK), {})
    if lines.text().strip() != "*Props*":
        raise lines.wrong("Expected *Props* here.")
    while (line := lines.text()).strip() != "*End*":
        path, _, rest = line.partition(":")
        sort, _, value = rest.partition(":")
        if lines.number("a property's type", sort) & _TYPE_BITS in (_TEXT, _LOCK):
            one.properties[path.lower().lstrip("/")] = value
    _read_links(lines, one)
    return one


def _read_links(lines: _Lines, one: Dumped) -> None:
    if one.kind is Kind.PLAYER:
        lines.skip(3)
        one.properties.clear()
        return
    if one.kind in (Kind.ROOM, Kind.THING):
        one.leads_to = (lines.number("its home"),)
        lines.skip(1)
    elif one.kind is Kind.EXIT:
        count = lines.number("how many destinations it has")
        one.leads_to = tuple(lines.number("a destination") for _ in range(count))
    if one.kind is not Kind.GARBAGE:
        one.owner = lines.number("its owner")
