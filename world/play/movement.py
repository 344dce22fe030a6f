"""Coming and going. Only this module changes where a character stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.play import assent, doors, entries, links, looking, lookup, stays
from world.records.models import Entry, Exit
from world.text.message import Refusal, notice
from world.text.names import name_key

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.rooms import Room


def exit_called(room: Room, name: str) -> Exit | None:
    key = name_key(name)
    return next((way for way in room.record.exits.all() if key in map(name_key, way.names)), None)


def take_exit(character: Character, way: Exit) -> None:
    travel(character, lookup.room(way.destination_id), leaving=f"leaves by {way.name}")


def go_home(character: Character) -> None:
    if character.room == lookup.foyer():
        character.record.change(waiting_for=None)
        links.tell(character, *looking.room_as_seen(character, character.room))
    else:
        move(character, lookup.foyer())


def travel(character: Character, room: Room, *, leaving: str = "leaves") -> None:
    """Go there if the door allows it, and otherwise hear why not."""
    if character.room == room:
        raise Refusal("You are in {} already.", room.name)
    if bar := doors.bar_to(character, room):
        turn_away(character, room, bar)
    else:
        move(character, room, leaving=leaving)


def turn_away(character: Character, room: Room, bar: doors.Bar) -> None:
    if bar.can_wait:
        character.record.change(waiting_for_id=room.id)
    links.tell(character, bar.why)


def move(character: Character, room: Room, *, leaving: str = "leaves") -> None:
    """Move without asking the door."""
    origin = character.room
    is_unseen = origin.timestop is not None and origin.timestop.ended_at is not None
    _leave_timestop(character, origin)
    take_out(character, "slips away" if is_unseen else leaving)
    onlookers = [
        other
        for other in room.characters
        if not (is_unseen and other.record.waiting_for_id == origin.id)
    ]
    source = f" from {origin.name}" if origin.dream == room.dream and not is_unseen else ""
    links.tell_all(onlookers, notice("{} arrives{}.", character.name, source))
    put_in(character, room)


def _leave_timestop(character: Character, room: Room) -> None:
    if room.timestop:
        room.timestop.members.filter(character_id=character.id).delete()
        if not room.timestop.ended_at:
            entries.announce(room, character, Entry.Kind.TIMESTOP, "is leaving the Timestop.")


def take_out(character: Character, leaving: str | None) -> None:
    room = character.room
    stays.end(character, room)
    character.location = None
    character.record.change(last_room_id=room.id, waiting_for=None)
    if leaving:
        links.tell_all(room.characters, notice("{} {}.", character.name, leaving))
    assent.left(character, room)


def put_in(character: Character, room: Room) -> None:
    character.location = room
    stays.begin(character, room)
    links.tell(character, *looking.room_as_seen(character, room))
    assent.arrived(character, room)
