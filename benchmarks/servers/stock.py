"""A fresh `evennia --init` game."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
from msgspec.json import encode

from benchmarks.bots import LOOPBACK, Crowd, NeverHeard
from benchmarks.servers.base import PROGRAMS, Server, free_ports, run_to_end, spawn, wait_until
from benchmarks.usage import Processes
from benchmarks.worlds.plan import World

_EVENNIA = str(PROGRAMS / "evennia")
_LAUNCHES = 3
# A daemon is in neither its parent's process group nor its pid file for a moment.
_SECONDS_TO_SETTLE = 0.5


class StockEvennia(Server):
    name = "Stock Evennia"
    greeting = "connect <username> <password>"
    arrival = "You become"
    _twistd_options: tuple[str, ...] = ()

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._game = folder / "game"
        self._log = folder / "launcher.log"
        self._launcher: subprocess.Popen[bytes] | None = None

    def install(self) -> None:
        run_to_end([_EVENNIA, "--init", self._game.name], self.folder, self._log)
        run_to_end([_EVENNIA, "migrate"], self._game, self._log)

    def populate(self, world: World) -> None:
        if not world.has_real_hashes:
            # A cheap hash of its usual kind would not do: stock replaces that at each login.
            self._add_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"])
        command = [sys.executable, "-m", "benchmarks.worlds.stock", encode(world).decode()]
        run_to_end(command, self._game, self._log)

    def start(self) -> int:
        self._write_twistd()
        telnet, web, inner_web, websocket, amp = free_ports(5)
        self._add_settings(
            TELNET_PORTS=[telnet],
            WEBSERVER_PORTS=[(web, inner_web)],
            WEBSOCKET_CLIENT_PORT=websocket,
            AMP_PORT=amp,
            TELNET_INTERFACES=[LOOPBACK],
            WEBSERVER_INTERFACES=[LOOPBACK],
            WEBSOCKET_CLIENT_INTERFACE=LOOPBACK,
            MAX_CONNECTION_RATE=1_000_000,
        )
        # On a busy machine the launcher gives up on the Portal, and never starts the Server.
        for _ in range(_LAUNCHES):
            if not self._pid("server"):
                self._launch()
        wait_until(lambda: self._greets(telnet), lambda: not self._pid("server"), self.folder)
        return telnet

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

    def processes(self) -> Processes:
        pids = {"game": self._pid("server"), "portal": self._pid("portal")}
        return {part: psutil.Process(pid) for part, pid in pids.items() if pid}

    def _launch(self) -> None:
        path = os.pathsep.join([str(self.folder), *os.get_exec_path()])
        self._launcher = spawn([_EVENNIA, "start"], self._game, self._log, PATH=path)
        self._launcher.wait()

    def _write_twistd(self) -> None:
        """The launcher takes `twistd` from PATH."""
        command = [sys.executable, "-P", str(Path(__file__).with_name("twistd.py"))]
        script = self.folder / "twistd"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*command, *self._twistd_options])} "$@"\n')
        script.chmod(0o700)

    def _add_settings(self, **changes: object) -> None:
        with (self._game / "server/conf/settings.py").open("a") as settings:
            settings.writelines(f"{name} = {value!r}\n" for name, value in changes.items())

    def _greets(self, port: int) -> bool:
        """Whoever connects before the Server is up is never greeted."""
        with closing(Crowd(port, patience_seconds=3)) as probe, suppress(NeverHeard, OSError):
            probe.wait_for(self.greeting, [probe.add("The probe")])
            return True
        return False

    def _pid(self, part: str) -> int | None:
        try:
            return int((self._game / f"server/{part}.pid").read_text())
        except (FileNotFoundError, ValueError):
            return None


class EvenniaWithoutNagle(StockEvennia):
    name = "Evennia with TCP_NODELAY"
    _twistd_options = ("--no-delay",)
