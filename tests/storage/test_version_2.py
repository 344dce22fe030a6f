"""What version 2 wrote, every later version must open. Never remake these files to pass."""

import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from server.datafolder import DataFolder
from tests.storage.test_version_1 import play_on, rows_of
from tests.support.pictures import path_in
from tests.support.server import Server, from_the_checkout
from tests.support.storage import success

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-2"


@pytest.fixture
def restored(tmp_path):
    success("restore", FIXTURES / "game.zip", "--data", tmp_path / "data")
    return DataFolder(tmp_path / "data")


def test_the_game_is_restored_and_played_on(restored):
    with Server(restored.path, environment=from_the_checkout()) as server:
        play_on(server)
        players = {name: server.connect(name) for name in ("Rue", "Sage", "Tam", "Keeper")}
        rue = players["Rue"]
        letters = re.search(r"(\d+) +Letters", rue.do("scene slow list"))[1]
        for name, line, shown in (
            ("Rue", "yes", ""),
            ("Rue", "look", "The table is afloat."),
            ("Rue", "ring bell", "The bell has rung 2 times."),
            ("Rue", "inventory", "brass key"),
            ("Rue", "open up", "You open"),
            ("Rue", "look Old Tom", "Mostly beard."),
            ("Rue", "catalog Gaff", "77"),
            ("Rue", "group roster Lamplighters", "Warden"),
            ("Rue", "board read 3", "I do."),
            ("Rue", "lore Reef", "Four wrecks."),
            ("Rue", "event 1", "Sage"),
            ("Rue", "story Winter", "Letters"),
            ("Rue", "wanted", "A keeper seeks a wrecker."),
            ("Rue", "outfit", "Oilskins"),
            ("Rue", "notify", "rue@example.org"),
            ("Rue", "group discord Keepers", "6789"),
            ("Sage", f"scene log {letters}", "By every boat."),
            ("Sage", f"scene {letters}=:slits it open.", "Sage slits it open."),
            ("Sage", "finger Rue", "Owes a debt."),
            ("Sage", "finger Rue", "sister"),
            ("Tam", "mark Harm 1", "(now 3 of 6)"),
            ("Tam", "turns next", "round 1"),
            ("Keeper", "takedown 1", "Cheap gold here!"),
            ("Keeper", "staff lookup Sage=Checking", "Warned once."),
            ("Keeper", "staff signups", "lantern oil"),
        ):
            assert shown in " ".join(players[name].do(line).split()), line
        portrait = f"http://127.0.0.1:{server.web_port}{path_in(rue.do('portrait'))}"
        with build_opener(ProxyHandler({})).open(portrait) as image:
            assert image.read()[8:12] == b"WEBP"


def test_every_row_is_carried_to_postgresql_and_back(restored, cluster, tmp_path):
    back, original = DataFolder(tmp_path / "back"), rows_of(restored)
    assert all(rows for table, rows in original.items() if table.startswith("records_"))
    success("transfer", cluster.new_database(), "--data", restored.path)
    success("backup", tmp_path / "game.zip", "--data", restored.path)
    success("restore", tmp_path / "game.zip", "--data", back.path)
    assert rows_of(back) == original


def test_the_dream_file_is_imported_whole(game):
    text = (FIXTURES / "gannet-light.toml").read_text("utf-8")
    rue = game.create("Rue", "group new Keepers", "group ranks Keepers=Warden")
    assert "Gannet Light is yours" in rue.do("dream import", *text.splitlines(), ".")
    assert text in rue.do("dream export")
    assert "The bell has rung 1 times." in rue.do("ring bell")
    assert "You count ninety steps." in rue.do("get brass key", "unlock up", "open up", "u")
