"""A busy evening: many small rooms, where everyone poses by the clock, answered or not."""

import random
import time
from functools import partial
from itertools import batched, cycle

from benchmarks import stand_ins, usage
from benchmarks.bots import Bot
from benchmarks.browser import BrowserBot
from benchmarks.results import Figures, Row, p99, summary
from benchmarks.rows.community import ROOM_SIZE, Act, Community, world_of
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia
from benchmarks.stage import Game, Stage, progress
from benchmarks.worlds.plan import World

_PLAYERS_TO_A_BROWSER = 5
_STOCK_SECONDS = 100
# Loopback addresses to come from. From one alone, logging in is held to half the pace.
_SOURCES = [f"127.0.0.{number}" for number in range(1, 5)]


def _period(stage: Stage) -> float:
    return stage.size(20, 2)


def _play(stage: Stage, game: Game[Server], acts: list[Act], seconds: float) -> Figures:
    """Each act is done once in every period, at a random moment. The first period warms up."""
    poses, period, chance = game.poses, _period(stage), random.Random(1)
    processes = game.server.processes()
    lateness: list[float] = []

    def play_period(began: float) -> None:
        chance.shuffle(acts)
        moments = sorted(began + chance.random() * period for _ in acts)
        for moment, act in zip(moments, acts, strict=True):
            poses.listen_until(moment)
            lateness.append(time.perf_counter() - moment)
            act()
        poses.listen_until(began + period)

    game.settle()
    play_period(time.perf_counter())
    earlier, memory = len(poses.sent), [usage.megabytes(processes)]
    periods = max(1, round(seconds / period))
    with stage.measuring("crowd", game.server) as cpu:
        began = time.perf_counter()
        for number in range(periods):
            play_period(began + number * period)
            memory.append(usage.megabytes(processes))
            if number % 6 == 5:
                progress(f"{(number + 1) * period:.0f} s of {seconds:.0f}: {memory[-1]:.0f} MB")
        shares = cpu.shares()
    game.check()
    return summary([pose.delay for pose in poses.sent[earlier:]]) | {
        "players": game.world.players,
        "seconds": periods * period,
        "cpu": shares,
        "memory_mb": memory,
        "bots_late_p99_ms": p99(lateness) * 1000,
    }


def _posing(game: Game[Server], bots: list[Bot]) -> list[Act]:
    rooms = batched(bots, ROOM_SIZE)
    return [partial(game.poses.send, bot, room) for room in rooms for bot in room]


def _seat(game: Game[Dreamhall]) -> list[Bot]:
    names = [name for room in game.world.seating for name in room]
    in_browsers, sources = set(names[::_PLAYERS_TO_A_BROWSER]), cycle(_SOURCES)

    def connect(name: str) -> Bot:
        if name in in_browsers:
            port = game.server.web_port
            return game.crowd.admit(BrowserBot(name, port, next(sources), marks_reading=True))
        return game.crowd.admit(Bot(name, game.crowd.port, next(sources)))

    return game.seat(names, connect)


def _on_dreamhall(stage: Stage) -> Figures:
    with stand_ins.listening() as outside:

        def set_up(server: Dreamhall) -> None:
            server.send_notices_to(outside.push_origin, outside.mail_port, _period(stage) / 4)

        with stage.game(Dreamhall, world_of(stage.size(5000, 160)), set_up) as game:
            bots = _seat(game)
            community = Community(game, bots, outside)
            acts = _posing(game, bots) + community.acts()
            figures = _play(stage, game, acts, stage.soak_seconds)
            return figures | community.check(round(figures["seconds"] / _period(stage)))


def _on_stock(stage: Stage) -> Figures:
    with stage.game(StockEvennia, World(stage.size(500, 40), ROOM_SIZE)) as game:
        bots = game.seat([name for room in game.world.seating for name in room])
        return _play(stage, game, _posing(game, bots), min(stage.soak_seconds, _STOCK_SECONDS))


def measure(stage: Stage) -> Row:
    row = {StockEvennia.name: _on_stock(stage)} if StockEvennia in stage.peers else {}
    return {Dreamhall.name: _on_dreamhall(stage)} | row
