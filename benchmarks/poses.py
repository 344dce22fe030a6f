"""Numbered poses, each followed until the last of its listeners has it."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.bots import Bot, Crowd, NeverHeard

POSE_LENGTH = 400
_PROSE = "sets a dripping candle on the long table and tells the room about the road north, "
_ENDING = re.compile(rb"to (\d{7})\.")
_ENDING_BYTES = len("to 0000000.")


def pose_text(number: int) -> str:
    """It ends with its number, so that one who has that has all of it."""
    ending = f"... and counts to {number:07}."
    return (_PROSE * 5)[: POSE_LENGTH - len(ending)] + ending


@dataclass(slots=True)
class Pose:
    poser: Bot
    yet_to_hear: set[Bot]
    sent_at: float
    delay: float = 0


class Poses:
    """Any number may be in flight at once."""

    def __init__(self, crowd: Crowd) -> None:
        self.sent: list[Pose] = []
        self._crowd = crowd
        self._in_flight: dict[int, Pose] = {}

    def send(self, poser: Bot, room: Iterable[Bot]) -> Pose:
        number = len(self.sent)
        line, listeners = f"pose {pose_text(number)}", set(room) - {poser}
        self._in_flight[number] = pose = Pose(poser, listeners, time.perf_counter())
        self.sent.append(pose)
        poser.send(line)
        return pose

    def listen(self, seconds: float) -> list[Pose]:
        """Read what has come, or comes first. Returns the poses that now have reached everyone."""
        arrived = []
        for bot in self._crowd.with_news(seconds):
            bot.read()
            for digits in _ENDING.findall(bot.heard):
                if pose := self._in_flight.get(int(digits)):
                    pose.yet_to_hear.discard(bot)
                    if not pose.yet_to_hear:
                        pose.delay = time.perf_counter() - pose.sent_at
                        arrived.append(self._in_flight.pop(int(digits)))
            # An ending may be split between two reads.
            bot.heard = bot.heard[-_ENDING_BYTES:]
        return arrived

    def listen_until(self, moment: float) -> None:
        while (seconds_left := moment - time.perf_counter()) > 0:
            self.listen(seconds_left)

    def finish(self) -> None:
        """Fails unless every pose reaches every listener."""
        deadline = time.perf_counter() + self._crowd.patience_seconds
        while self._in_flight:
            if (seconds_left := deadline - time.perf_counter()) <= 0:
                number, pose = next(iter(self._in_flight.items()))
                raise NeverHeard(f"{pose.yet_to_hear.pop().name} never heard pose {number}.")
            self.listen(seconds_left)
