"""Records what GMs and staff have done, so that those affected can read it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db.models import Q

from world.core import clock, membership, rights
from world.records.models import Act, Group
from world.text.message import Block, Heading, notice, paragraph, written
from world.text.wording import moment

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_SHOWN = 30


def note(actor: Character, group: Group | None, text: str, affected: Iterable[Character]) -> None:
    """With no Group, it was done as staff."""
    act = Act.objects.create(actor_id=actor.id, group=group, at=clock.now(), text=text)
    act.affected.add(*{one.id for one in affected})


def note_for_members(actor: Character, group: Group, text: str) -> None:
    """Without loading each of them."""
    act = Act.objects.create(actor_id=actor.id, group=group, at=clock.now(), text=text)
    act.affected.add(*membership.members(group).values_list("character_id", flat=True))


def note_in(
    room: Room,
    actor: Character,
    text: str,
    also: Iterable[Character] = (),
    *,
    only: Iterable[Character] | None = None,
) -> None:
    """Something done to a whole room, or in secret to `only` some there.

    What a player does in their own Dream is not an act.
    """
    dream = room.dream
    affected = [*(room.characters if only is None else only), *also]
    text += f" in {room.full_name}" + (f" (scene {room.scene.pk})" if room.scene else "")
    if rights.is_gm_in(actor, dream):
        note(actor, dream.group, text, affected)
    elif actor.player.has_staff_rights and not (
        dream.record.owner_id == actor.id or rights.hosts(actor, dream)
    ):
        note(actor, None, text, affected)


def read(character: Character, most: int | None) -> list[Block]:
    """Staff also read each other's."""
    concerns = Q(actor_id=character.id) | Q(pk__in=character.record.acts.values("pk"))
    if character.player.has_staff_rights:
        concerns |= Q(group=None)
    found = Act.objects.filter(concerns).select_related("actor", "group").order_by("-id")
    lines = [
        paragraph(
            "{}: {} ({}) {}",
            moment(act.at),
            act.actor.name,
            f"GM of {act.group.name}" if act.group else "staff",
            written(act.text),
        )
        for act in found[: min(most or _SHOWN, 1_000)]
        if act.group is None or membership.can_see(character, act.group)
    ]
    if not lines:
        return [notice("No GM or member of staff has done anything that concerns you.")]
    return [Heading("Acts of GMs and staff"), *lines[::-1]]
