"""Tells a slow scene's members of each new entry, as suits where they are.

A tab of its own, or standing on the stage, gets the entry. Whoever caused it sees it under the
scene's number, as all do a coming or going. Anyone else gets one line, so that two stories never
run together on their screen.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.db.models import F
from msgspec.structs import replace

from world.core import clock, inbox, lookup, online, transaction
from world.core.panels import stale
from world.records.models import Entry
from world.scenes import entries, stays, views
from world.slow import stages, turns
from world.text import scene_marks
from world.text.message import Post, notice
from world.text.wording import count

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

Kind = Entry.Kind


@dataclass
class _Changes:
    """What one transaction has done to a scene."""

    has_more_unread: set[int] = field(default_factory=set)
    had_read_all: set[int] = field(default_factory=set)
    has_post: bool = False
    has_fight_moved: bool = False


_changes: dict[int, _Changes] = {}


def posted(stage: Room, entry: Entry) -> None:
    slow, changes = stages.slow_on(stage), _changes_to(stage)
    acting = transaction.acting and transaction.acting.puid
    behind = []
    for lens, alike in views.readers_of(entry, lookup.characters(slow.members)).items():
        post = views.view(entry, lens, slow=slow)
        for reader in alike:
            _show(reader, stage, post)
            member = slow.members[reader.id]
            if reader.id == acting and not member.unread:
                member.change(read_until=entry.pk)
            elif reader.id != acting and entry.kind != Kind.RULING:
                behind.append(member)
    slow.cast.filter(pk__in=[one.pk for one in behind]).update(unread=F("unread") + 1)
    for member in behind:
        changes.has_more_unread.add(member.character_id)
        if not member.unread:
            changes.had_read_all.add(member.character_id)
        member.unread += 1
    changes.has_post |= entry.kind in entries.POSTS
    if entry.audience is not None:
        # A later time on the scene would tell the others that something had passed.
        for member in behind:
            member.change(told_privately_at=clock.now())
    elif acting in slow.player_ids and entry.kind != Kind.RULING:
        slow.welcome_back(acting)
        slow.change(last_post_at=clock.now())
    if entry.kind in (Kind.RETCON, Kind.RULING) and entry.details and "entry" in entry.details:
        _uncount(stage, Entry.objects.get(pk=entry.details["entry"]))


def _uncount(stage: Room, entry: Entry) -> None:
    """If it has been struck. Counting everything again would cost too much in a long scene."""
    if not entry.is_struck:
        return
    slow = stages.slow_on(stage)
    readers = lookup.characters(stays.who_saw(entry) & set(slow.members) - {entry.author_id})
    members = (slow.members[one.id] for one in readers if views.lens_for(one, entry))
    behind = [one for one in members if one.unread and one.read_until < entry.pk]
    slow.cast.filter(pk__in=[one.pk for one in behind]).update(unread=F("unread") - 1)
    for member in behind:
        member.unread -= 1
    inbox.refresh(one.character_id for one in behind)


def fight_moved(stage: Room) -> None:
    """An order can end a turn without adding an entry."""
    _changes_to(stage).has_fight_moved = True


def review_turn(stage: Room) -> None:
    """After a change to the cast that added no entry."""
    _changes_to(stage)


def _show(reader: Character, stage: Room, post: Post) -> None:
    for session in online.sessions_of(reader):
        if online.follows(session, stage):
            online.show(session, post)
        elif session is transaction.acting or post.kind == Kind.RULING:
            # With no place, since seeing it is no evidence of having read what came before.
            online.show(
                session, scene_marks.labelled(replace(post, place=""), stages.slow_on(stage).pk)
            )


def _changes_to(stage: Room) -> _Changes:
    if stage.id not in _changes:
        _changes[stage.id] = _Changes()
        transaction.before_commit(lambda: _settle(stage, _changes.pop(stage.id)))
        transaction.after_rollback(_changes.clear)
    return _changes[stage.id]


def _settle(stage: Room, changes: _Changes) -> None:
    """Last, when it is known whose turn it is."""
    slow = stages.slow_on(stage)
    due = set() if slow.is_over else turns.review(stage, restarts_clock=changes.has_fight_moved)
    stale.room(stage.id, stale.Panel.SCENES | stale.Panel.ORDER)
    inbox.changed((changes.has_more_unread | due) & set(slow.members))
    for reader in lookup.characters(slow.members):
        member = slow.members[reader.id]
        for session in online.sessions_of(reader):
            if online.follows(session, stage):
                continue
            if session is transaction.acting:
                is_news = changes.has_post and member.unread > 0
            else:
                is_news = reader.id in due or (
                    reader.id in changes.had_read_all and member.unread > 0
                )
            if is_news:
                waiting = [count(member.unread, "unread post")] * bool(member.unread)
                state = ", and ".join(waiting + ["it is your turn"] * member.has_turn)
                title = (stage.scene or slow.scene).title
                named = f"scene {slow.pk}" + (f" ({title})" if title else "")
                online.show(
                    session, notice("In {}: {}. Type `scene read {}`.", named, state, slow.pk)
                )
