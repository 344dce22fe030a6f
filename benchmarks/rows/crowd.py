"""A busy evening: many small rooms, where everyone poses by the clock, answered or not."""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import batched, cycle, islice

from benchmarks import usage
from benchmarks.bots import Bot
from benchmarks.browser import BrowserBot
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Figures, Row, p99, summary
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia
from benchmarks.stage import Game, Stage, progress
from benchmarks.worlds.plan import PARTNER, World

_ROOM_SIZE = 8
_PLAYERS_TO_A_BROWSER = _ROOMS_TO_A_FIGHT = 10
_ORDERS_TO_A_POSE = 4
_STOCK_SECONDS = 100

type Act = Callable[[], object]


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
    rooms = batched(bots, _ROOM_SIZE)
    return [partial(game.poses.send, bot, room) for room in rooms for bot in room]


def _fight_on(fighter: Bot) -> None:
    """Turns down whatever the fight has asked. When a bout is over, this starts the next."""
    fighter.send("no")
    fighter.send(f"attack {PARTNER}")


def _on_dreamhall(stage: Stage) -> Figures:
    players = stage.size(2000, 160)
    fights = players // _ROOM_SIZE // _ROOMS_TO_A_FIGHT
    arenas = tuple(islice(cycle(("furre", "furryfaire")), fights))
    with stage.game(Dreamhall, World(players, _ROOM_SIZE, arenas=arenas)) as game:
        names = [name for room in game.world.seating for name in room]
        in_browsers = set(names[::_PLAYERS_TO_A_BROWSER])

        def connect(name: str) -> Bot:
            if name in in_browsers:
                return game.crowd.admit(BrowserBot(name, game.server.web_port))
            return game.crowd.add(name)

        bots = game.seat(names, connect)
        browsers = [bot for bot in bots if isinstance(bot, BrowserBot)]
        fighters = bots[::_ROOM_SIZE][:fights]
        for fighter in fighters:
            fighter.send("sheet pregen")
        acts = _posing(game, bots)
        acts += [partial(_fight_on, fighter) for fighter in fighters] * _ORDERS_TO_A_POSE
        acts += [browser.keep_up for browser in browsers]
        figures = _play(stage, game, acts, stage.soak_seconds)

        lines = game.server.fight_lines_by_room()
        orders = figures["seconds"] / _period(stage) * _ORDERS_TO_A_POSE
        if len(lines) < fights or min(lines) < orders / 2:
            raise BenchmarkFailed(f"Of {fights} fights, some stalled. They logged {lines} lines.")
        if not all(browser.events for browser in browsers):
            raise BenchmarkFailed("A browser asked for events, and was sent none.")
        return figures | {
            "fights": fights,
            "fight_lines": sum(lines),
            "browsers": len(browsers),
            "events": sum(browser.events for browser in browsers),
        }


def _on_stock(stage: Stage) -> Figures:
    with stage.game(StockEvennia, World(stage.size(500, 40), _ROOM_SIZE)) as game:
        bots = game.seat([name for room in game.world.seating for name in room])
        return _play(stage, game, _posing(game, bots), min(stage.soak_seconds, _STOCK_SECONDS))


def measure(stage: Stage) -> Row:
    row = {StockEvennia.name: _on_stock(stage)} if StockEvennia in stage.peers else {}
    return {Dreamhall.name: _on_dreamhall(stage)} | row
