"""Makes, reads and stores an NPC's sheet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from world.core import clock, lookup, rule_systems
from world.core.protocols import Room
from world.dreams import looking
from world.records.models import Combatant, Group, Npc
from world.rules import days
from world.rules.capabilities.sheets import SheetRules
from world.rules.catalog.kinds import NpcSheet
from world.rules.catalog.npc_sheets import sheet_of
from world.rules.remembering import remembered
from world.rules.results import Condition, ReadyMade
from world.text.message import Refusal


def ready_made(group: Group, typed: str) -> ReadyMade[Any]:
    """One of the catalog's NPC sheets, by its whole name, or else one that players may take."""
    system = rule_systems.of(group)
    if npc := system.catalog.of(NpcSheet).exactly(typed):
        return ReadyMade(npc.name, npc.summary, sheet_of(system, npc))
    return system.sheets.ready_made(typed, group.terms.options)


def stored(group: Group, sheet: Any) -> dict[str, Any]:
    """The fields of an NPC that has this sheet."""
    system = rule_systems.of(group)
    return {"group": group, "rules": system.key, "data": system.sheets.dump(sheet)}


def has_rules(group: Group | None) -> bool:
    return group is not None and group.terms.rules in rule_systems.installed()


def find(npc: Npc, group: Group | None) -> Any:
    """Or None. Until something changes it, it is the ready-made sheet that its plan names."""
    if group is None or not has_rules(group):
        return None
    if npc.data is not None and npc.is_under(group):
        return _rested(npc, group, _loaded(npc.data, rule_systems.of(group).sheets))
    if not (name := (npc.built or {}).get("sheet")):
        return None
    try:
        return ready_made(group, name).sheet
    except Refusal:
        # The plan was written for other rules.
        return None


@remembered
def _loaded(data: dict[str, Any], rules: SheetRules[Any]) -> Any:
    return rules.load(data)


def _rested(npc: Npc, group: Group, sheet: Any) -> Any:
    """It mends with the days, as a character does, but not while a fight is on."""
    if not npc.room_id or lookup.room(npc.room_id).fight:
        return sheet
    rested = rule_systems.of(group).health.rest(
        sheet, days.day_at(clock.now(), group.terms.options)
    )
    if rested != sheet:
        save(npc, group, rested)
    return rested


def of(npc: Npc, group: Group | None) -> Any:
    rule_systems.of(group)
    if (sheet := find(npc, group)) is None:
        raise Refusal(
            "{} is an NPC with no sheet. A GM can give it one: see `help npc`.",
            npc.name,
        )
    return sheet


def save(npc: Npc, group: Group, sheet: Any) -> None:
    npc.change(**stored(group, sheet))


@dataclass
class OpenNpcSheet:
    """What an `OpenSheet` is for a character."""

    owner: Npc
    group: Group
    sheet: Any

    @property
    def system(self) -> rule_systems.System:
        return rule_systems.of(self.group)

    @property
    def condition(self) -> Condition:
        return self.system.health.condition(self.sheet)

    def save(self, sheet: Any) -> None:
        if self.owner.is_sparring_partner:
            raise Refusal(
                "{} belongs to the place, and is there only for practice.", self.owner.name
            )
        self.sheet = sheet
        save(self.owner, self.group, sheet)


def in_play(room: Room) -> list[OpenNpcSheet]:
    """Of those in sight whom time can touch."""
    group, npcs = room.dream.group, looking.npcs_in(room)
    found = ((npc, find(npc, group)) for npc in npcs if not npc.is_sparring_partner)
    return [OpenNpcSheet(npc, group, sheet) for npc, sheet in found if group and sheet is not None]


def is_fighting(npc: Npc) -> bool:
    return Combatant.objects.filter(npc=npc, has_left=False).exists()
