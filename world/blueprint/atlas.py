"""Gives every room of a Dream a place on one grid, for a client that draws its own map."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

from world.blueprint.layout import Point, course, lay_out
from world.blueprint.plan import DreamPlan

# Aslant, so that they are not taken for north and south.
_STAIRS = {"up": (1, -1), "down": (-1, 1)}


# Everyone who walks about a Dream asks for the same plan.
@lru_cache(maxsize=32)
def place_all(plan: DreamPlan) -> Mapping[str, Point]:
    """By key. Compass exits are kept true, and the rest go as near as they can to their way in."""
    rooms = sorted(plan.rooms, key=lambda room: room.key != plan.entry)
    # Each room, with those that the compass ties it to.
    clusters = {room.key: {room.key: (0, 0)} for room in rooms}
    for grid in lay_out(rooms, lambda room: 0, 0):
        cluster = {room.key: point for point, room in grid.items()}
        clusters |= dict.fromkeys(cluster, cluster)
    neighbours: dict[str, list[tuple[str, Point]]] = defaultdict(list)
    for room in rooms:
        for way in room.exits:
            across, down = _STAIRS.get(course(way), (0, 0))
            neighbours[room.key].append((way.to, (across, down)))
            neighbours[way.to].append((room.key, (-across, -down)))

    places: dict[str, Point] = {}
    taken: set[Point] = set()
    # So that the rooms around a hub do not each try every square that those before them took.
    searches: dict[Point, Iterator[Point]] = defaultdict(_outward)
    south = -2
    for seed in rooms:
        queue = deque([(seed.key, (0, south + 2))])
        while queue:
            key, near = queue.popleft()
            if key in places:
                continue
            steps = searches[near] if len(clusters[key]) == 1 else _outward()
            settled = _settle(clusters[key], key, near, taken, steps)
            places |= settled
            taken.update(settled.values())
            for one, (x, y) in settled.items():
                south = max(south, y)
                queue += ((to, (x + dx, y + dy)) for to, (dx, dy) in neighbours[one])
    west, north = (min(point[axis] for point in taken) for axis in (0, 1))
    return {key: (x - west, y - north) for key, (x, y) in places.items()}


def _settle(
    cluster: dict[str, Point], key: str, near: Point, taken: set[Point], steps: Iterator[Point]
) -> dict[str, Point]:
    """The cluster, moved so that the room of that key is as close as it can be."""
    east, south = near[0] - cluster[key][0], near[1] - cluster[key][1]
    shifts = ((east + across, south + down) for across, down in steps)
    across, down = next(
        (across, down)
        for across, down in shifts
        if not any((x + across, y + down) in taken for x, y in cluster.values())
    )
    return {one: (x + across, y + down) for one, (x, y) in cluster.items()}


def _outward() -> Iterator[Point]:
    """Every step, ring by ring, and the straightest of each ring first."""
    yield 0, 0
    for ring in count(1):
        for aside in sorted(range(1 - ring, ring + 1), key=abs):
            yield from ((aside, ring), (ring, -aside), (-ring, aside), (-aside, -ring))
