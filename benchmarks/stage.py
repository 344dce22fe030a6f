"""Starts servers with their worlds in place, seats the bots, and clears all away afterwards."""

import os
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from tempfile import mkdtemp

from benchmarks import usage
from benchmarks.bots import Bot, Crowd
from benchmarks.poses import Poses
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.worlds.plan import PASSWORD, World

_LOGINS_AT_ONCE = 25
_began = time.monotonic()


def progress(line: str) -> None:
    minutes, seconds = divmod(int(time.monotonic() - _began), 60)
    print(f"[{minutes:2}:{seconds:02}] {line}", file=sys.stderr)


class Game[S: Server]:
    """A running server, and the bots on it."""

    def __init__(self, server: S, world: World, crowd: Crowd) -> None:
        self._server, self.world, self.crowd = server, world, crowd
        self.poses = Poses(crowd)

    @property
    def server(self) -> S:
        return self._server

    def login_line(self, bot: Bot) -> str:
        return f"{self.server.login_verb} {bot.name} {PASSWORD}"

    def greet(self, bots: Sequence[Bot]) -> None:
        self.crowd.wait_for(self.server.greeting, bots)

    def seat(self, names: Sequence[str], make: Callable[[str], Bot] | None = None) -> list[Bot]:
        seated: list[Bot] = []
        for batch in batched(names, _LOGINS_AT_ONCE):
            bots = [(make or self.crowd.add)(name) for name in batch]
            self.greet(bots)
            for bot in bots:
                bot.heard = b""
                bot.send(self.login_line(bot))
            self.crowd.wait_for(self.server.arrival, bots)
            seated += bots
        return seated

    def settle(self) -> None:
        usage.wait_until_idle(self.server.processes())
        self.crowd.forget()

    def check(self) -> None:
        """Every pose reached every listener, and was stored if this server stores them."""
        self.poses.finish()
        self.server.check_stored(len(self.poses.sent))


@dataclass(frozen=True)
class Stage:
    scratch: Path
    # Each world is made once, here, and a copy of it is played in.
    worlds: Path
    peers: Sequence[type[Server]]
    is_quick: bool
    soak_seconds: float
    profiles: Path | None = None

    def servers(self, *comparable: type[Server]) -> list[type[Server]]:
        """Dreamhall, and those of these that were not left out."""
        return [Dreamhall, *(kind for kind in comparable if kind in self.peers)]

    def size[T](self, full: T, quick: T) -> T:
        return quick if self.is_quick else full

    @contextmanager
    def game[S: Server](
        self, kind: type[S], world: World, set_up: Callable[[S], None] | None = None
    ) -> Iterator[Game[S]]:
        made = self._made(kind, world)
        with ExitStack() as running:
            server = kind(Path(mkdtemp(prefix=kind.__name__, dir=self.scratch)))
            running.callback(shutil.rmtree, server.folder)
            _copy(made, server.folder)
            if set_up:
                set_up(server)
            # Or the disk would still be catching up with the copy during the measuring.
            os.sync()
            yield running.enter_context(self.playing(server, world))

    def kept(self, world: World) -> Dreamhall:
        """The world itself, for one too large to copy. What is played in it stays."""
        server = Dreamhall(self._made(Dreamhall, world))
        server.reuse()
        os.sync()
        return server

    @contextmanager
    def playing[S: Server](self, server: S, world: World) -> Iterator[Game[S]]:
        with ExitStack() as running:
            running.callback(server.stop)
            crowd = running.enter_context(closing(Crowd(server.start())))
            pids = ", ".join(f"{part} {one.pid}" for part, one in server.processes().items())
            progress(f"{server.name} is up, for {world.players} players. Process ids: {pids}")
            yield Game(server, world, crowd)

    @contextmanager
    def measuring(self, what: str, server: Server) -> Iterator[usage.CpuMeter]:
        progress(f"{server.name}: measuring {what}")
        processes, pids = server.processes(), {}
        if self.profiles and isinstance(server, Dreamhall):
            stem = what.replace(" ", "-")
            pids = {
                self.profiles / f"{stem}-{part}.txt": processes[part].pid
                for part in ("game", "portal")
            }
        with usage.profiling(pids):
            yield usage.CpuMeter(processes)

    def _made(self, kind: type[Server], world: World | None) -> Path:
        """A new game, with the world in it if one is given."""
        family = next(one for one in kind.__mro__ if Server in one.__bases__)
        folder = self.worlds / f"{family.__name__}-{zlib.crc32(repr(world).encode()):08x}"
        if folder.exists():
            return folder
        server = kind(Path(mkdtemp(prefix=kind.__name__, dir=self.scratch)))
        try:
            if world:
                _copy(self._made(kind, None), server.folder)
                progress(f"{kind.name}: making a world of {world.players} players")
                server.populate(world)
            else:
                progress(f"{kind.name}: making a new game")
                server.install()
        finally:
            server.stop()
        self.worlds.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(server.folder, folder))


def _copy(source: Path, target: Path) -> None:
    ignored = shutil.ignore_patterns("*.socket")
    shutil.copytree(source, target, symlinks=True, ignore=ignored, dirs_exist_ok=True)
