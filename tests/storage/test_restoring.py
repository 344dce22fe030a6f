import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from zipfile import ZipFile

import pytest

from server.datafolder import CannotStart, DataFolder
from server.storage import admission, archive, moving
from server.storage.stores import with_url
from tests.support.server import from_the_checkout
from tests.support.storage import contents, refusal, sql, success

THINGS = "SELECT * FROM records_thing"


def restore(file, folder):
    moving.restore(file, folder, print, overwrite=True)


def altered(saved, file, members=None, **manifest):
    with ZipFile(saved) as source, ZipFile(file, "w") as copy:
        original = {name: source.read(name) for name in source.namelist()}
        original[archive.MANIFEST] = json.dumps(json.loads(original[archive.MANIFEST]) | manifest)
        for name, data in (original | (members or {})).items():
            if data is not None:
                copy.writestr(name, data)
    return file


def test_a_restore_makes_a_private_folder_with_the_same_game(saved, model, tmp_path):
    new = DataFolder(tmp_path / "a" / "data")
    assert "Restored the game as it was at" in success("restore", saved, "--data", new.path)
    assert [path for path in (new.path, *new.path.rglob("*")) if path.stat().st_mode & 0o077] == []
    assert sql(new, THINGS) == sql(model, THINGS) != []
    assert new.read_secret() == model.read_secret()


def test_a_game_is_not_overwritten_unasked(saved, folder):
    folder.furnish()
    before = contents(folder.path)
    assert "--overwrite" in refusal("restore", saved, "--data", folder.path)
    assert contents(folder.path) == before


def test_settings_written_beforehand_are_kept(saved, tmp_path):
    (new := DataFolder(tmp_path)).config_file.write_text('name = "Mine"')
    moving.restore(saved, new, print, overwrite=False)
    assert new.read_config().name == "Dreamhall"
    assert [path.read_text() for path in new.backups.iterdir()] == ['name = "Mine"']


BAD_FILES = {
    "absent": (lambda saved, file: None, "Cannot read"),
    "empty": (lambda saved, file: file.touch(), "not a Dreamhall backup"),
    "a folder": (lambda saved, file: file.mkdir(), "not a Dreamhall backup"),
    "foreign": (lambda saved, file: altered(saved, file, {archive.MANIFEST: None}), "not a Dream"),
    "cut short": (lambda saved, file: file.write_bytes(saved.read_bytes()[:-30]), "damaged"),
    "incomplete": (lambda saved, file: altered(saved, file, {"secret.key": None}), "damaged"),
    "edited": (lambda saved, file: altered(saved, file, {"secret.key": "x"}), "checksum"),
    "nonsense": (lambda saved, file: altered(saved, file, migrations=7), "damaged"),
    "a newer format": (lambda saved, file: altered(saved, file, format=2, sha256=0), "newer"),
    "a newer game": (lambda saved, file: altered(saved, file, migrations=["records.9"]), "newer"),
}


@pytest.mark.parametrize(("make", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_and_nothing_is_touched(saved, folder, tmp_path, make, cause):
    make(saved, file := tmp_path / "bad.zip")
    before = contents(tmp_path)
    for target in (folder, DataFolder(tmp_path / "new")):
        with pytest.raises(CannotStart, match=cause):
            restore(file, target)
    assert contents(tmp_path) == before


def test_a_wrong_bit_is_refused_unless_it_changes_nothing(saved, tmp_path):
    good, file, chance = saved.read_bytes(), tmp_path / "flipped.zip", random.Random(8)
    manifest, refused = archive.verify(saved), 0
    # The headers are at the two ends.
    for place in (*range(0, 60, 2), *range(-300, 0, 3), *chance.sample(range(len(good)), 30)):
        flipped = bytearray(good)
        flipped[place] ^= 1 << chance.randrange(8)
        file.write_bytes(flipped)
        try:
            assert archive.verify(file) == manifest
        except CannotStart:
            refused += 1
    assert refused > 60


def test_an_archive_cannot_choose_where_it_is_written(saved, tmp_path):
    file = altered(saved, tmp_path / "odd.zip", {"../../stray": "x", "stray": "x"})
    restore(file, DataFolder(tmp_path / "data"))
    assert list(tmp_path.rglob("stray")) == []


def test_a_damaged_or_newer_game_can_be_replaced_and_is_kept(saved, model, folder):
    folder.database.write_bytes(b"not a database" * 100)
    restore(saved, folder)
    (kept,) = folder.backups.glob("*/dreamhall.sqlite3")
    assert kept.read_bytes() == b"not a database" * 100

    sql(folder, "INSERT INTO django_migrations VALUES (999, 'records', '9999_later', '2099-01-01')")
    folder.config_file.write_text("a_later_setting = true")
    restore(saved, folder)
    (kept,) = folder.backups.glob("*.zip")
    assert "records.9999_later" in archive.verify(kept).migrations
    admission.admit(folder)
    assert sql(folder, THINGS) == sql(model, THINGS)


# Dies, with no chance to tidy up, just before its Nth rename.
DYING = """
import itertools, os, sys
from server.cli import main
renames, fatal = itertools.count(1), int(sys.argv.pop())
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == fatal and os._exit(9))
main()
"""


def test_a_restore_that_is_killed_leaves_the_old_game_or_the_new(saved, model, folder, tmp_path):
    def state(game):
        return game.read_secret(), game.read_config().name, sql(game, THINGS)

    folder.secret_file.write_text("the old key")
    folder.config_file.write_text('name = "Old"')
    with closing(sqlite3.connect(folder.database)) as crashing:
        with crashing:
            crashing.execute("UPDATE records_thing SET name = 'only in the log'")
        shutil.copytree(folder.path, crashed := tmp_path / "crashed")
    outcomes = []
    for fatal in range(1, 20):
        game = DataFolder(shutil.copytree(crashed, tmp_path / str(fatal)))
        command = ["restore", saved, "--data", game.path, "--overwrite", str(fatal)]
        run = subprocess.run([sys.executable, "-c", DYING, *command], env=from_the_checkout())
        if run.returncode == 0:
            break
        admission.admit(game)
        os.close(game.claim())
        outcomes.append([state(folder), state(model)].index(state(game)))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "[limits]\nwrong_passwords = 2\n",
        "# database = 'shown'\r\n[limits]\r\n",
        "\"database\"='postgresql:///old' # ours\nname = 'Den'",
        'welcome = """\ndatabase = gossip\n"""\ndatabase = "postgresql:///old"\n',
    ],
)
def test_only_the_database_setting_is_changed(settings):
    others = {name: value for name, value in tomllib.loads(settings).items() if name != "database"}
    url = 'postgresql://me:"\\é@host/new'
    assert tomllib.loads(with_url(settings, url)) == others | {"database": url}
    assert tomllib.loads(with_url(settings, "")) == others
    assert "old" not in with_url(settings, "")
