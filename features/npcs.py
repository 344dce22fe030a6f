"""Declares NPCs, and keeps them in step with their Dream's plan."""

from commands.base import commands_in
from commands.npcs import npcs
from world import help as manual
from world.core import Feature
from world.dreams.events import Building, Built, LookingAtNpc, Reset
from world.npcs import gm_screen, planned, published, running

FEATURE = Feature(
    name="npcs",
    commands=commands_in(npcs),
    listeners={
        Building: planned.check,
        Built: planned.follow,
        LookingAtNpc: running.at_a_glance,
        Reset: lambda event: planned.reset(event.dream),
    },
    panels={"GmScreen": gm_screen.screens},
    publishes=published.KINDS,
    help=manual.FOLDER / "npcs",
    export=published.files,
    erase=published.erase,
)
