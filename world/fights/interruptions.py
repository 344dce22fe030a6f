"""Keeps a fight true when something outside it changes: a move, a login, a sheet or a Charter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import lookup, online, rule_systems
from world.core.actors import Actor
from world.dreams.events import Moving
from world.fights.bouts import Bout, bout_in, bout_with
from world.records.models import Fight, Group, Npc
from world.rules.fighting import Leaving
from world.sheets import health

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _bouts_of(character: Character) -> list[Bout]:
    return [bout for pk in character.fights.values() if (bout := bout_in(lookup.room(pk)))]


def _live_bout(character: Character) -> Bout | None:
    rooms = map(lookup.room, character.fights.values())
    return next((bout_in(room) for room in rooms if not room.slow), None)


def withdraw(character: Character, how: Leaving) -> None:
    """From their live fight. A slow one goes on wherever they are."""
    if bout := _live_bout(character):
        bout.leave(character.id, how)


def may_walk_off(event: Moving) -> bool:
    """Someone in a hold may not."""
    bout = _live_bout(event.character) if health.is_on_foot(event) else None
    if why := bout and bout.hold_on(event.character.id):
        online.tell(event.character, why)
    return not why


def withdraw_unless_in(character: Character, room: Room) -> None:
    """Someone who logs in and is kept from their fight's room is out of it."""
    if not Actor(character, room).is_fighting:
        withdraw(character, "flee")


def break_off_all(group: Group) -> None:
    for fight in Fight.objects.filter(group=group, is_over=False):
        break_off(lookup.room(fight.room_id))


def close_those_without_rules() -> None:
    """A fight cannot go on once its rule system's plugin has been taken away."""
    playable = [key for key, system in rule_systems.installed().items() if system.has("fights")]
    for fight in Fight.objects.filter(is_over=False).exclude(rules__in=playable):
        Bout(fight).close(None, "The fight breaks off, as its rules are no longer installed.")


def resettle(character: Character) -> None:
    """After their sheet was changed from outside."""
    for bout in _bouts_of(character):
        bout.settle()


def resettle_npc(npc: Npc) -> None:
    if bout := bout_with(npc):
        bout.settle()


def welcome_back(character: Character) -> None:
    """After a restart players return one by one, and the first must cost the others nothing."""
    if bout := _live_bout(character):
        bout.prompt(again_for=character)
        if all(map(online.is_connected, bout.players)):
            bout.settle()


def scene_ending(room: Room) -> None:
    """Its fighters could not wake while the fight ran."""
    if room.fight:
        break_off(room)
        health.scene_ending(room)


def break_off(room: Room) -> None:
    if bout := bout_in(room):
        bout.end(None, "The fight breaks off.")
