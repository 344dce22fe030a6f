"""What a freshly loaded client is given, so that its story is not empty."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.play import channels, pages, stamps, stays, views
from world.records.models import Entry
from world.text.events import Backlog

if TYPE_CHECKING:
    from typeclasses.characters import Character

_POSTS = 50
_PAGES = 30
_LINES_A_CHANNEL = 20
_STRIKING = (Entry.Kind.RETCON, Entry.Kind.VETO, Entry.Kind.RULING)


def backlog_for(reader: Character) -> Backlog:
    seen = stays.recent(reader, reader.room.id, _POSTS)
    posts = [
        *views.view_all(reader, seen, "backlog"),
        *pages.latest(reader, _PAGES, "backlog"),
        *channels.backlog(reader, _LINES_A_CHANNEL),
    ]
    rulings = (entry.details or {} for entry in seen if entry.kind in _STRIKING)
    struck = (
        stamps.of_entry(ruling["entry"])
        for ruling in rulings
        if "entry" in ruling and not ruling.get("is_of_emit")
    )
    return Backlog(tuple(sorted(posts, key=lambda post: post.at)), tuple(struck))
