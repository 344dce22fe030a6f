"""One room goes on posing by the clock, while a club logs in elsewhere with real passwords."""

import time
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from statistics import median

from benchmarks.bots import Crowd, NeverHeard
from benchmarks.results import Figures, Row, summary
from benchmarks.rows.room import time_pose
from benchmarks.servers.base import Server
from benchmarks.servers.stock import StockEvennia
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import World

_ROOM_SIZE = 8
_SECONDS_BETWEEN_POSES = 0.05


def _storm(game: Game[Server], names: Sequence[str]) -> float:
    """Poses until the last of them is in, and returns how many seconds that took."""
    room, arrival = game.crowd.bots, game.server.arrival.encode()
    with closing(Crowd(game.crowd.port)) as club:
        arriving = [club.add(name) for name in names]
        club.wait_for(game.server.greeting, arriving)
        club.forget()
        began = time.perf_counter()
        for bot in arriving:
            bot.send(game.login_line(bot))
        for number, poser in enumerate(cycle(room), 1):
            game.poses.send(poser, room)
            game.poses.listen_until(began + number * _SECONDS_BETWEEN_POSES)
            for bot in club.with_news(0):
                bot.read()
            if all(arrival in bot.heard for bot in arriving):
                break
            if time.perf_counter() > began + club.patience_seconds:
                raise NeverHeard(f"Not all of the {len(names)} who logged in at once got in.")
        seconds = time.perf_counter() - began
        game.poses.finish()
        for bot in arriving:
            bot.send("quit")
        game.settle()
    return seconds


def _on(kind: type[Server], stage: Stage) -> Figures:
    club_size = stage.size(30, 4)
    world = World(_ROOM_SIZE + club_size, _ROOM_SIZE, has_real_hashes=True)
    with stage.game(kind, world) as game:
        others, *elsewhere = world.seating
        for bot in (room := game.seat(others)):
            time_pose(game.poses, bot, room)
        game.settle()
        club = [name for names in elsewhere for name in names]
        with stage.measuring("logins", game.server):
            storms = [_storm(game, club) for _ in range(stage.size(3, 1))]
        game.check()
        delays = [pose.delay for pose in game.poses.sent[len(room) :]]
        return summary(delays) | {"logins": club_size, "seconds_to_admit": median(storms)}


def measure(stage: Stage) -> Row:
    return {kind.name: _on(kind, stage) for kind in stage.servers(StockEvennia)}
