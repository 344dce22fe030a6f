"""Records which entries each character was present for, so that logs show no more than that."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest

from world.internals.prepared import Prepared
from world.records import batches
from world.records.models import Entry, Stay
from world.scenes import views

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


@Prepared
def _latest_id() -> QuerySet[Entry, int]:
    return Entry.objects.order_by("-id").values_list("id", flat=True)[:1]


def latest_entry_id() -> int:
    return _latest_id.first() or 0


def entry_id_at(room: Room, when: datetime) -> int:
    """The id of the room's last entry up to that moment."""
    earlier = Entry.objects.filter(room_id=room.id, at__lte=when).order_by("-id")
    return earlier.values_list("id", flat=True).first() or 0


def begin(character: Character, room: Room) -> None:
    Stay.insert(character_id=character.id, room_id=room.id, after=latest_entry_id())


def last_seen(character: Character, room: Room) -> int:
    """The id of the entry at which their last finished stay there ended."""
    ends = _stays(character.id, room.id).exclude(until=None).order_by("-after", "-id")
    return ends.values_list("until", flat=True).first() or 0


def reach_back(character_id: int, room: Room, after: int) -> None:
    """Be there for every entry after that one, from now until `end`."""
    covered = _stays(character_id, room.id).filter(Q(until=None) | Q(until__gte=after))
    start = min([after, *covered.values_list("after", flat=True)])
    covered.delete()
    Stay.insert(character_id=character_id, room_id=room.id, after=start)


@Prepared
def _latest_stay(character_id: int, room_id: int) -> QuerySet[Stay]:
    return _stays(character_id, room_id).order_by("-after", "-id")[:1]


@Prepared
def _any_entry(room_id: int, after: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(room_id=room_id, id__gt=after).values_list("id", flat=True)[:1]


def end(character: Character, room: Room) -> None:
    (stay,) = _latest_stay(character.id, room.id)
    if _any_entry(room.id, stay.after):
        stay.change(until=latest_entry_id())
    else:
        stay.delete()


def _stays(character_id: int, room_id: int) -> QuerySet[Stay]:
    return Stay.objects.filter(character_id=character_id, room_id=room_id)


def _entries_of(stay: Stay, after: int) -> QuerySet[Entry]:
    during = Entry.objects.filter(room_id=stay.room_id, id__gt=max(after, stay.after))
    return (during if stay.until is None else during.filter(id__lte=stay.until)).filter(
        is_struck=False
    )


def newest_first(
    character: Character,
    room_id: int,
    after: int = 0,
    before: int | None = None,
    *,
    in_full: bool = False,
) -> Iterator[Entry]:
    stays = _stays(character.id, room_id)
    if before is not None:
        stays = stays.filter(after__lt=before)
    for stay in stays.order_by("-after").iterator(20):
        if stay.until is not None and stay.until <= after:
            return
        during = _entries_of(stay, after)
        if before is not None:
            during = during.filter(id__lt=before)
        for entry in during.order_by("-id").iterator(50):
            if views.lens_for(character, entry, in_full=in_full):
                yield entry


def recent(
    character: Character, room_id: int, most: int | None, after: int = 0, before: int | None = None
) -> list[Entry]:
    """The last entries that the character saw in a room, oldest first."""
    return list(islice(newest_first(character, room_id, after, before), most))[::-1]


@Prepared
def _stays_since(character_id: int, after: int) -> QuerySet[Stay]:
    # Given two lower bounds, SQLite seeks to one of them, and reads on from there to the other.
    first_unread = Greatest(OuterRef("after"), after)
    unread = Exists(Entry.objects.filter(room=OuterRef("room"), id__gt=first_unread))
    # With an OR, it would read every stay that they ever made.
    own = Stay.objects.filter(character_id=character_id).values("pk")
    lasted = own.filter(until=None).union(own.filter(until__gt=after), all=True)
    live = Stay.objects.filter(unread, pk__in=lasted, room__dream__is_stage=False)
    return live.order_by("after", "id")


def since(character: Character, after: int) -> Iterator[Entry]:
    """The later entries that the character was there for, in any live scene, oldest first."""
    for stay in _stays_since(character.id, after):
        yield from batches.oldest_first(_entries_of(stay, after))


def witnessed_by(character: Character, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that the character was in the room for. A whisper among them may not be theirs."""
    covering = Stay.objects.filter(
        Q(until=None) | Q(until__gte=OuterRef("id")),
        character_id=character.id,
        room=OuterRef("room"),
        after__lt=OuterRef("id"),
    )
    return entries.filter(Exists(covering))


def who_saw(entry: Entry) -> set[int]:
    covering = Stay.objects.filter(
        Q(until=None) | Q(until__gte=entry.pk), room_id=entry.room_id, after__lt=entry.pk
    )
    present = set(covering.values_list("character_id", flat=True))
    return present if entry.audience is None else present & set(entry.audience)
