"""Defines the type of a panel's builder, and builds a panel once for each room."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct

from world.core import lookup, online

if TYPE_CHECKING:
    from world.core.protocols import Room, Session

# Each event, with the sessions that it is for.
type Built = Iterator[tuple[Struct, list[Session]]]
type Builder = Callable[[list[Session]], Built]


# The id of the room that each session views, while nobody can move.
_viewed: dict[Session, int] | None = None


@contextmanager
def held_still() -> Iterator[None]:
    """Within this, where each session is looking is worked out once for all the panels."""
    global _viewed
    _viewed = {}
    try:
        yield
    finally:
        _viewed = None


def by_room(sessions: Iterable[Session]) -> Iterator[tuple[Room, list[Session]]]:
    inside: dict[int, list[Session]] = defaultdict(list)
    viewed = {} if _viewed is None else _viewed
    for session in sessions:
        if (pk := viewed.get(session)) is None:
            is_afar = session.viewing is not None
            pk = online.room_viewed(session).id if is_afar else session.character.db_location_id
            viewed[session] = pk
        inside[pk].append(session)
    return ((lookup.room(pk), viewers) for pk, viewers in inside.items())
