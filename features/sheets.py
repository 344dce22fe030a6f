"""Declares character sheets, and what they add to speech, looking and the passing of time."""

from django.urls import path
from django.views.generic import RedirectView

from commands.base import commands_in
from commands.sheets import gear as gear_commands
from commands.sheets import gm
from commands.sheets import sheets as sheet_commands
from web.views import reference
from web.views import sheets as views
from world import help as manual
from world.core import Feature, lookup
from world.core.actors import Actor
from world.dreams.events import LookingAtCharacter, LookingAtRoom, Moving, RoomRemoved
from world.groups import requests
from world.groups.events import RequestClosed
from world.records import models as records
from world.scenes.events import Posed, SceneEnding, SeekingProp, Speaking, TimePassed
from world.sheets import export, gear, health, languages, panel, published, sheets


def _list_the_ground(event: LookingAtRoom) -> tuple[str, str]:
    return "On the ground:", ", ".join(one.label for one in gear.lying_in(event.room))


def _judge_sheet(event: RequestClosed) -> None:
    request = event.request
    if request.kind == requests.SHEET and request.group_id:
        author, group = lookup.character(request.author_id), lookup.group(request.group_id)
        sheets.judge(author, group, is_approved=request.outcome == requests.APPROVED)


FEATURE = Feature(
    name="sheets",
    commands=commands_in(gear_commands, gm, sheet_commands),
    listeners={
        LookingAtCharacter: lambda event: sheets.at_a_glance(Actor(event.character, event.room)),
        LookingAtRoom: _list_the_ground,
        Moving: health.may_walk_off,
        Posed: lambda event: health.posed_in(event.room),
        RequestClosed: _judge_sheet,
        RoomRemoved: lambda event: gear.sweep(event.room, event.dream.entry),
        SceneEnding: lambda event: health.scene_ending(event.room),
        SeekingProp: lambda event: sheets.for_serendipity(Actor(event.seeker, event.room)),
        Speaking: lambda event: languages.details_for(
            Actor(event.author, event.room), event.utterance, event.language
        ),
        TimePassed: lambda event: health.pass_time(event.room, event.span),
    },
    panels={"Sheet": panel.sheet},
    publishes=published.KINDS,
    help=manual.FOLDER / "sheets",
    urls=[
        path("rules/", RedirectView.as_view(url="/help/")),
        path("rules/<slug:rules>/", reference.rules_index),
        path("rules/<slug:rules>/<slug:topic>/", reference.rules_page),
        path("sheets/<name>/<path:group_name>/", views.sheet),
    ],
    export=export.files,
    own_rows=[
        (records.Commendation, "receiver"),
        (records.Experience, "character"),
        (records.Introduction, "knower"),
        (records.SheetRecord, "character"),
    ],
)
