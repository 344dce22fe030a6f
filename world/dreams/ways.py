"""Reads and changes how exits stand in play: open, closed or locked, hidden, or leading elsewhere.

Nothing here asks who may, or tells anyone.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from django.db.models import Q, QuerySet

from world.blueprint.doorways import pairs
from world.core import lookup
from world.core.panels import stale
from world.core.panels.stale import Panel
from world.dreams import play_state
from world.internals.prepared import Prepared
from world.records.models import Exit
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Dream, Room

type Verb = Literal["open", "close", "lock", "unlock"]
# By `place`, then by column of Exit: what was built, and what play has made of it.
type Changes = Mapping[str, Mapping[str, list[Any]]]
KIND = "exit"


def place(room_id: int, name: str) -> str:
    return f"{room_id} {name_key(name)}"


def changes_in(dream: Dream) -> Changes:
    return play_state.remembered(dream, KIND)


def changed(changes: Changes, room_id: int, name: str) -> dict[str, Any]:
    """The columns of one exit that play has changed."""
    columns = changes.get(place(room_id, name), {}) if changes else {}
    return {column: now for column, (_, now) in columns.items()}


def as_they_stand(dream: Dream, built: Iterable[Exit]) -> list[Exit]:
    """Alters these rows, so they must not be saved."""
    changes, found = changes_in(dream), list(built)
    for way in found:
        now = changed(changes, way.room_id, way.name)
        way.state = now.get("door", way.door)
        way.is_hidden = now.get("is_hidden", way.is_hidden)
        way.destination_id = now.get("destination_id", way.destination_id)
    return found


@Prepared
def built_in(room_id: int) -> QuerySet[Exit]:
    """One to another Dream is there only while that Dream is open."""
    return Exit.objects.filter(Q(to_dream=None) | Q(to_dream__is_open=True), room_id=room_id)


def out_of(room: Room) -> list[Exit]:
    return as_they_stand(room.dream, built_in(room.id))


def _as_built(room: Room, name: str, built: list[Exit] | None = None) -> Exit:
    for way in built or built_in(room.id):
        if name_key(name) in map(name_key, way.names):
            return way
    raise Refusal("{} has no exit called {}.", room.name, name)


def named(room: Room, name: str) -> Exit:
    """By a whole name or alias."""
    return as_they_stand(room.dream, [_as_built(room, name)])[0]


def other_side(room: Room, name: str) -> Exit | None:
    """The way back that was built, even while play has pointed either of them elsewhere."""
    built = built_in(room.id)
    return _way_back(_as_built(room, name, built), built)


def _way_back(way: Exit, beside: list[Exit]) -> Exit | None:
    if way.destination_id == way.room_id:
        return None
    forth = [one for one in beside if one.destination_id == way.destination_id]
    back = [one for one in built_in(way.destination_id) if one.destination_id == way.room_id]
    return next((other for one, other in pairs(forth, back) if one == way), None)


def _change(built: Exit, column: str, value: object) -> None:
    dream, key = lookup.room(built.room_id).dream, place(built.room_id, built.name)
    columns = {**changes_in(dream).get(key, {}), column: [getattr(built, column), value]}
    keep(dream, key, {name: pair for name, pair in columns.items() if pair[0] != pair[1]})
    stale.room(built.room_id, Panel.ROOM)
    stale.dream(dream.id, Panel.MAP)


def keep(dream: Dream, key: str, columns: Mapping[str, list[Any]]) -> None:
    if columns == changes_in(dream).get(key, {}):
        return
    if columns:
        play_state.put(dream, KIND, key, columns)
    else:
        play_state.forget(dream, KIND, key)


def work(room: Room, name: str, verb: Verb) -> None:
    """Both sides of a door. An exit with no door is shut on this side alone."""
    built = built_in(room.id)
    way = _as_built(room, name, built)
    was = changed(changes_in(room.dream), room.id, way.name).get("door", way.door)
    state = {
        "open": "open" if way.door else "",
        "close": "locked" if was == "locked" else "closed",
        "lock": "locked",
        "unlock": ("closed" if was == "locked" else was) if way.door else "",
    }[verb]
    _set_both_sides(way, built, state)


def set_door(room: Room, name: str, state: str) -> None:
    built = built_in(room.id)
    _set_both_sides(_as_built(room, name, built), built, state)


def _set_both_sides(way: Exit, beside: list[Exit], state: str) -> None:
    _change(way, "door", state)
    if way.door and (back := _way_back(way, beside)):
        _change(back, "door", state)


def hide(room: Room, name: str, *, is_hidden: bool) -> None:
    _change(_as_built(room, name), "is_hidden", is_hidden)


def point(room: Room, name: str, to: Room) -> None:
    way = _as_built(room, name)
    if way.to_dream_id or to.dream != room.dream or to.record.is_removed:
        raise Refusal("The exit {} can be pointed only within this Dream.", way.name)
    _change(way, "destination_id", to.id)
