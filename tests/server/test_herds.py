"""Many connections that type the same line do not queue ahead of another's."""

from functools import partial

import pytest
from twisted.internet.task import Clock

from server.portal import herds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(herds, "_herds", {})
    monkeypatch.setattr(herds, "reactor", clock := Clock())
    return clock


@pytest.fixture
def passed(clock):
    passed = []

    def send(line, sessid):
        if herds.admit(line, sessid, partial(send, line, sessid)):
            passed.append(sessid)

    for sessid in range(5):
        send("home", sessid)
    send(":waves.", 9)
    return passed


def test_they_go_two_at_a_time_in_order_and_nothing_is_left(clock, passed):
    assert passed == [0, 1, 9]
    herds.leave(":waves.", 9)
    for sessid in range(5):
        herds.leave("home", sessid)
    assert passed == [0, 1, 9, 2, 3, 4]
    assert not herds._herds


@pytest.mark.parametrize(("seconds", "let_in"), [(0, [2, 3, 4]), (0.0017, [2, 3]), (0.02, [2])])
def test_the_cheaper_they_prove_the_more_go_at_once(passed, seconds, let_in):
    herds.leave("home", 0, seconds)
    assert passed == [0, 1, 9, *let_in]


def test_only_a_line_at_work_in_a_thread_is_not_waited_for(clock, passed):
    herds.leave_soon("home", 0)
    clock.advance(60)
    assert passed == [0, 1, 9, 2]
