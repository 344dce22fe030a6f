"""Queues each Dream's cues, and holds the Dream to its share of the game's time.

Cues run after the command that set them off has committed. A Dream that has used up its share
falls behind, and catches up in later rounds.
"""

from __future__ import annotations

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

work_clock = time.thread_time
# It may give back the rest of the player's own command, which is not charged to the Dream.
type Job = Callable[[], Callable[[], object] | None]


@dataclass
class _Share:
    jobs: deque[Job] = field(default_factory=deque)
    # By this time, all that it has spent will have been made up.
    repaid_at: float = 0

    def seconds_left(self) -> float:
        return _SECONDS_SAVED_UP - max(0, self.repaid_at - clock.now().timestamp()) * SHARE

    def charge(self, seconds: float) -> None:
        cost = seconds * min(max(1, seconds / _UNFELT), _DEAREST)
        self.repaid_at = max(self.repaid_at, clock.now().timestamp()) + cost / SHARE


_shares: dict[int, _Share] = {}
_working: set[int] = set()


def is_behind(dream_id: int) -> bool:
    share = _shares.get(dream_id)
    return share is not None and share.seconds_left() <= 0


def with_queues() -> list[int]:
    return [pk for pk, share in _shares.items() if share.jobs]


def able_to_catch_up() -> list[int]:
    now = clock.now().timestamp()
    for pk in [pk for pk, share in _shares.items() if not share.jobs and share.repaid_at < now]:
        del _shares[pk]
    return [pk for pk in with_queues() if not is_behind(pk)]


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
    if dream_id in _working:
        return
    share, spent, sequels = _shares[dream_id], 0.0, []
    _working.add(dream_id)
    try:
        while share.jobs and spent < _LONGEST_STRETCH and share.seconds_left() > 0:
            began = work_clock()
            sequels.append(share.jobs.popleft()())
            spent += work_clock() - began
    finally:
        _working.discard(dream_id)
        share.charge(spent)
    for sequel in filter(None, sequels):
        sequel()
