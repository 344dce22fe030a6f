"""Bad input and bad neighbours, on a server with its limits on."""

import json
import os
import pickle
import resource
import socket
import sqlite3
from contextlib import chdir, closing, contextmanager

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import PATIENCE
from tests.support.processes import eventually
from tests.support.server import Server, dreamhall, gather

CANNOT_SAVE = "The game cannot save just now"


@pytest.fixture(scope="module")
def running(new_data):
    data = new_data(connections_per_address=6, login_minutes=0.1, commands_per_second=1)
    with Server(data) as server:
        yield server


def status(server):
    return json.loads(dreamhall("status", "--json", "--data", server.data).stdout)


@pytest.fixture
def server(running):
    yield running
    running.hang_up()
    assert eventually(lambda: status(running)["connections"] == 0)


def test_an_address_has_only_so_many_connections_and_each_must_log_in(server):
    player = server.create("Mira")
    idlers = [server.telnet() for _ in range(4)] + [server.websocket()]
    for idler in idlers:
        idler.expect("create NAME PASSWORD")
    for one_too_many in (server.telnet(), server.websocket()):
        assert "Your address has 6 connections" in one_too_many.until_closed()
    for idler in idlers:
        assert "you have not logged in" in idler.until_closed()
    assert "Mira waves." in player.do(":waves.")
    server.telnet().expect("create NAME PASSWORD")


def test_a_flood_waits_behind_itself_and_not_in_front_of_others(server):
    flooder, other = server.create("Flooder"), server.create("Tobias")
    gather(flooder, "Weir", Tobias=other)
    flooder.send("\r\n".join(f"ooc drop {number}" for number in range(1_000)))
    other.expect("drop 150)")
    other.send(":gets a word in.")
    assert "drop 999" not in other.expect("Tobias gets a word in.")
    # Its last lines would take a quarter of an hour, and a ban ends them.
    server.create("Keeper")
    dreamhall("admin", "Keeper", "--data", server.data)
    server.connect("Keeper").do("staff ban Flooder=1d, flooding")


def test_a_client_that_never_reads_is_dropped_and_the_room_plays_on(new_data):
    with Server(new_data(), "--no-throttle") as server:
        deaf = server.telnet()
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
        writer = server.create("Writer")
        gather(writer, "Hall", Deaf=server.create("Deaf", deaf))
        seen = ""
        for _ in range(400):
            writer.send(":" + "\N{FOX FACE}" * 15_000)
            if "Deaf's link has dropped" in (seen := writer.heard()):
                break
        assert "Deaf's link has dropped" in seen
        assert "Writer rests." in writer.do(":rests.")


def test_a_websocket_message_past_the_limit_is_refused_before_it_has_all_come(server):
    browser = server.websocket()
    browser.expect("create NAME PASSWORD")
    browser.socket.socket.sendall(b"\x81\xff" + (2_000_001).to_bytes(8) + b"mask" + b"x" * 100)
    assert "at most 2,000,000 bytes" in browser.until_closed()
    assert browser.socket.close_code == 1009


def test_a_stream_of_messages_that_say_nothing_closes_the_websocket(server):
    browser = server.websocket()

    def babble():
        for _ in range(1_000_000):
            browser.socket.send("[]")

    with pytest.raises(ConnectionClosed):
        babble()


def test_the_amp_socket_acts_on_nothing_without_the_secret(server, tmp_path):
    class Litter:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "litter"),)

    def box(**values):
        parts = [part for name, value in values.items() for part in (name.encode(), value)]
        return b"".join(len(part).to_bytes(2) + part for part in [*parts, b""])

    player = server.create("Wren")
    assert (server.data / "amp.socket").stat().st_mode & 0o777 == 0o600
    stock = box(_command=b"MsgLauncher2Portal", operation=b"\x0f", arguments=pickle.dumps(Litter()))
    for attempt in (lambda challenge: stock, lambda challenge: challenge * 2):
        with socket.socket(socket.AF_UNIX) as peer, chdir(server.data):
            peer.settimeout(PATIENCE)
            peer.connect("amp.socket")
            peer.sendall(attempt(peer.recv(32)))
            assert len(_rest(peer)) <= 32
    assert not (tmp_path / "litter").exists()
    assert player.do(":waves.") == "[OOC] Wren waves."
    assert server.logs().count("lacks this folder's secret") == 2


def _rest(peer):
    try:
        return peer.makefile("rb").read()
    except ConnectionResetError:
        return b""


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data / "dreamhall.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def unwritable_disk(server):
    """No file of the game's may be written past its first byte."""
    game = psutil.Process(status(server)["game"]["pid"])
    usual = game.rlimit(resource.RLIMIT_FSIZE)
    game.rlimit(resource.RLIMIT_FSIZE, (1, usual[1]))
    try:
        yield
    finally:
        game.rlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("trouble", "name", "cause"),
    [(locked_database, "Lock", "database is locked"), (unwritable_disk, "Disk", "may be full")],
)
def test_when_nothing_can_be_saved_commands_are_refused_until_it_can(server, trouble, name, cause):
    writer, reader, leaver = (server.create(f"{name}{each}") for each in ("ley", "ton", "by"))
    gather(writer, f"{name} House", **{f"{name}ton": reader, f"{name}by": leaver})
    writer.do(":begins.")
    reader.heard()
    with trouble(server):
        refusal = writer.do(":is lost.")
        assert CANNOT_SAVE in refusal
        assert cause in refusal
        assert CANNOT_SAVE in writer.do("dig Cellar=down,up")
        assert CANNOT_SAVE in writer.do("desc A stranger.")
        assert "begins." in writer.do("recall")
        leaver.close()
        assert eventually(lambda: status(server)["characters"] == 2)
        assert status(server)["state"] == "cannot save"
        assert reader.heard() == ""
    reader.expect(f"{name}by's link has dropped")
    assert "goes on." in writer.do(":goes on.")
    assert "is lost" not in reader.do("scene log")
    assert "down" not in writer.do("look")
    assert "A stranger" not in reader.do(f"look {name}ley")
