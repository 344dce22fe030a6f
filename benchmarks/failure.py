"""How a run ends early."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from click import ClickException

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM)


class BenchmarkFailed(ClickException):
    """A row has no figures to give."""


class Stopped(ClickException):
    """The whole run is over."""


@contextmanager
def bounded_run(seconds: int) -> Iterator[ExitStack]:
    """A stack that unwinds on a signal or at the time limit, and is never stopped halfway."""

    def ignore_signals() -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    def stop(number: int, frame: FrameType | None) -> None:
        ignore_signals()
        is_late = number == signal.SIGALRM
        raise Stopped(f"Not finished after {seconds} s." if is_late else "Interrupted.")

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)
    signal.alarm(seconds)
    with ExitStack() as running:
        try:
            yield running
        finally:
            ignore_signals()
