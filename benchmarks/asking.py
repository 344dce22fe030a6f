"""Times Dreamhall's whole answer to one line, without knowing how that answer ends."""

import time
from itertools import count

from benchmarks.bots import Bot, Crowd
from benchmarks.failure import BenchmarkFailed

_markers = count(900_000_000)


def read_all(crowd: Crowd, bot: Bot) -> bytes:
    """All that the bot has been sent, up to a refusal that the game is made to add."""
    marker = str(next(_markers))
    bot.send(f"scene log {marker}")
    crowd.wait_for(marker, [bot])
    return bot.heard.partition(marker.encode())[0].rpartition(b"\n")[0]


def ask(crowd: Crowd, bot: Bot, line: str) -> tuple[float, str]:
    crowd.forget()
    sent_at = time.perf_counter()
    bot.send(line)
    crowd.wait_for("\n", [bot])
    arrived_at, arrived = time.perf_counter(), len(bot.heard)
    answer = read_all(crowd, bot)
    # An answer is nearly always read at once. If not, the marker's own time is counted too.
    if len(answer) > arrived:
        arrived_at = time.perf_counter()
    return arrived_at - sent_at, answer.decode(errors="replace")


def time_answer(crowd: Crowd, bot: Bot, line: str, expected: str) -> float:
    seconds, answer = ask(crowd, bot, line)
    if expected not in answer:
        raise BenchmarkFailed(f"The answer to `{line}` lacks {expected!r}:\n{answer[:600]}")
    return seconds
