"""Logs a roll for its roller and the GMs who are there, as a whisper is for its hearers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from world.core import online, rights
from world.records.models import Entry, Npc
from world.scenes import entries
from world.text.message import notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _referees(room: Room) -> list[Character]:
    """With no Group, a slow scene's host or the Dream's owner stands in for a GM."""
    dream = room.dream
    if dream.group:
        return [one for one in room.characters if rights.is_gm_in(one, dream)]
    owner_id = dream.record.owner_id
    return [one for one in room.characters if one.id == owner_id or rights.hosts(one, dream)]


def announce(
    room: Room, roller: Character | Npc, kind: Entry.Kind, text: str, *, details: dict[str, Any]
) -> Entry:
    """In the place of `entries.announce`."""
    referees = _referees(room)
    if isinstance(roller, Npc):
        audience = {one.id for one in referees}
    else:
        audience = {roller.id, *(one.id for one in referees if not one.blocks(roller))}
    details = {**details, "is_secret": True}
    entry = entries.announce(room, roller, kind, text, audience=audience, details=details)
    if not (referees or isinstance(roller, Npc)):
        online.tell_in(room, notice("No GM is here, so only you saw that."), only=[roller])
    return entry
