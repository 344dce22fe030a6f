"""Moves a character between rooms. No other module does, and `travel` checks the way first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import lookup, online
from world.core.events import publish
from world.core.panels import stale
from world.core.panels.stale import COMPANY, Panel
from world.dreams import looking, taken_down, ways
from world.dreams.events import Admitted, Departed, Entered, Left, Manner, Moved, Moving
from world.dreams.exit_lines import with_pronouns
from world.records.models import Entry, Exit
from world.scenes import assent, entries, stays, strangers, typing_indicator
from world.text.message import Notice, paragraph, written

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

CHOSEN = Manner()
FORCED = Manner(is_chosen=False, move_type="teleport")


def move(
    character: Character,
    room: Room,
    *,
    leaving: str | None = "leaves",
    manner: Manner = FORCED,
    way: Exit | None = None,
) -> bool:
    """False if it was a chosen move, and something held them back."""
    if manner.is_chosen and False in publish(Moving(character, character.room, room, manner)):
        return False
    origin = character.room
    publish(Departed(character, origin, room, manner))
    told, leaves, arrives = (
        text and with_pronouns(taken_down.shown(origin.dream, text), character)
        for text in ((way.tell, way.leave, way.arrive) if way else ("", "", ""))
    )
    if told:
        online.tell(character, paragraph("{}", written(told.replace("{name}", character.name))))
    leaving = leaves or leaving
    is_unseen = origin.timestop is not None and origin.timestop.ended_at is not None
    _leave_timestop(character, origin)
    take_out(character, None if manner.is_quiet else "slips away" if is_unseen else leaving)
    onlookers = [
        other
        for other in room.occupants
        if not (is_unseen and other.record.waiting_for_id == origin.id)
    ]
    # Where they came from is told only if it is in plain sight.
    is_next_door = any(
        back.destination_id == origin.id and not back.is_hidden for back in ways.out_of(room)
    )
    source = f" from {origin.name}" if is_next_door and not is_unseen else ""
    arriving = "" if is_unseen else arrives
    if not manner.is_quiet:
        strangers.tell_of(character, room, onlookers, arriving or f"arrives{source}")
    put_in(character, room)
    publish(Moved(character, origin, room, manner, way))
    return True


def show_out(character: Character, why: Notice, *, leaving: str | None = "leaves") -> None:
    """To the foyer, which is never barred."""
    if character.room == lookup.foyer():
        character.record.change(waiting_for=None)
    else:
        move(character, lookup.foyer(), leaving=leaving)
    online.tell(character, why)


def _leave_timestop(character: Character, room: Room) -> None:
    if room.timestop:
        room.timestop.members.filter(character_id=character.id).delete()
        if not room.timestop.ended_at:
            entries.announce(room, character, Entry.Kind.TIMESTOP, "is leaving the Timestop.")


def _mark_company(room: Room) -> None:
    """Each panel costs a little for everyone there. Only a Group has GMs."""
    is_busy = room.dream.group or room.fight or typing_indicator.in_room(room)
    stale.room(room.id, COMPANY if is_busy else Panel.ROOM | Panel.ORDER)
    if room.dream.record.group_id:
        stale.room(room.id, Panel.GM)


def take_out(character: Character, leaving: str | None) -> None:
    room = character.room
    # The cast stay in a slow scene, on its stage or off it.
    if not room.slow:
        stays.end(character, room)
    _mark_company(room)
    character.stand_in(None)
    character.record.change(last_room_id=room.id, waiting_for=None)
    if leaving:
        strangers.tell_of(character, room, room.occupants, leaving)
    if not room.slow:
        assent.left(character, room)
    publish(Left(character, room))


def put_in(character: Character, room: Room) -> None:
    publish(Admitted(character, room))
    character.stand_in(room)
    _mark_company(room)
    stale.character(character.id, COMPANY | Panel.MAP | Panel.SHEET)
    if not room.slow:
        stays.begin(character, room)
    online.tell(character, *looking.room_as_seen(character, room))
    if not room.slow:
        assent.arrived(character, room)
    publish(Entered(character, room))
