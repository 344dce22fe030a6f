"""One player's everyday commands, in a game with a long history and one with ten times more."""

from collections import defaultdict
from contextlib import ExitStack

from benchmarks.asking import read_all, time_answer
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Row, summary
from benchmarks.rows.room import time_pose
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import COMMON_WORD, RARE_WORD, World

WORK = ("logging in", "`recall`", "posing", "search for a rare word", "search for a common word")
_CAST = 4


def _visit(game: Game[Dreamhall], *, poses: bool) -> dict[str, float]:
    """The first player logs in, does each thing once, and quits."""
    crowd = game.crowd
    bot = crowd.add(game.world.seating[0][0])
    game.greet([bot])
    logging_in = time_answer(crowd, bot, game.login_line(bot), game.server.arrival)
    seconds = {"logging in": logging_in}
    if poses:
        seconds["posing"] = time_pose(game.poses, bot, crowd.bots)
        read_all(crowd, bot)
    else:
        seconds["`recall`"] = time_answer(crowd, bot, "recall", "End of recall")
        for kind, word in (("rare", RARE_WORD), ("common", COMMON_WORD)):
            # The comma shows that this is a stored pose, and not the word repeated back.
            seconds[f"search for a {kind} word"] = time_answer(
                crowd, bot, f"scene search {word}", f", {word}"
            )
    bot.send("quit")
    crowd.wait_for("Goodbye", [bot])
    crowd.remove(bot)
    return seconds


def measure(stage: Stage) -> Row:
    usual, players = stage.size((100_000, 400), (2_000, 40))
    with ExitStack() as running:
        games = {
            size: running.enter_context(stage.game(Dreamhall, World(players, _CAST, entries=count)))
            for size, count in (("usual", usual), ("tenfold", 10 * usual))
        }
        row: Row = {}
        for size, game in games.items():
            if (stored := game.server.entries_stored()) < game.world.entries:
                raise BenchmarkFailed(f"Only {stored} entries were stored.")
            row[size] = {"entries": game.world.entries}
            game.seat(game.world.seating[0][1:])
        for game in games.values():
            game.settle()
        timings: dict[tuple[str, str], list[float]] = defaultdict(list)
        with stage.measuring("history", games["tenfold"].server):
            # Reading comes first, so that what it reads is the history and not our own poses.
            for poses in (False, True):
                for _ in range(stage.size(60, 5)):
                    for size, game in games.items():
                        for work, seconds in _visit(game, poses=poses).items():
                            timings[size, work].append(seconds)
        for (size, work), all_seconds in timings.items():
            row[size][work] = summary(all_seconds)
        for game in games.values():
            game.check()
        return row
