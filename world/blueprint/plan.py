"""Defines a Dream's plan: its rooms and all that is built in them, as plain data."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

EXITS_PER_ROOM = 30
THINGS_PER_ROOM = 50
ALIASES_PER_EXIT = 8
KEYHOLDERS_PER_EXIT = 30
RANKS_PER_EXIT = 20
SUMMARY_LIMIT = 200
ITEMS_PER_ROOM = 20
NPCS_PER_ROOM = 20
NPCS_PER_DREAM = 500
CUES_PER_ROOM = 50
VARIANTS_PER_ROOM = 10
WARES_PER_ROOM = 100
FASTEST_CLOCK = 60
# For what is told of someone who takes an exit.
LINE_LIMIT = 400

# How a door stands when it is built, and after a reset. An exit with no door has "".
type Door = Literal["", "open", "closed", "locked"]


class Thing(Struct, frozen=True):
    """A prop, a detail, an item, or another description of a room."""

    name: str
    description: str = ""


class CuePlan(Struct, frozen=True):
    """A script, as its writer typed it."""

    name: str
    text: str


class NpcPlan(Struct, frozen=True):
    name: str
    description: str = ""
    hidden: bool = False
    # The name of a ready-made sheet, for a Dream that is played under rules.
    sheet: str = ""


class ExitPlan(Struct, frozen=True):
    """A way from one room to another of the same Dream. A way back is a second exit."""

    name: str
    to: str
    aliases: tuple[str, ...] = ()
    hidden: bool = False
    # With either of these, only the characters named and the Group's members may pass.
    only: tuple[str, ...] = ()
    # A Group's name, or `rank_lock` of it. Code that knows nothing of ranks then lets nobody by.
    only_group: str = ""
    # The id of another Dream that it leads to instead; `to` is then its own room. No file has one.
    dream: int | None = None
    description: str = ""
    # What follows the mover's name, for those left behind and for those ahead.
    leave: str = ""
    arrive: str = ""
    # What the mover is told.
    tell: str = ""
    door: Door = ""
    # The name of the item that locks and unlocks its door.
    key: str = ""


def rank_lock(group: str, ranks: Iterable[str]) -> str:
    """No name holds an = sign."""
    return "=".join([group, *ranks])


def group_and_ranks(only_group: str) -> tuple[str, tuple[str, ...]]:
    group, *ranks = only_group.split("=")
    return group, tuple(ranks)


class RoomPlan(Struct, frozen=True):
    """A room. Exits lead to its key, which stays the same when it is renamed."""

    key: str
    name: str
    description: str = ""
    ic: bool = True
    exits: tuple[ExitPlan, ...] = ()
    # `look` lists a prop. A detail must be looked for.
    details: tuple[Thing, ...] = ()
    props: tuple[Thing, ...] = ()
    # Where an item or an NPC is after a reset. Where it is now is no part of a plan.
    items: tuple[Thing, ...] = ()
    npcs: tuple[NpcPlan, ...] = ()
    # Descriptions that a cue can put in place of the room's own.
    variants: tuple[Thing, ...] = ()
    cues: tuple[CuePlan, ...] = ()
    # The names of the wares on sale, in place of all that its Group offers.
    shop: tuple[str, ...] = ()


class DreamPlan(Struct, frozen=True):
    name: str
    entry: str
    rooms: tuple[RoomPlan, ...]
    summary: str = ""
    # The clock that its cues go by: an IANA zone, and how many of its hours pass in one of ours.
    timezone: str = "UTC"
    clock_speed: int = 1


class Rename(Struct, frozen=True):
    """Part of a building step. `room` is the key of the room that has the thing, or is it."""

    kind: Literal["room", "exit", "item", "npc", "variant", "cue", "prop", "detail"]
    room: str
    old: str
    new: str
