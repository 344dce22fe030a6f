"""Dreamhall, as an operator runs it but for the rate limits."""

import re
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from msgspec.json import encode

from benchmarks.bots import LOOPBACK
from benchmarks.failure import BenchmarkFailed
from benchmarks.poses import pose_text
from benchmarks.servers.base import PROGRAMS, Server, run_to_end, spawn, wait_until
from benchmarks.usage import Processes
from benchmarks.worlds.plan import World
from server.datafolder import DataFolder

_READY = re.compile(rb"is ready: telnet \S+ (\d+),.*?http://[^:]+:(\d+)")
_SECONDS_TO_STOP = 30
_MINUTES_BETWEEN_NOTICES = 5


class Dreamhall(Server):
    name = "Dreamhall"
    greeting = "connect NAME PASSWORD"
    arrival = "Here:"
    web_port: int

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._data = DataFolder(folder / "data")
        self._log = folder / "output.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._last_old_entry = 0

    def install(self) -> None:
        self.start()
        self.stop()
        for log in self._data.logs.iterdir():
            log.unlink()

    def populate(self, world: World) -> None:
        self._work_on_world(encode(world).decode())

    def reuse(self) -> None:
        """Ready a kept game for playing in, with no backup before an upgrade or each day."""
        self._work_on_world()
        self._data.config_file.write_text("[backups]\ndays_kept = 0\n")
        shutil.rmtree(self._data.logs, ignore_errors=True)

    def send_notices_to(self, push_origin: str, mail_port: int, gather_seconds: float) -> None:
        self._data.config_file.write_text(
            f"""web.public_url = "https://dreamhall.example"
            [email]
            host = "{LOOPBACK}"
            port = {mail_port}
            security = "none"
            sender = "notices@dreamhall.example"
            [notices]
            gather_minutes = {gather_seconds / 60}
            push_minutes = {_MINUTES_BETWEEN_NOTICES}
            email_minutes = {_MINUTES_BETWEEN_NOTICES}
            push_services = ["{push_origin}"]"""
        )
        with closing(sqlite3.connect(self._data.database)) as database, database:
            to_stand_in = "SET address = ? || address WHERE kind = 'push'"
            database.execute(f"UPDATE records_destination {to_stand_in}", [push_origin])

    def _work_on_world(self, *world: str) -> None:
        command = [sys.executable, "-m", "benchmarks.worlds.dreamhall", str(self._data.path)]
        run_to_end([*command, *world], self.folder, self._log)

    def start(self) -> int:
        self._log.write_bytes(b"")
        command = [str(PROGRAMS / "dreamhall"), "--data", str(self._data.path), "--no-throttle"]
        command += ["--bind", LOOPBACK, "--telnet-port", "0", "--web-port", "0"]
        self._process = process = spawn(command, self.folder, self._log, no_proxy="*")
        ready = wait_until(
            lambda: _READY.search(self._log.read_bytes()),
            has_died=lambda: process.poll() is not None,
            folder=self.folder,
        )
        self.web_port = int(ready[2])
        (self._last_old_entry,) = self._column("SELECT COALESCE(MAX(id), 0) FROM records_entry")
        return int(ready[1])

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def processes(self) -> Processes:
        assert self._process
        parent = psutil.Process(self._process.pid)
        children = {_part_played_by(one): one for one in parent.children(recursive=True)}
        return {**children, "supervisor": parent}

    def check_stored(self, poses: int) -> None:
        """Each is on disk once, whole, as IC speech in a scene, and the game logged no fault."""
        stored = self._column(
            "SELECT text FROM records_entry "
            "WHERE id > ? AND kind = 'speech' AND is_ic AND scene_id IS NOT NULL "
            "AND room_id NOT IN (SELECT stage_id FROM records_slowscene)",
            self._last_old_entry,
        )
        if sorted(stored) != [pose_text(number) for number in range(poses)]:
            raise BenchmarkFailed(
                f"Dreamhall's log ({len(stored)} poses) differs from the {poses} that were sent."
            )
        for log in self._data.logs.glob("*.log"):
            _, fault, rest = log.read_text(errors="replace").partition("Traceback")
            if fault:
                raise BenchmarkFailed(f"Dreamhall logged a fault in {log.name}:\n{rest[:2000]}")

    @contextmanager
    def backing_up(self, scratch: Path) -> Iterator[Callable[[], bool]]:
        """Gives a test of whether the backup is done. It is stopped at the end, and thrown away."""
        with TemporaryDirectory(dir=scratch) as name:
            place, log = Path(name), Path(name, "output.log")
            command = [str(PROGRAMS / "dreamhall"), "backup", "--data", str(self._data.path)]
            with spawn([*command, "game.zip"], place, log) as process:
                try:
                    yield lambda: process.poll() is not None
                    if process.poll():
                        raise BenchmarkFailed(f"The backup failed: {log.read_text()}")
                finally:
                    process.kill()

    def log_bytes(self) -> int:
        """The size of SQLite's write-ahead log."""
        return Path(f"{self._data.database}-wal").stat().st_size

    def entries_stored(self) -> int:
        return int(self._column("SELECT COUNT(*) FROM records_entry")[0])

    def oldest_pose(self) -> str:
        """As its readers saw it."""
        query = "SELECT author_name || ' ' || text FROM records_entry ORDER BY id LIMIT 1"
        return str(self._column(query)[0])

    def fight_lines_by_room(self) -> list[int]:
        return self._column(
            "SELECT COUNT(*) FROM records_entry WHERE id > ? AND kind = 'fight' GROUP BY room_id",
            self._last_old_entry,
        )

    def cue_lines(self) -> int:
        if failures := self._column("SELECT failure FROM records_cuerecord WHERE is_off"):
            raise BenchmarkFailed(f"A cue was switched off. {failures[0]}")
        return int(self._column("SELECT COUNT(*) FROM records_entry WHERE kind = 'cue'")[0])

    def slow_posts(self) -> int:
        query = """SELECT COUNT(*) FROM records_entry WHERE id > ? AND kind = 'speech'
            AND room_id IN (SELECT stage_id FROM records_slowscene)"""
        return int(self._column(query, self._last_old_entry)[0])

    def threads_called(self, title: str) -> list[int]:
        return self._column("SELECT number FROM records_text WHERE title = ? ORDER BY 1", title)

    def replies(self) -> int:
        return int(self._column("SELECT COUNT(*) FROM records_reply")[0])

    def entries_unindexed(self) -> int:
        query = "SELECT COUNT(*) FROM records_entry, derived_entry_words_state WHERE id > mark"
        return int(self._column(query)[0])

    def _column(self, query: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self._data.database)) as database:
            return [value for (value,) in database.execute(query, values)]


def _part_played_by(process: psutil.Process) -> str:
    found = re.search(r"-m server\.(\w+)", " ".join(process.cmdline()))
    return found[1] if found else f"process {process.pid}"
