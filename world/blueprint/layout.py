"""Places rooms on grids by their compass exits."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from world.blueprint.plan import ExitPlan, RoomPlan
from world.text.events import Course
from world.text.names import name_key

# East and south count upward.
type Point = tuple[int, int]
type Grid = dict[Point, RoomPlan]

_COMPASS = {
    name: step
    for names, step in (
        (("north", "n"), (0, -1)),
        (("northeast", "ne"), (1, -1)),
        (("east", "e"), (1, 0)),
        (("southeast", "se"), (1, 1)),
        (("south", "s"), (0, 1)),
        (("southwest", "sw"), (-1, 1)),
        (("west", "w"), (-1, 0)),
        (("northwest", "nw"), (-1, -1)),
    )
    for name in names
}
_STAIRS: dict[str, Course] = {
    **dict.fromkeys(("up", "u", "upstairs"), "up"),
    **dict.fromkeys(("down", "d", "downstairs"), "down"),
}


def is_compass(name: str) -> bool:
    return name_key(name) in _COMPASS


def bearing(way: ExitPlan) -> Point | None:
    """The step that an exit takes, by its name or else by an alias."""
    steps = (_COMPASS.get(name_key(name)) for name in (way.name, *way.aliases))
    return next(filter(None, steps), None)


def course(way: ExitPlan) -> Course:
    return _course(way.name, *way.aliases)


# A map asks for each of its exits, at every step that anyone takes.
@lru_cache(maxsize=4_096)
def _course(*names: str) -> Course:
    keys = list(map(name_key, names))
    if any(key in _COMPASS for key in keys):
        return "compass"
    return next((_STAIRS[key] for key in keys if key in _STAIRS), "other")


def lay_out(
    rooms: Sequence[RoomPlan], column_width: Callable[[RoomPlan], int], width: int
) -> Iterator[Grid]:
    """Grids of two rooms or more, each grown from the earliest room that is still free.

    A room is left for a later grid if its place is taken or it would make this one too wide.
    """
    free = {room.key: room for room in rooms}
    neighbours = _neighbours(rooms)
    for seed in rooms:
        if free.pop(seed.key, None) is None:
            continue
        grid: Grid = {(0, 0): seed}
        columns = defaultdict(int, {0: column_width(seed)})
        spare = width - columns[0]
        queue = deque(grid)
        while queue:
            x, y = queue.popleft()
            for (across, down), key in neighbours[grid[x, y].key]:
                point = (x + across, y + down)
                if key not in free or point in grid:
                    continue
                growth = max(0, column_width(free[key]) - columns[point[0]])
                if growth <= spare:
                    spare -= growth
                    columns[point[0]] += growth
                    grid[point] = free.pop(key)
                    queue.append(point)
        if len(grid) > 1:
            yield grid


def _neighbours(rooms: Sequence[RoomPlan]) -> dict[str, list[tuple[Point, str]]]:
    """Each room's own compass exits, and then those that lead to it, reversed."""
    outward: dict[str, list[tuple[Point, str]]] = defaultdict(list)
    inward: dict[str, list[tuple[Point, str]]] = defaultdict(list)
    for room in rooms:
        for way in room.exits:
            if step := bearing(way):
                outward[room.key].append((step, way.to))
                inward[way.to].append(((-step[0], -step[1]), room.key))
    return {room.key: outward[room.key] + inward[room.key] for room in rooms}
