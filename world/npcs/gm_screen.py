"""Builds a GM's overview of the party and the NPCs, as a panel and as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from world.core import membership, rule_systems
from world.core.actors import Actor
from world.core.panels.viewers import Built, by_room
from world.dreams import looking
from world.fights import fight_actions
from world.records.models import Npc
from world.rules.results import Condition
from world.scenes import strangers
from world.sheets import gm_sheets, npc_sheets, party, sheets
from world.text.events import Action, Deed, GmScreen, Seat
from world.text.message import Block, Heading, notice, table

if TYPE_CHECKING:
    from world.core.protocols import Character, Session
    from world.rules.rule_system import CapabilityName

# Each with what the Group's rules must have for it.
_BY_THE_RULES: tuple[tuple[CapabilityName, Deed], ...] = (
    ("checks", Deed("Check", "gm check NAMES=", "anyone")),
    ("checks", Deed("Secret check", "gm check NAMES=secret ", "anyone")),
    ("health", Deed("Harm", "gm harm NAMES=", "anyone")),
    ("gear", Deed("Give", "gm give NAMES=", "anyone")),
    ("growth", Deed("Award", "gm award NAMES=", "players")),
    ("fights", Deed("Attack", "npc do NAMES=attack ", "one npc")),
)
_SHEET = Deed("Sheet", "sheet NAMES", "one", needs_words=False)
_ALWAYS = (
    Deed("Tell privately", "pemit NAMES=", "players"),
    Deed("Say", "npc say NAMES=", "one npc"),
    Deed("Pose", "npc pose NAMES=", "one npc"),
    Deed("Emit", "emit ", "nobody"),
    Deed("Secret roll", "roll secret ", "nobody"),
    Deed("New NPC", "npc new ", "nobody"),
    Deed("Pass time", "gm time ", "nobody"),
)
_SUMMON = Deed("Summon the party", "summon all", "nobody", needs_words=False)


def screens(sessions: list[Session]) -> Built:
    """All others get an empty one, since a client may still show one from an earlier login."""
    for room, viewers in by_room(sessions):
        ids = membership.gms_among([each.character for each in viewers], room.dream.group)
        gms = [each for each in viewers if each.puid in ids]
        for session in gms:
            gm = Actor(session.character, room)
            yield _screen(gm) if gm.is_present else GmScreen(), [session]
        if others := [each for each in viewers if each not in gms] if gms else viewers:
            yield GmScreen(), others


def _screen(gm: Actor) -> GmScreen:
    players = party.here(gm)
    return GmScreen(
        is_on=True,
        party=tuple(_player(gm, one) for one in players[: party.MOST]),
        unlisted=len(players[party.MOST :]),
        npcs=tuple(_npc(gm, one) for one in looking.npcs_in(gm.room, hidden_too=True)),
        deeds=tuple(_deeds(gm)),
    )


def _deeds(gm: Actor) -> Iterator[Deed]:
    if system := gm.group and rule_systems.find(gm.group):
        yield _SHEET
        yield from (deed for needed, deed in _BY_THE_RULES if system.has(needed))
    yield from _ALWAYS
    if not gm.room.slow:
        yield _SUMMON


def _seat(
    gm: Actor, name: str, state: Condition | None, notes: list[str], *actions: Action
) -> Seat:
    if state:
        return Seat(name, state.words, tuple(notes), state.gauges, actions)
    return Seat(name, "", (*["no sheet"] * npc_sheets.has_rules(gm.group), *notes), (), actions)


def _player(gm: Actor, character: Character) -> Seat:
    """By their true name, which a GM can read on their sheet."""
    notes = []
    if group := strangers.masking_group(gm.room):
        notes.append(f"seen as {strangers.short_description(character, group)}")
    # A slow scene's cast come and go, and it does not matter.
    if not gm.room.slow and (status := looking.status_of(character)) != "here":
        notes.append(status)
    opened = sheets.in_play(gm.beside(character))
    return _seat(gm, character.name, opened.condition if opened else None, notes)


def _npc(gm: Actor, npc: Npc) -> Seat:
    state, notes = None, ["hidden"] * npc.is_hidden
    verbs = [("Show", "show") if npc.is_hidden else ("Hide", "hide")]
    if (sheet := npc_sheets.find(npc, gm.group)) is not None:
        system = rule_systems.of(gm.group)
        state = system.health.condition(sheet)
        if system.has("fights") and npc.is_automatic:
            verbs.append(("Run it myself", "manual"))
        elif system.has("fights"):
            notes.append("waits for orders")
            verbs.append(("Let it fight", "auto"))
    actions = [Action(label, f"npc {verb} {npc.name}") for label, verb in verbs]
    return _seat(gm, npc.name, state, notes, *([] if npc.is_sparring_partner else actions))


def _as_text(title: str, seats: tuple[Seat, ...]) -> list[Block]:
    rows = []
    for seat in seats:
        figures = (f"{one.label} {one.now} of {one.most}" for one in seat.gauges)
        rows.append((seat.name, ", ".join(filter(None, (seat.condition, *figures, *seat.notes)))))
    return [Heading(title), table(rows) if rows else notice("Nobody is here.")]


def show(gm: Actor) -> None:
    gm_sheets.group_run_by(gm)
    screen = _screen(gm)
    more = [notice("And {} more: see `look`.", screen.unlisted)] * bool(screen.unlisted)
    gm.tell(*_as_text("The party", screen.party), *more, *_as_text("NPCs", screen.npcs))
    if gm.room.fight:
        fight_actions.show(gm)
