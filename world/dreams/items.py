"""Keeps where each of a Dream's items is. Nothing here asks who may move one, or tells anyone.

An item is at home, in the room where it was built, until play puts it elsewhere.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from world.core import clock, lookup
from world.core.panels import stale
from world.core.panels.stale import Panel
from world.dreams import play_state
from world.records.models import Fitting
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room

KIND = "item"
# After its carrier has been away this long, others find an item at home again.
KEPT_FOR = timedelta(days=1)
# So that walking about with an item seldom writes anything.
_NOTED_EVERY = timedelta(minutes=10)


class Item(NamedTuple):
    key: str
    name: str
    home_id: int


class _Built(NamedTuple):
    by_key: dict[str, Item]
    by_home: dict[int, list[Item]]


def _built(dream: Dream) -> _Built:
    if "items" not in dream.derived:
        new = dream.derived["items"] = _Built({}, {})
        rows = Fitting.objects.filter(dream_id=dream.id, kind=Fitting.Kind.ITEM)
        for item in map(Item._make, rows.values_list("key", "name", "room")):
            new.by_key[item.key] = item
            new.by_home.setdefault(item.home_id, []).append(item)
    built: _Built = dream.derived["items"]
    return built


def read_anew(dream: Dream) -> None:
    dream.derived.pop("items", None)


def every(dream: Dream) -> Mapping[str, Item]:
    return _built(dream).by_key


def named(dream: Dream, name: str) -> Item:
    """By its whole name."""
    if item := every(dream).get(name_key(name)):
        return item
    raise Refusal('This Dream has no item called "{}".', name[:TITLE_LIMIT])


def description(item: Item) -> str:
    rows = Fitting.objects.filter(room_id=item.home_id, kind=Fitting.Kind.ITEM, key=item.key)
    return rows.get().text


def _moved(dream: Dream) -> Mapping[str, dict[str, int]]:
    """By key: the `room` that it lies in, or its `carrier` and when they were last `seen`."""
    return play_state.remembered(dream, KIND) if every(dream) else {}


def _is_older(place: dict[str, int], span: timedelta) -> bool:
    return place["seen"] < (clock.now() - span).timestamp()


def carrier_id(dream: Dream, item: Item) -> int | None:
    place = _moved(dream).get(item.key, {})
    if "carrier" in place and _is_older(place, KEPT_FOR):
        carrier = lookup.character(place["carrier"])
        if not (carrier.is_in_world and carrier.room.dream == dream):
            return None
    return place.get("carrier")


def room_id(dream: Dream, item: Item) -> int | None:
    """None while it is carried."""
    if carrier_id(dream, item):
        return None
    return _moved(dream).get(item.key, {}).get("room", item.home_id)


def lying_in(room: Room) -> list[Item]:
    dream = room.dream
    built = _built(dream)
    brought = [built.by_key[key] for key, at in _moved(dream).items() if at.get("room") == room.id]
    at_home = built.by_home.get(room.id, [])
    return [item for item in at_home + brought if room_id(dream, item) == room.id]


def carried_by(character: Character, dream: Dream) -> list[Item]:
    held = (key for key, place in _moved(dream).items() if place.get("carrier") == character.id)
    return [every(dream)[key] for key in sorted(held)]


def carriers(dream: Dream) -> set[int]:
    return {place["carrier"] for place in _moved(dream).values() if "carrier" in place}


def carries(character: Character, dream: Dream, name: str) -> bool:
    return _moved(dream).get(name_key(name), {}).get("carrier") == character.id


def _mark(dream: Dream, item: Item) -> None:
    stale.room(room_id(dream, item), Panel.ROOM)
    stale.character(carrier_id(dream, item), Panel.ROOM)


def give(character: Character, dream: Dream, name: str) -> None:
    """From wherever it is, since there is only one."""
    item = named(dream, name)
    _mark(dream, item)
    place = {"carrier": character.id, "seen": int(clock.now().timestamp())}
    play_state.put(dream, KIND, item.key, place, character.id)
    _mark(dream, item)


def put_in(room: Room, name: str) -> None:
    dream, item = room.dream, named(room.dream, name)
    _mark(dream, item)
    if room.id == item.home_id:
        play_state.forget(dream, KIND, item.key)
    else:
        play_state.put(dream, KIND, item.key, {"room": room.id})
    _mark(dream, item)


def send_home(dream: Dream, name: str) -> None:
    put_in(lookup.room(named(dream, name).home_id), name)


def take(character: Character, dream: Dream, name: str) -> None:
    """It goes home, if they have it."""
    if carries(character, dream, name):
        send_home(dream, name)


def note_seen(character: Character, dream: Dream) -> None:
    for item in carried_by(character, dream):
        place = _moved(dream)[item.key]
        if _is_older(place, _NOTED_EVERY):
            now = place | {"seen": int(clock.now().timestamp())}
            play_state.put(dream, KIND, item.key, now, character.id)
