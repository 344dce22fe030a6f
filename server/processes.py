"""Starts, watches and stops the Portal or the game, for the `dreamhall` command."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from server.launch import Launch
from world.core import clock

_SECONDS_TO_STOP = 10
_LONGEST_PAUSE = 30
# One that ran for this long was not failing at its start.
_SECONDS_TO_SETTLE = 30
_QUICK_RESTARTS = 3
_FLAGS = ["-P", "-B", "-m"] if sys.dont_write_bytecode else ["-P", "-m"]

_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
_FIRST_GLIBC_TO_ASK = 2, 35


def _for_huge_pages() -> dict[str, str]:
    """Where Linux gives them only on request, have malloc ask, and have Python use malloc.

    Much of a line's time goes in finding the scattered pages that Python's objects are on.
    """
    with suppress(OSError, ValueError):
        version = (os.confstr("CS_GNU_LIBC_VERSION") or "").removeprefix("glibc ").split(".")
        can_ask = tuple(map(int, version)) >= _FIRST_GLIBC_TO_ASK
        if can_ask and "[madvise]" in _HUGE_PAGES.read_text():
            return {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1", "PYTHONMALLOC": "malloc"}
    return {}


class Part:
    def __init__(self, name: str, launch: Launch, inherited: list[int]) -> None:
        self.name, self._launch, self._inherited = name, replace(launch, part=name), inherited
        self.process: subprocess.Popen[bytes] | None = None
        # While there is no process, when to start one.
        self.due = 0.0
        self.restarts = self._early_deaths = 0
        self._started, self._unfinished = 0.0, b""

    def start(self) -> None:
        launch = replace(self._launch, started_at=clock.now().timestamp())
        with (launch.folder.logs / f"{self.name}-start.log").open("wb") as early_errors:
            self.process = subprocess.Popen(
                [sys.executable, *_FLAGS, f"server.{self.name}"],
                cwd=launch.data,
                env=_for_huge_pages() | dict(os.environ) | launch.as_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=early_errors,
                bufsize=0,
                pass_fds=self._inherited,
                # Ctrl-C reaches only us, and we stop the two in order.
                start_new_session=True,
            )
        self._started, self._unfinished = time.monotonic(), b""

    def fileno(self) -> int:
        assert self.process and self.process.stdout  # noqa: PT018
        return self.process.stdout.fileno()

    def read(self) -> list[str] | None:
        """The lines that it has reported, or None if it is gone."""
        if not (data := os.read(self.fileno(), 65_536)):
            return None
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        return [line.decode(errors="replace") for line in lines]

    def bury(self, *, was_working: bool) -> None:
        """One that keeps failing as it starts is tried ever more slowly."""
        self.stop()
        is_early = not was_working and time.monotonic() - self._started < _SECONDS_TO_SETTLE
        self._early_deaths = self._early_deaths + 1 if is_early else 0
        failures = self._early_deaths - _QUICK_RESTARTS
        self.due = time.monotonic() + (min(_LONGEST_PAUSE, 2**failures) if failures > 0 else 0)

    def stop(self) -> None:
        process, self.process = self.process, None
        if process is None:
            return
        with process:
            process.terminate()
            try:
                process.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                process.kill()
