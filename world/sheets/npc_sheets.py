"""Makes, reads and stores an NPC's sheet."""

from __future__ import annotations

from typing import Any

from world.core import rule_systems
from world.records.models import Group, Npc
from world.rules.catalog.kinds import NpcSheet
from world.rules.catalog.npc_sheets import sheet_of
from world.rules.results import ReadyMade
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
        return rule_systems.of(group).sheets.load(npc.data)
    if not (name := (npc.built or {}).get("sheet")):
        return None
    try:
        return ready_made(group, name).sheet
    except Refusal:
        # The plan was written for other rules.
        return None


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
