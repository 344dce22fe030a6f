"""The word index of a game that is erased from, restored or migrated."""

import zipfile

from tests.support.databases import run_in_game
from tests.support.processes import eventually
from tests.support.server import PASSWORD, Server, from_the_checkout
from tests.support.storage import sql, success

# As a start, and then an hour's rounds, would do.
SETTLE = """
from server.game.prepare import prepare
from world.scenes.history.indexing import INDEX
prepare(print); INDEX.catch_up(60); INDEX.sweep(); INDEX.catch_up(60)"""
# The index stores only how a word differs from the one before, which here is never its ending.
SECRET = "0qzxwvkjsecret"


def filed(folder):
    return " ".join(str(words) for (words,) in sql(folder, "SELECT words FROM derived_entry_words"))


def serve(folder):
    return Server(folder.path, environment=from_the_checkout())


def test_erased_words_leave_the_file(folder):
    with serve(folder) as server:
        tobias, mira = server.create("Tobias"), server.create("Mira")
        for line in ("goto Tavern", ":has a plum."):
            tobias.do(line)
        for line in ("dream new Loft", f":hides {SECRET}."):
            mira.do(line)
        assert eventually(lambda: SECRET in filed(folder))
        blocks = sql(folder, "SELECT block FROM derived_entry_words_data")
        assert [block for (block,) in blocks if SECRET[3:].encode() in block]
        for line in ("account delete", PASSWORD, "delete my account"):
            mira.send(line)
        assert eventually(lambda: SECRET not in filed(folder))
    run_in_game(folder, SETTLE)
    for file in folder.path.glob(f"{folder.database.name}*"):
        assert SECRET[3:].encode() not in file.read_bytes()
    assert "plum" in filed(folder)


def test_a_restored_game_has_its_own_words_and_no_others(either, tmp_path):
    with serve(either) as server:
        mira = server.create("Mira")
        for line in ("goto Tavern", ":has a plum."):
            mira.do(line)
        assert eventually(lambda: "plum" in filed(either))
        success("backup", tmp_path / "game.zip", "--data", either.path)
        mira.do("typo plum=quince")
        assert eventually(lambda: "quince" in filed(either))
    if either.read_settings().get("database"):
        with zipfile.ZipFile(tmp_path / "game.zip") as backup:
            assert b"derived_" not in backup.read("dreamhall.sqlite3")
    success("restore", tmp_path / "game.zip", "--overwrite", "--data", either.path)
    with serve(either) as server:
        assert eventually(lambda: "plum" in filed(either))
        assert "quince" not in filed(either)
        assert "Mira has a plum." in server.connect("Mira").do("scene search plum")

    if not either.read_settings().get("database"):
        # As when a migration rebuilds the table of entries.
        sql(either, "DROP TRIGGER derived_entry_words_update")
        sql(either, "UPDATE records_entry SET text = 'has a medlar.'")
        assert "Clearing out the old word index" in run_in_game(either, SETTLE)
        assert filed(either) == "a has medlar mira"
