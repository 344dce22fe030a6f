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


@dataclass(slots=True)
class Errand:
    """Any other line. It is answered once its sender has been shown `mark`."""

    kind: str
    mark: bytes
    sent_at: float
    delay: float = 0


class Poses:
    """Any number may be in flight at once, and errands beside them."""

    def __init__(self, crowd: Crowd) -> None:
        self.sent: list[Pose] = []
        self._crowd = crowd
        self._in_flight: dict[int, Pose] = {}
        self.errands: list[Errand] = []
        self._unanswered: dict[Bot, list[Errand]] = {}

    def ask(self, bot: Bot, kind: str, line: str, mark: str) -> None:
        self.errands.append(errand := Errand(kind, mark.encode(), time.perf_counter()))
        self._unanswered.setdefault(bot, []).append(errand)
        bot.send(line)

    def _note_answers(self, bot: Bot) -> None:
        errands = self._unanswered[bot]
        while errands and errands[0].mark in bot.heard:
            errand = errands.pop(0)
            errand.delay = time.perf_counter() - errand.sent_at
            bot.heard = bot.heard.partition(errand.mark)[2]
        if not errands:
            del self._unanswered[bot]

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
            if bot in self._unanswered:
                self._note_answers(bot)
            if bot not in self._unanswered:
                # An ending may be split between two reads.
                bot.heard = bot.heard[-_ENDING_BYTES:]
        return arrived

    def listen_until(self, moment: float) -> None:
        while (seconds_left := moment - time.perf_counter()) > 0:
            self.listen(seconds_left)

    def finish(self) -> None:
        """Fails unless every pose reaches every listener, and every errand is answered."""
        deadline = time.perf_counter() + self._crowd.patience_seconds
        while self._in_flight:
            if (seconds_left := deadline - time.perf_counter()) <= 0:
                number, pose = next(iter(self._in_flight.items()))
                raise NeverHeard(f"{pose.yet_to_hear.pop().name} never heard pose {number}.")
            self.listen(seconds_left)
        while self._unanswered:
            if (seconds_left := deadline - time.perf_counter()) <= 0:
                bot, (errand, *_) = self._unanswered.popitem()
                raise NeverHeard(f"{bot.name} never heard {errand.mark!r}: {bot.heard[:600]!r}.")
            self.listen(seconds_left)
