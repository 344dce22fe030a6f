"""Declares speech, the table rules and logs."""

from django.urls import path, re_path

from commands.base import commands_in
from commands.scenes import composing, logs, signals, speaking, table
from web.downloads import FORMATS
from web.pages import NUMBER
from web.views import log_editing
from web.views import scenes as views
from world import help as manual
from world.core import Feature, Link, Round, lookup
from world.core.events import Started
from world.records import models as records
from world.records.models import Scene
from world.scenes import export, panels, scenes, timestops, typing_indicator
from world.scenes.history import indexing


def _end_for_silence(scene: Scene) -> None:
    scenes.end(lookup.room(scene.room_id), None, ", after a long silence")


FEATURE = Feature(
    name="scenes",
    commands=commands_in(composing, logs, speaking, table),
    listeners={Started: lambda event: indexing.INDEX.install()},
    rounds=[
        Round(2, lambda pk: timestops.review(lookup.room(pk)), timestops.standing, finishes=True),
        Round(2, typing_indicator.lapse),
        Round(30, _end_for_silence, scenes.gone_quiet),
        Round(1, indexing.catch_up, can_wait=True, repeats=True),
        Round(3600, indexing.INDEX.sweep),
    ],
    panels={"Order": panels.orders, "Typing": panels.typing},
    help=manual.FOLDER / "scenes",
    signals={"Typing": signals.typing},
    urls=[
        path("shared/", views.shared),
        path("scenes/", views.own),
        re_path(f"^scenes/{NUMBER}/$", views.log, name="log"),
        re_path(rf"^scenes/{NUMBER}/log\.(?P<ending>{'|'.join(FORMATS)})$", views.download),
        re_path(f"^scenes/{NUMBER}/(?P<verb>share|unshare)$", views.agree),
        re_path(f"^scenes/{NUMBER}/about$", log_editing.describe),
        re_path(f"^scenes/{NUMBER}/posts/(?P<stamp>[0-9a-f]{{16}})$", log_editing.edit_post),
    ],
    links=[
        Link("Stories", "/shared/", rank=30, covers="/(shared|stories)/"),
        Link("Scenes", "/scenes/", rank=10, for_players=True, covers="/scenes/$"),
    ],
    export=export.files,
    own_rows=[(records.ReplacedText, "character"), (records.TimestopMember, "character")],
)
