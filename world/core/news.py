"""Sends a notice that must reach someone, and keeps it until they have read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

import msgspec
from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from world.core import clock, departed, lookup, online, public_ids
from world.internals.prepared import Prepared
from world.records.models import KeptNotice
from world.text import scene_marks
from world.text.message import Block, Heading, Notice, Span, notice
from world.text.wording import moment

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

# For one character. Players can fill only half, which leaves room for the game's own news.
MOST_KEPT_FROM_ONE = 20
MOST_KEPT_FROM_PLAYERS = 100
MOST_KEPT = 200


@Prepared
def _newest_first(character_id: int) -> QuerySet[KeptNotice, int]:
    kept = KeptNotice.objects.filter(character_id=character_id).order_by("-id")
    return kept.values_list("pk", flat=True)


def send(character: Character, message: Notice, *, by: Character | None = None) -> None:
    """`by` is a player who sends it at will, and may be blocked."""
    if departed.has_left(character):
        return
    is_away = not online.is_connected(character)
    # Before the block, so that someone ignored is answered like anyone else.
    if is_away and by and _is_full(KeptNotice.objects.filter(character_id=character.id), by):
        untold = notice(
            "{} has too much news waiting, and will not be told of this. Send a `page` instead.",
            character.name,
            tone="refusal",
        )
        online.tell(by, untold)
    elif by and character.blocks(by):
        return
    else:
        spans = msgspec.to_builtins(message.spans)
        row = KeptNotice.insert(
            character_id=character.id, sender_id=by.id if by else None, at=clock.now(), spans=spans
        )
        if oldest := _newest_first(character.id)[MOST_KEPT:]:
            KeptNotice.objects.filter(pk__in=oldest).delete()
        online.tell(character, _placed(message, row))


def send_to_all(characters: Iterable[Character], message: Notice) -> None:
    send_to_ids([one.id for one in characters if not departed.has_left(one)], message)


def send_to_ids(ids: Collection[int], message: Notice) -> None:
    """The game's own news, for too many to load or to store one by one."""
    spans, now = msgspec.to_builtins(message.spans), clock.now()
    rows = KeptNotice.objects.bulk_create(
        KeptNotice(character_id=pk, at=now, spans=spans) for pk in ids
    )
    for row in rows:
        if online.is_played(row.character_id):
            online.tell(lookup.character(row.character_id), _placed(message, row))
    kept = KeptNotice.objects.filter(character__in=ids)
    place = Window(RowNumber(), partition_by="character", order_by="-id")
    oldest = kept.annotate(place=place).filter(place__gt=MOST_KEPT).values_list("pk", flat=True)
    KeptNotice.objects.filter(pk__in=list(oldest)).delete()


def tell_in(room: Room, message: Notice, only: Collection[Character]) -> None:
    """How something that they asked for came out. A slow scene keeps it for those away."""
    online.tell_in(room, message, only=only)
    for one in only:
        if room.slow and not online.is_connected(one):
            send(one, scene_marks.labelled(message, room.slow.pk))


def _placed(message: Notice, row: KeptNotice) -> Notice:
    place = public_ids.seal(public_ids.Place(public_ids.Stream.NEWS, row.pk))
    return msgspec.structs.replace(message, place=place)


def _is_full(kept: QuerySet[KeptNotice], by: Character) -> bool:
    theirs = kept.filter(sender__account=by.record.account_id)
    return theirs.count() >= MOST_KEPT_FROM_ONE or kept.count() >= MOST_KEPT_FROM_PLAYERS


@Prepared
def _kept_for(character_id: int, after: int) -> QuerySet[KeptNotice]:
    return KeptNotice.objects.filter(character_id=character_id, id__gt=after).order_by("id")


def unread(character: Character, after: int = 0) -> Iterator[Notice]:
    for row in _kept_for(character.id, after):
        spans = msgspec.convert(row.spans, tuple[Span, ...])
        yield _placed(notice("{}: {}", moment(row.at), spans), row)


def mark_read(character: Character, upto: int) -> None:
    KeptNotice.objects.filter(character_id=character.id, pk__lte=upto).delete()


def collect(character: Character) -> list[Block]:
    """All the unread news, which now counts as read. The game itself waits to see it read."""
    shown = list(unread(character))
    KeptNotice.objects.filter(character_id=character.id).delete()
    return [Heading("News for you"), *shown] if shown else []
