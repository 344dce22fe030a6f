"""Queues each Dream's cues, and holds the Dream to its share of the game's time.

Cues run after the command that set them off has committed. A Dream that has used up its share
falls behind, and catches up in later rounds.
"""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from world.core import clock
from world.core.transaction import after_commit

MOST_QUEUED = 200
SHARE = 0.02
_SECONDS_SAVED_UP = 2.0
_LONGEST_STRETCH = 0.03
# Other players feel one long stretch and not many short ones, so a longer one costs more a second.
_UNFELT, _DEAREST = 0.002, 20
# Dreams that keep taking stretches this long take turns, and have this share among them all.
_LONG_STRETCH, _SHARE_OF_THE_HEAVY = 0.01, 0.01
_HEAVY_AFTER, _HEAVY_SAVED_UP = 0.3, 0.1

work_clock = time.thread_time
# It may give back the rest of the player's own command, which is not charged to the Dream.
type Job = Callable[[], Callable[[], object] | None]


@dataclass
class _Debt:
    """Time spent, which is made up at a steady rate."""

    rate: float
    repaid_at: float = 0

    @property
    def seconds(self) -> float:
        return max(0, self.repaid_at - clock.now().timestamp()) * self.rate

    def add(self, seconds: float, most: float = math.inf) -> None:
        self.repaid_at = clock.now().timestamp() + min(self.seconds + seconds, most) / self.rate


@dataclass
class _Share:
    jobs: deque[Job] = field(default_factory=deque)
    debt: _Debt = field(default_factory=lambda: _Debt(SHARE))
    last_stretch: float = 0

    @property
    def is_heavy(self) -> bool:
        return self.last_stretch > _LONG_STRETCH and self.debt.seconds > _HEAVY_AFTER

    @property
    def is_behind(self) -> bool:
        must_queue = self.is_heavy and _heavy.seconds > _HEAVY_SAVED_UP
        return must_queue or self.debt.seconds >= _SECONDS_SAVED_UP

    def charge(self, seconds: float) -> None:
        self.debt.add(seconds * min(max(1, seconds / _UNFELT), _DEAREST))
        self.last_stretch = seconds
        if self.is_heavy:
            _heavy.add(seconds, most=_HEAVY_SAVED_UP + seconds)


_shares: dict[int, _Share] = {}
_heavy = _Debt(_SHARE_OF_THE_HEAVY)
_working: set[int] = set()


def is_behind(dream_id: int) -> bool:
    return dream_id in _shares and _shares[dream_id].is_behind


def queued() -> int:
    return sum(len(share.jobs) for share in _shares.values())


def with_queues() -> list[int]:
    return [pk for pk, share in _shares.items() if share.jobs]


def able_to_catch_up() -> list[int]:
    """The one that owes least comes first."""
    for pk in [pk for pk, share in _shares.items() if not (share.jobs or share.debt.seconds)]:
        del _shares[pk]
    ready = (pk for pk in with_queues() if not is_behind(pk))
    return sorted(ready, key=lambda pk: _shares[pk].debt.repaid_at)


def queue(dream_id: int, *jobs: Job) -> None:
    """Once the open transaction has committed. What does not fit is dropped."""

    def add() -> None:
        waiting = _shares.setdefault(dream_id, _Share()).jobs
        waiting.extend(jobs[: MOST_QUEUED - len(waiting)])
        _work(dream_id)

    after_commit(add)


def forget_queue(dream_id: int) -> None:
    if share := _shares.get(dream_id):
        after_commit(share.jobs.clear)


def _work(dream_id: int) -> None:
    if dream_id in _working or is_behind(dream_id):
        return
    share, spent, sequels = _shares[dream_id], 0.0, []
    _working.add(dream_id)
    try:
        while share.jobs and spent < _LONGEST_STRETCH:
            began = work_clock()
            sequels.append(share.jobs.popleft()())
            spent += work_clock() - began
    finally:
        _working.discard(dream_id)
        share.charge(spent)
    for sequel in filter(None, sequels):
        sequel()
