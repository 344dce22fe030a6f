"""Defines the type of a panel's builder, and builds a panel once for each room."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from world.core import lookup, online

if TYPE_CHECKING:
    from world.core.protocols import Room, Session

# Each event, with the sessions that it is for.
type Built = Iterator[tuple[Struct, list[Session]]]
type Builder = Callable[[list[Session]], Built]


def by_room(sessions: Iterable[Session]) -> Iterator[tuple[Room, list[Session]]]:
    inside: dict[int, list[Session]] = defaultdict(list)
    for session in sessions:
        pk = online.room_viewed(session).id if session.viewing else session.character.db_location_id
        inside[pk or 0].append(session)
    return ((lookup.room(pk), viewers) for pk, viewers in inside.items())
