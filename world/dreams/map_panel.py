"""Builds the Map panel: what `dream map` shows, for a client to draw."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models.signals import post_save
from django.dispatch import receiver

from world.blueprint.atlas import place_all
from world.blueprint.drawing import is_locked
from world.blueprint.layout import course
from world.blueprint.plan import DreamPlan
from world.core import lookup, rights
from world.core.panels.viewers import Built, by_room
from world.dreams import build_steps, ways
from world.dreams.listings import Lock, Survey
from world.records.models import DreamRecord, RoomRecord
from world.text.events import Map, MapLink, MapRoom, Site

if TYPE_CHECKING:
    from world.core.protocols import Dream, Session

# Each step sends the whole map again. Past this, it has only the rooms next door.
_MOST_EXITS = 2_000
_KEPT = "survey"


def _survey(dream: Dream) -> tuple[Survey, bool]:
    """And whether it is too large to send. It is kept, so that a step reads no rooms."""
    changes = ways.changes_in(dream)
    read_with, survey, is_too_large = dream.derived.get(_KEPT, (None, None, False))
    if read_with is not changes:
        survey = Survey(dream)
        is_too_large = survey.has_more_exits_than(_MOST_EXITS)
        # Renaming a rank rewrites locks all over the game, and saves none of their rooms.
        if is_too_large or not survey.has_locks:
            dream.derived[_KEPT] = changes, survey, is_too_large
    return survey, is_too_large


@receiver(post_save, sender=DreamRecord)
@receiver(post_save, sender=RoomRecord)
def _read_anew(instance: DreamRecord | RoomRecord, **_: object) -> None:
    """Every building step saves the Dream's record."""
    lookup.dream(instance.dream_id).derived.pop(_KEPT, None)


def maps(sessions: list[Session]) -> Built:
    surveys: dict[int, tuple[Survey, bool]] = {}
    for room, viewers in by_room(sessions):
        dream, here = room.dream, room.record.key
        if dream.id not in surveys:
            surveys[dream.id] = _survey(dream)
        survey, is_too_large = surveys[dream.id]
        if is_too_large:
            survey = survey.narrow_to(room)
        builders = rights.builders_among([viewer.character for viewer in viewers], dream)
        alike: dict[frozenset[Lock] | None, list[Session]] = {}
        for viewer in viewers:
            opened = survey.opened_by(viewer.character, builds=viewer.puid in builders)
            alike.setdefault(opened, []).append(viewer)
        for opened, readers in alike.items():
            is_site = opened is None and not dream.record.is_stage
            site = build_steps.site(dream) if is_site else None
            yield _map(survey.seen_from(here, opened), here, site), readers


def _map(plan: DreamPlan, here: str, site: Site | None) -> Map:
    index = {room.key: place for place, room in enumerate(plan.rooms)}
    points = place_all(plan)
    commands = {way.to: f"go {way.name}" for way in plan.rooms[index[here]].exits[::-1]}
    commands.pop(here, None)
    rooms = (MapRoom(one.name, *points[one.key], commands.get(one.key, "")) for one in plan.rooms)
    links = (
        MapLink(
            index[room.key],
            index[way.to],
            way.name,
            way.hidden,
            is_locked(way),
            course(way),
        )
        for room in plan.rooms
        for way in room.exits
    )
    return Map(plan.name, index[here], tuple(rooms), tuple(links), site)
