"""The same room, where everyone poses again as soon as their last pose has reached the rest."""

import socket
import time

from benchmarks.bots import Bot
from benchmarks.poses import Pose
from benchmarks.results import Figures, Row
from benchmarks.rows import room
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia
from benchmarks.servers.tinymux import TinyMux
from benchmarks.stage import Game, Stage

# Lets output gather, so that the bots read it in few calls and leave the cores to the server.
_SECONDS_BETWEEN_READS = 0.003


def _saturate(stage: Stage, game: Game[Server]) -> Figures:
    poses, bots = game.poses, game.crowd.bots
    earlier = len(poses.sent)

    def pose_again(bot: Bot) -> None:
        poses.send(bot, bots)
        # Or a server with Nagle's algorithm on would sit idle, waiting for a delayed ACK.
        if hasattr(socket, "TCP_QUICKACK"):
            bot.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)

    with stage.measuring("saturated", game.server) as cpu:
        began = time.perf_counter()
        for bot in bots:
            pose_again(bot)
        while time.perf_counter() < began + stage.size(15, 2):
            time.sleep(_SECONDS_BETWEEN_READS)
            for pose in poses.listen(0):
                pose_again(pose.poser)
        seconds, shares = time.perf_counter() - began, cpu.shares()
    # Saturated, stock Evennia can lose part of a pose's fan-out. Such a pose counts for it.
    count = _reached(poses.sent[earlier:], len(bots))
    if isinstance(game.server, Dreamhall):
        game.check()
    return {"players": len(bots), "count": count, "a_second": count / seconds, "cpu": shares}


def _reached(poses: list[Pose], players: int) -> int:
    return sum(len(pose.yet_to_hear) < players - 1 for pose in poses)


def measure(stage: Stage) -> Row:
    row: Row = {}
    for kind in stage.servers(StockEvennia, TinyMux):
        with stage.game(kind, room.full_room(stage)) as game:
            room.fill(game)
            row[kind.name] = _saturate(stage, game)
    return row
