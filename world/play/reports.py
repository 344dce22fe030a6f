"""Reporting someone, with the real lines attached."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q

from world.play import channels, links, lookup, membership, pages, requests, stays, views
from world.records.models import ChannelLine, Entry, Group, Page
from world.text.message import Post, Refusal, notice
from world.text.wording import count, moment

if TYPE_CHECKING:
    from typeclasses.characters import Character

_LINES_OF_EACH_SORT = 20


def _said_in_rooms(reporter: Character, accused: Character) -> list[tuple[datetime, Post, str]]:
    """What the two wrote where both were. Striking or mending a post does not hide it."""
    both = stays.witnessed_by(reporter, stays.witnessed_by(accused, Entry.objects.all()))
    theirs = both.filter(author_id__in=(reporter.id, accused.id)).order_by("-id")
    found = []
    for entry in theirs[: 5 * _LINES_OF_EACH_SORT]:
        if entry.audience is None or {reporter.id, accused.id} <= set(entry.audience):
            remark = " (since retconned)" if entry.is_struck else ""
            if original := (entry.details or {}).get("original"):
                remark += f" (first written as: {original})"
            found.append((entry.at, views.view(entry, views.Lens(names_emitter=True)), remark))
    return found[: 2 * _LINES_OF_EACH_SORT]


def _evidence(reporter: Character, accused: Character) -> list[str]:
    between = Q(sender=accused.id, recipient=reporter.id, is_blocked=False) | Q(
        sender=reporter.id, recipient=accused.id
    )
    paged = Page.objects.filter(between).order_by("-id")[:_LINES_OF_EACH_SORT]
    aired = ChannelLine.objects.filter(
        author=accused.id, channel__in=[one for one in channels.open_to(reporter) if not one.is_ic]
    ).order_by("-id")[:_LINES_OF_EACH_SORT]
    lines = [
        *_said_in_rooms(reporter, accused),
        *((page.at, pages.view(page), "") for page in paged),
        *((line.at, channels.view(line), "") for line in aired),
    ]
    return [
        f"{moment(at)}: {''.join(span.text for span in post.spans)}{remark}"
        for at, post, remark in sorted(lines, key=lambda line: line[0], reverse=True)[::-1]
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
    if group and membership.gms(group) == [accused]:
        raise Refusal("{} is its only GM. Report to staff with `report NAME=TEXT`.", accused.name)
    evidence = _evidence(reporter, accused)
    # If only the accused's other characters could read it, it goes to staff without a word of why.
    goes_to = group if group and requests.readers(group, accused) else None
    request = requests.file(reporter, goes_to, requests.REPORT, text, accused, evidence=evidence)
    told = notice(
        "Your report has gone to {} as request {}, with {} from the record. {} is not told. "
        "To hear no more from them, type `ignore {}`.",
        f"the GMs of {group.name}" if group else "staff",
        request.pk,
        count(len(evidence), "line"),
        accused.name,
        accused.name,
    )
    links.tell(reporter, told)
