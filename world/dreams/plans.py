"""Turns a Dream's records into a plan, and a plan into records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, cast

import msgspec
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Cast
from evennia.utils.create import create_object
from msgspec.structs import replace

from world.blueprint import plan as blueprint
from world.blueprint.plan import CuePlan, DreamPlan, ExitPlan, NpcPlan, RoomPlan
from world.blueprint.size import size_of
from world.core import configured, lookup
from world.core.events import publish
from world.dreams.events import Built
from world.internals.rows import delete_unread
from world.records.filters import unset
from world.records.models import DreamRecord, Exit, Fitting, Npc, RoomRecord, Thing
from world.records.snapshot import snapshot
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Dream, Room

_names = msgspec.json.Decoder(tuple[str, ...]).decode

# An Exit and its plan have these alike, in this order.
_TRIMMINGS = ("description", "leave", "arrive", "tell", "door", "key")
_Kind = Fitting.Kind


def rooms_of(dream: Dream) -> QuerySet[RoomRecord]:
    return RoomRecord.objects.filter(dream_id=dream.id, is_removed=False).order_by("pk")


def exit_plan(way: Exit, to: str) -> ExitPlan:
    return ExitPlan(
        way.name,
        to,
        tuple(way.aliases),
        way.is_hidden,
        tuple(way.only),
        way.only_group,
        way.to_dream_id,
        *(getattr(way, field) for field in _TRIMMINGS),
    )


def read_exits(ways: QuerySet[Exit], *, bare: bool = False) -> Iterator[tuple[int, ExitPlan]]:
    """Each with the id of its room. Model instances would take five times as long.

    A map needs them only `bare`: without their prose, which may be megabytes.
    """
    aliases, only = Cast("aliases", TextField()), Cast("only", TextField())
    columns = ("room", "name", "destination__key", aliases, "is_hidden", only, "only_group")
    blanks = [Value("")] * _TRIMMINGS.index("door")
    trimmings: Sequence[str | Value] = [*blanks, "door"] if bare else _TRIMMINGS
    rows = ways.values_list(*columns, "to_dream", *trimmings)
    for room_id, name, to, others, is_hidden, keyholders, *rest in rows:
        yield room_id, ExitPlan(name, to, _names(others), is_hidden, _names(keyholders), *rest)


def read_rooms(rooms: QuerySet[RoomRecord], *, with_dead_ends: bool = False) -> list[RoomPlan]:
    """In four queries, however many rooms there are. What a scene brought is no part of a plan."""
    exits: dict[int, list[ExitPlan]] = defaultdict(list)
    ways = (Exit.with_dead_ends if with_dead_ends else Exit.objects).filter(room__in=rooms)
    for room_id, way in read_exits(ways):
        exits[room_id].append(way)
    things: dict[tuple[int, bool], list[blueprint.Thing]] = defaultdict(list)
    built = Thing.objects.filter(unset("scene"), room__in=rooms)
    for room_id, is_prop, *words in built.values_list("room", "is_prop", "name", "description"):
        things[room_id, is_prop].append(blueprint.Thing(*words))
    fittings: dict[tuple[int, str], list[NpcPlan]] = defaultdict(list)
    rows = Fitting.objects.filter(room__in=rooms)
    for room_id, kind, name, text, is_hidden, sheet in rows.values_list(
        "room", "kind", "name", "text", "is_hidden", "sheet"
    ):
        fittings[room_id, kind].append(NpcPlan(name, text, is_hidden, sheet))

    def named[T](room: RoomRecord, kind: str, make: Callable[[str, str], T]) -> tuple[T, ...]:
        return tuple(make(one.name, one.description) for one in fittings[room.pk, kind])

    return [
        RoomPlan(
            room.key,
            room.name,
            room.description,
            room.is_ic,
            exits=tuple(exits[room.pk]),
            details=tuple(things[room.pk, False]),
            props=tuple(things[room.pk, True]),
            items=named(room, _Kind.ITEM, blueprint.Thing),
            npcs=tuple(fittings[room.pk, _Kind.NPC]),
            variants=named(room, _Kind.VARIANT, blueprint.Thing),
            cues=named(room, _Kind.CUE, CuePlan),
            shop=tuple(room.shop),
        )
        for room in rooms
    ]


def read_room(room: Room) -> RoomPlan:
    return read_rooms(RoomRecord.objects.filter(pk=room.id))[0]


def read_dream(dream: Dream) -> DreamPlan:
    return read_stored_dream(dream.id)


def read_stored_dream(pk: int) -> DreamPlan:
    """Touches no cached object, so a thread may call it. Exits to other Dreams are left out."""
    with snapshot():
        record = DreamRecord.objects.select_related("entry").get(pk=pk)
        rooms = read_rooms(record.rooms.filter(is_removed=False).order_by("pk"))
        brought = _brought_in(record)
    rooms = [_with_npcs(room, brought[room.key]) if room.key in brought else room for room in rooms]
    assert record.entry
    inward = (replace(one, exits=tuple(w for w in one.exits if not w.dream)) for one in rooms)
    time = record.timezone, record.clock_speed
    return DreamPlan(record.name, record.entry.key, tuple(inward), record.summary, *time)


def _brought_in(dream: DreamRecord) -> dict[str, list[NpcPlan]]:
    """The NPCs that GMs have left standing, by room. No building step made them."""
    npcs = Npc.objects.filter(room__dream=dream, home=None, is_sparring_partner=False)
    rows = npcs.filter(group=dream.group_id).order_by("id")
    found = defaultdict(list)
    for key, name, text, is_hidden, built in rows.values_list(
        "room__key", "name", "description", "is_hidden", "built"
    ):
        found[key].append(NpcPlan(name, text, is_hidden, (built or {}).get("sheet", "")))
    return found


def _with_npcs(room: RoomPlan, more: list[NpcPlan]) -> RoomPlan:
    built = {name_key(npc.name) for npc in room.npcs}
    others = {key: npc for npc in more if (key := name_key(npc.name)) not in built}
    return replace(room, npcs=(*room.npcs, *others.values())[: blueprint.NPCS_PER_ROOM])


def sizes(dream: Dream) -> dict[str, int]:
    """Of its rooms, by key. Those from before sizes were kept are measured now, once."""
    known = dict(rooms_of(dream).exclude(size=None).values_list("key", "size"))
    unmeasured = rooms_of(dream).filter(size=None)
    if ids := dict(unmeasured.values_list("key", "pk")):
        found = {plan.key: size_of(plan) for plan in read_rooms(unmeasured, with_dead_ends=True)}
        rows = [RoomRecord(pk=ids[key], size=size) for key, size in found.items()]
        RoomRecord.objects.bulk_update(rows, ["size"])
        known |= found
    return cast(dict[str, int], known)


def room_ids(dream: Dream) -> dict[str, int]:
    """By key, removed rooms included."""
    return dict(RoomRecord.objects.filter(dream_id=dream.id).values_list("key", "pk"))


def write_rooms(dream: Dream, plans: Iterable[RoomPlan]) -> None:
    """Make each room as its plan has it, whether it is new, standing or removed."""
    plans, ids = list(plans), room_ids(dream)
    make_rooms(dream, plans, ids)
    empty_rooms([ids[plan.key] for plan in plans])
    furnish_rooms(plans, ids)
    fit_rooms(dream.id, plans, ids)


def make_rooms(dream: Dream, plans: Iterable[RoomPlan], ids: dict[str, int]) -> None:
    """All but their exits and things. The new ones are added to `ids`."""
    for plan in plans:
        fields = {
            "name": plan.name,
            "description": plan.description,
            "is_ic": plan.ic,
            "shop": list(plan.shop),
            "size": size_of(plan),
        }
        if plan.key in ids:
            lookup.room(ids[plan.key]).record.change(is_removed=False, **fields)
        else:
            typeclass = configured.config().typeclasses.room
            pk = ids[plan.key] = create_object(typeclass, plan.key, nohome=True).id
            RoomRecord.objects.create(pk=pk, dream_id=dream.id, key=plan.key, **fields)


def furnish_rooms(plans: Sequence[RoomPlan], ids: dict[str, int]) -> None:
    Exit.objects.bulk_create(
        Exit(
            room_id=ids[plan.key],
            destination_id=ids[plan.key if way.dream else way.to],
            to_dream_id=way.dream,
            name=way.name,
            aliases=way.aliases,
            is_hidden=way.hidden,
            only=way.only,
            only_group=way.only_group,
            **{field: getattr(way, field) for field in _TRIMMINGS},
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


def fit_rooms(dream_id: int, plans: Sequence[RoomPlan], ids: dict[str, int]) -> None:
    def fittings(plan: RoomPlan) -> Iterator[tuple[str, str, dict[str, object]]]:
        for kind, things in ((_Kind.ITEM, plan.items), (_Kind.VARIANT, plan.variants)):
            for one in things:
                yield kind, one.name, {"text": one.description}
        for npc in plan.npcs:
            fields = {"text": npc.description, "is_hidden": npc.hidden, "sheet": npc.sheet}
            yield _Kind.NPC, npc.name, fields
        for cue in plan.cues:
            yield _Kind.CUE, cue.name, {"text": cue.text}

    Fitting.objects.bulk_create(
        Fitting(
            dream_id=dream_id,
            room_id=ids[plan.key],
            kind=kind,
            name=name,
            key=name_key(name),
            **fields,
        )
        for plan in plans
        for kind, name, fields in fittings(plan)
    )


def empty_rooms(ids: list[int]) -> None:
    delete_unread(Exit.with_dead_ends.filter(room__in=ids))
    delete_unread(Thing.objects.filter(unset("scene"), room__in=ids))
    delete_unread(Fitting.objects.filter(room__in=ids))


def new_dream(**fields: object) -> Dream:
    dream: Dream = create_object("typeclasses.dreams.Dream", "Dream", nohome=True)
    DreamRecord.objects.create(pk=dream.id, **fields)
    return dream


def raise_dream(plan: DreamPlan, **settings: object) -> Dream:
    """All at once. A player's file, which may be large, is built by `importing`."""
    settings |= {"timezone": plan.timezone, "clock_speed": plan.clock_speed}
    dream = new_dream(name=plan.name, key=name_key(plan.name), summary=plan.summary, **settings)
    write_rooms(dream, plan.rooms)
    dream.record.change(entry_id=room_ids(dream)[plan.entry])
    publish(Built(dream))
    return dream
