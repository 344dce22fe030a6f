"""Declares pages, channels, read marks, finding people, and safety."""

from django.urls import path

from commands.base import commands_in
from commands.social import channels as channel_commands
from commands.social import company, signals
from commands.social import pages as page_commands
from commands.social import safety as safety_commands
from commands.social import takedowns as takedown_commands
from web.views import account, places, reporting
from world import help as manual
from world.core import Feature, Link, Round, lookup, online, outbox
from world.core.events import ListingInbox, Subscribed
from world.dreams.events import Entered, Moved
from world.records import models as records
from world.scenes.events import SceneEnded
from world.social import (
    backlog,
    channels,
    export,
    following,
    pages,
    panel,
    published,
    read_marks,
    safety,
    takedowns,
)


def _release_held_lines(event: SceneEnded) -> None:
    for character in event.room.occupants:
        channels.release_held(character)


def _send_backlog(event: Subscribed) -> None:
    session = event.session
    posts = backlog.backlog_for(session.character, if_read=session.marks_own_reading)
    outbox.put_event([session.sessid], "Backlog", posts)


def _erase(character: records.CharacterRecord) -> None:
    for related in (character.watches, character.watchers, character.muted_channels):
        related.clear()
    takedowns.erase(character)


FEATURE = Feature(
    name="social",
    commands=commands_in(
        channel_commands, company, page_commands, safety_commands, takedown_commands
    ),
    listeners={
        Entered: lambda event: channels.release_held(event.character),
        ListingInbox: lambda event: pages.inbox_items(event.character),
        Moved: following.moved,
        SceneEnded: _release_held_lines,
        Subscribed: _send_backlog,
    },
    rounds=[
        Round(1, lambda pk: safety.finish_stopping(lookup.character(pk)), lambda: online.withdrawn),
        Round(1, read_marks.save),
    ],
    panels={"Channels": panel.tuned_channels},
    publishes=published.KINDS,
    help=manual.FOLDER / "social",
    signals={"Earlier": signals.earlier, "More": signals.more, "Read": signals.mark_read},
    urls=[
        path("characters/", places.profiles),
        path("characters/<name>/", places.profile),
        path("report/", reporting.thing),
        path("account/profile", account.set_profile),
    ],
    links=[Link("Characters", "/characters/", rank=40)],
    export=export.files,
    export_account=export.account_files,
    own_rows=[(records.ReadMark, "character")],
    erase=_erase,
    erase_account=lambda record: record.ignores.clear(),
)
