"""A fresh `evennia --init` game."""

import os
import secrets
import shlex
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from benchmarks.bots import LOOPBACK, Crowd, NeverHeard
from benchmarks.servers.base import PASSWORD, PROGRAMS, failure_to_start, spawn, wait_until

# A daemon is in neither its parent's process group nor its pid file for a moment.
_SECONDS_TO_SETTLE = 0.5


class StockEvennia:
    greeting = "connect <username> <password>"

    def __init__(self, folder: Path, *, no_delay: bool = False) -> None:
        self.name = "Evennia with TCP_NODELAY" if no_delay else "Stock Evennia"
        self._folder = folder
        self._game = folder / "game"
        self._no_delay = no_delay
        self._launcher: subprocess.Popen[bytes] | None = None

    def start(self) -> int:
        self._folder.mkdir()
        self._write_twistd()
        self._launch(self._folder, "--init", self._game.name).wait()
        if not self._game.exists():
            raise failure_to_start(self._folder)
        self._launch(self._game, "migrate").wait()
        port = self._write_settings()
        self._launch(self._game, "start")
        self._wait_for_restart()
        wait_until(lambda: self._greets(port), self._has_died, self._folder)
        return port

    def stop(self) -> None:
        """Parents first, so that none starts another. The data is thrown away, so SIGKILL."""
        if self._launcher:
            with suppress(ProcessLookupError):
                os.killpg(self._launcher.pid, signal.SIGKILL)
            self._launcher.wait()
            self._launcher = None
            for part in ("portal", "server"):
                time.sleep(_SECONDS_TO_SETTLE)
                if pid := self._pid(part):
                    with suppress(ProcessLookupError):
                        os.killpg(os.getpgid(pid), signal.SIGKILL)
            time.sleep(_SECONDS_TO_SETTLE)

    def way_in(self, name: str) -> list[tuple[str, str]]:
        return [
            (f"create {name} {PASSWORD}", "Is this what you intended?"),
            ("y", "was created"),
            (f"connect {name} {PASSWORD}", "Limbo"),
        ]

    def _launch(self, folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
        self._launcher = spawn(
            [str(PROGRAMS / "evennia"), *arguments],
            folder,
            self._folder / "launcher.log",
            PATH=os.pathsep.join([str(self._folder), *os.get_exec_path()]),
            EVENNIA_SUPERUSER_USERNAME="owner",
            EVENNIA_SUPERUSER_EMAIL="",
            EVENNIA_SUPERUSER_PASSWORD=secrets.token_urlsafe(),
        )
        return self._launcher

    def _write_twistd(self) -> None:
        """The launcher takes `twistd` from PATH."""
        command = [sys.executable, "-P", str(Path(__file__).with_name("twistd.py"))]
        command += ["--no-delay"] if self._no_delay else []
        script = self._folder / "twistd"
        script.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        script.chmod(0o700)

    def _write_settings(self) -> int:
        telnet, web, inner_web, websocket, amp = _free_ports(5)
        changes = {
            "TELNET_PORTS": [telnet],
            "WEBSERVER_PORTS": [(web, inner_web)],
            "WEBSOCKET_CLIENT_PORT": websocket,
            "AMP_PORT": amp,
            "TELNET_INTERFACES": [LOOPBACK],
            "WEBSERVER_INTERFACES": [LOOPBACK],
            "WEBSOCKET_CLIENT_INTERFACE": LOOPBACK,
            "MAX_CONNECTION_RATE": 1000,
            "CREATION_THROTTLE_LIMIT": 1000,
        }
        with (self._game / "server/conf/settings.py").open("a") as settings:
            settings.writelines(f"{name} = {value!r}\n" for name, value in changes.items())
        return telnet

    def _wait_for_restart(self) -> None:
        """On first boot the Server reports that it is running, and then is replaced."""
        pids_seen: set[int | None] = set()

        def has_restarted() -> bool:
            pids_seen.add(self._pid("server"))
            return len(pids_seen - {None}) > 1

        wait_until(has_restarted, self._has_died, self._folder)

    def _greets(self, port: int) -> bool:
        """Whoever connects before the Server is back is never greeted."""
        with closing(Crowd(port, patience_seconds=3)) as probe, suppress(NeverHeard):
            probe.wait_for(self.greeting, [probe.add("The probe")])
            return True
        return False

    def _has_died(self) -> bool:
        is_launching = self._launcher is not None and self._launcher.poll() is None
        return not is_launching and self._pid("portal") is None

    def _pid(self, part: str) -> int | None:
        try:
            return int((self._game / f"server/{part}.pid").read_text())
        except (FileNotFoundError, ValueError):
            return None


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in sockets]
