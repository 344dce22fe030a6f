"""What version 1 wrote, every later version must open. Never remake these files to pass."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from server.datafolder import DataFolder
from server.storage import archive
from server.storage.versions import DERIVED
from tests.fixtures.make import PROSE
from tests.support import postgresql
from tests.support.databases import MIGRATE, run_in_game
from tests.support.server import Server, from_the_checkout
from tests.support.storage import sql, success

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-1"


@pytest.fixture
def restored(tmp_path):
    success("restore", FIXTURES / "game.zip", "--data", tmp_path / "data")
    return DataFolder(tmp_path / "data")


def play_on(server):
    mira, tobias = server.connect("Mira"), server.connect("Tobias", server.websocket())
    log = mira.do("scene log 1")
    assert "The Night of the Flood" in log
    assert f"Mira {PROSE}" in log
    assert 'Tobias says, "Shut the door."' in log
    assert "draws a sword" not in log
    assert "Scene 1: The Night" in mira.do('scene search Tobias says, "Shut the door."')
    assert "for the rescue" in mira.do("acts")
    assert "Good evening, all." in mira.do("channel history Public")

    assert "You are locked in" in tobias.greeting
    assert "Timestop" in tobias.do("look")
    assert "on record" in tobias.do("yes")
    mira.send("compose resume")
    mira.send("climbs down.")
    mira.send(".")
    assert "Mira lifts the trapdoor, and" in tobias.expect("climbs down.")

    for names in (("Ash", "Bay"), ("Oda", "Finn")):
        fighters = [server.connect(name) for name in names]
        before = fighters[0].do("scene log")
        assert f"{names[0]} lunges." in before
        assert "The fight is over" not in before
        for fighter in fighters:
            fighter.do("no")
            fighter.do("attack")
        assert fighters[0].do("scene log").count("[Fight]") > before.count("[Fight]")


def test_the_game_is_restored_and_played_on(restored):
    with Server(restored.path, environment=from_the_checkout()) as server:
        play_on(server)
        assert "Same time tomorrow?" in server.connect("Wren").greeting
        keeper = server.connect("Keeper")
        keeper.do("goto Goldwyn")
        assert "Pickpocketing" in keeper.do("npc Bandit")
        keeper.send("dream export")
        assert 'name = "Bandit"' in keeper.expect("End of the Dream file")


def test_the_dream_file_is_imported_whole(game, wren):
    text = (FIXTURES / "mill-house.toml").read_text("utf-8")
    assert "Mill House is yours" in wren.do("dream import", *text.splitlines(), ".")
    assert "The wheel turns below." in wren.do("look")
    assert "still warm" in wren.do("look millstone")
    assert "carved deep" in wren.do("look beam")
    assert "== Cellar" in wren.do("t")


def rows_of(folder):
    """Every model's table, with its JSON parsed, since PostgreSQL respaces that."""

    def parsed(value):
        with suppress(TypeError, ValueError):
            return json.loads(value)
        return value

    def rows(table):
        columns = sql(folder, f"SELECT name FROM pragma_table_info('{table}') ORDER BY name")
        listed = ", ".join(f'"{name}"' for (name,) in columns)
        found = sql(folder, f"SELECT {listed} FROM {table}")
        return sorted((list(map(parsed, row)) for row in found), key=canonical)

    def canonical(row):
        return json.dumps(row, sort_keys=True, default=bytes.hex)

    keyed = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%NULL PRIMARY KEY%'"
    return {name: rows(name) for (name,) in sql(folder, keyed)}


def shape_of(folder):
    """Each table's columns, keys and indexes. To SQLite, a bigint is an integer."""
    parts = {
        "table_info": "p.name, replace(lower(p.type), 'bigint', 'integer'), p.[notnull], p.pk",
        "foreign_key_list": "p.[from], p.[table], p.[to]",
        "index_list": "p.name, p.[unique], p.partial",
    }
    return {
        row
        for pragma, columns in parts.items()
        for row in sql(
            folder, f"SELECT t.name, {columns} FROM sqlite_master t, pragma_{pragma}(t.name) p"
        )
        if not row[0].startswith(DERIVED)
    }


def test_a_new_game_has_the_tables_that_migrating_one_by_one_gives(restored, model):
    run_in_game(restored, MIGRATE, load_evennia=False)
    assert shape_of(model) == shape_of(restored)


def test_the_game_is_carried_to_postgresql_and_back(restored, cluster, tmp_path):
    url, back = cluster.new_database(), DataFolder(tmp_path / "back")
    sql(restored, "UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'records_entry'")
    original, file = rows_of(restored), restored.database.read_bytes()

    said = success("transfer", url, "--data", restored.path)
    assert "compared each" in said
    assert "lantern" not in said
    assert restored.database.read_bytes() == file
    assert restored.read_config().database == url

    success("backup", tmp_path / "game.zip", "--data", restored.path)
    assert archive.verify(tmp_path / "game.zip").engine == "postgresql"
    success("restore", tmp_path / "game.zip", "--data", back.path)
    assert back.read_config().database == ""
    assert rows_of(back) == original
    assert sql(back, "SELECT seq FROM sqlite_sequence WHERE name = 'records_entry'") == [(5000,)]

    with Server(restored.path, environment=from_the_checkout()) as server:
        play_on(server)
    assert postgresql.query(url, "SELECT min(id) FROM records_entry WHERE id > 4000") == [(5001,)]


def test_what_was_read_stays_read_and_pages_find_their_conversations(restored):
    marks = "SELECT name, conversation, position FROM records_readmark JOIN {} USING (character_id)"
    sql(restored, "UPDATE records_characterrecord SET missed_after = 7 WHERE name = 'Tobias'")
    run_in_game(restored, MIGRATE, load_evennia=False)
    [(last_entry,)] = sql(restored, "SELECT max(id) FROM records_entry")
    found = set(sql(restored, marks.format("records_characterrecord")))
    assert {("Tobias", "story", 7), ("Mira", "story", last_entry), ("Mira", "channels", 1)} < found
    pages = sql(restored, "SELECT sender_id, recipient_id, party FROM records_page")
    assert [party for *_, party in pages] == [f"{min(ends)},{max(ends)}" for *ends, _ in pages]
    assert len(pages) == 2
