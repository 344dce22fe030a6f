"""Pairs the two sides of a door, and checks what doors and items need of a whole Dream."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

from world.blueprint.plan import ExitPlan, RoomPlan
from world.text.message import Refusal
from world.text.names import name_key
from world.text.toml.faults import at

_AXES = "north-south east-west up-down in-out northeast-southwest northwest-southeast n-s e-w u-d"
_OPPOSITE = {
    one: other
    for axis in _AXES.split()
    for one, other in (axis.split("-"), reversed(axis.split("-")))
}


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def pairs[Way: _Named](forth: Sequence[Way], back: Sequence[Way]) -> list[tuple[Way, Way]]:
    """Of the exits between two rooms: opposite directions, then namesakes, then in order."""
    here = {name_key(way.name): way for way in forth}
    there = {name_key(way.name): way for way in back}
    found = [
        (here.pop(key), there.pop(_OPPOSITE[key]))
        for key in list(here)
        if _OPPOSITE.get(key) in there
    ]
    found += [(here.pop(key), there.pop(key)) for key in list(here) if key in there]
    return [*found, *zip(here.values(), there.values(), strict=False)]


def two_sided(rooms: Sequence[RoomPlan]) -> Iterator[tuple[str, ExitPlan, ExitPlan]]:
    """Each pair of exits among these rooms once, after the key of the first one's room."""
    between: dict[tuple[str, str], list[ExitPlan]] = defaultdict(list)
    for room in rooms:
        for way in room.exits:
            between[room.key, way.to].append(way)
    for (here, there), forth in between.items():
        if here < there and (there, here) in between:
            yield from ((here, *pair) for pair in pairs(forth, between[there, here]))


def agree(one: ExitPlan, other: ExitPlan) -> bool:
    return one.door == other.door and name_key(one.key) == name_key(other.key)


def name_taken(item: str, room: str) -> Refusal:
    return Refusal("This Dream already has an item called {}, in {}.", item, room)


def no_such_key(way: ExitPlan) -> Refusal:
    return Refusal("The key of the exit {} is {}, and no item has that name.", way.name, way.key)


def check_dream(rooms: Sequence[RoomPlan]) -> None:
    """Item names are unique, each key is an item, and the two sides of a door agree."""
    homes: dict[str, str] = {}
    for room in rooms:
        for position, item in enumerate(room.items):
            if (key := name_key(item.name)) in homes:
                with at(room.key, "items", position, "name"):
                    raise name_taken(item.name, homes[key])
            homes[key] = room.name
    for room in rooms:
        for position, way in enumerate(room.exits):
            if way.key and name_key(way.key) not in homes:
                with at(room.key, "exits", position, "key"):
                    raise no_such_key(way)
    if not any(way.door for room in rooms for way in room.exits):
        return
    by_key = {room.key: room for room in rooms}
    for here, way, back in two_sided(rooms):
        if not agree(way, back):
            with at(here, "exits", by_key[here].exits.index(way)):
                raise Refusal(
                    "The exit {}, and {} in {}, are two sides of one door. "
                    "Give them the same door and key.",
                    way.name,
                    back.name,
                    by_key[way.to].name,
                )
