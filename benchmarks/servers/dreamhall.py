"""Dreamhall, as an operator runs it but for the rate limits."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from benchmarks.bots import LOOPBACK
from benchmarks.servers.base import PASSWORD, PROGRAMS, spawn, wait_until
from server.datafolder import DataFolder

_READY = re.compile(rb"is ready: telnet \S+ (\d+),")
_SECONDS_TO_STOP = 30


class Dreamhall:
    name = "Dreamhall"
    greeting = "connect NAME PASSWORD"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._data = DataFolder(folder / "data")
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> int:
        self._folder.mkdir()
        log = self._folder / "output.log"
        command = [str(PROGRAMS / "dreamhall"), "--data", str(self._data.path), "--no-throttle"]
        command += ["--bind", LOOPBACK, "--telnet-port", "0", "--web-port", "0"]
        self._process = process = spawn(command, self._folder, log)
        ready = wait_until(
            lambda: _READY.search(log.read_bytes()),
            has_died=lambda: process.poll() is not None,
            folder=self._folder,
        )
        return int(ready[1])

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def way_in(self, name: str) -> list[tuple[str, str]]:
        return [(f"create {name} {PASSWORD}", "-- Welcome"), ("goto Tavern", "The Tavern")]

    def logged_poses(self) -> list[str]:
        """What is on disk as IC speech in a scene, oldest first."""
        with closing(sqlite3.connect(self._data.database)) as database:
            rows = database.execute(
                "SELECT text FROM records_entry "
                "WHERE kind = 'speech' AND is_ic AND scene_id IS NOT NULL ORDER BY id"
            )
            return [text for (text,) in rows]
