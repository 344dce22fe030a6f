"""Declares a Group's catalog, its own pages of rules, and rooms that are shops."""

from commands import catalog
from commands.base import commands_in
from world import help as manual
from world.catalog import published
from world.core import Feature
from world.dreams.events import LookingAtRoom
from world.sheets import shops

FEATURE = Feature(
    name="catalog",
    commands=commands_in(catalog),
    listeners={LookingAtRoom: lambda event: shops.sign(event.room)},
    publishes=published.KINDS,
    help=manual.FOLDER / "catalog",
    export=published.files,
    erase=published.erase,
)
