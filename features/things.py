"""Declares items and doors."""

from commands.base import commands_in
from commands.things import building, playing
from world import help as manual
from world.core import Feature
from world.dreams import items
from world.dreams.events import Building, Built, Left
from world.things import settling, steps


def _before_a_step(step: Building) -> None:
    steps.mend(step)
    settling.follow_renames(step)


FEATURE = Feature(
    name="things",
    commands=commands_in(building, playing),
    listeners={
        Building: _before_a_step,
        Built: settling.settle,
        Left: lambda event: items.note_seen(event.character, event.room.dream),
    },
    help=manual.FOLDER / "things",
    erase=settling.erase,
)
