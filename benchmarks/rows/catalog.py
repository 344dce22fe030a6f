"""`shop`, `sheet` and a fight's Turn, with a rulebook alone and with 500 house entries on top."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import batched
from statistics import mean, median

from benchmarks.asking import time_answer
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Row
from benchmarks.rows.sizes import time_turns
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Stage
from benchmarks.worlds.plan import World

HOUSE_ENTRIES = 500
_GAMES = {"furre": "Furre!", "furryfaire": "FurryFaire"}
# Each line, and a part of its answer.
_LINES = {"shop": "Shields", "sheet": "Coins"}
_TURN = "a Turn of Furre!"
WORK = (*(f"`{line}` in {game}" for game in _GAMES.values() for line in _LINES), _TURN)


def measure(stage: Stage) -> Row:
    arenas = (*_GAMES, *["furre"] * stage.size(20, 3))
    with ExitStack() as running:
        games = {
            size: running.enter_context(
                stage.game(Dreamhall, World(2 * len(arenas), 2, arenas=arenas, house_entries=count))
            )
            for size, count in (("book", 0), ("house", HOUSE_ENTRIES))
        }
        pairs = {}
        for size, game in games.items():
            bots = game.seat([name for room in game.world.seating for name in room])
            pairs[size] = list(batched(bots, 2))
            for bot in bots[: 2 * len(_GAMES) : 2]:
                time_answer(game.crowd, bot, "sheet pregen", _LINES["sheet"])
                time_answer(game.crowd, bot, "catalog weapons", "(house)" * (size == "house"))
            game.settle()
        timings: dict[tuple[str, str], list[float]] = defaultdict(list)
        with stage.measuring("catalog", games["house"].server):
            for _ in range(stage.size(100, 10)):
                for size, game in games.items():
                    for rules, pair in zip(_GAMES.values(), pairs[size], strict=False):
                        for line, part in _LINES.items():
                            seconds = time_answer(game.crowd, pair[0], line, part)
                            timings[size, f"`{line}` in {rules}"].append(seconds)
            for arena in range(len(_GAMES), len(arenas)):
                for size, game in games.items():
                    if not (turns := time_turns(game.crowd, pairs[size][arena])):
                        raise BenchmarkFailed("A fight stalled before its first Turn.")
                    timings[size, _TURN] += turns
    row: Row = {size: {} for size in games}
    for (size, work), taken in timings.items():
        typical = mean(taken) if work == _TURN else median(taken)
        row[size][work] = {"count": len(taken), "ms": typical * 1000}
    return row
