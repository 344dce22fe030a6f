"""The `dreamhall` command, as someone who runs a game meets it."""

import signal
import socket
import sqlite3
import stat
import urllib.request
from contextlib import closing
from importlib.resources import files

import pytest

from server.datafolder import DataFolder
from tests.support.processes import children_of, eventually, kill_outright, outlasting, running
from tests.support.server import Server, dreamhall
from tests.support.storage import ANY_PORTS, refusal, sql


@pytest.fixture(scope="module")
def server(new_data):
    data = new_data()
    config = 'name = "Café <Rouge>"\nwelcome = """\nMind the {step} |r.\nSecond line.\n"""\n'
    (data / "dreamhall.toml").write_text(config, "utf-8")
    with Server(data, "--no-throttle") as server:
        server.first_player = server.create("Mira")
        yield server


@pytest.fixture(scope="module")
def first_boot(tmp_path_factory):
    """A server that began in an empty folder: interrupted, then killed, then left to finish."""
    server = Server(tmp_path_factory.mktemp("first-boot") / "data")
    begin_migrating(server)
    children = children_of(server.process.pid)
    server.interrupted = {"exit": server.stop(signal.SIGINT), "left running": running(children)}
    begin_migrating(server)
    children = kill_outright(server.process.pid)
    server.wait()
    outlasting(children)
    server.interrupted["tables"] = sql(DataFolder(server.data), "SELECT name FROM sqlite_master")
    with server:
        pass
    return server


def begin_migrating(server):
    """So that a signal falls in the middle of the work, and not before it."""

    def is_locked():
        with closing(sqlite3.connect(server.data / "dreamhall.sqlite3", timeout=0)) as database:
            try:
                database.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    server.launch().wait_for("Preparing the database")
    assert eventually(is_locked)


def test_the_first_boot_shows_progress_and_where_to_connect(first_boot):
    starting, preparing, world, ready, stopped = first_boot.output
    assert str(first_boot.data) in starting
    assert "database" in preparing
    assert "Tavern" in world
    assert f"is ready: telnet 127.0.0.1 {first_boot.telnet_port}" in ready
    assert f"http://127.0.0.1:{first_boot.web_port}/play/" in ready
    assert "stopped" in stopped


def test_the_first_boot_makes_a_private_folder(first_boot, server):
    data = first_boot.data
    paths = [data, *data.rglob("*")]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    assert len((data / "secret.key").read_text()) >= 50
    assert (data / "secret.key").read_text() != (server.data / "secret.key").read_text()
    assert "# link_grace_minutes" in (data / "dreamhall.toml").read_text()
    assert (data / "dreamhall.sqlite3").read_bytes()[18:20] == b"\2\2"  # SQLite's mark of WAL.


def test_a_taken_port_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for flag in ("--telnet-port", "--web-port"):
            line = refusal("--data", tmp_path, *ANY_PORTS, flag, port)
            assert f"port {port}" in line
            assert flag in line


def test_an_unwritable_folder_is_refused(tmp_path):
    (file := tmp_path / "file").touch()
    for data in (file, file / "data"):
        assert f"Cannot write to the data folder {data}" in refusal("--data", data, *ANY_PORTS)


def test_a_second_server_on_a_folder_is_refused(server):
    assert "already using" in refusal("--data", server.data, *ANY_PORTS)
    server.create("Unharmed")


@pytest.mark.parametrize(
    ("config", "fault"),
    [
        ('name = "unclosed\n', "line 1"),
        ('nmae = "x"', "nmae"),
        ("[limits]\nwrong_passwords = 0", "limits.wrong_passwords"),
    ],
)
def test_a_bad_settings_file_is_refused(tmp_path, config, fault):
    (tmp_path / "dreamhall.toml").write_text(config)
    line = refusal("--data", tmp_path, *ANY_PORTS)
    assert "dreamhall.toml" in line
    assert fault in line


def test_the_name_and_welcome_are_the_operators(server):
    assert server.output[-1].startswith("Café <Rouge> is ready")
    greeting = server.telnet().expect("Second line.")
    assert greeting.endswith("\n== Café <Rouge> ==\n  Mind the {step} |r.\n  Second line.")
    directly = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with directly.open(f"http://127.0.0.1:{server.web_port}/play/") as page:
        assert "<title>Café &lt;Rouge&gt;</title>" in page.read().decode()


def test_nobody_is_staff_until_admin_says_so(server):
    first = server.first_player
    assert "[*]" not in first.do("emit A bell rings.")
    assert "now staff" in dreamhall("admin", "mira", "--data", server.data).stdout
    assert first.do("emit A bell rings.") == "[OOC] [*] A bell rings."
    assert "no character called Nobody" in refusal("admin", "Nobody", "--data", server.data)


def test_admin_needs_a_game(tmp_path):
    assert "no game" in refusal("admin", "Mira", "--data", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_dream_check_prints_what_a_file_holds_or_what_is_wrong(tmp_path):
    checked = dreamhall("dream", "check", files("world") / "starter" / "tavern.toml")
    assert checked.returncode == 0
    assert "Tavern" in checked.stdout

    (broken := tmp_path / "broken.toml").write_text('format = 1\nname = "Den\n')
    assert "line 2" in refusal("dream", "check", broken).lower()
    assert "Cannot read" in refusal("dream", "check", tmp_path / "absent.toml")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_a_second_game_runs_beside_the_first_and_stops_cleanly(server, new_data, how):
    name = f"Twin {how.name.title()}"
    here = server.create(name)
    with Server(new_data()) as other:
        children = children_of(other.process.pid)
        there = other.create(name)
        other.process.send_signal(how)
        assert "The server is stopping" in there.until_closed()
        assert other.wait() == 0
    assert len(children) == 2
    assert running(children) == []
    assert [path.name for path in other.data.glob("*.sqlite3*")] == ["dreamhall.sqlite3"]
    assert f"{name} waves." in here.do(":waves.")


def test_killing_the_command_leaves_no_process_behind(new_data):
    with Server(new_data()) as server:
        children = children_of(server.process.pid)
        server.stop(signal.SIGKILL)
        assert len(children) == 2
        assert outlasting(children) == []


@pytest.mark.sqlite_only
def test_a_game_that_cannot_start_says_why_and_takes_the_rest_down(new_data):
    sql(folder := DataFolder(new_data()), "DROP TABLE records_channel")
    server = Server(folder.path).launch()
    assert server.wait() != 0
    _, cause, advice = server.output
    assert "no such table: records_channel" in cause
    assert str(folder.logs) in advice


def test_an_interrupted_first_boot_is_finished_by_the_next(first_boot):
    assert first_boot.interrupted == {"exit": 0, "left running": [], "tables": []}
    assert sql(
        DataFolder(first_boot.data), "SELECT 1 FROM records_dreamrecord WHERE name = 'Tavern'"
    )
