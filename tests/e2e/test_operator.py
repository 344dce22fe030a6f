"""The `dreamhall` command, as someone who runs a game meets it."""

import signal
import socket
import sqlite3
import stat
import urllib.request
from contextlib import closing
from importlib.resources import files

import pytest

from tests.support.processes import children_of, eventually, outlasting, running
from tests.support.server import Server, dreamhall

ANY_PORTS = ("--telnet-port", 0, "--web-port", 0)


@pytest.fixture(scope="module")
def server(new_data):
    data = new_data()
    config = 'name = "Café <Rouge>"\nwelcome = """\nMind the {step} |r.\nSecond line.\n"""\n'
    (data / "dreamhall.toml").write_text(config, "utf-8")
    with Server(data, "--no-throttle") as server:
        server.first_player = server.create("Mira")
        yield server


def refusal(*args):
    """The one line that a failing command prints."""
    result = dreamhall(*args)
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_the_first_boot_shows_progress_and_where_to_connect(first_boot):
    starting, preparing, world, ready, stopped = first_boot.output
    assert str(first_boot.data) in starting
    assert "database" in preparing
    assert "Tavern" in world
    assert f"is ready: telnet 127.0.0.1 {first_boot.telnet_port}" in ready
    assert f"http://127.0.0.1:{first_boot.web_port}/play/" in ready
    assert "stopped" in stopped


def test_the_first_boot_makes_a_private_folder(first_boot):
    data = first_boot.data
    paths = [data, *data.rglob("*")]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
    assert len((data / "secret.key").read_text()) >= 50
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
    assert greeting == "== Café <Rouge> ==\n  Mind the {step} |r.\n  Second line."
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


def test_a_game_that_dies_takes_the_rest_down_with_one_line(new_data):
    data = new_data()
    (data / "dreamhall.sqlite3").write_bytes(b"not a database" * 100)
    server = Server(data).launch()
    assert server.wait() != 0
    assert len(server.output) == 2
    assert str(data / "logs") in server.output[-1]
    assert "not a database" in server.logs()


def test_an_interrupted_first_boot_is_finished_by_the_next(tmp_path, first_boot):
    server = Server(tmp_path / "data")
    for how in (signal.SIGINT, signal.SIGTERM):
        server.launch().wait_for("Preparing the database")
        children = children_of(server.process.pid)
        wait_for_more_migrations(server)
        assert server.stop(how) == 0
        assert running(children) == []
        assert "is ready" not in "".join(server.output)
    with server:
        assert "The Tavern" in server.create("Mira").do("goto Tavern")
    assert (server.data / "secret.key").read_text() != (first_boot.data / "secret.key").read_text()


def wait_for_more_migrations(server):
    """So that the signal falls in the middle of the work, and not before it."""

    def applied():
        with closing(sqlite3.connect(server.data / "dreamhall.sqlite3")) as database:
            tables = database.execute("SELECT name FROM sqlite_master").fetchall()
            if ("django_migrations",) in tables:
                return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]
        return 0

    enough = applied() + 5
    assert eventually(lambda: applied() >= enough)
