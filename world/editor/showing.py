"""Gives the editor a Dream's map, and one part of a room at a time: a whole one may be large."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from world.blueprint.atlas import place_all
from world.blueprint.layout import course
from world.blueprint.plan import RoomPlan
from world.dreams import plans
from world.dreams.listings import Survey
from world.editor import parts
from world.text.events import Course, Outline, OutlineRoom, Part, PartKind

if TYPE_CHECKING:
    from world.core.protocols import Dream


def read_room(dream: Dream, key: str) -> RoomPlan | None:
    return next(iter(plans.read_rooms(plans.rooms_of(dream).filter(key=key))), None)


def prepare_outline(dream: Dream) -> Callable[[], Outline]:
    """Gives the work, for a thread."""
    pk, survey = dream.id, Survey(dream, as_built=True)

    def outline() -> Outline:
        plan = survey.seen_from("", None)
        points = place_all(plan)
        index = {room.key: place for place, room in enumerate(plan.rooms)}
        links: dict[frozenset[str], tuple[int, int, Course, bool]] = {}
        for room in plan.rooms:
            for way in room.exits:
                pair = frozenset((room.key, way.to))
                source, target, known, is_barred = links.get(pair, (0, 0, "other", False))
                if known == "other":
                    source, target, known = index[room.key], index[way.to], course(way)
                is_barred = is_barred or way.hidden or bool(way.only or way.only_group)
                links[pair] = source, target, known, is_barred
        rooms = (OutlineRoom(one.key, one.name, *points[one.key]) for one in plan.rooms)
        return Outline(pk, plan.entry, tuple(rooms), tuple(links.values()))

    return outline


def part(dream: Dream, key: str, kind: PartKind, name: str) -> Part:
    room = read_room(dream, key)
    found = parts.find(room, kind, name) if room else None
    return Part(
        dream.id,
        key,
        kind,
        name,
        fields=parts.fields_of(found) if found else None,
        stamp=parts.stamp(found) if found else "",
        parts=parts.listing(room) if room else None,
    )
