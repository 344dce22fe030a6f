"""A full room, in which one bot at a time poses."""

import time
from contextlib import ExitStack

from benchmarks.bots import Bot
from benchmarks.poses import Poses
from benchmarks.results import Row, summary
from benchmarks.servers.base import Server
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import World

# Seconds between poses. Stock's delay turns on this: 50 ms is enough to outlast a delayed ACK.
PACINGS = {"back to back": 0.0, "50 ms apart": 0.05}


def full_room(stage: Stage) -> World:
    size = stage.size(50, 10)
    return World(players=size, room_size=size)


def fill(game: Game[Server]) -> None:
    """Each poses once, to fill whatever the server caches for a player."""
    bots = game.seat(game.world.seating[0])
    for bot in bots:
        time_pose(game.poses, bot, bots)
    game.settle()


def time_pose(poses: Poses, poser: Bot, room: list[Bot]) -> float:
    """Seconds from the send until the last of the other bots has the whole pose."""
    pose = poses.send(poser, room)
    poses.finish()
    return pose.delay


def _take_turn(game: Game[Server], rest_seconds: float) -> list[float]:
    delays = []
    for poser in game.crowd.bots:
        game.poses.listen_until(time.perf_counter() + rest_seconds)
        delays.append(time_pose(game.poses, poser, game.crowd.bots))
    return delays


def measure(stage: Stage) -> Row:
    """The servers take turns, so that a busy spell on the machine is shared among them."""
    with ExitStack() as running:
        kinds = stage.servers(*stage.peers)
        games = [running.enter_context(stage.game(kind, full_room(stage))) for kind in kinds]
        for game in games:
            fill(game)
        row: Row = {game.server.name: {"players": game.world.players} for game in games}
        for pacing, rest_seconds in PACINGS.items():
            delays: dict[str, list[float]] = {name: [] for name in row}
            with stage.measuring(f"room {pacing}", games[0].server):
                for game in games * stage.size(6, 2):
                    delays[game.server.name] += _take_turn(game, rest_seconds)
            for name, seconds in delays.items():
                row[name][pacing] = summary(seconds)
        for game in games:
            game.check()
        return row
