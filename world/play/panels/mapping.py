"""The Map panel: what `dream map` shows, for a client to draw."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.blueprint.atlas import place_all
from world.blueprint.plan import DreamPlan
from world.play import rights
from world.play.panels.viewers import Built, by_room
from world.play.surveying import Survey
from world.text.events import Map, MapLink, MapRoom

if TYPE_CHECKING:
    from typeclasses.sessions import Session


def maps(sessions: list[Session]) -> Built:
    surveys: dict[int, Survey] = {}
    for room, viewers in by_room(sessions):
        dream = room.dream
        if dream.id not in surveys:
            surveys[dream.id] = Survey(dream)
        builders = rights.builders_among([viewer.character for viewer in viewers], dream)
        alike: dict[DreamPlan, list[Session]] = {}
        for viewer in viewers:
            plan = surveys[dream.id].known_to(viewer.character, builds=viewer.puid in builders)
            alike.setdefault(plan, []).append(viewer)
        for plan, readers in alike.items():
            yield _map(plan, room.record.key), readers


def _map(plan: DreamPlan, here: str) -> Map:
    index = {room.key: place for place, room in enumerate(plan.rooms)}
    points = place_all(plan)
    commands = {way.to: f"go {way.name}" for way in plan.rooms[index[here]].exits[::-1]}
    commands.pop(here, None)
    rooms = (MapRoom(one.name, *points[one.key], commands.get(one.key, "")) for one in plan.rooms)
    links = (
        MapLink(
            index[room.key], index[way.to], way.name, way.hidden, bool(way.only or way.only_group)
        )
        for room in plan.rooms
        for way in room.exits
    )
    return Map(plan.name, index[here], tuple(rooms), tuple(links))
