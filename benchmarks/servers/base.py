"""What a workload needs of a server, and what starting any of them takes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from benchmarks.failure import BenchmarkFailed

PASSWORD = "plum-lantern-river"
PROGRAMS = Path(sys.executable).parent
_SECONDS_TO_START = 180
_SECONDS_BETWEEN_LOOKS = 0.05


class Server(Protocol):
    name: str
    greeting: str

    def start(self) -> int:
        """Return the telnet port, once it is ready for players."""

    def stop(self) -> None:
        """Safe at any point, even partway through `start`."""

    def way_in(self, name: str) -> list[tuple[str, str]]:
        """The lines that take a new player to the room, each with a part of its answer."""


def spawn(command: list[str], folder: Path, log: Path, **variables: str) -> subprocess.Popen[bytes]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DREAMHALL", "DJANGO"))}
    with log.open("ab") as output:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=inherited | {"PYTHONDONTWRITEBYTECODE": "1"} | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            # Ctrl-C reaches only us, and we stop things in order.
            start_new_session=True,
        )


def wait_until[T](look: Callable[[], T | None], has_died: Callable[[], bool], folder: Path) -> T:
    """The first true thing that `look` returns."""
    deadline = time.monotonic() + _SECONDS_TO_START
    while not (found := look()):
        if has_died() or time.monotonic() > deadline:
            raise failure_to_start(folder)
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return found


def failure_to_start(folder: Path) -> BenchmarkFailed:
    """Quotes the logs, which are about to be deleted."""
    endings = (
        f"\n--- {log.name}\n{log.read_text(errors='replace')[-1500:]}"
        for log in sorted(folder.rglob("*.log"))
    )
    return BenchmarkFailed(f"The {folder.name} server did not start.{''.join(endings)}")
