"""Commands whose answers grow with the game, at its usual size and at ten times that."""

from collections.abc import Sequence
from itertools import batched
from statistics import mean, median

from benchmarks.asking import ask, time_answer
from benchmarks.bots import Bot, Crowd
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Figures, Row
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import MAPPED_DREAM, World

# Each piece of work, and what its size counts.
WORK = {
    "`who`": "online",
    "`dreams`": "Dreams",
    "`dream map`": "rooms",
    "A fight's Turn": "fighters",
}
# The second is the most that a fight may have.
_FIGHT_SIZES = {"usual": 2, "tenfold": 16}
_ROUNDS = 3


def _world(size: int, fight_size: int, fighters: int) -> World:
    """`size` is how many are online, how many Dreams are open, and the mapped Dream's rooms."""
    arenas = ("furre",) * (fighters // fight_size)
    return World(size, fight_size, arenas=arenas, dreams=size, mapped_rooms=size)


def time_turns(crowd: Crowd, fighters: Sequence[Bot]) -> list[float]:
    """In Furre!, a fighter's Turn is one order. Each attacks their opposite number, or passes."""
    for bot in fighters:
        time_answer(crowd, bot, "sheet pregen", "unhurt")
    time_answer(crowd, fighters[0], f"attack {fighters[1].name}", "starts a fight")
    for number, bot in enumerate(fighters[2:]):
        time_answer(crowd, bot, f"fight join {fighters[number % 2].name}", "joins the fight")
    turns: list[float] = []
    for _ in range(_ROUNDS):
        for number, bot in enumerate(fighters):
            ask(crowd, bot, "no")
            for order in (f"attack {fighters[number ^ 1].name}", "pass"):
                seconds, answer = ask(crowd, bot, order)
                if "starts a fight" in answer:
                    return turns
                if "[Fight]" in answer or "You will" in answer:
                    turns.append(seconds)
                    break
    return turns


def _mean_turn(game: Game[Dreamhall]) -> Figures:
    """The mean, since a Round's last order does the work of all the others."""
    fights = list(batched(game.crowd.bots, game.world.room_size))[: len(game.world.arenas)]
    turns = [seconds for fighters in fights for seconds in time_turns(game.crowd, fighters)]
    if len(turns) < sum(map(len, fights)):
        raise BenchmarkFailed(f"The fights stalled after {len(turns)} Turns.")
    return {"size": game.world.room_size, "count": len(turns), "ms": mean(turns) * 1000}


def measure(stage: Stage) -> Row:
    usual, fighters = stage.size((50, 48), (18, 16))
    scale = stage.size(10, 3)
    sizes = {"usual": usual, "tenfold": scale * usual}
    row: Row = {}
    for label, size in sizes.items():
        with stage.game(Dreamhall, _world(size, _FIGHT_SIZES[label], fighters)) as game:
            *_, asker = game.seat([name for room in game.world.seating for name in room])
            time_answer(game.crowd, asker, f"goto {MAPPED_DREAM}", MAPPED_DREAM)
            game.settle()
            expected = {
                "who": f"{size} characters online",
                "dreams": "to learn more",
                "dream map": f"Room {size - 1}",
            }
            row[label] = {}
            with stage.measuring(f"sizes {label}", game.server):
                for line, part in expected.items():
                    times = range(stage.size(40, 5))
                    seconds = [time_answer(game.crowd, asker, line, part) for _ in times]
                    figures = {"size": size, "count": len(seconds), "ms": median(seconds) * 1000}
                    row[label][f"`{line}`"] = figures
                row[label]["A fight's Turn"] = _mean_turn(game)
            game.check()
    return row
