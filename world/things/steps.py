"""Mends or refuses a building step, so that `doorways.check_dream` holds after it.

It reads only the rooms that the step bears on.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db.models import Q
from msgspec.structs import replace

from world.blueprint import doorways
from world.blueprint.plan import ExitPlan, RoomPlan
from world.core import lookup
from world.dreams import items, plans
from world.records.models import Exit
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from world.dreams.events import Building


def mend(step: Building) -> None:
    _mend_keys(step, _items_after(step))
    _mend_doors(step)


def _standing(step: Building) -> list[RoomPlan]:
    return [plan for plan in step.changes.values() if plan]


def _others(step: Building, keys: Iterable[str]) -> list[RoomPlan]:
    wanted = set(keys) - set(step.changes)
    return plans.read_rooms(plans.rooms_of(step.dream).filter(key__in=wanted)) if wanted else []


def _items_after(step: Building) -> set[str]:
    """Their keys. It refuses a name that two would have."""
    built = items.every(step.dream)
    ids = plans.room_ids(step.dream) if built else {}
    changed = {ids.get(key) for key in step.changes}
    elsewhere = {key: item for key, item in built.items() if item.home_id not in changed}
    homes: dict[str, str] = {}
    for room in _standing(step):
        for item in room.items:
            if (key := name_key(item.name)) in elsewhere:
                raise doorways.name_taken(item.name, lookup.room(elsewhere[key].home_id).name)
            if key in homes:
                raise doorways.name_taken(item.name, homes[key])
            homes[key] = room.name
    return {*elsewhere, *homes}


def _mend_keys(step: Building, after: set[str]) -> None:
    """A key follows its item's new name, and keeps its item from being deleted."""
    renamed = {name_key(one.old): one.new for one in step.renames if one.kind == "item"}
    gone = set(items.every(step.dream)) - after
    rooms = _standing(step)
    if affected := gone | set(renamed):
        keyed = Exit.objects.filter(room__dream=step.dream.id).exclude(key="")
        rows = keyed.values_list("room__key", "key")
        rooms += _others(step, (room for room, key in rows if name_key(key) in affected))
    for room in rooms:
        exits = tuple(replace(w, key=renamed.get(name_key(w.key), w.key)) for w in room.exits)
        if exits != room.exits:
            step.changes[room.key] = replace(room, exits=exits)
        for way in exits:
            if not way.key or name_key(way.key) in after or step.changes.get(way.to, room) is None:
                continue
            if name_key(way.key) not in gone:
                raise doorways.no_such_key(way)
            raise Refusal(
                "The item {} is the key of the exit {}, in {}. First type `exit key {}=` there.",
                way.key,
                way.name,
                room.name,
                way.name,
            )


def _mend_doors(step: Building) -> None:
    """Where two sides differ, the one that this step changed decides; or else the door."""
    near = Q(room__key__in=step.changes) | Q(destination__key__in=step.changes)
    stored = Exit.objects.filter(near, room__dream=step.dream.id).exclude(door="")
    rows = list(stored.values_list("room__key", "destination__key", "name", "door", "key"))
    before = {(room, name): (door, key) for room, _, name, door, key in rows}
    wanted = {key for row in rows for key in row[:2]}
    wanted |= {way.to for room in _standing(step) for way in room.exits if way.door}
    if not wanted:
        return
    rooms = {room.key: room for room in (*_standing(step), *_others(step, wanted))}

    def weight(side: tuple[str, ExitPlan]) -> tuple[bool, bool, bool]:
        room, way = side
        is_changed = before.get((room, way.name), ("", "")) != (way.door, way.key)
        return is_changed, bool(way.door), bool(way.key)

    for here, way, back in list(doorways.two_sided(list(rooms.values()))):
        if not doorways.agree(way, back):
            (key, loser), (_, winner) = sorted([(here, way), (way.to, back)], key=weight)
            mended = replace(loser, door=winner.door, key=winner.key)
            exits = tuple(mended if one is loser else one for one in rooms[key].exits)
            step.changes[key] = rooms[key] = replace(rooms[key], exits=exits)
