"""Tracks who is connected, and shows them things."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING

from world.core import clock, configured, lookup, outbox
from world.text import scene_marks
from world.text.message import Block

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Session

_sessions: dict[int, list[Session]] = {}
# Characters who used the safety word while the game could not save, and are yet to be moved.
withdrawn: set[int] = set()


def link(session: Session, character_id: int | None) -> None:
    """Make the session play this character, or none."""
    if session.puid is not None:
        _sessions[session.puid].remove(session)
        if not _sessions[session.puid]:
            del _sessions[session.puid]
    session.puid, session.viewing = character_id, None
    if character_id is not None:
        _sessions.setdefault(character_id, []).append(session)


def sessions_of(character: Character) -> list[Session]:
    return list(_sessions.get(character.id, ()))


def sessions_among(characters: Iterable[Character]) -> list[Session]:
    return [each for one in characters for each in _sessions.get(one.id, ())]


def is_connected(character: Character) -> bool:
    return character.id in _sessions


def is_played(character_id: int) -> bool:
    return character_id in _sessions


def count() -> int:
    return len(_sessions)


def connected() -> list[Character]:
    return lookup.characters(_sessions)


def idle_time(character: Character) -> timedelta:
    return clock.now() - max(session.last_typed for session in _sessions[character.id])


def lately_typing(characters: Iterable[Character]) -> set[int | None]:
    """The ids of those who are connected and not idle."""
    since = clock.now() - configured.limits().idle
    return {each.puid for each in sessions_among(characters) if each.last_typed > since}


def is_attentive(character: Character) -> bool:
    """Connected, and neither idle nor AFK: someone whom it is fair to wait for."""
    return (
        is_connected(character)
        and character.record.away is None
        and idle_time(character) < configured.limits().idle
    )


def is_awaited_in(room: Room, character: Character) -> bool:
    """Whether it is fair to wait for them there. A slow scene waits until they let a turn lapse."""
    return room.slow.waits_for(character.id) if room.slow else is_attentive(character)


def awaited_in(room: Room) -> list[Character]:
    """Those for whom `is_awaited_in` holds, with the time read only once."""
    if room.slow:
        return [one for one in room.characters if room.slow.waits_for(one.id)]
    idle_from = clock.now() - configured.limits().idle
    return [
        one
        for one in room.characters
        if [each for each in _sessions.get(one.id, ()) if each.last_typed > idle_from]
        and one.record.away is None
    ]


def can_answer_in(room: Room, character: Character) -> bool:
    """Whether they could answer a blow or a theft there. Nothing is done to one who cannot."""
    return room.slow.waits_for(character.id) if room.slow else is_connected(character)


def show(session: Session, *blocks: Block) -> None:
    outbox.put([session.sessid], blocks)


def tell(character: Character, *blocks: Block) -> None:
    tell_all([character], *blocks)


def tell_about(actor: Character, characters: Iterable[Character], *blocks: Block) -> None:
    """Tell news of someone to the others, but for those who ignore them."""
    tell_all(
        (one for one in characters if one.id != actor.id and not one.ignores(actor.id)), *blocks
    )


def tell_all(characters: Iterable[Character], *blocks: Block) -> None:
    sessids = [each.sessid for one in characters for each in _sessions.get(one.id, ())]
    outbox.put(sessids, blocks)


def tell_in(room: Room, *blocks: Block, only: Iterable[Character] | None = None) -> None:
    """Tell something about a room's scene to all who are in it, or `only` to some."""
    told = room.characters if only is None else only
    if room.slow is None:
        tell_all(told, *blocks)
        return
    filed = [scene_marks.filed(block, room.slow.pk) for block in blocks]
    labelled = [scene_marks.labelled(block, room.slow.pk) for block in filed]
    for one in told:
        for session in sessions_of(one):
            show(session, *(filed if follows(session, room) else labelled))


def follows(session: Session, stage: Room) -> bool:
    """Whether it shows a slow scene as it happens: in a tab, or by standing on its stage."""
    return session.marks_own_reading or session.character.db_location_id == stage.id


def room_viewed(session: Session) -> Room:
    """What its panels show: the slow scene that it has open, or else where its character stands."""
    if session.viewing:
        stage = lookup.room(session.viewing)
        if stage.slow and session.puid in stage.slow.members:
            return stage
    return session.character.room


def listed_for(viewer: Character | None, characters: Iterable[Character]) -> list[Character]:
    """By name, since any other order could hint at who shares an account."""
    heeded = (one for one in characters if not (viewer and viewer.ignores(one.id)))
    return sorted(heeded, key=lambda one: one.record.key)


def players_by_dream(viewer: Character) -> dict[int, list[Character]]:
    found: dict[int, list[Character]] = defaultdict(list)
    for one in listed_for(viewer, connected()):
        found[one.room.record.dream_id].append(one)
    return found
