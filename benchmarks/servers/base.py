"""What a workload needs of a server, and what starting any of them takes."""

import os
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from benchmarks.bots import LOOPBACK
from benchmarks.failure import BenchmarkFailed
from benchmarks.usage import Processes
from benchmarks.worlds.plan import World

PROGRAMS = Path(sys.executable).parent
_CHECKOUT = Path(__file__).parents[2]
_SECONDS_TO_START = 180
_SECONDS_BETWEEN_LOOKS = 0.05


class Server(ABC):
    """One game, whose files are all in one folder and may be copied while it is stopped."""

    name: str
    # A part of the welcome screen, and of the answer to logging in.
    greeting: str
    arrival: str
    login_verb = "connect"

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def install(self) -> None:
        """Make a new game in the empty folder."""

    @abstractmethod
    def populate(self, world: World) -> None: ...

    @abstractmethod
    def start(self) -> int:
        """Return the telnet port, once it is ready for players."""

    @abstractmethod
    def stop(self) -> None:
        """Safe at any point, even partway through `install` or `start`."""

    @abstractmethod
    def processes(self) -> Processes: ...

    def check_stored(self, poses: int) -> None:  # noqa: B027
        """Fail if it keeps a log, and that lacks any of these. Only Dreamhall keeps one."""


def spawn(command: list[str], folder: Path, log: Path, **variables: str) -> subprocess.Popen[bytes]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DREAMHALL", "DJANGO"))}
    with log.open("ab") as output:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=inherited | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            # Ctrl-C reaches only us, and we stop things in order.
            start_new_session=True,
        )


def run_to_end(command: list[str], folder: Path, log: Path, **variables: str) -> None:
    with spawn(command, folder, log, PYTHONPATH=str(_CHECKOUT), **variables) as process:
        try:
            if process.wait():
                raise failure_to_start(log.parent)
        finally:
            process.kill()


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in sockets]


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
