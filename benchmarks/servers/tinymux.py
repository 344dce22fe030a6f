"""Debian's TinyMUX, with its smallest database: one room, and no softcode."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.bots import LOOPBACK
from benchmarks.failure import BenchmarkFailed
from benchmarks.servers.base import Server, free_ports, spawn, wait_until
from benchmarks.usage import Processes
from benchmarks.worlds.plan import World

_PROGRAMS = Path("/usr/lib/tinymux/game/bin")
_SETTINGS = f"""
input_database netmux.db
output_database netmux.db.new
crash_database netmux.db.CRASH
game_dir_file netmux.dir
game_pag_file netmux.pag
connect_file greeting.txt
ip_address {LOOPBACK}
hostnames no
command_quota_max 1000000
command_quota_increment 1000000
output_limit 1000000
"""


class TinyMux(Server):
    name = "TinyMUX"
    greeting = "Welcome to TinyMUX"
    arrival = "Limbo"
    # Its hashing is cheap, so players are made as they come.
    login_verb = "create"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._process: subprocess.Popen[bytes] | None = None

    @staticmethod
    def is_installed() -> bool:
        return (_PROGRAMS / "netmux").exists()

    def install(self) -> None:
        """Its helper for looking up host names is left out, so it cannot look any up."""
        (self.folder / "greeting.txt").write_text(f"{self.greeting}\n")
        (self.folder / "bin").mkdir()
        (self.folder / "bin/stubslave").symlink_to(_PROGRAMS / "stubslave")

    def populate(self, world: World) -> None:
        if len(world.seating) > 1:
            raise BenchmarkFailed("TinyMUX is set up here with one room only.")

    def start(self) -> int:
        (port,) = free_ports(1)
        (self.folder / "netmux.conf").write_text(f"{_SETTINGS}port {port}\n")
        command = [str(_PROGRAMS / "netmux"), "-s", "-c", "netmux.conf", "-e", "-"]
        self._process = process = spawn(
            command, self.folder, self.folder / "output.log", LD_LIBRARY_PATH=str(_PROGRAMS)
        )
        listening = wait_until(self._listening, lambda: process.poll() is not None, self.folder)
        if listening != {(LOOPBACK, port)}:
            raise BenchmarkFailed(f"TinyMUX is listening beyond loopback: {listening}.")
        return port

    def stop(self) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def processes(self) -> Processes:
        assert self._process
        return {"game": psutil.Process(self._process.pid)}

    def _listening(self) -> set[object]:
        sockets = self.processes()["game"].net_connections()
        return {tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN}
