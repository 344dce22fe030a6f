"""Measures the Portal or the game from within, and reports each second, if [metrics] is set."""

import time
from bisect import bisect_left
from collections.abc import Callable

import msgspec

from server import child
from server.launch import Launch

# The upper bounds of the histograms' buckets, in seconds.
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)
_SECONDS_BETWEEN_TICKS = 0.05
_TICKS_TO_A_REPORT = 20


class Tally(msgspec.Struct):
    """How many times fell in each bucket, and in none."""

    counts: list[int] = msgspec.field(default_factory=lambda: [0] * (len(BOUNDS) + 1))
    seconds: float = 0

    def note(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds

    def __add__(self, other: "Tally") -> "Tally":
        counts = [mine + theirs for mine, theirs in zip(self.counts, other.counts, strict=True)]
        return Tally(counts, self.seconds + other.seconds)


class Vitals(msgspec.Struct, array_like=True, tag="vitals"):
    delays: Tally = msgspec.field(default_factory=Tally)
    stalls: Tally = msgspec.field(default_factory=Tally)
    queues: dict[str, int] = {}

    @classmethod
    def read(cls, line: str) -> "Vitals | None":
        return msgspec.json.decode(line, type=cls) if line.startswith('["vitals"') else None


# Since the last report.
latest = Vitals()


def watch(queues: Callable[[], dict[str, int]]) -> None:
    """A stall is how late a timer rings: all that the process had to do waited as long."""
    from server.wire import reactor

    def wait(ticks: int) -> None:
        due = time.monotonic() + _SECONDS_BETWEEN_TICKS
        reactor.callLater(_SECONDS_BETWEEN_TICKS, tick, ticks + 1, due)

    def tick(ticks: int, due: float) -> None:
        latest.stalls.note(max(0, time.monotonic() - due))
        wait(ticks)
        if ticks % _TICKS_TO_A_REPORT == 0:
            latest.queues = queues()
            child.report(msgspec.json.encode(latest).decode())
            latest.delays, latest.stalls = Tally(), Tally()

    if Launch.current().has_metrics:
        wait(0)
