"""Lets a Dream and a room be reported and taken down."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from world.core import Publishable, Published, lookup
from world.dreams import doors, dreams, items, looking, taken_down, travel, variants
from world.records.filters import NOT_DELETED
from world.records.models import DreamRecord, Fitting
from world.scenes import scenes
from world.text.names import name_key, number_in

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _find_dream(viewer: Character, typed: str) -> int | None:
    """Staff may name even a private one. The first world is theirs to edit."""
    is_staff = viewer.player.has_staff_rights
    among = DreamRecord.objects.filter(NOT_DELETED) if is_staff else doors.known(viewer)
    owned = among.exclude(owner=None)
    if typed.startswith("#"):
        return owned.filter(pk=number_in(typed)).values_list("pk", flat=True).first()
    dream = dreams.choose(typed, owned)
    return dream.id if dream else None


def _load_dream(pk: int) -> Published | None:
    """One that has passed to staff since it was reported may be the foyer."""
    if not DreamRecord.objects.filter(pk=pk, owner__isnull=False).exists():
        return None
    record = lookup.dream(pk).record
    return Published(
        label=f"the Dream {record.name}",
        text=f"{record.name}\n{record.summary}".strip(),
        author_id=record.owner_id,
        record=record,
        blanks={"is_taken_down": True},
    )


def _clear(pk: int, is_down: bool) -> None:
    """Only its owner can then enter it, to mend it."""
    if is_down:
        dream = lookup.dream(pk)
        scenes.end_all_in(dream, ", as staff take the Dream down")
        travel.review(dream.occupants)


def _find_room(viewer: Character, typed: str) -> int | None:
    room = viewer.room
    is_meant = name_key(typed) in ("here", name_key(room.name))
    return room.id if is_meant and room.dream.record.owner_id else None


def _written_in(room: Room) -> Iterator[str]:
    """What a visitor there may have read."""
    yield from (room.name, room.record.description)
    if variant := variants.current(room):
        yield variant.text
    for item in items.lying_in(room):
        yield from (item.name, items.description(item))
    for prop in room.record.things.filter(is_prop=True):
        yield from (prop.name, prop.description)
    for npc in looking.npcs_in(room):
        yield from (npc.name, npc.description)
    for way in looking.exits_from(room.id):
        yield from () if way.is_hidden else (way.description, way.leave, way.arrive, way.tell)


def _all_texts_in(room: Room) -> Iterator[str]:
    """With those that a visitor must find first."""
    yield from room.record.things.values_list("description", flat=True)
    built = Fitting.objects.filter(room_id=room.id).exclude(kind=Fitting.Kind.CUE)
    yield from built.values_list("text", flat=True)
    for way in looking.exits_from(room.id):
        yield from (way.description, way.leave, way.arrive, way.tell)


def _load_room(pk: int) -> Published | None:
    if not DreamRecord.objects.filter(rooms__pk=pk, rooms__is_removed=False).exists():
        return None
    room = lookup.room(pk)
    in_sight = [*filter(None, _written_in(room))]
    return Published(
        label=f"a room of {room.dream.name}",
        text="\n".join(in_sight),
        unquoted=[text for text in _all_texts_in(room) if text and text not in in_sight],
        author_id=room.dream.record.owner_id,
        group_id=room.dream.record.group_id,
        record=room.record,
        blanks=taken_down.blanks(pk),
    )


KINDS = [
    Publishable(
        name="dream",
        usage="NAME",
        find=_find_dream,
        load=_load_dream,
        changed=_clear,
        outlives_author=True,
    ),
    Publishable(
        name="room",
        usage="here",
        find=_find_room,
        load=_load_room,
        changed=lambda pk, _: taken_down.read_anew(lookup.room(pk).dream),
    ),
]
