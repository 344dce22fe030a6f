"""Takes the steps and tests of a cue that are about exits and descriptions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from world.core import lookup
from world.cue_language.tree import Act, Name
from world.dreams import plans, variants, ways
from world.records.models import Exit, Fitting
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Room

VERBS = ("open", "close", "lock", "unlock", "hide", "show", "point", "describe")


@dataclass
class Places:
    """Finds the room that a name in a cue means. It is always in the cue's own Dream."""

    here: Room
    home_id: int
    is_anywhere: bool

    def room(self, name: Name) -> Room:
        known = self.here.dream.derived
        if "cue rooms" not in known:
            rows = plans.rooms_of(self.here.dream).values_list("name", "pk")
            known["cue rooms"] = {name_key(called): pk for called, pk in rows}
        if pk := known["cue rooms"].get(name_key(name.text)):
            return lookup.room(pk)
        raise Refusal("This Dream has no room called {}.", name.text)

    def holder(self, name: Name) -> Room:
        """Of an exit or a variant. A cue of the whole Dream looks here, at home, then anywhere."""
        if name.room:
            return self.room(name.room)
        if not (name.text and self.is_anywhere) or self._has(self.here, name):
            return self.here
        dream_id, key = self.here.dream.id, name_key(name.text)
        rows = (
            Exit.objects.filter(room__dream=dream_id, name__iexact=name.text)
            if name.kind == "exit"
            else Fitting.objects.filter(dream=dream_id, kind=Fitting.Kind.VARIANT, key=key)
        )
        ids = list(rows.values_list("room", flat=True))
        return lookup.room(self.home_id if self.home_id in ids or not ids else ids[0])

    def _has(self, room: Room, name: Name) -> bool:
        built = ways.out_of(room) if name.kind == "exit" else variants.of(room.id)
        return any(name_key(one.name) == name_key(name.text) for one in built)


def exit_is(places: Places, name: Name, state: str) -> bool:
    way = ways.named(places.holder(name), name.text)
    is_shut = way.state in ("closed", "locked")
    return {
        "locked": way.state == "locked",
        "unlocked": way.state != "locked",
        "open": not is_shut,
        "closed": is_shut,
        "hidden": way.is_hidden,
        "shown": not way.is_hidden,
    }[state]


def change(places: Places, act: Act) -> None:
    room, name = places.holder(act.names[0]), act.names[0].text
    match act.verb:
        case "open" | "close" | "lock" | "unlock":
            ways.work(room, name, act.verb)
        case "hide" | "show":
            ways.hide(room, name, is_hidden=act.verb == "hide")
        case "point":
            ways.point(room, name, places.room(act.names[1]))
        case _:
            variants.describe_as(room, name)
