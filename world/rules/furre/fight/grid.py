"""Measures distances and steps on a grid of squares, with no diagonals."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from world.rules.furre.fight.state import Square
from world.text.wording import series

# How far the ground runs from the middle, each way.
EDGE = 32
COMPASS: dict[str, Square] = {"east": (1, 0), "west": (-1, 0), "north": (0, 1), "south": (0, -1)}


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def routes(start: Square, limit: int, blocked: Collection[Square] = ()) -> dict[Square, int]:
    """Every square within so many steps, and the steps it takes, nearest first."""
    steps = {start: 0}
    frontier = [start]
    for taken in range(1, limit + 1):
        reached = []
        for x, y in frontier:
            for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if square in steps or square in blocked:
                    continue
                if -EDGE <= square[0] <= EDGE and -EDGE <= square[1] <= EDGE:
                    steps[square] = taken
                    reached.append(square)
        frontier = reached
    return steps


class Field(NamedTuple):
    """A move of up to `limit` steps, which crosses nothing `barred` and ends on nothing `taken`."""

    start: Square
    limit: int
    barred: frozenset[Square]
    taken: frozenset[Square]


def destinations(field: Field) -> dict[Square, int]:
    found = routes(field.start, field.limit, field.barred)
    return {square: steps for square, steps in found.items() if square not in field.taken}


# Fighters mostly stand still, and each prompt and panel tries the same moves.
@lru_cache(1024)
def nearest(field: Field, goal: Square) -> tuple[Square, int]:
    found = destinations(field)
    square = min(found, key=lambda square: max(1, distance(square, goal)))
    return square, found[square]


@lru_cache(1024)
def farthest(field: Field, marks: tuple[Square, ...]) -> tuple[Square, int]:
    found = destinations(field)
    square = max(found, key=lambda at: min((distance(at, mark) for mark in marks), default=0))
    return square, found[square]


def bearing(start: Square, end: Square) -> str:
    """Such as "2 east and 1 north"."""
    east, north = end[0] - start[0], end[1] - start[1]
    legs = ((east, "east"), (-east, "west"), (north, "north"), (-north, "south"))
    return series(f"{squares} {way}" for squares, way in legs if squares > 0)
