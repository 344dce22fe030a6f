"""Declares the help, questions, the inbox, and the upkeep of panels."""

from pathlib import Path

from django.urls import path
from django.views.generic import RedirectView

import web
from commands import help, inbox
from commands.base import commands_in
from web.views import places, reference
from world import help as manual
from world.core import Feature, Link, Round, questions
from world.core.events import ListingInbox
from world.core.panels import subscriptions, waiting
from world.records import models as records

FEATURE = Feature(
    name="core",
    commands=commands_in(help, inbox),
    listeners={ListingInbox: lambda event: questions.inbox_items(event.character)},
    rounds=[
        Round(1, lambda asked: questions.settle(asked, questions.Answer.LAPSED), questions.overdue),
        Round(2, subscriptions.tick),
        Round(1, subscriptions.send_owed),
    ],
    panels={"Questions": waiting.waiting_questions, "Inbox": waiting.inboxes},
    help=manual.FOLDER,
    guides=manual.GUIDES,
    urls=[
        path("", places.front),
        path("robots.txt", places.robots),
        path("favicon.ico", RedirectView.as_view(url="/play/icon.svg")),
        path("help/", reference.help_index),
        path("help/<slug:topic>/", reference.help_page),
    ],
    templates=Path(web.__file__).with_name("templates"),
    links=[Link("Help", "/help/", rank=90, covers="/(help|rules)/")],
    own_rows=[(records.KeptNotice, "character"), (records.KeptNotice, "sender")],
)
