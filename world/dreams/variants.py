"""Chooses which of a room's descriptions is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.core.panels import stale
from world.dreams import play_state, taken_down
from world.internals.prepared import Prepared
from world.records.models import Fitting
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key

if TYPE_CHECKING:
    from world.core.protocols import Room

KIND = "variant"
# These mean the room's own description, unless it has a variant of that name.
USUAL = ("", "usual", "default", "normal")


@Prepared
def of(room_id: int) -> QuerySet[Fitting]:
    return Fitting.objects.filter(room_id=room_id, kind=Fitting.Kind.VARIANT)


def current(room: Room) -> Fitting | None:
    key = play_state.remembered(room.dream, KIND).get(str(room.id))
    found = next((one for one in of(room.id) if one.key == key), None) if key else None
    return found if found and taken_down.shown(room.dream, found.text) == found.text else None


def description(room: Room) -> str:
    variant = current(room)
    return variant.text if variant else room.record.description


def describe_as(room: Room, name: str) -> None:
    key = name_key(name)
    if any(one.key == key for one in of(room.id)):
        play_state.put(room.dream, KIND, str(room.id), key)
    elif key in USUAL:
        play_state.forget(room.dream, KIND, str(room.id))
    else:
        raise Refusal('{} has no variant called "{}".', room.name, name[:TITLE_LIMIT])
    stale.room(room.id, stale.Panel.ROOM)
