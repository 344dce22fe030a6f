"""Defines the events that sheets publish. `world.core.events` says how they are heard."""

from dataclasses import dataclass

from world.core.protocols import Character, Room
from world.records.models import Npc


@dataclass(frozen=True)
class SheetAdjusted:
    """A GM, or a death, has changed a finished sheet, perhaps in the middle of a fight."""

    character: Character


@dataclass(frozen=True)
class NpcFell:
    """An NPC has been knocked out or killed, and not in practice."""

    room: Room
    name: str


@dataclass(frozen=True)
class NpcAdjusted:
    """As `SheetAdjusted`, for an NPC."""

    npc: Npc
