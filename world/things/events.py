"""Defines the events that items publish. Each names its item, and any NPC, in full."""

from dataclasses import dataclass

from world.core.protocols import Character, Room


@dataclass(frozen=True)
class GotItem:
    """Someone has picked up an item."""

    character: Character
    room: Room
    item: str


@dataclass(frozen=True)
class DroppedItem:
    """Someone has put down an item."""

    character: Character
    room: Room
    item: str


@dataclass(frozen=True)
class UsedItem:
    """Someone has used an item. Answer True, or they are told that nothing happens."""

    character: Character
    room: Room
    item: str


@dataclass(frozen=True)
class OfferedItem:
    """Someone holds out an item to an NPC, and still has it. Answer True, or it is declined."""

    character: Character
    room: Room
    item: str
    npc: str
