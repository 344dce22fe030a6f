"""Applies a building step as a set of changed room plans, and undoes one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from world.blueprint import size
from world.blueprint.checks import check_room
from world.blueprint.plan import Rename, RoomPlan
from world.core import configured, lookup, online, public_ids, rights
from world.core.events import publish
from world.dreams import doors, movement, plans, taken_down
from world.dreams.events import Building, Built, RoomRemoved
from world.records.models import BuildStep
from world.scenes import assent, scenes
from world.text.events import Site
from world.text.message import Refusal, notice, written
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room

# By key. A plan of None removes the room.
Changes = dict[str, RoomPlan | None]
STEPS_KEPT = 100


def take(
    builder: Character,
    label: str,
    changes: Changes,
    *,
    entry: str | None = None,
    renames: Sequence[Rename] = (),
) -> None:
    """`label` completes "You ...", and is what `dream undo` later names."""
    dream = rights.buildable_dream_here(builder)
    entry = entry or dream.entry.record.key
    changes = dict(changes)
    publish(Building(builder, dream, changes, renames))
    _check(dream, changes, entry)
    before: Changes = dict.fromkeys(changes)
    standing = plans.rooms_of(dream).filter(key__in=changes)
    before |= {plan.key: plan for plan in plans.read_rooms(standing, with_dead_ends=True)}
    BuildStep.objects.create(
        dream_id=dream.id,
        label=label,
        entry=dream.entry.record.key,
        rooms=msgspec.to_builtins(before),
    )
    oldest_kept = dream.record.steps.order_by("-id").values_list("id", flat=True)[STEPS_KEPT:]
    dream.record.steps.filter(id__lte=oldest_kept.first() or 0).delete()
    online.tell(builder, notice("You {}.", written(label)))
    _apply(dream, changes, entry)


def undo(builder: Character) -> None:
    dream = rights.buildable_dream_here(builder)
    step = dream.record.steps.order_by("id").last()
    if step is None:
        raise Refusal("There is no building step left to undo in this Dream.")
    before = msgspec.convert(step.rooms, Changes)
    changes = {key: plan and taken_down.kept_down(dream, plan) for key, plan in before.items()}
    _check(dream, changes, step.entry)
    step.delete()
    online.tell(builder, notice("Undone: {}.", written(step.label)))
    _apply(dream, changes, step.entry)


def site(dream: Dream) -> Site:
    pk, label = dream.record.steps.order_by("id").values_list("id", "label").last() or (0, "")
    return Site(dream.id, public_ids.opaque("step", pk), label)


def _check(dream: Dream, changes: Changes, entry: str) -> None:
    names = dict(plans.rooms_of(dream).values_list("key", "name"))
    had = len(names)
    names = {key: name for key, name in names.items() if key not in changes}
    taken = set(map(name_key, names.values()))
    for plan in filter(None, changes.values()):
        check_room(plan)
        if name_key(plan.name) in taken:
            raise Refusal("This Dream already has a room called {}.", plan.name)
        names[plan.key] = plan.name
        taken.add(name_key(plan.name))
    most = configured.limits().rooms_per_dream
    if len(names) > max(most, had):
        raise Refusal("A Dream may have {} rooms here, and this one has them all.", most)
    _check_size(dream, changes)
    if entry not in names:
        raise Refusal("Visitors arrive in that room. First type `room entry` in another.")
    if dream == lookup.foyer().dream and any(plan and plan.ic for plan in changes.values()):
        raise Refusal("The foyer stays OOC, so that no Timestop can keep anyone from going home.")


def _check_size(dream: Dream, changes: Changes) -> None:
    before = plans.sizes(dream)
    after = before | {key: size.size_of(plan) if plan else 0 for key, plan in changes.items()}
    if sum(after.values()) > max(size.ROOMS_LIMIT, sum(before.values())):
        raise size.too_large()


def _apply(dream: Dream, changes: Changes, entry: str) -> None:
    standing = plans.rooms_of(dream).filter(key__in=changes).values_list("key", "pk")
    removed = []
    for key, pk in standing:
        room, plan = lookup.room(pk), changes[key]
        if plan is None or plan.ic != room.is_ic:
            _wind_up(room)
        if plan is None:
            removed.append(room)
        elif plan.ic != room.is_ic:
            online.tell_all(
                room.characters, notice("This room is now {}.", "IC" if plan.ic else "OOC")
            )
    plans.write_rooms(dream, filter(None, changes.values()))
    dream.record.change(entry_id=plans.room_ids(dream)[entry])
    plans.empty_rooms([room.id for room in removed])
    for room in removed:
        room.record.change(is_removed=True)
    if changes:
        publish(Built(dream, changes))
    for room in removed:
        publish(RoomRemoved(room, dream))
        for character in room.characters:
            online.tell(character, notice("The room that you were in has been removed."))
            is_barred = doors.bar_to(character, dream.entry)
            movement.move(character, lookup.foyer() if is_barred else dream.entry)


def _wind_up(room: Room) -> None:
    if room.timestop:
        raise Refusal("A Timestop holds {}. Wait until it has ended.", room.name)
    if room.scene:
        scenes.end(room, None, ", as the room is rebuilt")
    assent.drop(room)
