"""Files a report on someone, or on something published, with the stored words as evidence."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from world.core import clock, lookup, membership, online
from world.core.events import publish
from world.groups import requests
from world.records.models import ChannelLine, Entry, Group, LogChange, Page, Witness
from world.scenes import stays, strangers, views
from world.social import channels, pages, publications
from world.social.events import Reporting
from world.text.message import Notice, Post, Refusal, notice, written
from world.text.wording import count, moment

if TYPE_CHECKING:
    from world.core.protocols import Character

_LINES_OF_EACH_SORT = 20
_MOST_QUOTED = 20_000


def _said_in_rooms(
    reporter: Character, accused: Character, among: QuerySet[Entry]
) -> list[tuple[datetime, Post, str]]:
    """What the two wrote where both were. Striking or mending a post does not hide it."""
    both = stays.witnessed_by(reporter, stays.witnessed_by(accused, among))
    theirs = both.filter(author_id__in=(reporter.id, accused.id)).order_by("-id")
    found = []
    for entry in theirs[: 5 * _LINES_OF_EACH_SORT]:
        if entry.audience is None or {reporter.id, accused.id} <= set(entry.audience):
            is_lost = views.is_lost_on(reporter.id, entry)
            remark = " (since struck)" if entry.is_struck else ""
            if not is_lost and (original := (entry.details or {}).get("original")):
                remark += f" (first written as: {original})"
            found.append(
                (
                    entry.at,
                    views.view(entry, views.Lens(names_emitter=True, is_lost=is_lost)),
                    remark,
                )
            )
    return found[: 2 * _LINES_OF_EACH_SORT]


def _changed_in_logs(
    reporter: Character, accused: Character, group: Group | None
) -> list[tuple[datetime, str]]:
    """Each wording, even one that was later changed back, and however old its post is."""
    theirs = LogChange.objects.filter(
        author=accused.id, scene__in=Witness.objects.filter(character=reporter.id).values("scene")
    )
    theirs = theirs.filter(scene__group=group) if group else theirs
    changes = list(theirs.order_by("-id")[: 5 * _LINES_OF_EACH_SORT])
    posts = Entry.objects.filter(pk__in=[change.entry_id for change in changes])
    followed = {
        post.pk
        for post in stays.witnessed_by(reporter, posts)
        if post.audience is None or reporter.id in post.audience
        if not views.is_lost_on(reporter.id, post)
    }
    return [
        (
            change.at,
            f"{accused.name} changed {'a' if change.entry_id else 'the'} {change.part} of scene "
            f"{change.scene_id} to: {change.text}"
            + (f" (it had read: {change.before})" if change.entry_id else ""),
        )
        for change in changes
        if change.entry_id is None or change.entry_id in followed
    ][:_LINES_OF_EACH_SORT]


def _evidence(reporter: Character, accused: Character, group: Group | None) -> list[str]:
    """A Group's GMs get only what was written in its own Dreams and on its own channel."""
    theirs = Q(sender=accused.id, recipient=reporter.id)
    if not reporter.ignores(accused.id):
        # A blocked page would show the reporter that this is someone whom they ignore.
        theirs &= Q(is_blocked=False)
    between = Page.objects.filter(theirs | Q(sender=reporter.id, recipient=accused.id))
    paged = [] if group else between.order_by("-id")[:_LINES_OF_EACH_SORT]
    heard = [c for c in channels.open_to(reporter) if not c.is_ic and group in (None, c.group)]
    on_air = ChannelLine.objects.filter(author=accused.id, channel__in=heard)
    aired = on_air.order_by("-id")[:_LINES_OF_EACH_SORT]
    in_rooms = Entry.objects.filter(room__dream__group=group) if group else Entry.objects.all()
    posts = [
        *_said_in_rooms(reporter, accused, in_rooms),
        *((page.at, pages.view(page), "") for page in paged),
        *((line.at, channels.view(line), "") for line in aired),
    ]
    lines = [
        *_changed_in_logs(reporter, accused, group),
        *((at, "".join(span.text for span in post.spans) + remark) for at, post, remark in posts),
        *(line for answer in publish(Reporting(reporter, accused, group)) for line in answer),
    ]
    return [
        f"{moment(at)}: {text}"
        for at, text in sorted(lines, key=lambda line: line[0], reverse=True)[::-1]
    ]


def group_to_report_to(reporter: Character) -> Group:
    """The Group here, or the one whose Dream they have just left, as after `stop`."""
    last = reporter.record.last_room_id
    group = reporter.room.dream.group or (lookup.room(last).dream.group if last else None)
    if group is None or not membership.can_see(reporter, group):
        raise Refusal("This place belongs to no Group. Report to staff with `report NAME=TEXT`.")
    return group


def report(reporter: Character, accused: Character, text: str, group: Group | None) -> None:
    if accused.player == reporter.player:
        raise Refusal("That is one of your own characters.")
    subject = strangers.as_subject(reporter, accused)
    if group and membership.gms(group) == [accused]:
        raise Refusal("{} is its only GM. Report to staff with `report NAME=TEXT`.", subject)
    evidence = _evidence(reporter, accused, group)
    # If only the accused's other characters could read it, it goes to staff without a word of why.
    goes_to = group if group and requests.readers(group, accused) else None
    request = requests.file(reporter, goes_to, requests.REPORT, text, accused, evidence=evidence)
    told = notice(
        "Your report has gone to {} with {} from the record: read it with `request {}`. "
        "{} is not told. "
        "To hear no more from them, type `ignore {}`.",
        f"the GMs of {group.name}" if group else "staff",
        count(len(evidence), "line"),
        request.pk,
        subject,
        strangers.known_as(reporter, accused),
    )
    online.tell(reporter, told)


def report_thing(
    reporter: Character, found: publications.Found, text: str, *, to_gms: bool
) -> Notice:
    """Nothing in the answer says who wrote it, since they may be masked."""
    thing, group = found.thing, found.group if to_gms else None
    if found.is_by(reporter):
        raise Refusal("That is your own.")
    if to_gms and group is None:
        raise Refusal("No Group has charge of that. Leave out `group`, to report it to staff.")
    request = requests.file(
        reporter,
        group if group and requests.readers(group, found.author) else None,
        requests.REPORT,
        text,
        found.author,
        evidence=[f"{moment(clock.now())}: {thing.text[:_MOST_QUOTED]}"],
        label=thing.label,
        subject_kind=found.kind.name,
        subject=found.pk,
    )
    return notice(
        "Your report on {} has gone to {}, with a copy of it: see `request {}`. "
        "Its author is not told.",
        *(written(thing.label), f"the GMs of {group.name}" if group else "staff", request.pk),
    )


def thing_in(reader: Character, number: int) -> publications.Found:
    """A report lets those who answer it take down what they could not otherwise see."""
    request = requests.answerable(reader).filter(pk=number).first()
    if request is None or request.subject is None:
        raise Refusal("Request {} is no report of yours to answer on a published thing.", number)
    return publications.load(request.subject_kind, request.subject)
