"""Remembers what a script has made or failed to make, and finds what its lines refer to."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from world.blueprint.plan import RoomPlan
from world.core import lookup
from world.dreams import plans
from world.records.models import Fitting
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_MOST_REMEMBERED = 2_000
# Not every bracket: a MUCK's exits have names such as "[O]ut".
_NUMBER_OR_CODE = re.compile(r"\[?[#%]|\[\w++\(")
_SHELVES = ("exits", "items", "props", "details", "npcs")


class Target(NamedTuple):
    """A room, or with a shelf such as "exits", the one at this position there."""

    room: RoomPlan
    shelf: str = ""
    position: int = 0

    @property
    def thing(self) -> Any:
        return getattr(self.room, self.shelf)[self.position] if self.shelf else self.room

    def changed(self, **fields: object) -> RoomPlan:
        if not self.shelf:
            return replace(self.room, **fields)
        things = list(getattr(self.room, self.shelf))
        things[self.position] = replace(self.thing, **fields)
        return replace(self.room, **{self.shelf: tuple(things)})

    def removed(self) -> RoomPlan:
        others = (one for one in getattr(self.room, self.shelf) if one is not self.thing)
        return replace(self.room, **{self.shelf: tuple(others)})


class _Latest[V](dict[str, V]):
    def __setitem__(self, key: str, value: V) -> None:
        super().__setitem__(key, value)
        if len(self) > _MOST_REMEMBERED:
            del self[next(iter(self))]


@dataclass
class Script:
    """One connection's, for one Dream."""

    dream_id: int
    # The names that we gave, by those that the script gave: a `$name`, or one that was taken.
    rooms: _Latest[str] = field(default_factory=_Latest)
    things: _Latest[str] = field(default_factory=_Latest)
    # Items made and not yet dropped, which a script takes with it from room to room.
    in_hand: _Latest[bool] = field(default_factory=_Latest)
    # The last list that `lsedit` wrote, and a description that waits for one: by target and name.
    last_list: tuple[str, str, str] = ("", "", "")
    waiting: tuple[str, str, str] = ("", "", "")
    # Until the paste ends: what could not be made, and whether a move failed.
    failed_rooms: _Latest[bool] = field(default_factory=_Latest)
    failed_things: _Latest[bool] = field(default_factory=_Latest)
    is_lost: bool = False

    def forgive(self) -> None:
        self.failed_rooms.clear()
        self.failed_things.clear()
        self.is_lost = False

    def find_room(self, builder: Character, typed: str) -> Room | None:
        """By its whole name, since a guess could be the wrong room."""
        key = spelling(typed)
        if key == "here":
            return builder.room
        if key in self.failed_rooms:
            raise _never_made(typed)
        key = name_key(self.rooms.get(key, typed))
        named = plans.rooms_of(builder.room.dream).values_list("name", "pk")
        return next((lookup.room(pk) for name, pk in named if name_key(name) == key), None)

    def room(self, builder: Character, typed: str) -> Room:
        if room := self.find_room(builder, typed):
            return room
        raise Refusal('This Dream has no room called "{}". See `rooms`.', typed[:TITLE_LIMIT])

    def find(self, builder: Character, typed: str) -> Target | None:
        """What is at hand comes before a room elsewhere, as on a MUSH."""
        key, here = spelling(typed), plans.read_room(builder.room)
        if key in self.failed_things:
            raise _never_made(typed)
        if key == "here":
            return Target(here)
        if not key.startswith("$") or key in self.things:
            wanted = name_key(self.things.get(key, typed))
            items = Fitting.objects.filter(dream=self.dream_id, kind=Fitting.Kind.ITEM, key=wanted)
            if found := _in_room(here, wanted):
                return found
            if home := items.values_list("room", flat=True).first():
                return _in_room(plans.read_room(lookup.room(home)), wanted, ("items",))
        room = self.find_room(builder, typed)
        return Target(plans.read_room(room)) if room else None

    def target(self, builder: Character, typed: str) -> Target:
        if found := self.find(builder, typed):
            return found
        raise Refusal('Nothing here is called "{}". See `room`.', typed[:TITLE_LIMIT])


def spelling(typed: str) -> str:
    """The key that a name is remembered by. Another game's numbers and functions are refused."""
    typed = typed.strip()
    if _NUMBER_OR_CODE.match(typed):
        raise Refusal(
            "{} means something only on the game that this came from. Put its name instead.",
            typed[:TITLE_LIMIT],
        )
    return "$" * typed.startswith("$") + name_key(typed[: 2 * TITLE_LIMIT])


def _never_made(typed: str) -> Refusal:
    return Refusal("{} was not made, so that line was skipped.", typed[:TITLE_LIMIT])


def _in_room(room: RoomPlan, key: str, shelves: tuple[str, ...] = _SHELVES) -> Target | None:
    for shelf in shelves:
        for position, one in enumerate(getattr(room, shelf)):
            if key in map(name_key, (one.name, *getattr(one, "aliases", ()))):
                return Target(room, shelf, position)
    return None
