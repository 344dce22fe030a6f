"""What a server's processes, and the bots, take of the machine."""

import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.failure import BenchmarkFailed

type Processes = Mapping[str, psutil.Process]

_IDLE_SHARE = 0.1
_SECONDS_OF_IDLENESS = 0.5
_SECONDS_TO_SETTLE = 120


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


class CpuMeter:
    def __init__(self, processes: Processes) -> None:
        self._processes = {**processes, "bots": psutil.Process()}
        self._began = time.perf_counter()
        self._before = {part: _cpu_seconds(one) for part, one in self._processes.items()}

    def shares(self) -> dict[str, float]:
        """Of one core, since the meter was made."""
        seconds = time.perf_counter() - self._began
        return {
            part: (_cpu_seconds(one) - self._before[part]) / seconds
            for part, one in self._processes.items()
        }


def megabytes(processes: Processes) -> float:
    """The sum of their resident sets, so pages that they share are counted for each."""
    return sum(one.memory_info().rss for one in processes.values()) / 1e6


def wait_until_idle(processes: Processes) -> None:
    """What a server does once, on starting, is no part of any figure."""
    for _ in range(int(_SECONDS_TO_SETTLE / _SECONDS_OF_IDLENESS)):
        meter = CpuMeter(processes)
        time.sleep(_SECONDS_OF_IDLENESS)
        if sum(meter.shares().values()) < _IDLE_SHARE:
            return
    raise BenchmarkFailed(f"A server with nothing to do is busy after {_SECONDS_TO_SETTLE} s.")


def find_profiler() -> str:
    if program := shutil.which("py-spy"):
        return program
    raise BenchmarkFailed("--profile needs py-spy on PATH: `uv tool install py-spy`.")


@contextmanager
def profiling(pids: Mapping[Path, int]) -> Iterator[None]:
    """Writes each process's stacks to its file, folded, with how often each was seen."""
    with ExitStack() as running:
        for file, pid in pids.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            command = [find_profiler(), "record", "--nonblocking", "--format", "raw"]
            command += ["--pid", str(pid), "--output", str(file)]
            spy = running.enter_context(
                subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
            )
            running.callback(spy.send_signal, signal.SIGINT)
        yield
