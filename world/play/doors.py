"""Whether someone may enter a room. Every way in asks here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from world.play import rights
from world.text.message import Notice, notice

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.rooms import Room


@dataclass(frozen=True)
class Bar:
    """Why someone is kept out, and whether they can wait for it to pass."""

    why: Notice
    can_wait: bool = False


def bar_to(character: Character, room: Room) -> Bar | None:
    if not rights.may_visit(character, room.dream):
        return Bar(notice("That Dream is not open to you.", tone="refusal"))
    if room.timestop and not room.timestop.members.filter(character_id=character.id).exists():
        why = notice(
            "A Timestop holds {}, so in the story you come too late. Stay, and you will be "
            "let in {}. You are free to go elsewhere instead.",
            room.name,
            "in a few seconds" if room.timestop.ended_at else "when it ends",
            tone="refusal",
        )
        return Bar(why, can_wait=True)
    return None
