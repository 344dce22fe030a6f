"""Checks who owns a Dream, builds in it or is its GM. No right reaches outside that Dream."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.core import membership
from world.internals.prepared import Prepared
from world.records.models import Standing
from world.text.message import Refusal

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream


@Prepared
def _role(character_id: int, dream_id: int) -> QuerySet[Standing, str]:
    standing = Standing.objects.filter(dream_id=dream_id, character_id=character_id)
    return standing.values_list("role", flat=True)


def role_in(character: Character, dream: Dream) -> str | None:
    return _role.first(character.id, dream.id)


def owns(character: Character, dream: Dream) -> bool:
    """A Dream belongs to a character, not an account, or its rights would give alts away."""
    if dream.record.owner_id is None:
        return character.player.has_staff_rights and not dream.record.is_stage
    return bool(dream.record.owner_id == character.id)


def builds(character: Character, dream: Dream) -> bool:
    return owns(character, dream) or role_in(character, dream) == Standing.Role.SHARER


@Prepared
def _sharers(dream_id: int) -> QuerySet[Standing, int]:
    sharing = Standing.objects.filter(dream_id=dream_id, role=Standing.Role.SHARER)
    return sharing.values_list("character_id", flat=True)


def builders_among(characters: list[Character], dream: Dream) -> set[int]:
    """The ids of those for whom `builds` is true, in one query."""
    owner_id, sharers = dream.record.owner_id, _sharers(dream.id)
    owners = (
        [owner_id] if owner_id else [one.id for one in characters if one.player.record.is_staff]
    )
    return {one.id for one in characters} & {*owners, *sharers}


def is_gm_in(character: Character, dream: Dream) -> bool:
    return dream.group is not None and membership.is_gm(character, dream.group)


def hosts(character: Character, dream: Dream) -> bool:
    slow = dream.entry.slow if dream.record.is_stage else None
    return slow is not None and slow.host_id == character.id


def presides(character: Character, dream: Dream) -> bool:
    """May emit there, and end a scene or a Timestop without asking."""
    runs_it = owns(character, dream) or hosts(character, dream)
    return runs_it or is_gm_in(character, dream) or character.player.has_staff_rights


def own_dream_here(character: Character) -> Dream:
    dream = character.room.dream
    if not owns(character, dream):
        raise Refusal(
            "Only this Dream's owner may do that. `dream new NAME` makes one of your own."
        )
    return dream


def buildable_dream_here(character: Character) -> Dream:
    dream = character.room.dream
    if not builds(character, dream):
        raise Refusal("You may not build in this Dream. `dream new NAME` makes one of your own.")
    return dream


def check_staff(character: Character) -> None:
    if not character.player.has_staff_rights:
        raise Refusal("Only staff may do that. To reach them, use `report`.")
