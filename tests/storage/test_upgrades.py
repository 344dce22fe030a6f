"""Starting on data that is older, newer, damaged or gone."""

import re
import shutil
import signal

import psutil
import pytest

from server.datafolder import CannotStart, DataFolder
from server.storage import admission, archive, daily, versions
from tests.support.databases import CHECKOUT, python_in_game
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.storage import ANY_PORTS, contents, refusal, sql, success

LATER = "INSERT INTO django_migrations VALUES (999, 'records', '9999_later', '2099-01-01')"
MIGRATION = """
import os
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("records", "{after}")]
    operations = [{operations}]
"""
FIRST_VERSION = CHECKOUT / "tests/fixtures/version-1/game.zip"
WATCHED = ("records_entry", "django_migrations")
# In the first scene, where Mira still stands.
MORE_POSES = """
WITH RECURSIVE sheep (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM sheep WHERE n < 9999)
INSERT INTO records_entry
    (room_id, scene_id, author_id, author_name, at, text, kind, form, is_ic, is_struck)
SELECT room_id, scene_id, author_id, author_name, at, 'counts sheep' || n, kind, 'pose', 1, 0
FROM sheep, (SELECT * FROM records_entry WHERE scene_id = 1 AND kind = 'speech' LIMIT 1)"""
INDEXED_UPTO = "SELECT mark FROM derived_entry_words_state"
SHEEP_FILED = "SELECT count(*) FROM derived_entry_words WHERE derived_entry_words MATCH 'sheep*'"
KILLED_AT = """
import os, re
from server.game.prepare import open_database
open_database(lambda line: re.search({!r}, line) and os.kill(os.getpid(), 9))"""


def upgrade(folder, last_step="None"):
    """Open the game as a later version would: one with two more migrations."""
    latest = max(name for name in versions.known_migrations() if name.startswith("records."))
    later = folder.path.parent / "later"
    shutil.copytree(CHECKOUT / "world/records/migrations", later, dirs_exist_ok=True)
    (later / "9001_rows.py").write_text(
        MIGRATION.format(
            after=latest.removeprefix("records."),
            operations="""migrations.RunSQL("UPDATE records_thing SET name = 'new'"),
                migrations.RunSQL("UPDATE records_thing SET room_id = room_id")""",
        )
    )
    (later / "9002_column.py").write_text(
        MIGRATION.format(
            after="9001_rows",
            operations=f"""migrations.AddField("thing", "weight", models.IntegerField(default=3)),
                migrations.RunPython(lambda *_: {last_step})""",
        )
    )
    code = f"""
import sys
sys.path.append({str(later.parent)!r})
django.conf.settings.MIGRATION_MODULES = {{"records": "later"}}
from server.game.prepare import open_database
open_database(print)"""
    return python_in_game(folder, code, load_evennia=False)


def test_an_upgrade_is_backed_up_and_then_done_whole_or_not_at_all(either):
    def state():
        return [
            sql(either, f"SELECT * FROM {each}") for each in ("records_thing", "django_migrations")
        ]

    before = state()
    assert upgrade(either, "os.kill(os.getpid(), 9)").returncode == -signal.SIGKILL
    assert state() == before

    failed = upgrade(either, "1 / 0")
    assert failed.returncode == 1
    assert "failed and was undone" in failed.stdout
    assert "ZeroDivisionError" in failed.stderr
    assert state() == before

    done = upgrade(either)
    assert done.returncode == 0, done.stderr
    assert sql(either, "SELECT DISTINCT name, weight FROM records_thing") == [("new", 3)]
    kept = max(either.backups.glob("before-upgrade-*.zip"))
    assert str(kept) in done.stdout
    assert "records.9001_rows" not in archive.verify(kept).migrations


def test_an_upgrade_that_leaves_a_row_pointing_at_nothing_is_undone(folder):
    before = sql(folder, "SELECT * FROM records_thing")
    failed = upgrade(
        folder, "_[1].connection.cursor().execute('UPDATE records_thing SET room_id = 0')"
    )
    assert "failed and was undone" in failed.stdout
    assert "invalid foreign key" in failed.stderr
    assert sql(folder, "SELECT * FROM records_thing") == before


def test_a_long_history_is_upgraded_in_plain_sight_through_kills(tmp_path):
    success("restore", FIRST_VERSION, "--data", tmp_path / "data")
    folder = DataFolder(tmp_path / "data")
    sql(folder, MORE_POSES)
    history, first = (sql(folder, f"SELECT * FROM {one}") for one in WATCHED)

    for point in ("packing it", "Migration .*0008", "Checking the upgraded"):
        killed = python_in_game(folder, KILLED_AT.format(point), load_evennia=False)
        assert killed.returncode == -signal.SIGKILL, killed.stdout + killed.stderr
        assert [sql(folder, f"SELECT * FROM {one}") for one in WATCHED] == [history, first]
    assert not list(folder.backups.glob(".*"))

    with Server(folder.path) as server:
        said = "".join(server.output)
        assert re.search(r"(?s)copying \d+ MB.*Migration 1 of \d+.*index: 0 of 10,\d{3} ", said)
        assert eventually(lambda: sql(folder, INDEXED_UPTO)[0][0])
        (game,) = (
            one
            for one in psutil.Process(server.process.pid).children()
            if "server.game" in one.cmdline()
        )
        game.kill()
        server.wait_for("is back")
        assert eventually(lambda: sql(folder, INDEXED_UPTO)[0][0] >= history[-1][0])
    assert sql(folder, SHEEP_FILED) == [(10_000,)]
    assert sql(folder, f"SELECT * FROM records_entry LIMIT {len(history)}") == history
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]


def test_there_is_no_upgrade_without_a_backup(folder):
    folder.backups.write_text("in the way")
    before = folder.database.read_bytes()
    result = upgrade(folder)
    assert result.returncode == 1
    assert "not without a backup" in result.stdout
    assert folder.database.read_bytes() == before


def test_every_migration_is_known_without_django(engine):
    from django.db.migrations.loader import MigrationLoader

    loaded = {f"{app}.{name}" for app, name in MigrationLoader(None).disk_migrations}
    assert loaded <= versions.known_migrations()


def foreign(folder):
    folder.database.unlink()
    sql(folder, "CREATE TABLE recipes (name)")


SPOILED = {
    "a later migration": (lambda folder: sql(folder, LATER), "newer Dreamhall"),
    "a later format": (lambda folder: folder.format_file.write_text("2"), "newer Dreamhall"),
    "not a database": (lambda folder: folder.database.write_bytes(b"prose" * 999), "is damaged"),
    "cut short": (
        lambda folder: folder.database.write_bytes(folder.database.read_bytes()[:500_000]),
        "is damaged",
    ),
    "another program's": (foreign, "another program's"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILED.values(), ids=SPOILED)
def test_what_cannot_be_read_is_refused_and_left_byte_for_byte(folder, tmp_path, spoil, cause):
    spoil(folder)
    folder.config_file.write_text("a_later_setting = true")
    before = contents(tmp_path)
    for command in (ANY_PORTS, ("backup", tmp_path / "game.zip"), ("admin", "Mira")):
        assert cause in refusal(*command, "--data", folder.path)
    assert contents(tmp_path) == before


def test_a_newer_game_in_postgresql_is_refused(in_postgresql):
    sql(in_postgresql, LATER)
    assert "newer Dreamhall" in refusal("--data", in_postgresql.path, *ANY_PORTS)


def test_a_lost_database_is_not_quietly_replaced_by_a_new_game(folder):
    daily.keep_up(folder)
    folder.database.write_bytes(b"")
    with pytest.raises(CannotStart, match=r"dreamhall restore .*/daily-"):
        admission.admit(folder)
