"""A long past adds no work. It is counted in SQLite's own steps, the same on any machine."""

from datetime import timedelta

import pytest
from django.db import connection

from world.boards import calendar
from world.core import clock
from world.pictures import pictures
from world.records.models import Page, Picture, Scene, Stay, Text, Witness
from world.scenes.history.indexing import INDEX

pytestmark = pytest.mark.sqlite_only
MANY = 700


def steps(act):
    act()
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 1)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(counted)


def add_past(mira, tobias):
    """Scenes, stays and pages of Mira's, and other people's texts and pictures."""
    own, other, room = mira.session.puid, tobias.session.puid, mira.session.character.room.id
    then, numbers = clock.now() - timedelta(days=99), range(Text.objects.count() + 99, 2**30)
    scenes = Scene.objects.bulk_create(
        Scene(room_id=room, opened_at=then, ended_at=then) for _ in range(MANY)
    )
    Witness.objects.bulk_create(Witness(scene=one, character_id=own) for one in scenes)
    Stay.objects.bulk_create(
        Stay(character_id=own, room_id=room, after=-1, until=-1) for _ in range(MANY)
    )
    page = {"addressed_to": ["Mira"], "form": "say", "text": "Hm.", "is_delivered": True}
    Page.objects.bulk_create(
        Page(sender_id=sender, recipient_id=recipient, at=then, **page)
        for sender, recipient in [(own, other), (other, own)] * MANY
    )
    Text.objects.bulk_create(
        Text(kind="thread", number=n, written_at=then, active_at=then) for n in numbers[:MANY]
    )
    Picture.objects.bulk_create(
        Picture(frame="lore", subject=n, token=n, uploader_id=other, at=then, width=1, height=1)
        for n in numbers[:MANY]
    )


def test_logging_in_searching_and_the_rounds(game, mira, tobias):
    def log_in():
        browser = game.in_browser("Mira")
        assert "Hm." in str(browser.events)
        browser.drop()

    def search():
        assert "Mira has a plum." in mira.do("scene search plum")

    def make_rounds():
        assert not [*calendar.reminders_due(), *calendar.scenes_due()]
        pictures.drop_old_evidence()

    def count_all():
        add_past(mira, tobias)
        INDEX.catch_up(60)
        return {act.__name__: steps(act) for act in (log_in, search, make_rounds)}

    mira.do(":has a plum.", "scene end")
    assert count_all() == pytest.approx(count_all(), abs=MANY / 2)
