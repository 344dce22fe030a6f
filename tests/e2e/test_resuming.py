"""A websocket that drops and comes back, with nothing missed and nothing run twice."""

import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.clients import PATIENCE
from tests.support.server import PASSWORD


class Link:
    def __init__(self, server, opened, token=None, seen=0):
        address = f"ws://127.0.0.1:{server.web_port}/play/socket"
        self.socket = opened.enter_context(
            connect(address, subprotocols=["dreamhall.resume"], proxy=None)
        )
        self.seen = seen
        self.send("hello", token=token, seen=seen)
        kind, _, self.link = json.loads(self.socket.recv(PATIENCE))
        assert kind == "link"

    def send(self, kind, *items, **options):
        self.socket.send(json.dumps([kind, items, options]))

    def until(self, *last):
        read = ""
        while (message := json.loads(self.socket.recv(PATIENCE))) != list(last):
            self.seen += 1
            read += json.dumps(message)
        self.seen += last[0] != "pong"
        return read

    def do(self, number, line):
        self.send("text", line, n=number)
        return self.until("done", [], {"n": number})

    def cut(self):
        self.socket.socket.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def link(server):
    with ExitStack() as opened:
        yield lambda *resuming: Link(server, opened, *resuming)


def test_a_dropped_link_is_taken_up_where_it_was(server, link):
    tobias, first = server.create("Tobias"), link()
    assert first.link["resumed"] is False
    assert "create NAME" not in first.do(1, f"create Mira {PASSWORD}")
    first.send("text", ":knocks.", n=2)
    tobias.expect("Mira knocks.")
    first.cut()
    tobias.do("page Mira=Still there?")

    second = link(first.link["token"], first.seen)
    assert second.link == {"token": first.link["token"], "resumed": True, "taken": 2}
    second.send("text", ":knocks.", n=2)
    replayed = second.do(3, ":enters.")
    assert (replayed.count("knocks."), replayed.count("Still there?")) == (1, 1)
    assert "Welcome" not in replayed
    assert tobias.heard() == "[OOC] Mira enters."


def test_what_was_confirmed_as_seen_cannot_be_asked_for_again(link):
    first = link()
    first.do(1, f"create Wren {PASSWORD}")
    first.send("seen", count=first.seen)
    first.until("pong", [], {})
    second = link(first.link["token"], 0)
    assert second.link["resumed"] is False
    assert second.link["token"] != first.link["token"]


def test_a_token_is_good_only_until_its_player_quits(link):
    first = link()
    first.do(1, f"create Finch {PASSWORD}")
    with pytest.raises(ConnectionClosed) as closed:
        first.do(2, "quit")
    assert closed.value.rcvd.code == 1000
    for token in (first.link["token"], "a guess"):
        assert link(token, first.seen).link["resumed"] is False
