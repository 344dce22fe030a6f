"""Declares cues, with which a Dream answers back."""

from commands.base import commands_in
from commands.cues import cues as commands
from world import help as manual
from world.core import Feature, Round
from world.core.events import Started
from world.core.runtime import background
from world.cue_language import checking, grammar
from world.cues import building, pauses, published, shares, timers, triggers, variables
from world.cues.triggers import happened
from world.dreams import events as dreams
from world.records.models import PausedCue
from world.scenes.events import Posted, SceneBegan, SceneEnded
from world.sheets.events import NpcFell
from world.social.events import Reporting
from world.things.events import DroppedItem, GotItem, OfferedItem, UsedItem


def _start(event: Started) -> None:
    timers.watch_after_start()
    # It takes a fifth of a second, which everyone would otherwise wait at the first cue.
    background.in_thread(grammar.line_parser)


FEATURE = Feature(
    name="cues",
    commands=commands_in(commands),
    listeners={
        Started: _start,
        Posted: triggers.posted,
        SceneBegan: lambda event: happened(event.room, None, "begins"),
        SceneEnded: lambda event: (
            None if event.scene.is_hidden else happened(event.room, None, "ends")
        ),
        NpcFell: lambda event: happened(event.room, None, "falls", event.name),
        GotItem: lambda event: happened(event.room, event.character, "gets", event.item),
        DroppedItem: lambda event: happened(event.room, event.character, "drops", event.item),
        UsedItem: lambda event: happened(event.room, event.character, "uses", event.item),
        OfferedItem: lambda event: happened(
            event.room, event.character, "gives", event.item, event.npc
        ),
        dreams.ReadingFile: lambda event: checking.check_cues(event.plan),
        Reporting: published.evidence,
        dreams.Building: building.check,
        dreams.Built: building.record,
        dreams.Reset: lambda event: triggers.reset(event.dream),
        dreams.Entered: lambda event: triggers.entered(event.room),
        dreams.Moved: triggers.moved,
        dreams.TakingExit: triggers.taking_exit,
        dreams.Unrecognised: lambda event: triggers.typed(event.character, event.line),
        dreams.Looked: lambda event: happened(event.room, event.viewer, "looks", event.name),
        dreams.LookingAtRoom: lambda event: triggers.hints(event.room),
    },
    rounds=[
        Round(1, shares.queue, shares.able_to_catch_up),
        Round(1, triggers.end_waits, pauses.dreams_due),
        Round(1, triggers.ring_timers, timers.dreams_due),
    ],
    publishes=published.KINDS,
    help=manual.FOLDER / "cues",
    guides=["cues", "cuewords"],
    export=variables.files,
    own_rows=[(PausedCue, "visitor")],
)
