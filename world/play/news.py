"""News that must reach someone, now or when they next log in."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
from django.db.models import QuerySet

from world.play import clock, departed, links
from world.records.models import KeptNotice
from world.records.prepared import Prepared
from world.text.message import Block, Heading, Notice, Span, notice
from world.text.wording import moment

if TYPE_CHECKING:
    from typeclasses.characters import Character

# For one character. Players can fill only half, which leaves room for the game's own news.
MOST_KEPT_FROM_ONE = 20
MOST_KEPT_FROM_PLAYERS = 100
MOST_KEPT = 200


def send(character: Character, message: Notice, *, by: Character | None = None) -> None:
    """`by` is a player who sends it at will, and may be blocked."""
    if departed.has_left(character):
        return
    kept = KeptNotice.objects.filter(character_id=character.id)
    is_away = not links.is_connected(character)
    # Before the block, so that someone ignored is answered like anyone else.
    if is_away and by and _is_full(kept, by):
        untold = notice(
            "{} has too much news waiting, and will not be told of this. Send a `page` instead.",
            character.name,
            tone="refusal",
        )
        links.tell(by, untold)
    elif by and character.blocks(by):
        return
    elif is_away:
        spans = msgspec.to_builtins(message.spans)
        KeptNotice.objects.create(
            character_id=character.id, sender_id=by.id if by else None, at=clock.now(), spans=spans
        )
        kept.filter(pk__in=kept.order_by("-id").values("pk")[MOST_KEPT:]).delete()
    else:
        links.tell(character, message)


def _is_full(kept: QuerySet[KeptNotice], by: Character) -> bool:
    theirs = kept.filter(sender__account=by.record.account_id)
    return theirs.count() >= MOST_KEPT_FROM_ONE or kept.count() >= MOST_KEPT_FROM_PLAYERS


@Prepared
def _kept_for(character_id: int) -> QuerySet[KeptNotice]:
    return KeptNotice.objects.filter(character_id=character_id).order_by("id")


def collect(character: Character) -> list[Block]:
    if not (kept := _kept_for(character.id)):
        return []
    shown = [
        notice("{}: {}", moment(one.at), msgspec.convert(one.spans, tuple[Span, ...]))
        for one in kept
    ]
    KeptNotice.objects.filter(character_id=character.id).delete()
    return [Heading("News for you"), *shown]
