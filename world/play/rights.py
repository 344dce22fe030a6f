"""Who may do what in a Dream."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.records.models import Guest

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.dreams import Dream


def owns(character: Character, dream: Dream) -> bool:
    """A Dream belongs to a character, not an account, or its rights would give alts away."""
    if dream.record.owner_id is None:
        return character.player.has_staff_rights
    return bool(dream.record.owner_id == character.id)


def presides(character: Character, dream: Dream) -> bool:
    """May emit there, and end a scene or a Timestop without asking."""
    return owns(character, dream) or character.player.has_staff_rights


def may_visit(character: Character, dream: Dream) -> bool:
    return (
        dream.record.is_open
        or owns(character, dream)
        or Guest.objects.filter(dream_id=dream.id, character_id=character.id).exists()
    )
