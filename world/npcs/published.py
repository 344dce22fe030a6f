"""Lets an NPC's name and description be reported and taken down, exported and erased."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import Publishable, Published, lookup
from world.core.exports import CHARACTER, rows
from world.core.features import Files
from world.dreams import looking
from world.records.models import CharacterRecord, Fitting, Npc
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Character


def _find(viewer: Character, typed: str) -> int | None:
    npc = looking.npc_called(viewer.room, typed, hidden_too=viewer.player.has_staff_rights)
    return npc.pk if npc and not npc.is_sparring_partner else None


def _load(pk: int) -> Published | None:
    if (npc := Npc.objects.filter(pk=pk).first()) is None:
        return None
    return Published(
        label="an NPC",
        text=f"{npc.name}\n{npc.description}".strip(),
        author_id=looking.author_of(npc),
        group_id=lookup.room(npc.home_id).dream.record.group_id if npc.home_id else npc.group_id,
        record=npc,
        blanks={"name": f"Figure {pk}", "description": ""},
    )


def _copy_to_plan(pk: int, is_down: bool) -> None:
    """Or the next building step in its room would bring the old words back."""
    npc = Npc.objects.get(pk=pk)
    if npc.home_id and npc.built:
        fitting = Fitting.objects.filter(
            room_id=npc.home_id, kind=Fitting.Kind.NPC, name=npc.built["name"]
        )
        fitting.update(name=npc.name, key=name_key(npc.name), text=npc.description)
        npc.change(built=npc.built | {"name": npc.name, "description": npc.description})


KINDS = [Publishable(name="npc", usage="NAME", find=_find, load=_load, changed=_copy_to_plan)]


def files(character: CharacterRecord) -> Files:
    yield CHARACTER, {"npcs": rows(Npc.objects.filter(author=character), "name", "description")}


def erase(character: CharacterRecord) -> None:
    """What they built stays with its Dream, as a room's description does."""
    Npc.objects.filter(author=character, home=None).update(description="")
    Npc.objects.filter(author=character).update(author=None)
