"""Deletes a Dream, and restores one. Its scenes' logs are always kept."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from evennia.objects.models import ObjectDB

from world.core import clock, lookup, online, rights
from world.core.questions import Answer, Topic
from world.dreams import dreams, movement, plans
from world.internals.rows import delete_unread
from world.records.models import DreamRecord, Question, RoomRecord, Scene
from world.scenes import scenes, timestops
from world.text.message import Refusal, notice
from world.text.names import name_key, pick
from world.text.wording import count, duration, series

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream

KEPT_FOR = dreams.KEPT_FOR
# Every player waits for these. Any other scenes end when they have gone quiet.
_EMPTY_SCENES_ENDED, _ROOMS_CLEARED_AT_ONCE = 10, 25


def ask(owner: Character) -> None:
    dream = rights.own_dream_here(owner)
    if dream.record.owner_id is None:
        raise Refusal("The game's own Dreams cannot be deleted. `staff retire` puts one away.")
    question = (
        f"Delete {dream.name} and its {count(plans.rooms_of(dream).count(), 'room')}? "
        f"Its scene logs are kept, and you can have it back for {duration(KEPT_FOR)}."
    )
    _DELETING.ask(owner, dream.id, question)


def delete(dream: Dream) -> None:
    shut_down(dream, "deleted", deleted_at=clock.now())


def shut_down(dream: Dream, fate: str, **marks: object) -> None:
    """End what is being played there, close it with these fields set, and show everyone out."""
    playing = Scene.objects.filter(room__dream=dream.id, ended_at=None).order_by("-pk")
    with_scenes = list(playing.values_list("room", flat=True))
    occupied = {one.room.id for one in dream.occupants}
    for pk in occupied.intersection(with_scenes).union(with_scenes[:_EMPTY_SCENES_ENDED]):
        scenes.end(lookup.room(pk), None, f", as the Dream is {fate}")
    dream.record.change(is_open=False, **marks)
    for room in map(lookup.room, timestops.standing()):
        if room.dream == dream:
            timestops.abandon(room)
    for character in dream.occupants:
        movement.show_out(character, notice("{} has been {}.", dream.name, fate))


def _settle(owner: Character, asked: Question, answer: Answer) -> None:
    dream = lookup.dream(asked.subject)
    if answer is not Answer.YES or dream.record.owner_id != owner.id:
        online.tell(owner, notice("{} is not deleted.", dream.name))
        return
    delete(dream)
    online.tell(
        owner, notice("For {}, `dream restore {}` brings it back.", duration(KEPT_FOR), dream.name)
    )


_DELETING = Topic("delete dream", _settle)


def restorable(owner: Character) -> QuerySet[DreamRecord]:
    recent = DreamRecord.objects.filter(owner_id=owner.id, deleted_at__gt=clock.now() - KEPT_FOR)
    return recent.exclude(entry=None).order_by("-deleted_at", "-pk")


def restore(owner: Character, name: str) -> None:
    """With no name, the one last deleted. Of several with one name, likewise."""
    deleted = list(restorable(owner))
    latest_by_name = {one.key: one for one in reversed(deleted)}.values()
    found = (
        pick(name, latest_by_name, lambda one: [one.name]) if name else next(iter(deleted), None)
    )
    if found is None:
        names = series(one.name for one in deleted[:10]) or "none"
        raise Refusal("Your Dreams deleted in the last {}: {}.", duration(KEPT_FOR), names)
    dreams.check_standing_quota(owner)
    name = dreams.free_name(owner, found.name)
    lookup.dream(found.pk).record.change(deleted_at=None, name=name, key=name_key(name))
    online.tell(owner, notice("{} is back, and private. Type `goto {}`.", name, name))


def past_restoring() -> list[int]:
    """The next few to be cleared out. One with no key is an import that has not ended."""
    old = Q(deleted_at__lte=clock.now() - KEPT_FOR, entry__isnull=False)
    cut_short = Q(deleted_at__lte=clock.now() - dreams.TIME_TO_IMPORT, key="")
    return list(DreamRecord.objects.filter(old | cut_short).values_list("pk", flat=True)[:3])


def clear_out(dream: Dream) -> None:
    """Only the names stay, for the logs. A large Dream is finished by housekeeping."""
    record, lapsed = dream.record, clock.now() - KEPT_FOR
    is_early = record.deleted_at is None or record.deleted_at > lapsed
    delete_unread(record.steps.all())
    delete_unread(record.play.all())
    record.standings.all().delete()
    record.change(summary="", group=None, deleted_at=lapsed)
    standing = list(plans.rooms_of(dream).values_list("pk", flat=True))
    ids = standing[:_ROOMS_CLEARED_AT_ONCE]
    if is_early and ids != standing:
        # A departing player's Dreams all come here in one command.
        return
    plans.empty_rooms(ids)
    _blank(RoomRecord.objects.filter(pk__in=ids))
    if ids == standing:
        _blank(record.rooms.exclude(description=""))
        record.change(entry=None, key=record.key or "unfinished")


def _blank(rooms: QuerySet[RoomRecord]) -> None:
    """In one query. A room that is cached will read its record again."""
    for pk in rooms.values_list("pk", flat=True):
        if room := ObjectDB.get_cached_instance(pk):
            vars(room).pop("record", None)
    rooms.update(description="", is_removed=True)
