"""Taking backups, by hand and daily."""

import hashlib
import json
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import date
from importlib.metadata import version
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from server.datafolder import CannotStart, DataFolder
from server.storage import archive, backup, daily, sqlite
from server.storage.stores import store_of
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.storage import contents, refusal, sql, success


def take(folder, file):
    backup.take(folder, store_of(folder), file)


def test_a_backup_taken_while_serving_brings_back_that_moment(either, tmp_path):
    file, elsewhere = tmp_path / "game.zip", DataFolder(tmp_path / "elsewhere")
    with Server(either.path) as server:
        mira = server.create("Mira")
        mira.do("goto Tavern")
        mira.do(":lights the lamp.")
        assert "verified" in success("backup", file, "--data", either.path)
        mira.do(":puts it out.")
        assert "Stop it first" in refusal("restore", file, "--data", either.path, "--overwrite")
        assert eventually(either.daily_backups)
    assert "is kept in" in success("restore", file, "--data", either.path, "--overwrite")
    with Server(either.path) as server:
        recalled = server.connect("Mira").do("recall")
    assert "lights the lamp" in recalled
    assert "puts it out" not in recalled

    (kept,) = either.backups.glob("before-restore-*.zip")
    archive.verify(kept)
    elsewhere.path.mkdir()
    archive.unpack(kept, elsewhere)
    assert sql(elsewhere, "SELECT 1 FROM records_entry WHERE text LIKE '%puts it out.'")


def test_a_backup_is_private_and_describes_itself(saved, model):
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert list(saved.parent.iterdir()) == [saved]
    with ZipFile(saved) as zipped:
        first, *others = zipped.namelist()
        manifest = json.loads(zipped.read(first))
        checksums = {name: hashlib.sha256(zipped.read(name)).hexdigest() for name in others}
        assert zipped.read("secret.key") == model.secret_file.read_bytes()
        assert zipped.read("dreamhall.toml") == model.config_file.read_bytes()
    assert others == ["dreamhall.sqlite3", "dreamhall.toml", "secret.key"]
    assert manifest["sha256"] == checksums
    assert (manifest["format"], manifest["engine"]) == (1, "sqlite")
    assert manifest["dreamhall"] == version("dreamhall")
    assert "records.0001_initial" in manifest["migrations"]


def test_a_backup_neither_waits_for_a_command_nor_holds_half_of_one(folder, tmp_path):
    with closing(sqlite3.connect(folder.database)) as playing:
        with playing:
            playing.execute("UPDATE records_channel SET name = 'finished'")
        playing.execute("UPDATE records_channel SET name = 'unfinished'")
        take(folder, tmp_path / "game.zip")
    archive.unpack(tmp_path / "game.zip", copy := DataFolder(tmp_path))
    assert sql(copy, "SELECT DISTINCT name FROM records_channel") == [("finished",)]


def test_only_a_backup_or_an_empty_file_is_replaced(folder, saved, tmp_path):
    (novel := tmp_path / "novel.txt").write_text("Chapter One")
    with ZipFile(photos := tmp_path / "photos.zip", "w") as zipped:
        zipped.writestr("cat.png", "a cat")
    (link := tmp_path / "link").symlink_to(novel)
    before = contents(tmp_path)
    ours = (folder.database, folder.path / "dreamhall.sqlite3-wal", folder.path / "server.lock")
    for file in (novel, photos, link, tmp_path, *ours):
        with pytest.raises(CannotStart, match=r"not a Dreamhall backup|is a folder|database uses"):
            take(folder, file)
    assert contents(tmp_path) == before

    (earlier := tmp_path / "earlier").write_bytes(saved.read_bytes()[:500])
    (empty := tmp_path / "empty").touch()
    for file in (earlier, empty):
        take(folder, file)
        archive.verify(file)


def test_a_backup_that_reads_back_wrong_replaces_nothing(folder, saved, tmp_path, monkeypatch):
    def pack_badly(copy, engine, file, tell, pack=archive.pack):
        pack(copy, engine, file, tell)
        with file.open("r+b") as packed:
            packed.seek(20_000)
            packed.write(b"a bad sector")

    shutil.copy(saved, file := tmp_path / "game.zip")
    before = contents(tmp_path)
    monkeypatch.setattr(archive, "pack", pack_badly)
    with pytest.raises(CannotStart, match="damaged"):
        take(folder, file)
    assert contents(tmp_path) == before


def test_a_backup_does_not_fill_the_disk(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(CannotStart, match="the disk has 1 MB free"):
        take(folder, tmp_path / "game.zip")


def test_a_backup_needs_a_game_and_a_place(folder, tmp_path):
    assert "no game" in refusal("backup", tmp_path / "a.zip", "--data", tmp_path / "absent")
    assert "No such file" in refusal("backup", tmp_path / "absent/a.zip", "--data", folder.path)
    assert list(tmp_path.iterdir()) == [folder.path]


def test_what_a_killed_backup_left_is_cleared_in_time(folder, tmp_path):
    for name in ("old", "recent"):
        (tmp_path / f".dreamhall-unfinished-{name}").mkdir()
    os.utime(tmp_path / ".dreamhall-unfinished-old", (0, 0))
    take(folder, tmp_path / "game.zip")
    assert [path.name for path in tmp_path.glob(".*")] == [".dreamhall-unfinished-recent"]


def keep_days(folder, days):
    settings = folder.read_settings_text().replace("# days_kept = 7", f"days_kept = {days}")
    folder.config_file.write_text(settings)


def test_daily_backups_rotate_and_leave_other_files(folder):
    folder.backups.mkdir()
    for name in ("mine.zip", *(f"daily-2030-01-0{day}.zip" for day in range(1, 9))):
        (folder.backups / name).touch()
    daily.keep_up(folder, date(2030, 1, 9))
    names = sorted(path.name for path in folder.backups.iterdir())
    assert names == [*(f"daily-2030-01-0{day}.zip" for day in range(3, 10)), "mine.zip"]

    before = contents(folder.backups)
    sql(folder, "DELETE FROM records_thing")
    daily.keep_up(folder, date(2030, 1, 9))
    assert contents(folder.backups) == before


def test_todays_backup_outlasts_those_of_a_clock_that_was_wrong(folder):
    keep_days(folder, 1)
    for today in (date(2099, 1, 1), date(2030, 1, 1)):
        daily.keep_up(folder, today)
    assert [path.name for path in folder.daily_backups()] == ["daily-2030-01-01.zip"]


def test_there_is_no_daily_backup_if_none_is_wanted_or_there_is_no_game_yet(folder, tmp_path):
    keep_days(folder, 0)
    os.close((new := DataFolder(tmp_path / "new")).claim())
    for each in (folder, new):
        daily.keep_up(each)
        assert not each.backups.exists()


def test_a_damaged_game_never_pushes_out_a_good_backup(folder):
    keep_days(folder, 1)
    daily.keep_up(folder, date(2030, 1, 1))
    before = contents(folder.backups)
    ((page,),) = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'records_thing'")
    with folder.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(CannotStart, match="is damaged"):
        daily.keep_up(folder, date(2030, 1, 2))
    assert contents(folder.backups) == before


def test_a_backup_is_given_up_before_the_games_log_fills_the_disk(folder, tmp_path, monkeypatch):
    def play(_):
        with playing:
            playing.execute("INSERT INTO filler VALUES (zeroblob(1000000))")

    with closing(sqlite3.connect(folder.database)) as playing:
        playing.execute("CREATE TABLE filler (filling)")
        monkeypatch.setattr(sqlite, "MOST_LOG_GROWTH", 2_000_000)
        monkeypatch.setattr(sqlite, "_INSTRUCTIONS_A_STEP", 100)
        monkeypatch.setattr(os, "fsync", play)
        with pytest.raises(CannotStart, match="given up, since the game wrote 2 MB"):
            take(folder, tmp_path / "game.zip")
    assert list(tmp_path.iterdir()) == [folder.path]


def test_a_backup_leaves_alone_another_that_is_under_way(folder, tmp_path):
    def take_another(stage):
        if stage == "packing it":
            take(folder, tmp_path / "second.zip")

    backup.take(folder, store_of(folder), tmp_path / "first.zip", take_another)
    archive.verify(tmp_path / "first.zip")
