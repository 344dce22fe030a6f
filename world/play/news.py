"""News that must reach someone, now or when they next log in."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from world.play import clock, links
from world.records.models import KeptNotice
from world.text.message import Block, Heading, Notice, Span, notice
from world.text.wording import moment

if TYPE_CHECKING:
    from typeclasses.characters import Character

_MOST_KEPT = 100


def send(character: Character, message: Notice, *, by: Character | None = None) -> None:
    """`by` is a player who sends it at will, and may be blocked."""
    if by and character.blocks(by):
        return
    if links.is_connected(character):
        links.tell(character, message)
    elif not by or KeptNotice.objects.filter(character_id=character.id).count() < _MOST_KEPT:
        spans = msgspec.to_builtins(message.spans)
        KeptNotice.objects.create(character_id=character.id, at=clock.now(), spans=spans)


def collect(character: Character) -> list[Block]:
    kept = KeptNotice.objects.filter(character_id=character.id).order_by("id")
    shown = [
        notice("{}: {}", moment(one.at), msgspec.convert(one.spans, tuple[Span, ...]))
        for one in kept
    ]
    kept.delete()
    return [Heading("News for you"), *shown] if shown else []
