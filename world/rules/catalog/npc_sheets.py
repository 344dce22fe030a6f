"""Makes the sheet that a catalog's NPC entry describes, under any rule system."""

import msgspec

from world.rules.capabilities import BaseSheet
from world.rules.catalog.kinds import NpcSheet
from world.rules.rule_system import RuleSystem
from world.text.message import Refusal
from world.text.toml.faults import at


def sheet_of[S: BaseSheet](system: RuleSystem[S], npc: NpcSheet) -> S:
    if npc.saved:
        sheet = system.sheets.load(msgspec.json.decode(npc.saved, type=dict))
    else:
        with at("like"):
            sheet = system.sheets.ready_made(npc.like, system.catalog.options).sheet
    for position, change in enumerate(npc.changes):
        with at("changes", position):
            sheet = system.sheets.adjust(sheet, change).sheet
    return sheet


def saved[S: BaseSheet](system: RuleSystem[S], sheet: S) -> str:
    """For an entry's `saved`."""
    return msgspec.json.encode(system.sheets.dump(sheet)).decode()


def check[S: BaseSheet](system: RuleSystem[S], npc: NpcSheet) -> None:
    """A saved sheet may have been edited by hand, so it is tried out."""
    if npc.saved and npc.like:
        raise Refusal("An NPC has a sheet that it is like, or one that was saved, but not both.")
    try:
        sheet = sheet_of(system, npc)
        system.sheets.show(sheet, npc.name)
        system.health.condition(sheet)
        is_whole = system.sheets.is_finished(sheet)
    except (ArithmeticError, LookupError, RecursionError, StopIteration, TypeError, ValueError):
        is_whole = False
    if not is_whole:
        with at("saved"):
            raise Refusal(
                "The sheet of {} is not a finished {} sheet, or it holds what this catalog lacks.",
                npc.name,
                system.name,
            )
