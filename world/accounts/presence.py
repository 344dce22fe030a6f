"""Puts a character into the world at login, and takes it out at logout or after a dropped link."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.accounts import preferences
from world.accounts.events import PutDown, TakenUp
from world.core import clock, configured, inbox, lookup, online, outbox, questions
from world.core.events import Started, publish
from world.core.panels import subscriptions
from world.core.public_ids import Stream
from world.core.transaction import after_commit, after_rollback
from world.dreams import doors, looking, movement, travel
from world.fights import interruptions
from world.groups import requests
from world.records.models import CharacterRecord
from world.social import catch_up, channels, company, following
from world.text.message import Notice, notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Session

_unrecorded: list[tuple[int, datetime]] = []


def _relink(session: Session, character: Character | None) -> None:
    before, session.unshown = session.puid, None
    online.link(session, character.id if character else None)
    after_rollback(lambda: online.link(session, before))


def take_up(session: Session, character: Character) -> None:
    record = character.record
    elsewhere = online.sessions_of(character)
    online.tell(character, notice("You have also connected from somewhere else."))
    _relink(session, character)
    outbox.put_fresh_start(session.sessid)
    if session.wants_screen_reader:
        session.wants_screen_reader = False
        character.player.record.change(screen_reader=True)
    preferences.send_mode(session)
    online.show(session, notice("Welcome{}, {}.", " back" if record.last_seen else "", record.name))

    if not record.last_seen:
        channels.start_reading(character)
    asked = questions.prompts(character)
    had_left = not character.is_in_world
    if had_left:
        _come_back(character)
    else:
        online.show(session, *looking.room_as_seen(character, character.room))
        if not elsewhere:
            back = notice("{} has reconnected.", record.name)
            online.tell_about(character, character.room.occupants, back)
    catch_up.begin(session, had_left=had_left)
    record.change(link_lost_at=None, last_seen=clock.now(), away=None)
    online.show(session, *asked)
    interruptions.welcome_back(character)
    travel.review([character])
    if waiting := requests.count_waiting_on(character):
        online.show(session, notice("{} for your answer: see `requests`.", waiting))
    if record.draft:
        online.show(session, notice("You have an unfinished post. `compose resume` opens it."))
    online.show(session, *inbox.summary(_still_waiting(session)))
    subscriptions.refresh(session)
    publish(TakenUp(character, had_left))


def _still_waiting(session: Session) -> list[inbox.InboxItem]:
    """Without the pages that a terminal has just been shown."""
    has_pages_left = session.marks_own_reading or Stream.PAGES in session.behind
    return [one for one in inbox.items(session.character) if has_pages_left or one.kind != "page"]


def _last_room(character: Character) -> Room:
    pk = character.record.last_room_id
    return lookup.room(pk) if pk else lookup.foyer()


def _come_back(character: Character) -> None:
    wanted = _last_room(character)
    bar = doors.bar_to(character, wanted)
    room = lookup.foyer() if bar else wanted
    online.tell_about(character, room.occupants, notice("{} has connected.", character.name))
    company.tell_watchers(character, "has connected", except_in=room)
    movement.put_in(character, room)
    if bar:
        travel.turn_away(character, wanted, bar)


def _put_down(session: Session, leaving: str | None) -> None:
    character = session.character
    _relink(session, None)
    if not online.is_connected(character):
        character.record.change(last_seen=clock.now(), seeking=None)
        following.end_all(character)
        movement.take_out(character, leaving)
        publish(PutDown(character))


def switch(session: Session, character: Character) -> None:
    """Onlookers are not shown one character going just as the other comes."""
    arrives_in = character.room if character.is_in_world else _last_room(character)
    is_telling = session.character.room in (arrives_in, lookup.foyer())
    _put_down(session, None if is_telling else "has disconnected")
    take_up(session, character)


def log_out(session: Session, farewell: Notice | None = None) -> None:
    if session.puid:
        character, room = session.character, session.character.room
        _put_down(session, "has disconnected")
        if not character.is_in_world:
            company.tell_watchers(character, "has disconnected", except_in=room)
    online.show(session, farewell or notice("Goodbye."))
    after_commit(lambda: session.sessionhandler.disconnect(session))


def lose_link(session: Session) -> None:
    """The character stays in the room for a while, and what it misses is kept for it."""
    assert session.puid
    loss = session.puid, clock.now()
    online.link(session, None)
    record_loss(loss)


def unrecorded_losses() -> list[tuple[int, datetime]]:
    """Links that dropped while the game could not save."""
    losses = _unrecorded.copy()
    _unrecorded.clear()
    return losses


def record_loss(loss: tuple[int, datetime]) -> None:
    after_rollback(lambda: _unrecorded.append(loss))
    character, when = lookup.character(loss[0]), loss[1]
    if online.is_connected(character) or not character.is_in_world:
        return
    character.record.change(link_lost_at=clock.now(), last_seen=when)
    gone = notice("{}'s link has dropped. The game will keep what they miss.", character.name)
    online.tell_about(character, character.room.occupants, gone)
    publish(PutDown(character))


def overstayed() -> QuerySet[CharacterRecord]:
    limit = clock.now() - configured.limits().link_grace
    return CharacterRecord.objects.filter(link_lost_at__lte=limit)


def give_up_on(character: Character) -> None:
    if online.is_connected(character):
        # The game could not save when it took the session up again.
        character.record.change(link_lost_at=None)
        return
    character.record.change(link_lost_at=None, seeking=None)
    company.tell_watchers(character, "has disconnected", except_in=character.room)
    following.end_all(character)
    movement.take_out(character, "has not come back, and is no longer here")


def close_down(sessions: Iterable[Session]) -> None:
    for session in sessions:
        online.show(session, notice("The server is stopping. Everything you saw is saved."))


def recover() -> None:
    """After a stop or a crash, everyone who stood in a room has in effect just lost their link."""
    standing = CharacterRecord.objects.filter(character__db_location__isnull=False)
    standing.update(link_lost_at=clock.now())
    # Or everyone would wait for it at the first pose.
    lookup.roster()
    publish(Started())


def resume(sessions: list[Session], shown_until: datetime) -> None:
    """These never lost their link. Posts after `shown_until` were stored but not yet told."""
    playing = [session for session in sessions if session.puid]
    if not playing:
        return
    back = CharacterRecord.objects.filter(pk__in=[one.id for one in online.connected()])
    back.update(link_lost_at=None)
    for character in online.connected():
        character.record.link_lost_at = None
        if character.player.record.deleted_at:
            for session in online.sessions_of(character):
                log_out(session)
        elif not character.is_in_world:
            _come_back(character)
    catch_up.after_crash([session for session in playing if session.puid], shown_until)
