"""Treats a room's plan as parts, each a form of named fields, which can be changed one by one."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from world.blueprint.plan import CuePlan, ExitPlan, NpcPlan, RoomPlan, Thing, group_and_ranks
from world.text.events import PartKind, PartListing
from world.text.names import name_key

type Part = RoomPlan | ExitPlan | Thing | NpcPlan | CuePlan
type Fields = dict[str, str | bool]

# A room's plan keeps each kind under its plural.
BLANKS: dict[PartKind, Part] = {
    "exit": ExitPlan("", ""),
    "prop": Thing(""),
    "detail": Thing(""),
    "item": Thing(""),
    "npc": NpcPlan(""),
    "variant": Thing(""),
    "cue": CuePlan("", ""),
}


def _shelf(room: RoomPlan, kind: PartKind) -> Sequence[Part]:
    shelf: Sequence[Part] = getattr(room, f"{kind}s")
    return shelf


def find(room: RoomPlan, kind: PartKind, name: str) -> Part | None:
    if kind == "room":
        return room
    return next((one for one in _shelf(room, kind) if name_key(one.name) == name_key(name)), None)


def swapped(room: RoomPlan, kind: PartKind, old: Part | None, new: Part | None) -> RoomPlan:
    """With no `old` the new one is added, and with no `new` the old one is taken out."""
    if isinstance(new, RoomPlan):
        return new
    shelf = _shelf(room, kind)
    parts = [new if one is old else one for one in shelf] if old else [*shelf, new]
    return replace(room, **{f"{kind}s": tuple(filter(None, parts))})


def listing(room: RoomPlan) -> tuple[PartListing, ...]:
    return tuple(
        PartListing(kind, one.name, str(fields_of(one).get("to", "")))
        for kind in BLANKS
        for one in _shelf(room, kind)
    )


def fields_of(part: Part) -> Fields:
    if isinstance(part, RoomPlan):
        return {"name": part.name, "description": part.description, "ic": part.ic}
    fields: dict[str, Any] = asdict(part)
    if isinstance(part, ExitPlan):
        group, ranks = group_and_ranks(fields.pop("only_group"))
        fields |= {
            "to": "" if fields.pop("dream") else part.to,
            "aliases": ", ".join(part.aliases),
            "only": ", ".join(part.only),
            "group": group,
            "ranks": ", ".join(ranks),
        }
    return fields


def stamp(part: Part) -> str:
    """Differs after any change to it."""
    return blake2b(msgspec.json.encode(part), digest_size=8).hexdigest()
