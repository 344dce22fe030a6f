"""The same room, where everyone poses again as soon as their last pose has reached the rest."""

import time

from benchmarks.results import Figures, Row
from benchmarks.rows import room
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import EvenniaWithoutNagle
from benchmarks.stage import Game, Stage

# Lets output gather, so that the bots read it in few calls and leave the cores to the server.
_SECONDS_BETWEEN_READS = 0.003


def _saturate(stage: Stage, game: Game[Server]) -> Figures:
    poses, bots = game.poses, game.crowd.bots
    earlier = len(poses.sent)
    with stage.measuring("saturated", game.server) as cpu:
        began = time.perf_counter()
        for bot in bots:
            poses.send(bot, bots)
        while time.perf_counter() < began + stage.size(15, 2):
            time.sleep(_SECONDS_BETWEEN_READS)
            for pose in poses.listen(0):
                poses.send(pose.poser, bots)
        poses.finish()
        seconds, shares = time.perf_counter() - began, cpu.shares()
    game.check()
    count = len(poses.sent) - earlier
    return {"players": len(bots), "count": count, "a_second": count / seconds, "cpu": shares}


def measure(stage: Stage) -> Row:
    row: Row = {}
    for kind in (Dreamhall, *stage.peers):
        if kind is not EvenniaWithoutNagle:
            with stage.game(kind, room.full_room(stage)) as game:
                room.fill(game)
                row[kind.name] = _saturate(stage, game)
    return row
