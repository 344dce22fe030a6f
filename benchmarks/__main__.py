"""Time a room of 50 on Dreamhall and on stock Evennia, in one run."""

import argparse
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import report, room
from benchmarks.bots import Crowd
from benchmarks.failure import BenchmarkFailed, bounded_run
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia

_BOTS = 50
# One each, to fill whatever a server caches for a player.
_WARM_UP_POSES = _BOTS
_TIMED_POSES = 300
_SECONDS_ALLOWED = 900


def _progress(line: str) -> None:
    print(line, file=sys.stderr)


def _start_and_fill(server: Server, running: ExitStack) -> Crowd:
    _progress(f"{server.name}: starting, and seating {_BOTS} bots...")
    running.callback(server.stop)
    crowd = running.enter_context(closing(Crowd(server.start())))
    room.fill(crowd, server, _BOTS)
    return crowd


def _measure(running: ExitStack) -> str:
    folder = Path(running.enter_context(TemporaryDirectory(prefix="dreamhall-benchmark-")))
    dreamhall = Dreamhall(folder / "dreamhall")
    servers: list[Server] = [
        dreamhall,
        StockEvennia(folder / "stock"),
        StockEvennia(folder / "stock-no-delay", no_delay=True),
    ]
    crowds = {server.name: _start_and_fill(server, running) for server in servers}

    sent = [room.pose_text(number) for number in range(_WARM_UP_POSES)]
    room.time_poses(crowds, sent, rest_seconds=0)
    tables = []
    for pacing, rest_seconds in room.PACINGS.items():
        _progress(f"{pacing}: timing {_TIMED_POSES} poses on each server...")
        texts = [room.pose_text(len(sent) + number) for number in range(_TIMED_POSES)]
        delays = room.time_poses(crowds, texts, rest_seconds)
        tables.append(report.table(pacing, delays, baseline=dreamhall.name))
        sent += texts

    dreamhall.stop()
    if (stored := dreamhall.logged_poses()) != sent:
        raise BenchmarkFailed(
            f"Dreamhall's log ({len(stored)} poses) differs from the {len(sent)} that were sent."
        )
    return "\n\n".join([*tables, f"Dreamhall logged all {len(sent)} poses."])


def main() -> None:
    argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__).parse_args()
    try:
        with bounded_run(_SECONDS_ALLOWED) as running:
            print(_measure(running))
    except (BenchmarkFailed, OSError) as failure:
        sys.exit(f"benchmarks: {failure}")


if __name__ == "__main__":
    main()
