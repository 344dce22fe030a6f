"""Declares a Group's catalog, its own pages of rules, and rooms that are shops."""

from django.urls import re_path

from commands import catalog
from commands.base import commands_in
from web.views import catalog as views
from web.views import reference
from world import help as manual
from world.catalog import published
from world.core import Feature
from world.dreams.events import LookingAtRoom
from world.sheets import shops

# A lore page may be called Rules.
_GROUP = "^groups/(?P<name>.+)(?<!/lore)"

FEATURE = Feature(
    name="catalog",
    commands=commands_in(catalog),
    listeners={LookingAtRoom: lambda event: shops.sign(event.room)},
    publishes=published.KINDS,
    help=manual.FOLDER / "catalog",
    urls=[
        re_path(f"{_GROUP}/catalog/$", views.overview),
        re_path(f"{_GROUP}/catalog/(?P<kind>[a-z]+)/$", views.of_kind),
        re_path(rf"{_GROUP}/catalog\.toml$", views.file),
        re_path(f"{_GROUP}/rules/$", reference.group_rules),
        re_path(rf"{_GROUP}/rules/(?P<topic>[-\w]+)/$", reference.group_rules),
    ],
    export=published.files,
    erase=published.erase,
)
