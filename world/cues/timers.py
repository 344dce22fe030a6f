"""Knows when each `every` and `the time is` falls due, in the Dreams that someone is in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from world.core import clock, lookup, online
from world.cue_language.tree import Trigger
from world.cues import dream_time, scripts
from world.cues.runs import Run
from world.records.models import CharacterRecord, CueRecord

if TYPE_CHECKING:
    from world.core.protocols import Dream, Room


@dataclass
class _Watch:
    room_ids: set[int] = field(default_factory=set)
    # By the cue's id and its trigger. A timer starts when someone arrives.
    due: dict[tuple[int, Trigger], float] = field(default_factory=dict)


# By Dream. One that nobody is in is not here, and so costs nothing.
_watches: dict[int, _Watch] = {}


def _next(dream: Dream, trigger: Trigger) -> float:
    wait = trigger.seconds if trigger.kind == "every" else dream_time.until(dream, trigger.seconds)
    return clock.now().timestamp() + wait


def watch(room: Room) -> None:
    """Someone is in it."""
    if (listening := scripts.listening(room)) and listening.timers:
        watched = _watches.setdefault(room.dream.id, _Watch())
        watched.room_ids.add(room.id)
        for timer in listening.timers:
            watched.due.setdefault(timer, _next(room.dream, timer[1]))


def watch_all_in(dream: Dream) -> None:
    for character in dream.occupants if scripts.of(dream).all else ():
        watch(character.room)


def start_again(dream: Dream) -> None:
    _watches.pop(dream.id, None)
    watch_all_in(dream)


def watch_after_start() -> None:
    with_cues = CueRecord.objects.values("dream")
    inside = CharacterRecord.objects.filter(character__db_location__roomrecord__dream__in=with_cues)
    for pk in set(inside.values_list("character__db_location", flat=True)):
        watch(lookup.room(pk))


def occupied_rooms(dream_id: int) -> list[Room]:
    """Of those in which a timer runs."""
    ids = _watches[dream_id].room_ids if dream_id in _watches else ()
    rooms = map(lookup.room, sorted(ids))
    return [room for room in rooms if any(map(online.is_connected, room.occupants))]


def dreams_due() -> list[int]:
    now = clock.now().timestamp()
    return [pk for pk, watched in _watches.items() if min(watched.due.values(), default=0) <= now]


def take_due(dream_id: int) -> list[Run]:
    """It forgets each timer that nobody is there for."""
    dream, watched, now = lookup.dream(dream_id), _watches[dream_id], clock.now().timestamp()
    watched.room_ids = {pk for pk in watched.room_ids if lookup.room(pk).occupants}
    found = scripts.of(dream)
    wanted = {timer for pk in watched.room_ids for timer in found.in_room(pk).timers}
    heard = {one for room in occupied_rooms(dream_id) for one in found.in_room(room.id).timers}
    runs = []
    for (cue_id, trigger), due in list(watched.due.items()):
        if (cue_id, trigger) not in wanted:
            del watched.due[cue_id, trigger]
        elif due <= now:
            watched.due[cue_id, trigger] = _next(dream, trigger)
            if (cue_id, trigger) in heard:
                home = found.all[cue_id].record.room_id
                runs.append(Run(cue_id, home, is_everywhere=trigger.anywhere))
    if not watched.due:
        del _watches[dream_id]
    return runs
