"""Turns a Dream's records into a plan, and a plan into records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from evennia.utils.create import create_object

from world.blueprint import plan as blueprint
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan
from world.play import lookup
from world.records.models import DreamRecord, Exit, RoomRecord, Thing
from world.text.names import name_key

if TYPE_CHECKING:
    from typeclasses.dreams import Dream
    from typeclasses.rooms import Room


def rooms_of(dream: Dream) -> QuerySet[RoomRecord]:
    return RoomRecord.objects.filter(dream_id=dream.id, is_removed=False).order_by("pk")


def exit_plan(way: Exit, to: str) -> ExitPlan:
    return ExitPlan(
        way.name, to, tuple(way.aliases), way.is_hidden, tuple(way.only), way.only_group
    )


def read_rooms(rooms: QuerySet[RoomRecord]) -> list[RoomPlan]:
    """In three queries, however many rooms there are. What a scene brought is no part of a plan."""
    exits: dict[int, list[ExitPlan]] = defaultdict(list)
    for way in Exit.objects.filter(room__in=rooms).select_related("destination"):
        exits[way.room_id].append(exit_plan(way, way.destination.key))
    things: dict[tuple[int, bool], list[blueprint.Thing]] = defaultdict(list)
    for thing in Thing.objects.filter(room__in=rooms, scene=None):
        things[thing.room_id, thing.is_prop].append(blueprint.Thing(thing.name, thing.description))
    return [
        RoomPlan(
            room.key,
            room.name,
            room.description,
            room.is_ic,
            exits=tuple(exits[room.pk]),
            details=tuple(things[room.pk, False]),
            props=tuple(things[room.pk, True]),
        )
        for room in rooms
    ]


def read_room(room: Room) -> RoomPlan:
    return read_rooms(RoomRecord.objects.filter(pk=room.id))[0]


def read_dream(dream: Dream) -> DreamPlan:
    rooms = tuple(read_rooms(rooms_of(dream)))
    return DreamPlan(dream.name, dream.entry.record.key, rooms, dream.record.summary)


def room_ids(dream: Dream) -> dict[str, int]:
    """By key, removed rooms included."""
    return dict(RoomRecord.objects.filter(dream_id=dream.id).values_list("key", "pk"))


def write_rooms(dream: Dream, plans: Iterable[RoomPlan]) -> None:
    """Make each room as its plan has it, whether it is new, standing or removed."""
    plans, ids = list(plans), room_ids(dream)
    for plan in plans:
        fields = {"name": plan.name, "description": plan.description, "is_ic": plan.ic}
        if plan.key in ids:
            lookup.room(ids[plan.key]).record.change(is_removed=False, **fields)
        else:
            pk = ids[plan.key] = create_object("typeclasses.rooms.Room", plan.key, nohome=True).id
            RoomRecord.objects.create(pk=pk, dream_id=dream.id, key=plan.key, **fields)
    empty_rooms([ids[plan.key] for plan in plans])
    Exit.objects.bulk_create(
        Exit(
            room_id=ids[plan.key],
            destination_id=ids[way.to],
            name=way.name,
            aliases=way.aliases,
            is_hidden=way.hidden,
            only=way.only,
            only_group=way.only_group,
        )
        for plan in plans
        for way in plan.exits
    )
    Thing.objects.bulk_create(
        Thing(room_id=ids[plan.key], name=one.name, description=one.description, is_prop=is_prop)
        for plan in plans
        for is_prop, things in ((True, plan.props), (False, plan.details))
        for one in things
    )


def empty_rooms(ids: list[int]) -> None:
    Exit.objects.filter(room__in=ids).delete()
    Thing.objects.filter(room__in=ids, scene=None).delete()


def raise_dream(plan: DreamPlan, **settings: object) -> Dream:
    dream: Dream = create_object("typeclasses.dreams.Dream", "Dream", nohome=True)
    DreamRecord.objects.create(
        pk=dream.id, name=plan.name, key=name_key(plan.name), summary=plan.summary, **settings
    )
    write_rooms(dream, plan.rooms)
    dream.record.change(entry_id=room_ids(dream)[plan.entry])
    return dream
