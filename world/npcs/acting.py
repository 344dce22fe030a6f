"""Has an NPC speak, come, go or attack. It checks nobody's rights, so that a cue can call it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from world.blueprint.plan import NPCS_PER_ROOM
from world.core import rule_systems
from world.core.actors import Actor
from world.core.panels import stale
from world.core.panels.stale import Panel
from world.dreams import looking
from world.fights import bouts, fight_actions
from world.fights.bodies import Body
from world.records.models import Entry, Npc
from world.scenes import entries
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key
from world.text.speech import Form, Utterance, narrate

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room


def built_in(dream: Dream) -> QuerySet[Npc]:
    return Npc.objects.filter(home__dream=dream.id).order_by("id")


def find(room: Room, name: str) -> Npc | None:
    """By its whole name: one that is here, or was built here, or anywhere else in the Dream."""
    key = name_key(name)
    for npc in looking.npcs_in(room, hidden_too=True):
        if name_key(npc.name) == key:
            return npc
    named = built_in(room.dream).values_list("pk", "name", "home")
    ranked = [(home != room.id, pk) for pk, called, home in named if name_key(called) == key]
    return Npc.objects.get(pk=min(ranked)[1]) if ranked else None


def _named(room: Room, name: str) -> Npc:
    if npc := find(room, name):
        return npc
    raise Refusal('This Dream has no NPC called "{}".', name[:TITLE_LIMIT])


def as_emit(npc: Npc, utterance: Utterance) -> tuple[Utterance, dict[str, Any]]:
    """The emit's words, and the details that mark it as an NPC's."""
    words = "".join(span.text for span in narrate(npc.name, utterance))
    return Utterance(Form.FREE, words), {"npc": npc.name}


def say_as(
    room: Room,
    name: str,
    utterance: Utterance,
    author: Character | None = None,
    details: dict[str, Any] | None = None,
    naming: Iterable[Character] = (),
) -> Entry:
    words, mark = as_emit(_named(room, name), utterance)
    details = (details or {}) | mark
    return entries.add(room, author, Entry.Kind.EMIT, words, details=details, naming=naming)


def put(npc: Npc, room_id: int | None, *, is_hidden: bool = False) -> None:
    """The one way that an NPC moves, hides or goes. It leaves any fight that it is in."""
    if (npc.room_id, npc.is_hidden) == (room_id, is_hidden):
        return
    bout, was_in = bouts.bout_with(npc), npc.room_id
    npc.change(room_id=room_id, is_hidden=is_hidden)
    stale.room(was_in, Panel.ROOM)
    if bout:
        bout.leave(-npc.pk, "flee")


def check_space(count: int) -> None:
    if count > NPCS_PER_ROOM:
        raise Refusal("A room holds at most {} NPCs.", NPCS_PER_ROOM)


def bring_in(room: Room, name: str) -> None:
    npc = _named(room, name)
    if npc.room_id != room.id:
        check_space(len(looking.npcs_in(room, hidden_too=True)) + 1)
    put(npc, room.id)


def send_away(room: Room, name: str) -> None:
    """Out of sight, until it is brought in or the Dream is reset."""
    npc = _named(room, name)
    put(npc, npc.room_id, is_hidden=True)


def attack(room: Room, name: str, victim: Character) -> None:
    """It is brought in first. The victim's consent is asked wherever the Charter asks it."""
    group, _ = rule_systems.around(Actor(victim, room))
    bring_in(room, name)
    body = Body(group, npc=_named(room, name))
    fight_actions.start(Actor(victim, room), body, victim.name, "", is_cued=True)
