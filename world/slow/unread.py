"""Keeps how far each member has read a slow scene, and shows them the rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.core import inbox, online, paging, public_ids, questions
from world.core.actors import Actor
from world.fights import bouts
from world.internals.prepared import Prepared
from world.records import batches
from world.records.models import Entry
from world.scenes import views
from world.scenes.history import logs
from world.scenes.history.readers import Reader
from world.slow import stages
from world.text.message import Block, Heading, Post, notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Session


def entries_after(reader: Character, stage: Room, entry_id: int) -> QuerySet[Entry]:
    theirs = Reader.of(reader)
    later = Entry.objects.filter(room_id=stage.id, id__gt=entry_id, is_struck=False)
    return later.filter(theirs.may_hear, theirs.was_there).exclude(theirs.ignores)


def _after_mark(reader: Character, stage: Room) -> QuerySet[Entry]:
    return entries_after(reader, stage, stages.slow_on(stage).members[reader.id].read_until)


def counted(reader: Character, stage: Room) -> QuerySet[Entry]:
    """Comings and goings are shown, but are not worth counting."""
    return _after_mark(reader, stage).exclude(kind=Entry.Kind.RULING).exclude(author_id=reader.id)


@Prepared
def _latest(stage_id: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(room_id=stage_id).order_by("-id").values_list("id", flat=True)[:1]


def _is_behind(reader: Character, stage: Room) -> bool:
    """Mostly not, which is far quicker to find than what they may read."""
    return (_latest.first(stage.id) or 0) > stages.slow_on(stage).members[reader.id].read_until


def recount(reader: Character, stage: Room) -> None:
    slow = stages.slow_on(stage)
    left = counted(reader, stage).count() if _is_behind(reader, stage) else 0
    slow.members[reader.id].change(unread=left)
    if slow.is_over and not slow.members[reader.id].unread:
        slow.members.pop(reader.id).delete()
    inbox.refresh([reader.id])


def mark(reader: Character, stage: Room, entry_id: int) -> None:
    """A mark never goes back."""
    member = stages.slow_on(stage).members.get(reader.id)
    if member and entry_id > member.read_until:
        member.change(read_until=entry_id)
        recount(reader, stage)


def posts(reader: Character, stage: Room) -> Iterator[Post]:
    for entry in batches.oldest_first(_after_mark(reader, stage)):
        yield from views.view_all(reader, [entry], slow=stage.slow)


def read(session: Session, number: int) -> None:
    """A page of what is unread, which then counts as read."""
    stage = stages.to_read(session.character, number)
    slow = stages.slow_on(stage)
    online.show(session, Heading(logs.name_of(stage.scene or slow.scene)))
    online.show(session, *_page(session, number) or [notice("You have read it all.")])
    _say_what_waits(session, stage)


def catch_up(session: Session, stage: Room) -> None:
    """For someone who has stepped onto its stage."""
    if page := _page(session, stages.slow_on(stage).pk):
        online.show(session, Heading("Since you last read"), *page)
    _say_what_waits(session, stage)


def _page(session: Session, number: int) -> list[Block]:
    reader = session.character
    stage = stages.to_read(reader, number)
    page, rest = paging.take_page(posts(reader, stage))
    if page:
        last = page[-1]
        assert isinstance(last, Post)
        mark(reader, stage, public_ids.unseal(last.place).position)
    if rest:
        session.unshown = _next_page(session, number)
        page.append(notice("Type `more` to read on."))
    return page


def _next_page(session: Session, number: int) -> Iterator[Block]:
    """A generator, so that nothing counts as read until `more` asks for it."""
    yield from _page(session, number)


def _say_what_waits(session: Session, stage: Room) -> None:
    slow, reader = stages.slow_on(stage), Actor(session.character, stage)
    if slow.is_over:
        online.show(session, notice("It has ended. `scene log {}` has the whole of it.", slow.pk))
    if not reader.is_present or slow.members[reader.id].unread:
        return
    waiting = questions.waiting(reader.character)
    for asked in waiting:
        if questions.scene_of(asked) == slow.pk:
            online.show(session, questions.prompt(asked, is_alone=len(waiting) == 1))
    if not slow.members[reader.id].has_turn:
        return
    if bout := bouts.bout_in(stage):
        bout.prompt(again_for=reader.character)
        how = notice("It is your turn. Put `scene {}=` before your order.", slow.pk)
    else:
        how = notice("It is your turn: `scene {}=:POSE`, or `compose scene {}`.", slow.pk, slow.pk)
    online.show(session, notice("It is your turn.") if online.follows(session, stage) else how)
