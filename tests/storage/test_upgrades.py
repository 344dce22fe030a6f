"""Starting on data that is older, newer, damaged or gone."""

import shutil
import signal

import pytest

from server.datafolder import CannotStart
from server.storage import admission, archive, daily, versions
from tests.support.databases import CHECKOUT, python_in_game
from tests.support.storage import ANY_PORTS, contents, refusal, sql

LATER = "INSERT INTO django_migrations VALUES (999, 'records', '9999_later', '2099-01-01')"
MIGRATION = """
import os
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("records", "{after}")]
    operations = [{operations}]
"""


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
