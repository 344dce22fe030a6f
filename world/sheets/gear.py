"""Buys, sells, gives, drops and picks up coins and gear.

Each move is one transaction, so nothing is ever in two places or in none.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from django.db.models import QuerySet

from world.core import rule_systems
from world.core.actors import Actor
from world.records.models import Dropped, Entry, Npc
from world.rules.catalog import bound_to
from world.rules.results import Change, Parcel
from world.scenes import entries
from world.sheets import sheets, shops
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, matches, spellings
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOST_ON_THE_GROUND = 50
Handling = Callable[[rule_systems.System], Callable[[Any, str], Change[Any]]]


def handle(actor: Actor, handling: Handling, typed: str, *, is_buying: bool = False) -> None:
    """Buy, sell, wield, wear or remove: whichever method of the system `handling` picks."""
    sheets.check_not_fighting(actor.character, group=actor.group)
    opened = sheets.own_to_change(actor)
    system = shops.rules_in(actor.room) if is_buying else opened.system
    change = handling(system)(bound_to(system.catalog, opened.sheet), typed)
    opened.save(change.sheet)
    actor.tell(*change.blocks)
    if change.sentence and opened.is_finished and actor.room.scene:
        entries.announce(actor.room, actor.character, Entry.Kind.GEAR, change.sentence)


def give(giver: Actor, receiver: Character | Npc, typed: str) -> None:
    if giver.character == receiver:
        raise Refusal("You have it already.")
    mine, theirs = sheets.own_finished(giver), sheets.of_one_here(receiver, giver)
    sheets.check_free_to_act(giver, receiver)
    left, parcel = mine.system.gear.take_out(mine.sheet, typed)
    mine.save(left)
    theirs.save(mine.system.gear.put_in(theirs.sheet, parcel))
    text = f"gives {parcel.label} to {receiver.name}."
    entries.announce(giver.room, giver.character, Entry.Kind.GEAR, text, naming=[receiver])


def _ground(room: Room) -> QuerySet[Dropped]:
    """What was dropped in another Continuity, or under other rules, is not here."""
    group = room.dream.group
    if group is None:
        return Dropped.objects.none()
    return Dropped.objects.filter(room_id=room.id, group=group, rules=group.terms.rules)


def lying_in(room: Room) -> list[Parcel]:
    return [msgspec.convert(one.parcel, Parcel) for one in _ground(room).order_by("id")]


def leave_in(room: Room, parcel: Parcel) -> None:
    group = room.dream.group
    assert group
    Dropped.objects.create(
        room_id=room.id, group=group, rules=group.terms.rules, parcel=msgspec.to_builtins(parcel)
    )


def sweep(room: Room, into: Room) -> None:
    """Out of a room that is being removed."""
    Dropped.objects.filter(room_id=room.id).update(room_id=into.id)


def drop(actor: Actor, typed: str) -> None:
    opened, room = sheets.own_finished(actor), actor.room
    sheets.check_free_to_act(actor)
    if _ground(room).count() >= MOST_ON_THE_GROUND:
        raise Refusal("There is too much on the ground here already.")
    left, parcel = opened.system.gear.take_out(opened.sheet, typed)
    opened.save(left)
    leave_in(room, parcel)
    entries.announce(room, actor.character, Entry.Kind.GEAR, f"drops {parcel.label}.")


def _names_of(dropped: Dropped) -> list[str]:
    label = dropped.parcel["label"]
    return [*spellings(label), f"{label}s"]


def pick_up(actor: Actor, typed: str) -> None:
    opened, room = sheets.own_finished(actor), actor.room
    sheets.check_free_to_act(actor)
    opened.system.check_has("gear")
    if not opened.condition.is_awake:
        raise Refusal("Your character is {}, and can pick nothing up.", opened.condition.words)
    found = matches(typed, _ground(room).order_by("id"), _names_of)
    if not found:
        raise Refusal('There is no "{}" on the ground here. See `look`.', typed[:TITLE_LIMIT])
    if len(kinds := {one.parcel["key"]: one.parcel["label"] for one in found}) > 1:
        raise Refusal("Which do you mean: {}?", series(kinds.values(), "or"))
    parcel = msgspec.convert(found[0].parcel, Parcel)
    found[0].delete()
    opened.save(opened.system.gear.put_in(opened.sheet, parcel))
    entries.announce(room, actor.character, Entry.Kind.GEAR, f"picks up {parcel.label}.")
