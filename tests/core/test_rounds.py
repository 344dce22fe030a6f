"""A second's rounds run in slices, and players' lines run between them."""

from types import SimpleNamespace

import pytest

from world.core import Round
from world.core.runtime import housekeeping


@pytest.fixture
def second(game, monkeypatch):
    """Gives the slices of one round, in which `second.work` takes that many milliseconds."""

    def second(chore):
        monkeypatch.setattr(housekeeping, "_all_rounds", lambda: [chore])
        return housekeeping.Rounds().next_slices()

    second.work = (spent := []).append
    clock = SimpleNamespace(monotonic=lambda: 0, thread_time=lambda: sum(spent) / 1000)
    monkeypatch.setattr(housekeeping, "time", clock)
    return second


def test_what_a_line_has_settled_meanwhile_is_left_and_nothing_is_done_twice(second):
    due, done = ["a", "b", "c", "d", "e"], []

    def act(item):
        done.append(item)
        second.work(3)

    slices = second(Round(1, act, lambda: due))
    next(slices)
    assert done == ["a", "b"]
    due.remove("c")
    list(slices)
    assert done == ["a", "b", "d", "e"]


def test_a_round_that_finishes_is_not_cut(second):
    assert len(list(second(Round(1, second.work, lambda: [100, 100, 100], finishes=True)))) == 1


@pytest.mark.parametrize(("repeats", "slices"), [(True, 4), (False, 1)])
def test_a_round_repeats_only_if_it_says_so_and_while_there_is_time(second, repeats, slices):
    endless = Round(1, lambda: second.work(40) or True, repeats=repeats)
    assert len(list(second(endless))) == slices
