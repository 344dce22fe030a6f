"""Opens, closes, locks, unlocks and knocks on doors, and tells those on both sides."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from world.core import lookup, muting, online, rights
from world.core.actors import Actor
from world.dreams import doors, items, looking, travel, ways
from world.scenes import strangers
from world.text.message import Refusal, notice
from world.text.names import name_key, pick, spellings
from world.things.manners import check_able, the

if TYPE_CHECKING:
    from world.dreams.items import Item
    from world.records.models import Exit

_NAMES_A_DOOR = re.compile(r"(door|gate|hatch|portcullis|window|grate|grille)s?$", re.IGNORECASE)
_ALREADY = {("open", "open"), ("close", "closed"), ("close", "locked"), ("lock", "locked")}


def label(way: Exit) -> str:
    if _NAMES_A_DOOR.search(way.name):
        return the(way.name)
    noun = "door" if way.door else "way"
    if way.name.lower() in ("up", "down", "in", "out", "back", "inside", "outside"):
        return f"the {noun} leading {way.name.lower()}"
    return f"the {spellings(way.name)[-1]} {noun}"


def find(actor: Actor, typed: str) -> Exit | None:
    """A hidden one needs its whole name. No name, or "door", is the only door in sight."""
    if way := travel.exit_called(actor.room, typed):
        return way
    in_sight = [way for way in looking.exits_in_sight(actor.character, actor.room) if way.door]
    return pick(
        typed or "door",
        in_sight,
        lambda way: [*way.names, *spellings(label(way)), "door", "the door"],
    )


def _tell_here(actor: Actor, way: Exit, verb: str) -> None:
    actor.tell(notice("You {} {}.", verb, label(way)))
    if not way.is_hidden:
        doing = f"{_third_person(verb)} {label(way)}"
        strangers.tell_of(actor.character, actor.room, actor.room.occupants, doing)


def _third_person(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    return f"{first}s{space}{rest}"


def _tell_beyond(actor: Actor, way: Exit, verb: str, if_unseen: str = "") -> None:
    """They are not told who, nor of an exit that is hidden on their side."""
    there = lookup.room(way.destination_id)
    if there == actor.room or there.timestop:
        return
    built = ways.other_side(actor.room, way.name)
    back = ways.named(there, built.name) if built and built.room_id == there.id else None
    hearers = [one for one in there.occupants if not one.ignores(actor.id)]
    if back and not back.is_hidden:
        said = notice("Someone {} {} from the other side.", _third_person(verb), label(back))
        online.tell_in(there, said, only=hearers)
    elif if_unseen:
        online.tell_in(there, notice("{}", if_unseen), only=hearers)


def _check_has_key(actor: Actor, way: Exit) -> None:
    """The key is not named: finding out may be the puzzle."""
    if way.key and not items.carries(actor.character, actor.room.dream, way.key):
        raise Refusal("You are not carrying the key to {}.", label(way))
    if not way.key and not rights.builds(actor.character, actor.room.dream):
        raise Refusal("There is no keyhole in {}.", label(way))


def work(actor: Actor, way: Exit, verb: ways.Verb) -> None:
    check_able(actor)
    if not way.door:
        raise Refusal("The exit {} has no door that you can {}.", way.name, verb)
    if not doors.passable(actor.character, actor.room.dream, [way]):
        raise Refusal("That way is locked to you. You could `knock {}`.", way.name)
    if verb == "open" and way.state == "locked":
        raise Refusal("It is locked. Try `unlock {}`, or `knock {}`.", way.name, way.name)
    if verb == "unlock" and way.state != "locked":
        raise Refusal("It is not locked.")
    if (verb, way.state) in _ALREADY:
        raise Refusal("It is {} already.", way.state)
    if verb in ("lock", "unlock"):
        _check_has_key(actor, way)
    ways.work(actor.room, way.name, verb)
    for deed in ("close", verb) if (verb, way.state) == ("lock", "open") else (verb,):
        _tell_here(actor, way, deed)
        _tell_beyond(actor, way, deed)


def try_key(actor: Actor, item: Item) -> bool:
    """Whether it unlocked a door in sight."""
    for way in looking.exits_in_sight(actor.character, actor.room):
        if way.state == "locked" and name_key(way.key) == item.key:
            work(actor, way, "unlock")
            return True
    return False


def knock(actor: Actor, way: Exit) -> None:
    check_able(actor)
    muting.check(actor.character)
    if way.to_dream_id:
        raise Refusal("That leads to another Dream, where no knock would be heard.")
    if lookup.room(way.destination_id).timestop:
        raise Refusal("A Timestop holds the room beyond, so in the story you knock too late.")
    _tell_here(actor, way, "knock at")
    _tell_beyond(actor, way, "knock at", "Someone knocks, somewhere out of sight.")
