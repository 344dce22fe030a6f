"""Builds GMCP's Room.Info, from which a MUD client draws a map of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakSet

from world.core import public_ids
from world.core.panels import stale
from world.core.panels.viewers import Built
from world.dreams import doors, looking
from world.records.models import Exit
from world.text.gmcp import RoomInfo

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Session

_DIRECTIONS = frozenset({"n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d", "in", "out"})
# Mudlet keeps a room's number in a signed 32-bit integer.
_HIGHEST_NUMBER = 2**31 - 1

_subscribers: WeakSet[Session] = WeakSet()


def subscribe(session: Session, *, is_on: bool) -> None:
    """The session must want events too."""
    session.panels.pop(RoomInfo.__name__, None)
    if is_on:
        _subscribers.add(session)
        stale.character(session.puid, stale.Panel.ROOM)
    else:
        _subscribers.discard(session)


def build(room: Room, sessions: list[Session]) -> Built:
    for session in sessions:
        if session in _subscribers:
            yield _info(room, session.character), [session]


def _info(room: Room, viewer: Character) -> RoomInfo:
    """Like `dream map`, it does not tell what lies behind a lock."""
    ways = doors.passable(viewer, room.dream, looking.exits_in_sight(viewer, room))
    exits = {_direction(way): _number(doors.far_side(way)) for way in ways if way.state != "locked"}
    kind = "IC" if room.is_ic else "OOC"
    return RoomInfo(_number(room.id), room.name, room.dream.name, kind, exits)


def _direction(way: Exit) -> str:
    """Mappers know the compass by its short names."""
    return next((name for name in map(str.lower, way.names) if name in _DIRECTIONS), way.name)


def _number(room_id: int) -> int:
    """Not the id, since a gap in a Dream's ids would tell of a hidden room."""
    return 1 + int(public_ids.opaque("room", room_id), 16) % _HIGHEST_NUMBER
