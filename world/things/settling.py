"""Keeps what play has changed true to what is built, after a building step or an undo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import lookup
from world.core.panels import stale
from world.dreams import items, plans, play_state, variants, ways
from world.records.models import CharacterRecord, Exit, PlayState
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Dream
    from world.dreams.events import Building, Built


def follow_renames(step: Building) -> None:
    """Copies the state to the new name. `settle` then forgets the old one."""
    dream = step.dream
    for one in step.renames:
        if one.kind == "item":
            if place := play_state.get(dream, items.KIND, name_key(one.old)):
                play_state.put(dream, items.KIND, name_key(one.new), place, place.get("carrier"))
        elif one.kind == "exit" and (changes := ways.changes_in(dream)):
            room_id = plans.room_ids(dream).get(one.room, 0)
            if columns := changes.get(ways.place(room_id, one.old)):
                ways.keep(dream, ways.place(room_id, one.new), columns)


def settle(built: Built) -> None:
    dream = built.dream
    moved = play_state.remembered(dream, items.KIND)
    shown = play_state.remembered(dream, variants.KIND)
    if not (moved or shown or ways.changes_in(dream)):
        return
    standing = dict(plans.rooms_of(dream).values_list("pk", "key"))
    for key, place in moved.items():
        if key not in items.every(dream) or ("room" in place and place["room"] not in standing):
            play_state.forget(dream, items.KIND, key)
    rebuilt = {pk for pk, key in standing.items() if key in built.changes}
    for pk in rebuilt:
        if str(pk) in shown and all(one.key != shown[str(pk)] for one in variants.of(pk)):
            play_state.forget(dream, variants.KIND, str(pk))
    if ways.changes_in(dream):
        _settle_exits(dream, set(standing), rebuilt)
    stale.dream(dream.id, stale.Panel.ROOM)


def _settle_exits(dream: Dream, standing: set[int], rebuilt: set[int]) -> None:
    """What a builder has just changed overrules play."""
    exits = {ways.place(w.room_id, w.name): w for w in Exit.objects.filter(room__in=rebuilt)}
    for key, columns in ways.changes_in(dream).items():
        room_id, kept = int(key.split()[0]), dict(columns)
        if room_id not in standing or (room_id in rebuilt and key not in exits):
            kept = {}
        elif key in exits:
            kept = {name: was for name, was in kept.items() if getattr(exits[key], name) == was[0]}
        if "destination_id" in kept and kept["destination_id"][1] not in standing:
            del kept["destination_id"]
        ways.keep(dream, key, kept)
    # A new or renamed side of a door takes after the other.
    for way in exits.values():
        room = lookup.room(way.room_id)
        if way.door and not way.to_dream_id and (back := ways.other_side(room, way.name)):
            changes = ways.changes_in(dream)
            one, other = (ways.changed(changes, w.room_id, w.name).get("door") for w in (way, back))
            if one != other:
                ways.set_door(room, way.name, str(other or one))


def erase(character: CharacterRecord) -> None:
    held = PlayState.objects.filter(character=character, kind=items.KIND)
    for dream_id, key in list(held.values_list("dream", "key")):
        play_state.forget(lookup.dream(dream_id), items.KIND, key)
        stale.dream(dream_id, stale.Panel.ROOM)
