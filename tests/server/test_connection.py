"""The Portal's queue of one player's lines, with a game that the test plays by hand."""

from unittest.mock import Mock

import pytest
from twisted.internet.task import Clock

from server import wire
from server.portal import connection as connections
from server.portal import shares
from world.text.terminal import Screen, draw


class Client(connections.Connection):
    def draw(self, blocks):
        return "\n".join(draw(blocks, Screen()))

    def send(self, drawn):
        self.shown += drawn


@pytest.fixture
def client(engine, monkeypatch):
    sessions = Mock(is_ready=True, passed=[], __len__=lambda _: 0)

    def pass_on(line):
        sessions.passed.append(line.text)
        line.serial = len(sessions.passed)

    sessions.pass_on = pass_on
    monkeypatch.setattr(engine, "PORTAL_SESSION_HANDLER", sessions)
    monkeypatch.setattr(connections, "reactor", clock := Clock())
    monkeypatch.setattr(shares.time, "monotonic", clock.seconds)
    monkeypatch.setattr(shares, "_addresses", {})
    monkeypatch.setattr(connections.herds, "_herds", {})
    monkeypatch.setattr("world.internals.sockets.beneath", lambda transport: Mock(connected=False))
    client = Client()
    client.transport, client.shown, client.passed, client.clock = None, "", sessions.passed, clock
    client.begin("telnet", "192.0.2.1")
    client.logged_in = True
    client.typed("first")
    client.typed("second")
    return client


def test_a_line_that_stored_nothing_runs_again_after_a_crash(client):
    client.go_on(stored_serial=0)
    assert (client.passed, client.shown) == (["first", "first"], "")


def test_a_line_that_was_stored_does_not(client):
    client.go_on(stored_serial=1)
    assert client.passed == ["first", "second"]
    assert "was not run again" in client.shown


def test_a_line_that_the_game_died_in_is_never_sent_again(client):
    client.go_on(stored_serial=0, begun_serial=1)
    assert client.passed == ["first", "second"]
    assert "that line did nothing" in client.shown


def test_a_line_with_an_id_is_sent_again_even_if_it_may_be_stored(client):
    for _ in range(2):
        client.finished(wire.Finished(client.sessid, True, 0, None))
    client.typed("third", line_id="abcdefgh")
    client.go_on(stored_serial=3, begun_serial=3)
    assert (client.passed[2:], client.shown) == (["third", "third"], "")


def test_a_costly_line_holds_up_the_next_until_its_share_is_earned(client):
    # One second is free. The other half takes five to earn, at a tenth.
    client.finished(wire.Finished(client.sessid, True, 1.5, None))
    client.clock.advance(4.9)
    assert client.passed == ["first"]
    client.clock.advance(0.2)
    assert client.passed == ["first", "second"]


def test_a_crowd_logging_in_is_spaced_out_but_holds_up_no_other_address(client, monkeypatch):
    monkeypatch.setattr(shares, "_arrivals", shares._Bucket(2))

    def arrive(address, line):
        visitor = Client()
        visitor.transport = None
        visitor.begin("telnet", address)
        visitor.typed(line)

    for _ in range(30):
        arrive("192.0.2.2", "club")
    arrive("192.0.2.3", "newcomer")
    assert client.passed == ["first", "club", "club"]
    client.clock.advance(0.011)
    assert client.passed[3:] == ["newcomer"]
    client.clock.pump([0.01] * 60)
    assert client.passed.count("club") == 30
