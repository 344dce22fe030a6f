"""What is particular to PostgreSQL. `test_version_1` carries a whole game there and back."""

import os
import socket
import sys
from zipfile import ZipFile

import pytest

from server.datafolder import CannotStart, DataFolder
from server.storage import admission, stores
from tests.support import databases, postgresql
from tests.support.processes import eventually
from tests.support.server import Server, dreamhall
from tests.support.storage import ANY_PORTS, contents, refusal, sql, success

# Each spelling of the test cluster's password has this in it.
SECRET = "lantern"


def admit(folder, url):
    """Why the folder will not be served from this URL."""
    databases.point(folder, url)
    with pytest.raises(CannotStart) as refused:
        admission.admit(folder)
    assert SECRET not in refused.value.message
    return refused.value.message


@pytest.fixture
def empty(tmp_path):
    (folder := DataFolder(tmp_path)).furnish()
    return folder


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:lantern@127.0.0.1/game",
        "password=lantern dbname=game",
        "postgresql://me:lantern@127.0.0.1",
        "postgresql://me:a@lantern@127.0.0.1/game",
        "postgresql://me:12/lantern@127.0.0.1/game",
        "postgresql://me:lantern%zz@127.0.0.1/game",
        "postgresql://me:lantern/game",
        "postgresql://me:lantern@[::1/game",
        "postgresql://me:lantern@127.0.0.1/game?colour=red",
    ],
)
def test_a_bad_url_is_explained_and_not_quoted(url):
    with pytest.raises(CannotStart, match="must look like postgresql://") as refused:
        stores.postgresql_at(url, "the setting")
    assert SECRET not in refused.value.message


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "server.storage.postgresql", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(CannotStart, match="needs its driver, psycopg"):
        stores.postgresql_at("postgresql:///game", "the setting")


def test_an_unreachable_server_is_named_and_the_variable_comes_first(empty):
    databases.point(empty, "not even a URL")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgresql://me:lantern@127.0.0.1:{not_listening.getsockname()[1]}/game"
        line = refusal("--data", empty.path, *ANY_PORTS, DREAMHALL_DATABASE_URL=url)
    assert "the PostgreSQL database game on 127.0.0.1: Connection refused" in line
    assert SECRET not in line


def test_an_unfit_database_is_refused_with_the_cause(empty, cluster):
    url = cluster.new_database()
    assert "password authentication failed" in admit(empty, url.replace("quince", "pear"))
    assert '"absent" does not exist' in admit(empty, cluster.url("absent"))
    assert "not UTF8" in admit(empty, cluster.new_database("template0", "ENCODING LATIN1"))
    postgresql.query(url, "CREATE TABLE recipes (name text)")
    assert "not a game's" in admit(empty, url)


def test_the_setting_alone_does_not_leave_a_game_behind(folder, cluster):
    assert "dreamhall transfer" in admit(folder, cluster.new_database())


def test_a_transfer_needs_a_stopped_game_and_an_empty_database(folder, in_postgresql, cluster):
    taken, free = in_postgresql.read_settings()["database"], cluster.new_database()
    folder.furnish()
    before = contents(folder.path)
    assert "not empty" in refusal("transfer", taken, "--data", folder.path)
    assert "no SQLite game" in refusal("transfer", free, "--data", in_postgresql.path)
    moved = {"DREAMHALL_DATABASE_URL": taken}
    assert "is already in" in refusal("transfer", free, "--data", folder.path, **moved)
    with os.fdopen(folder.claim()):
        assert "Stop it first" in refusal("transfer", free, "--data", folder.path)
    assert contents(folder.path) == before
    assert postgresql.query(free, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE records_thing SET name = 'a' || char(0) WHERE id = 9", "NUL"),
        ("UPDATE records_thing SET is_prop = 'yes' WHERE id = 9", "Row 9 of records_thing"),
    ],
)
def test_a_row_that_cannot_be_carried_undoes_it_all(folder, in_postgresql, change, cause):
    sql(folder, change)
    success("backup", file := folder.path / "odd.zip", "--data", folder.path)
    sql(in_postgresql, "UPDATE records_thing SET name = 'as it was'")
    result = dreamhall("restore", file, "--data", in_postgresql.path, "--overwrite")
    assert cause in result.stderr
    assert "Nothing was changed" in result.stderr
    assert sql(in_postgresql, "SELECT DISTINCT name FROM records_thing") == [("as it was",)]
    assert in_postgresql.read_secret() != folder.read_secret()


def test_a_game_outlasts_a_restart_of_postgresql_and_keeps_it_to_itself(
    in_postgresql, cluster, saved, tmp_path
):
    rival = databases.copy(in_postgresql, tmp_path / "rival")
    with Server(in_postgresql.path) as server:
        mira = server.create("Mira")
        mira.do("goto Tavern")
        mira.do(":lights the lamp.")
        assert eventually(in_postgresql.daily_backups)
        cluster.stop()
        try:
            mira.send(":speaks into the dark.")
            assert "into the dark" not in mira.expect("did nothing")
        finally:
            cluster.start()
        mira.send(":trims the wick.")
        mira.expect("Mira trims the wick.")
        recalled = mira.do("recall")

        second = dreamhall("--data", rival.path, *ANY_PORTS)
        assert second.returncode != 0
        assert "another Dreamhall server is using it" in second.stdout + second.stderr
        line = refusal("restore", saved, "--data", rival.path, "--overwrite")
        assert "another Dreamhall server is using it" in line
        assert "Mira waves." in mira.do(":waves.")
    assert "lights the lamp" in recalled
    assert "into the dark" not in recalled
    assert SECRET not in server.logs() + "".join(server.output) + second.stdout + second.stderr
    with ZipFile(in_postgresql.daily_backups()[0]) as zipped:
        assert SECRET.encode() not in zipped.read("dreamhall.toml")
