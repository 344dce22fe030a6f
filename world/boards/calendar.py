"""Runs events: their times, sign-ups, reminders, places and slow scenes."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet

from world.boards import access, keeping, kinds, times, unread, writing
from world.boards.access import Access
from world.boards.events import TextPublished
from world.boards.kinds import EVENT
from world.core import clock, lookup, news, rights
from world.core.actors import Actor
from world.core.events import publish
from world.dreams import dreams
from world.records.filters import unset
from world.records.models import CharacterRecord, DreamRecord, Group, Mailing, Text, TextMark
from world.slow import door, hosting, joining, stages
from world.text.message import Notice, Refusal, notice, written

REMINDED_BEFORE = timedelta(hours=1)
# Once it has begun, it is listed among those to come for this long.
LISTED_FOR = timedelta(hours=4)
MOST_GOING = 50


def zone_of(reader: Access) -> str:
    return reader.reader.account.timezone if reader.reader.account else "UTC"


def when(reader: Access, event: Text) -> str:
    assert event.starts_at
    return times.shown(event.starts_at, zone_of(reader))


def coming(reader: Access) -> QuerySet[Text]:
    found = reader.texts(EVENT).filter(starts_at__gt=clock.now() - LISTED_FOR)
    return found.order_by("starts_at", "pk")


def past(reader: Access) -> QuerySet[Text]:
    found = reader.texts(EVENT).filter(starts_at__lte=clock.now() - LISTED_FOR)
    return found.order_by("-starts_at", "-pk")


def going(reader: Access, event: Text) -> list[CharacterRecord]:
    """By name. Only members are told who is going."""
    ids = event.marks.filter(is_going=True).exclude(character__in=reader.reader.ignored)
    found = CharacterRecord.objects.filter(pk__in=ids.values("character"))
    return list(found.order_by("key")) if reader.is_member else []


def going_to(reader: Access, events: list[Text]) -> set[int]:
    """The ids of those among these that they have signed up for."""
    theirs = TextMark.objects.filter(character=reader.reader.id, text__in=events, is_going=True)
    return set(theirs.values_list("text", flat=True))


def place_of(event: Text) -> DreamRecord | None:
    dream = event.dream
    return dream if dream and not (dream.deleted_at or dream.is_taken_down) else None


def _timing(host: Access, typed: str) -> dict[str, datetime]:
    starts_at = times.read(typed, zone_of(host), clock.now())
    remind_at = starts_at - REMINDED_BEFORE
    return {
        "starts_at": starts_at,
        "remind_at": remind_at if remind_at > clock.now() else starts_at,
    }


def plan(host: Access, title: str, typed: str, body: str = "", audience: str = "") -> Text:
    event = writing.start(host, EVENT, title, body, audience, **_timing(host, typed))
    event.marks.filter(character=host.reader.id).update(is_going=True)
    return event


def move(host: Access, event: Text, typed: str) -> Notice:
    keeping.check_manages(host, event)
    writing.check_may_write(host)
    timing = _timing(host, typed)
    if timing["starts_at"] != event.starts_at:
        event.change(**timing, scene_due_at=event.scene_due_at and timing["starts_at"])
        note = f"moved it to {times.shown(timing['starts_at'], 'UTC')}"
        writing.add_revision(host, event, event.title, event.body, note)
        unread.send(event, Mailing.Reason.MOVED, host.reader.id)
        publish(TextPublished(event, kinds.path_of(event), is_moved=True))
    return notice("{} starts on {}.", written(kinds.subject(event)), when(host, event))


def sign_up(guest: Access, event: Text, *, is_going: bool) -> Notice:
    mark, subject = unread.mark_of(guest.reader.id, event), written(kinds.label(event))
    if not is_going:
        if not mark.is_going:
            raise Refusal("You have not signed up for that.")
        mark.change(is_going=False)
        return notice("You are no longer going to {}.", subject)
    writing.check_may_write(guest)
    assert event.starts_at
    if event.starts_at <= clock.now() - LISTED_FOR:
        raise Refusal("That event is over.")
    if not mark.is_going and event.marks.filter(is_going=True).count() >= MOST_GOING:
        raise Refusal("{} have signed up, which is the limit.", MOST_GOING)
    unread.mark_read(guest.reader.id, event, is_all=not event.replies.exists())
    event.marks.filter(character=guest.reader.id).update(is_going=True)
    reminder = " You will be reminded." if event.remind_at else ""
    return notice("You are going to {}, on {}.{}", subject, when(guest, event), reminder)


def set_place(host: Access, event: Text, name: str) -> Notice:
    """With no name, it has none. Naming a Dream lets nobody in."""
    keeping.check_manages(host, event)
    writing.check_may_write(host)
    if not name:
        event.change(dream_id=None)
        return notice("{} names no Dream.", written(kinds.subject(event)))
    character = lookup.character(host.reader.id)
    dream = dreams.find(character, name)
    if not (dream.record.is_open or rights.owns(character, dream)):
        raise Refusal("{} is private, so only its owner may name it.", dream.name)
    if dream.group and dream.group.terms.is_adult and dream.group.pk != event.group_id:
        raise Refusal("A Dream of an Adult Group can be named only in that Group's events.")
    event.change(dream_id=dream.id)
    return notice("{} is held in {}.", written(kinds.subject(event)), dream.name)


def _host_of(event: Text) -> Actor:
    """Its author, somewhere in its Continuity, whose bans will hold at the scene's door."""
    assert event.author_id
    character, place = lookup.character(event.author_id), place_of(event)
    if event.group is None:
        return Actor(character, lookup.foyer())
    sealed = DreamRecord.objects.filter(
        group=event.group, is_stage=False, deleted_at=None, is_taken_down=False
    )
    if not (place and place.group_id == event.group_id):
        place = sealed.order_by("-is_open", "pk").first()
    if place is None:
        raise Refusal("A scene needs a Dream in that Continuity. See `dream group`.")
    return Actor(character, lookup.dream(place.pk).entry)


def set_scene(host: Access, event: Text, *, is_wanted: bool) -> Notice:
    if event.author_id != host.reader.id:
        raise Refusal("Only the event's author may do that, since they would host the scene.")
    writing.check_may_write(host)
    if event.scene_id:
        raise Refusal("It has started scene {} already.", event.scene_id)
    subject = written(kinds.subject(event))
    if not is_wanted:
        event.change(scene_due_at=None)
        return notice("{} will start no scene.", subject)
    _host_of(event)
    event.change(scene_due_at=event.starts_at)
    return notice(
        "{} will start a slow scene when its time comes, and invite all who have signed up.",
        subject,
    )


def stand_down(group: Group) -> None:
    """A closed Group's events remind nobody, and start no scene."""
    Text.objects.filter(group=group, kind=Text.Kind.EVENT).update(remind_at=None, scene_due_at=None)


def _standing() -> QuerySet[Text]:
    return Text.objects.filter(unset("deleted_by"), is_taken_down=False)


def reminders_due() -> QuerySet[Text]:
    return _standing().filter(remind_at__lte=clock.now())


def remind(event: Text) -> None:
    event.change(remind_at=None)
    assert event.starts_at
    if event.starts_at > clock.now() - LISTED_FOR:
        unread.send(event, Mailing.Reason.SOON, None)


def scenes_due() -> QuerySet[Text]:
    return _standing().filter(scene_due_at__lte=clock.now())


def start_scene(event: Text) -> None:
    event.change(scene_due_at=None)
    assert event.author_id
    author = access.of(event.author_id, event.group)
    if not (author.is_member and author.may_read(event)):
        return
    try:
        host = hosting.start(_host_of(event), event.title)
    except Refusal as refusal:
        told = notice("Event {} could not start its scene. {}", event.number, refusal.notice.spans)
        news.send(lookup.character(event.author_id), told)
        return
    event.change(scene_id=stages.slow_on(host.room).pk)
    ids = event.marks.filter(is_going=True).exclude(character=event.author_id).order_by("pk")
    first = list(ids.values_list("character", flat=True)[: door.MOST_IN_A_CAST - 1])
    for one in access.of_each(first, event.group):
        guest = lookup.character(one.reader.id)
        if one.may_read(event) and joining.may_hear_of(guest, host.room):
            # One who has too many of the host's questions waiting is passed over.
            with suppress(Refusal):
                joining.put_invitations(host, [guest])
