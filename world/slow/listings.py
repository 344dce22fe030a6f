"""Lists and describes slow scenes, and puts them in the inbox."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from world.core import clock, lookup, membership
from world.core.inbox import InboxItem
from world.internals.prepared import Prepared
from world.records.filters import unset
from world.records.models import CastMember, SlowScene
from world.scenes import entries, stays, views
from world.scenes.history import logs
from world.slow import stages
from world.text.message import Block, Heading, notice, paragraph, table, written
from world.text.wording import duration, moment, series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_OPEN_SCENES_LISTED = 50


def _parts(character_id: int) -> QuerySet[CastMember]:
    parts = CastMember.objects.filter(character_id=character_id)
    return parts.select_related("slow__scene").order_by("-slow__last_post_at")


def title_of(slow: SlowScene) -> str:
    return slow.scene.title or slow.scene.place


def _item(part: CastMember) -> InboxItem:
    return InboxItem(
        kind="scene",
        key=str(part.slow_id),
        title=title_of(part.slow),
        unread=part.unread,
        is_your_turn=part.has_turn and not part.slow.is_shelved(clock.now()),
        command=f"scene read {part.slow_id}",
        at=max(filter(None, (part.slow.last_post_at, part.told_privately_at))),
        excerpt=partial(_newest_prose, part.character_id, part.slow.stage_id),
    )


@Prepared
def _waiting(character_id: int) -> QuerySet[CastMember]:
    return _parts(character_id).filter(Q(has_turn=True) | Q(unread__gt=0))


def inbox_items(character: Character) -> list[InboxItem]:
    items = map(_item, _waiting(character.id))
    return [one for one in items if one.unread or one.is_your_turn]


def _newest_prose(character_id: int, stage_id: int) -> str:
    reader = lookup.character(character_id)
    for entry in stays.recent(reader, stage_id, 20)[::-1]:
        if entry.kind in entries.POSTS and entry.author_id != character_id:
            return "".join(span.text for span in views.view_all(reader, [entry])[0].spans)
    return ""


def own(character: Character) -> list[Block]:
    rows = [
        (
            part.slow_id,
            title_of(part.slow),
            "reading along" if part.is_watcher else part.slow.state(clock.now()),
            _item(part).state,
        )
        for part in _parts(character.id)
    ]
    if not rows:
        return [notice("You are in no slow scene. `scene new TITLE` starts one; see `help slow`.")]
    return [Heading("Your slow scenes"), table(rows, ("No.", "Scene", "State", "Waiting"))]


def open_to(character: Character) -> list[SlowScene]:
    """The liveliest first."""
    theirs = Q(unset("scene__group")) | Q(scene__group__in=membership.joined(character))
    found = SlowScene.objects.filter(theirs, is_open__in=[True]).select_related(
        "scene__group", "host"
    )
    found = found.exclude(host__account__in=character.player.ignored.values())
    return [
        slow
        for slow in found.order_by("-last_post_at")[:_OPEN_SCENES_LISTED]
        if slow.scene.group is None or membership.is_old_enough(character, slow.scene.group)
    ]


def open_listing(character: Character) -> list[Block]:
    rows = [
        (
            slow.pk,
            title_of(slow),
            slow.scene.group.name if slow.scene.group else "",
            slow.host.name,
            duration(slow.pace),
        )
        for slow in open_to(character)
    ]
    if not rows:
        return [notice("No slow scene is open to you just now. To find partners, see `wanted`.")]
    return [
        Heading("Open slow scenes"),
        table(rows, ("No.", "Scene", "Group", "Host", "Pace")),
        notice("Read along with `scene watch NUMBER`, or ask in with `scene join NUMBER`."),
    ]


def describe(stage: Room) -> list[Block]:
    slow, group = stages.slow_on(stage), stage.dream.group

    def names(**like: bool) -> str:
        alike = (pk for pk, one in slow.members.items() if like.items() <= vars(one).items())
        return series(one.name for one in lookup.characters(alike))

    lapses = slow.turn_lapses_at
    left = f" (for another {duration(lapses - clock.now())})" if lapses else ""
    rows = [
        ("State:", f"slow, {slow.state(clock.now())}" + ", for others to join" * slow.is_open),
        ("Continuity:", group.name if group else ""),
        ("Host:", lookup.character(slow.host_id).name),
        ("Cast:", names(is_watcher=False)),
        ("Not waited for:", names(is_passed_over=True)),
        ("Reading along:", names(is_watcher=True)),
        ("Turn:", names(has_turn=True) and names(has_turn=True) + left),
        ("Pace:", duration(slow.pace)),
        ("Last post:", moment(slow.last_post_at)),
        ("Serendipity:", "used" if (stage.scene or slow.scene).had_serendipity else "not used yet"),
    ]
    setting = [paragraph("{}", written(stage.record.description))] * bool(stage.record.description)
    return [
        Heading(logs.name_of(stage.scene or slow.scene)),
        *setting,
        table(row for row in rows if row[1]),
    ]
