"""Dream files at the limits, each as dense as TOML allows in one thing that costs time."""

from collections.abc import Iterable
from itertools import accumulate, takewhile
from string import ascii_lowercase
from typing import Any

from msgspec.json import encode

from benchmarks.worlds.plan import word
from world.blueprint.plan import (
    ALIASES_PER_EXIT,
    EXITS_PER_ROOM,
    ITEMS_PER_ROOM,
    KEYHOLDERS_PER_EXIT,
    NPCS_PER_DREAM,
    NPCS_PER_ROOM,
    THINGS_PER_ROOM,
)

# The first exit of each room leads on to the next, and the rest of them all over the Dream.
ONWARD = "a0"
_STRIDE = 37
_NAMES = [letter + digit for digit in "0123456789" for letter in ascii_lowercase]
_PASTED_AT_ONCE, _SPARE_BYTES = 1_000_000, 1_000

type Table = dict[str, Any]


def _inline(tables: Iterable[Table]) -> str:
    def pairs(table: Table) -> str:
        return ",".join(f"{k}={encode(v).decode()}" for k, v in table.items())

    return "[" + ",".join(f"{{{pairs(table)}}}" for table in tables) + "]"


def _file(name: str, rooms: list[str]) -> str:
    headed = (f'[rooms.{n}]\nname="Room {n}"\n{room}\n' for n, room in enumerate(rooms))
    return f'format=1\nname="{name}"\n{"".join(headed)}'


def _filled(name: str, rooms: list[str], fuller: Iterable[str]) -> str:
    """With as many of its first rooms swapped for fuller ones as one paste allows."""
    swaps, spare = list(fuller), _PASTED_AT_ONCE - _SPARE_BYTES - len(_file(name, rooms))
    growth = accumulate(len(new.encode()) - len(old) for old, new in zip(rooms, swaps, strict=True))
    fitting = len(list(takewhile(lambda grown: grown <= spare, growth)))
    return _file(name, swaps[:fitting] + rooms[fitting:])


def _ways(room: int, rooms: int, count: int = EXITS_PER_ROOM) -> list[Table]:
    return [{"name": _NAMES[n], "to": str((room + 1 + n * _STRIDE) % rooms)} for n in range(count)]


def _exits(ways: Iterable[Table]) -> str:
    return f"exits={_inline(ways)}"


def _props() -> str:
    return f"props={_inline({'name': name} for name in _NAMES[:THINGS_PER_ROOM])}"


def props(name: str, rooms: int) -> str:
    return _file(name, [_props()] * rooms)


def exits(name: str, rooms: int, count: int = EXITS_PER_ROOM) -> str:
    return _file(name, [_exits(_ways(room, rooms, count)) for room in range(rooms)])


def funnel(name: str, rooms: int) -> str:
    """Every room is full of props, and of exits that all lead to the last."""
    ways = _exits({"name": one, "to": str(rooms - 1)} for one in _NAMES[:EXITS_PER_ROOM])
    return _file(name, [f"{ways}\n{_props()}"] * rooms)


def furnished(name: str, rooms: int) -> str:
    """A ring of doors. Each room is full of items, and the first rooms of NPCs."""

    def room(number: int) -> str:
        ways = [
            {"name": f"{side}{way}", "to": str((number + step) % rooms), "door": "open"}
            for side, step in (("a", 1), ("b", -1))
            for way in range(3)
        ]
        items = ({"name": word(number * ITEMS_PER_ROOM + n)} for n in range(ITEMS_PER_ROOM))
        people = range(number * NPCS_PER_ROOM, min(NPCS_PER_DREAM, (number + 1) * NPCS_PER_ROOM))
        npcs = ({"name": f"Old {word(n).title()}"} for n in people)
        return f"{_exits(ways)}\nitems={_inline(items)}\nnpcs={_inline(npcs)}"

    return _file(name, [room(number) for number in range(rooms)]).replace("format=1", "format=2")


def aliases(name: str, rooms: int) -> str:
    def aliased(number: int, way: Table) -> Table:
        return way | {"aliases": [f"{letter}{_NAMES[number]}" for letter in letters]}

    letters = ascii_lowercase[:ALIASES_PER_EXIT]
    every = [_ways(room, rooms) for room in range(rooms)]
    fuller = (_exits(aliased(*one) for one in enumerate(ways)) for ways in every)
    return _filled(name, list(map(_exits, every)), fuller)


def locks(name: str, rooms: int) -> str:
    """No two locks are alike, and only the way onward has none."""

    def locked(first: int, way: Table) -> Table:
        return way | {"only": [word(first + n) for n in range(KEYHOLDERS_PER_EXIT)]}

    every = [_ways(room, rooms) for room in range(rooms)]
    fuller = (
        _exits([onward, *(locked(room * len(rest) + n, way) for n, way in enumerate(rest))])
        for room, (onward, *rest) in enumerate(every)
    )
    return _filled(name, list(map(_exits, every)), fuller)


def long_names(name: str, rooms: int) -> str:
    """Each has an emoji, which makes its width slow to measure."""
    ending = " by the long and winding stair behind the old kitchen \N{CANDLE}"
    every = [_ways(room, rooms) for room in range(rooms)]
    fuller = (_exits(way | {"name": f"{way['name']}{ending}"} for way in ways) for ways in every)
    return _filled(name, list(map(_exits, every)), fuller)


def prose(name: str, rooms: int, description: str) -> str:
    return _filled(name, [""] * rooms, [f'description="{description}"'] * rooms)
