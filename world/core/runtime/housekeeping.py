"""Runs the features' timed rounds. Deadlines are stored, so a restart loses none."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from world.core import features
from world.core.features import Round
from world.core.transaction import after_commit, guarded

# One second's rounds share the first, and what is left is still due. Players' lines are run
# between slices of the second.
_SECONDS_FOR_THE_ROUNDS, _SECONDS_FOR_A_SLICE = 0.15, 0.005
_BUSY_SHARE = 0.75


def _all_rounds() -> list[Round]:
    return [each for feature in features.installed() for each in feature.rounds]


def _make(chore: Round, done: list[Any], out_of_time: float) -> bool:
    """Whether it has more to do. What is due is found afresh, since lines may have changed it.

    Each thing has its own transaction, so that a fault in one does not hold up the rest.
    """
    due: list[Any] = []
    has_more: list[object] = []
    with guarded():
        if chore.find:
            due = list(chore.find())
        else:
            after_commit(partial(has_more.append, chore.act()))
    for item in done:
        if item in due:
            due.remove(item)
    for left, item in zip(reversed(range(len(due))), due, strict=True):
        done.append(item)
        with guarded():
            chore.act(item)
        if left and time.thread_time() > out_of_time and not chore.finishes:
            return True
    return chore.repeats and any(has_more)


def _in_slices(chores: Iterable[Round], seconds: float = _SECONDS_FOR_A_SLICE) -> Iterator[None]:
    """They take turns, and each has one at least. Quick ones share a slice."""
    waiting: deque[tuple[Round, list[Any]]] = deque((chore, []) for chore in chores)
    seconds_left = _SECONDS_FOR_THE_ROUNDS
    while waiting:
        began = time.thread_time()
        while waiting and time.thread_time() - began <= seconds:
            chore, done = waiting.popleft()
            if _make(chore, done, began + seconds) and time.thread_time() - began < seconds_left:
                waiting.append((chore, done))
        seconds_left -= time.thread_time() - began
        yield


def make_rounds() -> None:
    """Every round, now."""
    for chore in _all_rounds():
        for _ in _in_slices([chore], _SECONDS_FOR_THE_ROUNDS):
            pass


class Rounds:
    def __init__(self) -> None:
        self._seconds = count()
        self._last_called, self._worked = time.monotonic(), time.thread_time()

    def _has_been_busy(self) -> bool:
        """Since this was last asked."""
        now, worked = time.monotonic(), time.thread_time()
        is_busy = worked - self._worked > _BUSY_SHARE * (now - self._last_called)
        self._last_called, self._worked = now, worked
        return is_busy

    def next_slices(self) -> Iterator[None]:
        """Called each second. The rounds are staggered, so that they do not all fall on one."""
        second, is_busy = next(self._seconds), self._has_been_busy()
        return _in_slices(
            chore
            for offset, chore in enumerate(_all_rounds())
            if (second - offset) % chore.seconds == 0 and not (is_busy and chore.can_wait)
        )

    def make_next(self) -> None:
        for _ in self.next_slices():
            pass
