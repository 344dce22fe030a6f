"""Hurries a word index that is far behind at a start, as after an upgrade, and tells the operator.

Its ordinary round has a small part of the game's time. This gives it all that nobody else wants.
"""

import time
from functools import partial

from server.game import checkpoints
from server.game.prepare import Report
from server.wire import reactor
from world.core import transaction
from world.scenes.history.indexing import INDEX

_FAR_BEHIND = 5_000
# In seconds. A line that arrives waits for the rest of one slice.
_SLICE, _REST_AFTER_A_LINE, _REST_AFTER_TROUBLE = 0.02, 0.1, 1
_BETWEEN_REPORTS = 15


class Reindexing:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._reported_at, self._last_line = time.monotonic(), transaction.serial

    def begin(self) -> None:
        with transaction.guarded():
            reached, last = INDEX.progress()
            if last - reached > _FAR_BEHIND:
                self._say(reached, last, " People can play and search meanwhile.")
                reactor.callLater(0, self._go_on)

    def _say(self, reached: int, last: int, more: str = "") -> None:
        self._reported_at = time.monotonic()
        self._report(f"Building the word index: {reached:,} of {last:,} entries.{more}")

    def _go_on(self) -> None:
        has_company, self._last_line = transaction.serial != self._last_line, transaction.serial
        stored: list[tuple[int, int]] = []
        if not checkpoints.is_held_up():
            with transaction.guarded():
                INDEX.catch_up(_SLICE)
                transaction.after_commit(partial(stored.append, INDEX.progress()))
        if not stored:
            reactor.callLater(_REST_AFTER_TROUBLE, self._go_on)
            return
        reached, last = stored[0]
        if reached == last:
            self._report("The word index is built.")
        else:
            if time.monotonic() > self._reported_at + _BETWEEN_REPORTS:
                self._say(reached, last)
            reactor.callLater(_REST_AFTER_A_LINE if has_company else 0, self._go_on)
