"""Builds what a client needs to give each slow scene a tab: its panels, and its posts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from world.core import clock, lookup, paging, public_ids, rights
from world.core.panels import stale
from world.core.panels.viewers import Built, by_room
from world.internals.prepared import Prepared
from world.records import batches
from world.records.models import CastMember
from world.records.models.slow import slow_state
from world.scenes import stays, views
from world.slow import listings, stages, unread
from world.social.backlog import newest_that_fit
from world.text import events
from world.text.message import Post
from world.text.wording import duration

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Session

# Shelved scenes have no limit of their own.
_MOST_LISTED = 200
_POSTS_AT_ONCE = 50


@Prepared
def _parts(character_id: int) -> QuerySet[CastMember, tuple[Any, ...]]:
    """Bare rows, since each post rebuilds this for every member who is online."""
    parts = CastMember.objects.filter(character_id=character_id).order_by("-slow__last_post_at")
    return parts.values_list(
        *("slow", "slow__scene__title", "slow__scene__place", "slow__is_over"),
        *("slow__last_post_at", "is_watcher", "unread", "has_turn"),
    )[:_MOST_LISTED]


def _listed(character_id: int) -> Iterator[events.SlowScene]:
    now = clock.now()
    for number, title, place, is_over, at, is_watcher, waiting, has_turn in _parts(character_id):
        state = slow_state(at, now, is_over=is_over)
        yield events.SlowScene(
            number=number,
            title=title or place,
            state=state,
            is_watching=is_watcher,
            unread=waiting,
            is_your_turn=has_turn and state == "open",
            at=public_ids.millis(at),
        )


def own_scenes(sessions: list[Session]) -> Built:
    for session in sessions:
        yield events.Scenes(tuple(_listed(session.character.id))), [session]


def _viewed(stage: Room, viewer: Character) -> events.ViewedScene:
    slow, group = stages.slow_on(stage), stage.dream.group
    watchers = lookup.characters(pk for pk, one in slow.members.items() if one.is_watcher)
    return events.ViewedScene(
        number=slow.pk,
        group=group.name if group else "",
        host=lookup.character(slow.host_id).name,
        is_in_charge=viewer.id in slow.player_ids and rights.presides(viewer, stage.dream),
        is_open=slow.is_open,
        pace=duration(slow.pace),
        turn_lapses_at=public_ids.millis(slow.turn_lapses_at) if slow.turn_lapses_at else None,
        watchers=tuple(one.name for one in watchers),
    )


def viewing(sessions: list[Session]) -> Built:
    for room, viewers in by_room(sessions):
        for session in viewers:
            underfoot = session.character.room.slow
            scene = _viewed(room, session.character) if room.slow else None
            yield events.Viewing(scene, underfoot.pk if underfoot else None), [session]


def view(session: Session, number: int | None) -> None:
    """Turn its panels to a slow scene, or back to where its character stands."""
    session.viewing = None if number is None else stages.to_read(session.character, number).id
    stale.character(session.puid, stale.VIEW)


def note_move(character: Character) -> None:
    """A cast's panel shows who of them is in the game."""
    stale.character(character.id, stale.Panel.VIEWING)
    stale.beside(character.id, stale.Panel.ROOM)


def open_scenes(character: Character) -> events.OpenScenes:
    return events.OpenScenes(
        tuple(
            events.OpenScene(
                slow.pk,
                listings.title_of(slow),
                slow.scene.group.name if slow.scene.group else "",
                slow.host.name,
                duration(slow.pace),
            )
            for slow in listings.open_to(character)
        )
    )


def _up_to(reader: Character, stage: Room, before: int | None) -> tuple[tuple[Post, ...], bool]:
    """The posts just before that entry, and whether there are earlier ones still."""
    seen = stays.recent(reader, stage.id, _POSTS_AT_ONCE + 1, before=before)
    given = newest_that_fit(
        views.view_all(reader, seen[-_POSTS_AT_ONCE:], "backlog", slow=stage.slow)
    )
    return given, len(given) < len(seen)


def _on_from(reader: Character, stage: Room, after: int) -> tuple[tuple[Post, ...], bool]:
    """A page of the posts after that entry, and whether there are later ones still."""
    page, rest = paging.take_page(
        post
        for entry in batches.oldest_first(unread.entries_after(reader, stage, after))
        for post in views.view_all(reader, [entry], "backlog", slow=stage.slow)
    )
    return tuple(one for one in page if isinstance(one, Post)), rest is not None


def posts(reader: Character, number: int, after: str, *, latest: bool) -> events.ScenePosts:
    """Those after a place; or the latest; or else those around the first that is unread."""
    stage = stages.to_read(reader, number)
    if after:
        later, has_later = _on_from(reader, stage, public_ids.unseal(after).position)
        return events.ScenePosts(number, after, later, "", True, has_later)
    waiting = unread.counted(reader, stage).order_by("id").values_list("id", flat=True)
    first = None if latest else waiting.first()
    earlier, has_earlier = _up_to(reader, stage, first)
    later, has_later = _on_from(reader, stage, first - 1) if first else ((), False)
    first_unread = later[0].id if later else ""
    return events.ScenePosts(number, "", earlier + later, first_unread, has_earlier, has_later)
