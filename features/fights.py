"""Declares fights, and what takes someone out of a fight."""

from commands.base import commands_in
from commands.fights import fights
from world import help as manual
from world.core import Feature, Round, lookup
from world.core.actors import Actor
from world.core.events import Started
from world.dreams.events import Admitted, Departed, Moving
from world.fights import fight_actions, interruptions, outcomes, panel
from world.groups.events import ChangingRules, GroupClosed
from world.records import models as records
from world.scenes.events import Posed, SceneEnding
from world.sheets.events import NpcAdjusted, SheetAdjusted


def _erase(character: records.CharacterRecord) -> None:
    records.Combatant.objects.filter(character=character).update(before=None)


FEATURE = Feature(
    name="fights",
    commands=commands_in(fights),
    listeners={
        Admitted: lambda event: interruptions.withdraw_unless_in(event.character, event.room),
        ChangingRules: lambda event: interruptions.break_off_all(event.group),
        Departed: lambda event: interruptions.withdraw(event.character, "flee"),
        GroupClosed: lambda event: interruptions.break_off_all(event.group),
        Moving: interruptions.may_walk_off,
        NpcAdjusted: lambda event: interruptions.resettle_npc(event.npc),
        Posed: lambda event: outcomes.posed(Actor(event.author, event.room)),
        SceneEnding: lambda event: interruptions.scene_ending(event.room),
        SheetAdjusted: lambda event: interruptions.resettle(event.character),
        Started: lambda event: interruptions.close_those_without_rules(),
    },
    rounds=[
        Round(5, lambda pk: interruptions.break_off(lookup.room(pk)), fight_actions.abandoned),
        Round(5, outcomes.stop_waiting, outcomes.overdue),
    ],
    panels={"Fight": panel.boards},
    help=manual.FOLDER / "fights",
    erase=_erase,
)
