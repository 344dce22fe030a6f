"""Builds the Room panel: what and who is in the viewer's room."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.core import public_ids, rights
from world.core.panels.viewers import Built, by_room
from world.dreams import items, looking, room_info, variants
from world.records.models import Exit
from world.rules import timestop as rule
from world.scenes import entries, timestops
from world.scenes.panels import by_naming, served_now
from world.text import events
from world.text.events import Action, Person

if TYPE_CHECKING:
    from world.core.protocols import Room, Session

_CALL = Action("Call a Timestop", "timestop")
_RENEW = Action("Renew", "timestop renew")
_END = Action("End", "timestop end")
_DOOR_VERBS = {
    "open": ("close",),
    "closed": ("open", "lock", "knock"),
    "locked": ("unlock", "knock"),
}


def _timestop(room: Room) -> events.Timestop | None:
    timestop = room.timestop
    if timestop is None:
        return events.Timestop("none", None, (_CALL,)) if room.is_ic else None
    if timestop.ended_at:
        return events.Timestop(
            "ended", public_ids.millis(timestop.ended_at + rule.TIME_TO_LEAVE), ()
        )
    if timestops.has_no_limit(room):
        return events.Timestop("running", None, (_END,))
    return events.Timestop("running", public_ids.millis(timestop.runs_until), (_RENEW, _END))


def _actions(name: str, verbs: Iterable[str]) -> tuple[Action, ...]:
    return tuple(Action(verb.capitalize(), f"{verb} {name}") for verb in verbs)


def _exit(way: Exit) -> events.Exit:
    verbs = _DOOR_VERBS.get(way.state, ()) if way.door else ()
    actions = _actions(way.name, (verb for verb in verbs if way.key or "lock" not in verb))
    is_locked = way.is_locked or way.state == "locked"
    return events.Exit(way.name, f"go {way.name}", way.is_hidden, is_locked, way.state, actions)


def _items(found: Iterable[items.Item], *, is_carried: bool) -> tuple[events.Item, ...]:
    verbs = ("use", "drop") if is_carried else ("get",)
    return tuple(events.Item(one.name, is_carried, _actions(one.name, verbs)) for one in found)


def rooms(sessions: list[Session]) -> Built:
    for room, inside in by_room(sessions):
        if viewers := served_now(room, inside, room.characters):
            yield from _room(room, viewers)
            yield from room_info.build(room, viewers)


def _room(room: Room, sessions: list[Session]) -> Built:
    dream, present = room.dream, room.characters
    ways = tuple(map(_exit, looking.exits_from(room.id)))
    in_sight = tuple(way for way in ways if not way.is_hidden)
    builders = rights.builders_among(present, dream) if in_sight != ways else set()
    npcs = tuple(npc.name for npc in looking.npcs_in(room))
    props = tuple(looking.props_in(room.id))
    lying, description = _items(items.lying_in(room), is_carried=False), variants.description(room)
    known = entries.known_scene(room)
    scene = events.Scene(known.pk, known.title) if known else None
    timestop, status, carriers = _timestop(room), looking.statuses(present), items.carriers(dream)
    for names, viewers in by_naming(room, sessions, present):
        # By what the viewer calls them, or the order would hint at a stranger's name.
        listed = sorted(names.items(), key=lambda person: person[1].casefold())
        people = {pk: Person(name, status[pk], is_you=False) for pk, name in listed}
        common = events.Room(
            name=room.name,
            dream=dream.name,
            is_ic=room.is_ic,
            description=description,
            exits=in_sight,
            people=tuple(people.values()),
            ignored=len(present) - len(people),
            npcs=npcs,
            props=props,
            scene=scene,
            timestop=timestop,
            items=lying,
        )
        alike = []
        for viewer in viewers:
            pk = viewer.puid
            own: dict[str, object] = {}
            if pk in builders:
                own["exits"] = ways
            if pk in carriers:
                carried = items.carried_by(viewer.character, dream)
                own["items"] = lying + _items(carried, is_carried=True)
            # Someone who reads along in a slow scene is not among its people.
            if pk in people and not viewer.takes_changes:
                own["people"] = tuple((people | {pk: replace(people[pk], is_you=True)}).values())
            if own:
                yield replace(common, **own), [viewer]
            else:
                alike.append(viewer)
        if alike:
            yield common, alike
