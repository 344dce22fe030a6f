"""Tracks who is typing to their room just now. None of it is stored."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from world.core import clock, muting, online
from world.core.actors import Actor
from world.core.panels import stale

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

LASTS = timedelta(seconds=30)
# However fast a client switches it on and off, the room hears of one start in this long.
_BETWEEN_STARTS = timedelta(seconds=2)


class _Spell(NamedTuple):
    room_id: int
    until: datetime


_typing: dict[int, _Spell] = {}
_started: dict[int, datetime] = {}
# Those who began again too soon. The room hears of it a little late.
_held: dict[int, _Spell] = {}


def is_typing(character_id: int) -> bool:
    return character_id in _typing or character_id in _held


def _may_show(character: Character) -> bool:
    return character.player.record.shows_typing and not muting.is_muted(character)


def start(actor: Actor) -> None:
    now, spell = clock.now(), _typing.get(actor.id)
    if not _may_show(actor.character):
        return
    renewed = _Spell(actor.room.id, now + LASTS)
    if spell and spell.room_id == renewed.room_id:
        _typing[actor.id] = renewed
    elif actor.id in _started and now - _started[actor.id] < _BETWEEN_STARTS:
        _held[actor.id] = renewed
    else:
        _begin(actor.id, renewed)


def _begin(character_id: int, spell: _Spell) -> None:
    _held.pop(character_id, None)
    _typing[character_id], _started[character_id] = spell, clock.now()
    stale.room(spell.room_id, stale.Panel.TYPING)


def stop(character_id: int) -> None:
    _held.pop(character_id, None)
    if spell := _typing.pop(character_id, None):
        stale.room(spell.room_id, stale.Panel.TYPING)


def lapse() -> None:
    now = clock.now()
    for pk in [pk for pk, spell in _typing.items() if spell.until <= now]:
        stop(pk)
    for pk in [pk for pk, at in _started.items() if now - at >= _BETWEEN_STARTS]:
        del _started[pk]
        if pk in _held:
            _begin(pk, _held[pk])


def in_room(room: Room) -> list[Character]:
    if not _typing:
        return []
    return [
        one
        for one in room.characters
        if one.id in _typing and _typing[one.id].room_id == room.id and online.is_connected(one)
    ]
