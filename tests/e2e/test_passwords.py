"""A password is never shown, stored or logged, wherever it is typed."""

import pytest

from server.datafolder import DataFolder
from tests.support.server import PASSWORD, gather

ECHO_OFF, ECHO_ON = b"\xff\xfb\x01", b"\xff\xfc\x01"


def files_holding(server, text, cluster):
    if cluster:
        url = DataFolder(server.data).read_config().database
        (server.data / "dump.sql").write_text(cluster.dump(url))
    files = [path for path in server.data.rglob("*") if path.is_file()]
    return [path.name for path in files if text.encode() in path.read_bytes()]


def test_telnet_asks_with_echo_off(server):
    server.create("Mira").quit()
    mira = server.telnet()
    mira.send("connect Mira")
    mira.expect("Password:")
    assert ECHO_OFF in mira.raw
    assert ECHO_ON not in mira.raw
    mira.socket.sendall(b"\xff\xfd\x01")
    mira.send(PASSWORD)
    mira.expect("Welcome back, Mira.")
    mira.socket.sendall(b"\xff\xfe\x01")
    mira.heard()
    assert (mira.raw.count(ECHO_OFF), mira.raw.count(ECHO_ON)) == (1, 1)


def test_echo_comes_back_after_a_wrong_password(server):
    server.create("Tobias").quit()
    visitor = server.telnet()
    visitor.send("connect Tobias")
    visitor.send("not-the-password")
    visitor.expect("wrong password")
    assert visitor.raw.rindex(ECHO_ON) > visitor.raw.rindex(ECHO_OFF)


def test_a_websocket_is_told_to_hide_typing(server):
    wren = server.websocket()
    wren.send("create Wren")
    for prompt in ("Choose a password:", "again:"):
        wren.expect(prompt)
        assert wren.mode["hide_typing"]
        wren.send(PASSWORD)
    wren.expect("Welcome, Wren.")
    assert not wren.mode["hide_typing"]


@pytest.mark.parametrize("kind", ["telnet", "websocket"])
def test_no_password_reaches_a_file_or_a_player(server, chosen_cluster, kind):
    name, connection = kind.title(), getattr(server, kind)
    visitor = connection()
    for line in (
        PASSWORD,
        f"conect {name} {PASSWORD}",
        f"connect {PASSWORD}",
        f"connect {PASSWORD} {name}",
        f"create {name}! {PASSWORD}",
    ):
        visitor.send(line)
    player, onlooker = server.create(name, visitor), server.create(f"Watcher{kind}")
    gather(player, kind, **{f"Watcher{kind}": onlooker})
    slips = [
        f"connect {name} {PASSWORD}",
        f'co "{name}" {PASSWORD}',
        f"CONNECT {name} {PASSWORD}",
        f"login {name} {PASSWORD}",
        f"cr {name} {PASSWORD}",
        f"password {PASSWORD}={PASSWORD}",
    ]
    for line in (PASSWORD, *slips, "compose", f":hums by {kind}.", *slips, "."):
        player.send(line)
    if kind == "websocket":
        player.send("\n".join([":pastes.", *slips]))
    seen = player.heard() + onlooker.heard()

    assert f"{name} hums by {kind}." in seen
    assert files_holding(server, f"hums by {kind}", chosen_cluster)
    assert [line for line in seen.split("\n") if PASSWORD in line] == []
    assert files_holding(server, PASSWORD, chosen_cluster) == []
    assert PASSWORD not in "".join(server.output)
