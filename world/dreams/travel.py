"""Takes a character to a room if they may enter, after asking them to accept its Charter."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING

from world.core import lookup, membership, online
from world.core.events import publish
from world.core.questions import Answer, Topic
from world.dreams import doors, looking, movement
from world.dreams.events import CharterAccepted, CharterOffered, LeftGroup, Manner, TakingExit
from world.records.models import Exit, Group, Question
from world.text.message import Notice, Refusal, notice
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

# A Charter may point to reading.
_TIME_TO_READ = timedelta(minutes=30)


def exit_called(room: Room, name: str) -> Exit | None:
    """By a whole name, which is the only way to find a hidden exit."""
    key = name_key(name)
    return next(
        (way for way in looking.exits_from(room.id) if key in map(name_key, way.names)), None
    )


def take_exit(character: Character, way: Exit) -> None:
    go(character, lookup.room(doors.far_side(way)), way, Manner(move_type="traverse"))


def go_home(character: Character) -> None:
    if character.room == lookup.foyer():
        character.record.change(waiting_for=None)
        online.tell(character, *looking.room_as_seen(character, character.room))
    else:
        movement.move(character, lookup.foyer(), manner=movement.CHOSEN)


def go(
    character: Character, room: Room, way: Exit | None = None, manner: Manner = movement.CHOSEN
) -> bool:
    """Go there if the door allows it, and otherwise hear why not."""
    if character.room == room:
        online.tell(character, notice("You are in {} already.", room.name, tone="refusal"))
    elif bar := doors.bar_to(character, room, way):
        turn_away(character, room, bar, way)
    elif not (way and False in publish(TakingExit(character, way, manner))):
        leaving = f"leaves by {way.name}" if way and not way.is_hidden else "leaves"
        return movement.move(character, room, leaving=leaving, manner=manner, way=way)
    return False


def turn_away(character: Character, room: Room, bar: doors.Bar, way: Exit | None = None) -> None:
    if bar.can_wait:
        character.record.change(waiting_for_id=room.id)
    online.tell(character, bar.why)
    if bar.charter_of:
        # Only the door last knocked at stays open, so that a plain yes is never in doubt.
        _CHARTER.withdraw_all(character, details__has_key="to")
        errand = {"origin": character.room.id, "to": room.id, "way": way.pk if way else None}
        put_charter(character, bar.charter_of, **errand)
        # That may have been the question on the Charter of the Dream that they stand in.
        review([character])


def put_charter(character: Character, group: Group, **errand: int | None) -> None:
    publish(CharterOffered(character, group))
    question = f"Do you accept the Charter of {group.name}?"
    _CHARTER.ask(character, group.pk, question, lasts=_TIME_TO_READ, by=None, where=None, **errand)


def put_charter_again(group: Group, changed: str) -> None:
    """After a change, so that a yes is always to the terms last shown."""
    asked = {one.character_id: one.details for one in _CHARTER.about(group.pk)}
    _CHARTER.withdraw(group.pk)
    members = membership.members(group).values_list("character_id", flat=True)
    for pk in {*asked, *members}:
        character = lookup.character(pk)
        if (
            character.is_in_world
            and not membership.has_accepted(character, group)
            and not membership.why_not_admitted(character, group)
        ):
            online.tell(character, notice("{} has changed its Charter: {}.", group.name, changed))
            put_charter(character, group, **asked.get(pk, {}))


def review(characters: Iterable[Character]) -> None:
    """After rights have changed: put out those who may not stay, and ask those who must accept."""
    for character in characters:
        bar = (
            doors.bar_to_staying(character, character.room.dream) if character.is_in_world else None
        )
        if bar and not bar.charter_of:
            movement.show_out(character, bar.why)
        elif bar and bar.charter_of and not _CHARTER.is_put_to(character, bar.charter_of.pk):
            online.tell(character, bar.why)
            put_charter(character, bar.charter_of)


def show_out_of(character: Character, group: Group) -> None:
    _CHARTER.withdraw(group.pk, character)
    publish(LeftGroup(character, group))
    if character.is_in_world and character.room.dream.group == group:
        movement.show_out(character, notice("That Dream is for the members of its Group."))


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    group = lookup.group(asked.subject)
    if answer is Answer.YES:
        _accept(character, group, asked)
        return
    is_inside = character.is_in_world and character.room.dream.group == group
    declined = notice("You have not accepted the Charter of {}.", group.name)
    # A member's silence about new terms does not pull them out of a scene.
    if is_inside and (answer is Answer.NO or not membership.belongs(character, group)):
        movement.show_out(character, declined)
    elif answer is Answer.NO:
        online.tell(character, declined)


def accept_charter(character: Character, group: Group) -> Notice:
    """They have been shown it as it now stands."""
    if why := membership.why_not_admitted(character, group):
        raise Refusal("{}", why.spans)
    _CHARTER.withdraw(group.pk, character)
    membership.accept(character, group)
    return notice("You accept the Charter, and are a member of {}.", group.name)


def _accept(character: Character, group: Group, asked: Question) -> None:
    online.tell(character, accept_charter(character, group))
    errand = asked.details
    publish(CharterAccepted(character, group, errand))
    if errand.get("origin") == character.room.id:
        exits = looking.exits_from(character.room.id)
        way = next((one for one in exits if one.pk == errand["way"]), None)
        is_same = way and doors.far_side(way) == errand["to"]
        go(character, lookup.room(errand["to"]), way if is_same else None)


_CHARTER = Topic("charter", _settle)
