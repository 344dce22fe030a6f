"""Gives every room of a Dream a place on one grid, for a client that draws its own map."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

from world.blueprint.layout import Point, lay_out
from world.blueprint.plan import DreamPlan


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
    neighbours: dict[str, list[str]] = defaultdict(list)
    for room in rooms:
        for way in room.exits:
            neighbours[room.key].append(way.to)
            neighbours[way.to].append(room.key)

    places: dict[str, Point] = {}
    taken: set[Point] = set()
    for seed in rooms:
        queue = deque(
            [(seed.key, (0, max((y + 2 for _, y in taken), default=0)))] * (seed.key not in places)
        )
        while queue:
            key, near = queue.popleft()
            if key not in places:
                settled = _settle(clusters[key], key, near, taken)
                places |= settled
                taken.update(settled.values())
                queue += ((other, at) for one, at in settled.items() for other in neighbours[one])
    west, north = (min(point[axis] for point in taken) for axis in (0, 1))
    return {key: (x - west, y - north) for key, (x, y) in places.items()}


def _settle(
    cluster: dict[str, Point], key: str, near: Point, taken: set[Point]
) -> dict[str, Point]:
    """The cluster, moved so that the room of that key is as close as it can be."""
    east, south = near[0] - cluster[key][0], near[1] - cluster[key][1]
    shifts = ((east + across, south + down) for across, down in _outward())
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
