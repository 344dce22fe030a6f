"""Serves /metrics from the `dreamhall` command, which can answer while the game is stuck or gone.

It has a port of its own, so that no proxy in front of the web port passes it on.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from server.control import Status
from server.datafolder import CannotStart, DataFolder
from server.vitals import BOUNDS, Tally, Vitals
from world.config import Metrics

_STATES = ("ready", "starting", "not answering", "cannot save")


class Exporter(Collector):
    """It is read from other threads, so what it holds is replaced and never changed."""

    def __init__(self, folder: DataFolder, settings: Metrics, status: Status) -> None:
        self._folder, self.status = folder, status
        self._totals = {"portal": Vitals(), "game": Vitals()}
        self.address = self._listen(settings)

    def _listen(self, settings: Metrics) -> str:
        assert settings.port is not None
        (registry := CollectorRegistry()).register(self)
        try:
            server, _ = start_http_server(settings.port, settings.bind, registry)
        except OSError as error:
            raise CannotStart(
                f"Cannot listen on port {settings.port} of {settings.bind}: "
                f"{str(error.strerror).lower()}. Try another port or bind under [metrics]."
            ) from None
        host = f"[{settings.bind}]" if ":" in settings.bind else settings.bind
        return f"http://{host}:{server.server_port}/metrics"

    def hear(self, part: str, news: Vitals) -> None:
        old = self._totals[part]
        self._totals[part] = Vitals(old.delays + news.delays, old.stalls + news.stalls, news.queues)

    def collect(self) -> Iterator[Metric]:
        yield from self._of_the_server(self.status)
        yield from self._of_the_processes(self.status)
        delay = HistogramMetricFamily(
            "dreamhall_delay_seconds", "From a line's being passed to the game until it is done."
        )
        _add(delay, [], self._totals["portal"].delays)
        stalls = HistogramMetricFamily(
            "dreamhall_stall_seconds", "How late a frequent timer rang.", labels=["process"]
        )
        queues = GaugeMetricFamily("dreamhall_queued", "Work that is waiting.", labels=["queue"])
        for part, vitals in self._totals.items():
            _add(stalls, [part], vitals.stalls)
            for name, length in vitals.queues.items():
                queues.add_metric([name], length)
        yield from (delay, stalls, queues)

    def _of_the_server(self, status: Status) -> Iterator[Metric]:
        state = GaugeMetricFamily("dreamhall_state", "1 for the state it is in.", labels=["state"])
        for each in _STATES:
            state.add_metric([each], each == status.state)
        yield state
        yield GaugeMetricFamily("dreamhall_connections", "Open to players.", status.connections)
        yield GaugeMetricFamily("dreamhall_characters", "Being played.", status.characters)
        yield GaugeMetricFamily(
            "dreamhall_backup_age_seconds", "Of the newest daily backup.", self._backup_age()
        )

    def _of_the_processes(self, status: Status) -> Iterator[Metric]:
        restarts = CounterMetricFamily(
            "dreamhall_restarts", "Times that a process died.", labels=["process"]
        )
        for name, part in (("portal", status.portal), ("game", status.game)):
            restarts.add_metric([name], part.restarts)
            if part.pid:
                yield from _usage(name, part.pid)
        yield restarts

    def _backup_age(self) -> float:
        """Infinite if there is none, so that an alert on its age covers that too."""
        with suppress(IndexError, OSError):
            return time.time() - self._folder.daily_backups()[-1].stat().st_mtime
        return math.inf


def _usage(name: str, pid: int) -> Iterator[Metric]:
    yield from ProcessCollector(f"dreamhall_{name}", lambda: pid, registry=None).collect()


def _add(histogram: HistogramMetricFamily, labels: list[str], tally: Tally) -> None:
    bounds = [*map(str, BOUNDS), "+Inf"]
    buckets = list(zip(bounds, accumulate(tally.counts), strict=True))
    histogram.add_metric(labels, buckets, tally.seconds)
