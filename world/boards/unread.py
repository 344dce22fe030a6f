"""Tells a text's readers of it, keeps their read marks, and lists what waits in their inboxes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Count, F, Q, QuerySet

from world.boards import access, kinds, times
from world.boards.access import Access
from world.boards.kinds import ANNOUNCEMENT, EVENT, KINDS
from world.core import clock, inbox, lookup, membership, online
from world.internals.prepared import Prepared
from world.records.models import CharacterRecord, Group, Mailing, Reply, Text, TextMark
from world.text.message import Block, Heading, notice, paragraph, written
from world.text.wording import duration, moment

if TYPE_CHECKING:
    from world.core.protocols import Character

Reason = Mailing.Reason
MOST_IN_AN_INBOX = 20
WAITS_FOR = timedelta(days=90)
# Each may have an inbox to rebuild. A larger audience is reached in further steps, by `go_on`.
_TOLD_AT_ONCE = 20
_STEPS_A_ROUND = 8


class Listed(NamedTuple):
    text: Text
    replies: int
    # The text itself counts as one, if they have never opened it or it has changed since.
    unread: int


def with_counts(reader: Access, texts: Sequence[Text]) -> list[Listed]:
    """It reads plain models only."""
    marks = TextMark.objects.filter(character=reader.reader.id, text__in=texts)
    seen = dict(marks.values_list("text", "revision"))
    totals = _by_text(reader.replies().filter(text__in=texts))
    unread = _new_replies(reader, marks)
    listed = []
    for text in texts:
        total = totals.get(text.pk, 0)
        new = unread.get(text.pk, 0) if text.pk in seen else total
        new += seen.get(text.pk, 0) < text.revision
        listed.append(Listed(text, total, new if reader.is_member else 0))
    return listed


def _by_text(replies: QuerySet[Reply]) -> dict[int, int]:
    return dict(replies.values_list("text").annotate(n=Count("pk")))


def _new_replies(reader: Access, marks: Iterable[TextMark]) -> dict[int, int]:
    """How many come after each of these marks, by the id of its text."""
    after = Q(text__marks__in=marks, number__gt=F("text__marks__reply"))
    return _by_text(reader.replies().filter(after))


def mark_of(character_id: int, text: Text) -> TextMark:
    """Unsaved, if they have had nothing to do with it."""
    found = TextMark.objects.filter(character=character_id, text=text).first()
    return found or TextMark(character_id=character_id, text_id=text.pk)


def mark_read(character_id: int, text: Text, reply: int = 0, *, is_all: bool = True) -> None:
    """As far as that reply. Unless that `is_all` there is, it goes on waiting."""
    mark = mark_of(character_id, text)
    mark.revision, mark.reply = max(mark.revision, text.revision), max(mark.reply, reply)
    if is_all:
        mark.waiting_since, mark.reason = None, ""
    mark.save()
    inbox.refresh([character_id])


def send(text: Text, reason: str, sender_id: int | None) -> None:
    go_on(Mailing.objects.create(text=text, reason=reason, sender_id=sender_id).pk)


def steps_due() -> list[int]:
    """Mailings' ids, by turns. They leave time in the round for a costly command to follow."""
    ids = list(Mailing.objects.order_by("pk").values_list("pk", flat=True)[:5])
    return (ids * _STEPS_A_ROUND)[:_STEPS_A_ROUND]


def _concerned(mailing: Mailing) -> QuerySet[CharacterRecord]:
    """News of a reply is for those who have opened the text. A reminder is for those going."""
    text, everyone = mailing.text, CharacterRecord.objects.filter(account__deleted_at=None)
    if mailing.reason == Reason.NEW and text.group:
        return everyone.filter(pk__in=membership.members(text.group).values("character"))
    if mailing.reason == Reason.NEW:
        return everyone
    narrower: dict[str, Q] = {
        Reason.SOON: Q(is_going=True),
        Reason.CHANGED: Q(waiting_since__isnull=False),
    }
    following = narrower.get(mailing.reason, Q(revision__gt=0))
    return everyone.filter(pk__in=text.marks.filter(following).values("character"))


def go_on(mailing_id: int) -> None:
    """Tell the next few."""
    mailing = Mailing.objects.select_related("text__group").filter(pk=mailing_id).first()
    if mailing is None:
        return
    ahead = _concerned(mailing).filter(pk__gt=mailing.reached).order_by("pk")
    ids = list(ahead.values_list("pk", flat=True)[:_TOLD_AT_ONCE])
    if mailing.reason == Reason.CHANGED:
        inbox.refresh(ids)
    else:
        _deliver(mailing, ids)
    if len(ids) < _TOLD_AT_ONCE:
        mailing.delete()
    else:
        mailing.change(reached=ids[-1])


def _deliver(mailing: Mailing, ids: list[int]) -> None:
    text = mailing.text
    told = [
        one.reader.id
        for one in access.of_each(ids, text.group)
        if one.may_read(text) and mailing.sender_id not in {one.reader.id, *one.reader.ignored}
    ]
    if mailing.reason == Reason.NEW:
        have_read = set(text.marks.filter(character__in=told).values_list("character", flat=True))
        told = [pk for pk in told if pk not in have_read]
        TextMark.objects.bulk_create(TextMark(character_id=pk, text=text) for pk in told)
    text.marks.filter(character__in=told).update(waiting_since=clock.now(), reason=mailing.reason)
    for character in lookup.characters(filter(online.is_played, told)):
        _tell(character, mailing)
    inbox.changed(told)


def _tell(character: Character, mailing: Mailing) -> None:
    text = mailing.text
    if text.kind == ANNOUNCEMENT and mailing.reason == Reason.NEW:
        _announce(character, text)
        return
    home, label, command = kinds.home_name(text.group), kinds.label(text), kinds.command_for(text)
    if text.starts_at and mailing.reason == Reason.SOON:
        left = text.starts_at - clock.now()
        news = f"{kinds.subject(text)} " + (
            f"starts in {duration(left)}" if left > timedelta() else "has begun"
        )
    elif text.starts_at and mailing.reason == Reason.MOVED:
        when = times.shown(text.starts_at, character.player.record.timezone)
        news = f"{kinds.subject(text)} has moved to {when}"
    else:
        verb = "replied to" if mailing.reason == Reason.REPLY else "posted"
        news = f"{mailing.sender.name if mailing.sender else home} has {verb} {label}"
    online.tell(character, notice("{}: {}. See `{}`.", home, written(news), command))


def announcement(text: Text) -> list[Block]:
    author = f"{text.author.name}, " if text.author else ""
    return [
        Heading(f"Announcement for {kinds.home_name(text.group)}"),
        paragraph("{}", written(text.body)),
        notice("From {}{}.", author, moment(text.written_at)),
    ]


def _announce(character: Character, text: Text) -> None:
    online.tell(character, *announcement(text))
    mark_read(character.id, text)


@Prepared
def _any_waiting(character_id: int) -> QuerySet[TextMark, int]:
    """It is asked at every login."""
    waiting = TextMark.objects.filter(character_id=character_id, waiting_since__isnull=False)
    return waiting.values_list("pk", flat=True)[:1]


def _waiting(character_id: int) -> QuerySet[TextMark]:
    found = TextMark.objects.filter(
        character=character_id,
        waiting_since__isnull=False,
        text__is_taken_down=False,
        text__deleted_by=None,
    )
    return found.select_related("text__group", "text__author").order_by("-waiting_since", "-pk")


def _readable(character_id: int, marks: Sequence[TextMark]) -> dict[TextMark, Access]:
    readers = {group: access.of(character_id, group) for group in {one.text.group for one in marks}}
    return {
        one: readers[one.text.group] for one in marks if readers[one.text.group].may_read(one.text)
    }


def show_announcements(character: Character) -> None:
    """Those made while they were away. Any past the inbox's size wait for the next login."""
    if not _any_waiting.first(character.id):
        return
    theirs = _waiting(character.id).filter(text__kind=ANNOUNCEMENT, revision=0).reverse()
    marks = list(theirs[:MOST_IN_AN_INBOX])
    readable = _readable(character.id, marks)
    for mark in marks:
        if mark in readable:
            _announce(character, mark.text)
        else:
            mark.delete()


def next_waiting(character_id: int, kind: str) -> Text | None:
    """The one that has waited longest."""
    for mark in _waiting(character_id).filter(text__kind=kind).reverse()[:MOST_IN_AN_INBOX]:
        if _readable(character_id, [mark]):
            return mark.text
        mark.change(waiting_since=None)
    return None


def clear(character_id: int) -> int:
    """Empty their inbox of texts, without reading them."""
    inbox.refresh([character_id])
    waiting = TextMark.objects.filter(character=character_id, waiting_since__isnull=False)
    return waiting.update(waiting_since=None, reason="")


@Prepared
def _in_inbox(character_id: int) -> QuerySet[TextMark]:
    return _waiting(character_id)[:MOST_IN_AN_INBOX]


def inbox_items(character: Character) -> list[inbox.InboxItem]:
    if not (readable := _readable(character.id, _in_inbox(character.id))):
        return []
    counts = _new_replies(next(iter(readable.values())), list(readable))
    items = (_item(mark, reader, counts.get(mark.text_id, 0)) for mark, reader in readable.items())
    return [item for item in items if item]


def _item(mark: TextMark, reader: Access, replies: int) -> inbox.InboxItem | None:
    text = mark.text
    title = f"{kinds.home_name(text.group)} {KINDS[text.kind].noun}: {text.title}"
    if text.kind == ANNOUNCEMENT:
        # Its title is the opening of its prose.
        title = f"An announcement for {kinds.home_name(text.group)}"
    elif text.kind == EVENT and text.starts_at and reader.reader.account:
        moved = "moved to " * (mark.reason == Reason.MOVED)
        title += f", {moved}{times.shown(text.starts_at, reader.reader.account.timezone)}"
    unread = replies + (not mark.revision)
    if not unread and mark.reason == Reason.REPLY:
        return None

    def excerpt() -> str:
        last = reader.replies().filter(text=text).order_by("-number").first()
        return (last or text).body

    return inbox.InboxItem(
        kind=text.kind,
        key=str(text.number),
        title=title,
        unread=unread,
        command=kinds.command_for(text),
        at=mark.waiting_since,
        excerpt=excerpt,
    )


def refresh(text: Text) -> None:
    """For when it has changed in a way that an inbox shows, or has gone or come back."""
    send(text, Reason.CHANGED, None)


def forget(character: Character, group: Group) -> None:
    """They have left it, and its events."""
    TextMark.objects.filter(character=character.id, text__group=group).delete()
    inbox.refresh([character.id])


def forget_the_old() -> None:
    """What nobody has opened stops waiting in time. An announcement waits for good."""
    stale = TextMark.objects.filter(waiting_since__lt=clock.now() - WAITS_FOR, revision=0)
    found = list(stale.exclude(text__kind=ANNOUNCEMENT).values_list("pk", "character")[:500])
    TextMark.objects.filter(pk__in=[pk for pk, _ in found]).delete()
    inbox.refresh({character_id for _, character_id in found})
