"""Declares moving, looking, building and hosting."""

from django.urls import path, re_path

from commands.base import commands_in
from commands.dreams import building, dreams, looking, moving
from web.pages import NUMBER
from web.views import account, places
from world import help as manual
from world.core import Feature, Link, Round, lookup
from world.core.events import Started
from world.dreams import deleting, export, items, map_panel, published, room_panel, travel
from world.dreams.dreams import read_names
from world.dreams.events import Built
from world.records import models as records
from world.scenes.events import WaitEnded

FEATURE = Feature(
    name="dreams",
    commands=commands_in(building, dreams, looking, moving),
    listeners={
        Started: lambda event: read_names(),
        Built: lambda event: items.read_anew(event.dream),
        WaitEnded: lambda event: travel.go(event.waiter, event.room),
    },
    rounds=[Round(2, lambda pk: deleting.clear_out(lookup.dream(pk)), deleting.past_restoring)],
    panels={"Room": room_panel.rooms, "Map": map_panel.maps},
    publishes=published.KINDS,
    help=manual.FOLDER / "dreams",
    guides=["mush"],
    urls=[
        path("dreams/", places.dreams),
        path("account/dreams", account.upload_dream),
        re_path(rf"^account/dreams/{NUMBER}\.toml$", account.dream_file),
    ],
    links=[Link("Dreams", "/dreams/", rank=10)],
    export=export.files,
    own_rows=[(records.Standing, "character"), (records.PlayState, "character")],
)
