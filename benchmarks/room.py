"""The workload: a full room, in which one bot at a time poses."""

import time
from collections.abc import Mapping, Sequence
from itertools import batched, cycle

from benchmarks.bots import Bot, Crowd
from benchmarks.servers.base import Server

POSE_LENGTH = 400
# Seconds between poses. Stock's delay turns on this: 50 ms is enough to outlast a delayed ACK.
PACINGS = {"Back to back": 0.0, "50 ms apart": 0.05}
_POSES_A_TURN = 50
_PROSE = "sets a dripping lantern on the long table and tells the room about the road north, "


def pose_text(number: int) -> str:
    """Numbered, so that an earlier pose cannot pass for it."""
    opening = f"counts to {number:04}, "
    return (opening + _PROSE * POSE_LENGTH)[: POSE_LENGTH - 1] + "."


def fill(crowd: Crowd, server: Server, size: int) -> None:
    for number in range(size):
        bot = crowd.add(f"Bot{number:02}")
        crowd.wait_for(server.greeting, [bot])
        for line, answer in server.way_in(bot.name):
            crowd.forget()
            bot.send(line)
            crowd.wait_for(answer, [bot])


def time_pose(crowd: Crowd, poser: Bot, text: str) -> float:
    """Seconds from the send until the last of the other bots has the whole pose."""
    listeners = [bot for bot in crowd.bots if bot is not poser]
    crowd.forget()
    sent_at = time.perf_counter()
    poser.send(f"pose {text}")
    crowd.wait_for(text, listeners)
    return time.perf_counter() - sent_at


def time_poses(
    crowds: Mapping[str, Crowd], texts: Sequence[str], rest_seconds: float
) -> dict[str, list[float]]:
    """The servers take turns, so that a busy spell on the machine is shared among them."""
    delays: dict[str, list[float]] = {name: [] for name in crowds}
    for turn in batched(texts, _POSES_A_TURN):
        for name, crowd in crowds.items():
            for poser, text in zip(cycle(crowd.bots), turn):
                time.sleep(rest_seconds)
                delays[name].append(time_pose(crowd, poser, text))
    return delays
