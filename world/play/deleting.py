"""Deleting a Dream, and having it back. Its scenes' logs are always kept."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.play import clock, dreams, links, lookup, movement, plans, rights, scenes, timestops
from world.play.questions import Answer, Topic
from world.records.models import DreamRecord, Question
from world.text.message import Refusal, notice
from world.text.names import name_key, pick
from world.text.wording import count, duration, series

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.dreams import Dream

KEPT_FOR = timedelta(days=30)


def ask(owner: Character) -> None:
    dream = rights.own_dream_here(owner)
    if dream.record.starter:
        raise Refusal("The first world's Dreams cannot be deleted. `dream close` shuts one.")
    question = (
        f"Delete {dream.name} and its {count(plans.rooms_of(dream).count(), 'room')}? "
        f"Its scene logs are kept, and you can have it back for {duration(KEPT_FOR)}."
    )
    _DELETING.ask(owner, dream.id, question)


def delete(dream: Dream) -> None:
    scenes.end_all_in(dream, ", as the Dream is deleted")
    dream.record.change(deleted_at=clock.now(), is_open=False)
    for room in map(lookup.room, timestops.standing()):
        if room.dream == dream:
            timestops.abandon(room)
    for character in dream.occupants:
        movement.show_out(character, notice("{} has been deleted.", dream.name))


def _settle(owner: Character, asked: Question, answer: Answer) -> None:
    dream = lookup.dream(asked.subject)
    if answer is not Answer.YES or not rights.owns(owner, dream):
        links.tell(owner, notice("{} is not deleted.", dream.name))
        return
    delete(dream)
    links.tell(
        owner, notice("For {}, `dream restore {}` brings it back.", duration(KEPT_FOR), dream.name)
    )


_DELETING = Topic("delete dream", _settle)


def restorable(owner: Character) -> QuerySet[DreamRecord]:
    recent = DreamRecord.objects.filter(owner_id=owner.id, deleted_at__gt=clock.now() - KEPT_FOR)
    return recent.order_by("-deleted_at", "-pk")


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
    dreams.check_quota(owner)
    name = dreams.free_name(owner, found.name)
    lookup.dream(found.pk).record.change(deleted_at=None, name=name, key=name_key(name))
    links.tell(owner, notice("{} is back, and private. Type `goto {}`.", name, name))


def past_restoring() -> list[int]:
    old = DreamRecord.objects.filter(deleted_at__lte=clock.now() - KEPT_FOR, entry__isnull=False)
    return list(old.values_list("pk", flat=True))


def clear_out(dream: Dream) -> None:
    """Only the names stay, for the logs."""
    ids = list(plans.room_ids(dream).values())
    plans.empty_rooms(ids)
    for pk in ids:
        lookup.room(pk).record.change(description="", is_removed=True)
    dream.record.steps.all().delete()
    dream.record.standings.all().delete()
    dream.record.change(entry=None, summary="", group=None)
