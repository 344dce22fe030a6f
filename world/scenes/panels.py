"""Builds the Order and Typing panels, naming people as each viewer knows them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from world.core.panels import stale
from world.core.panels.viewers import Built, by_room
from world.core.protocols import Character, Room, Session
from world.scenes import pose_order, strangers, typing_indicator
from world.text import events

# In a room of more, a list that only one viewer can use is not made for every change.
_CROWD = 50


def served_now(room: Room, sessions: list[Session], people: list[Character]) -> list[Session]:
    """Without those in a crowd who need the whole list, or one of their own. They have it soon."""
    if len(people) <= _CROWD:
        return sessions
    ids, is_masked = {one.id for one in people}, strangers.masking_group(room) is not None
    apart = (
        each
        for each in sessions
        if is_masked or not each.takes_changes or not ids.isdisjoint(each.character.player.ignored)
    )
    later = stale.put_off(apart, stale.Panel.ROOM | stale.Panel.ORDER)
    return [each for each in sessions if each not in later]


def by_naming(
    room: Room, sessions: Iterable[Session], people: list[Character]
) -> Iterator[tuple[dict[int, str], list[Session]]]:
    """What each of the people is called, by id. Those whom `look` would not name are left out."""
    real, group = {one.id: one.name for one in people}, strangers.masking_group(room)
    masks = {one.id: strangers.short_description(one, group) for one in people} if group else real
    ids, names_all = frozenset(real), strangers.names_everyone(room)
    alike: dict[tuple[frozenset[int], frozenset[int]], list[Session]] = defaultdict(list)
    for session in sessions:
        viewer = session.character
        ignored = ids.intersection(() if names_all else viewer.player.ignored)
        known = ids.intersection(strangers.known_to(viewer, group.pk) if group else ())
        alike[ignored, known].append(session)
    for (left_out, known), viewers in alike.items():
        names = masks | {pk: real[pk] for pk in known}
        for pk in left_out:
            del names[pk]
        yield names, viewers


def orders(sessions: list[Session]) -> Built:
    for room, inside in by_room(sessions):
        if not (this_round := pose_order.round_in(room)):
            yield events.Order(), inside
            continue
        present = room.characters
        for names, viewers in by_naming(room, served_now(room, inside, present), present):
            yet_to_pose = tuple(names[pk] for pk in this_round.yet_to_pose if pk in names)
            posed = tuple(names[pk] for pk in this_round.posed if pk in names)
            yield events.Order(yet_to_pose, posed), viewers


def typing(sessions: list[Session]) -> Built:
    for room, inside in by_room(sessions):
        if not (writers := typing_indicator.in_room(room)):
            yield events.Typing(), inside
            continue
        for names, viewers in by_naming(room, inside, writers):
            for viewer in viewers:
                me = viewer.character
                others = (name for pk, name in names.items() if pk != me.id and not me.ignores(pk))
                yield events.Typing(tuple(sorted(others))), [viewer]
