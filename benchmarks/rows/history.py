"""Starting, everyday commands and a backup, with a long history and with ten times more."""

import time
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.asking import ask, read_all, time_answer
from benchmarks.bots import Bot, Crowd
from benchmarks.bystanders import delays_during
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Figures, Row, summary
from benchmarks.rows.room import time_pose
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import COMMON_WORD, RARE_WORD, World

WORK = (
    "starting",
    "posing",
    "`recall`",
    "logging in",
    "`inbox`",
    "search, a common word",
    "search, the oldest post by a word",
    "search, the oldest post pasted whole",
)
_CAST, _SLOW_SCENES, _SLOW_POSTS, _ENTRIES_TO_A_PICTURE = 4, 10, 200, 500
_SECONDS_BETWEEN_LOOKS = 0.1
# In seconds. One that is still running then is stopped.
_LONGEST_BACKUP = 75


def _search(crowd: Crowd, bot: Bot, words: str, expected: str) -> float:
    seconds, answer = ask(crowd, bot, f"scene search {words}")
    if expected not in answer:
        raise BenchmarkFailed(f"A search for {words!r} did not show {expected!r}:\n{answer[:600]}")
    return seconds


def _visit(game: Game[Dreamhall], *, poses: bool) -> dict[str, float]:
    """The first player logs in, does each thing once, and quits."""
    crowd = game.crowd
    bot = crowd.add(game.world.seating[0][0])
    game.greet([bot])
    logging_in = time_answer(crowd, bot, game.login_line(bot), game.server.arrival)
    seconds = {"logging in": logging_in}
    if poses:
        seconds["posing"] = time_pose(game.poses, bot, crowd.bots[1:])
        read_all(crowd, bot)
    else:
        seconds["`recall`"] = time_answer(crowd, bot, "recall", "End of recall")
        seconds["`inbox`"] = time_answer(crowd, crowd.bots[0], "inbox", f" {_SLOW_POSTS} unread")
        # The comma shows that this is a stored pose, and not the word repeated back.
        seconds["search, a common word"] = _search(crowd, bot, COMMON_WORD, f", {COMMON_WORD}")
        for how, words in (("by a word", RARE_WORD), ("pasted whole", game.server.oldest_pose())):
            seconds[f"search, the oldest post {how}"] = _search(crowd, bot, words, "Scene 1 (")
    bot.send("quit")
    crowd.wait_for("Goodbye", [bot])
    crowd.remove(bot)
    return seconds


def _time_start(server: Dreamhall) -> float:
    began = time.perf_counter()
    try:
        server.start()
        return time.perf_counter() - began
    finally:
        server.stop()


def _beside_a_backup(stage: Stage, game: Game[Dreamhall]) -> Figures:
    """A room's delays while a backup runs, and for a while before."""
    room, logs = game.crowd.bots[1:], [0]
    usual = delays_during(lambda: time.sleep(stage.size(15, 1)), game.poses, room)
    with game.server.backing_up(stage.scratch) as is_done:
        began = time.monotonic()

        def wait() -> None:
            while not is_done() and time.monotonic() - began < _LONGEST_BACKUP:
                logs.append(game.server.log_bytes())
                time.sleep(_SECONDS_BETWEEN_LOOKS)

        during = delays_during(wait, game.poses, room)
        backup = {"seconds": time.monotonic() - began, "is_whole": is_done()}
    return {"no backup": usual, "backup": during | backup | {"log_mb": max(logs) / 1e6}}


def _world(players: int, entries: int) -> World:
    return World(
        players,
        _CAST,
        entries=entries,
        pictures=entries // _ENTRIES_TO_A_PICTURE,
        slow_scenes=(_SLOW_POSTS,) * _SLOW_SCENES,
        slow_cast=_CAST,
    )


def measure(stage: Stage, entries: int = 100_000) -> Row:
    usual, players = stage.size((entries, 400), (2_000, 40))
    worlds = {"usual": _world(players, usual), "tenfold": _world(players, 10 * usual)}
    servers = {size: stage.kept(world) for size, world in worlds.items()}
    row: Row = {size: {"entries": world.entries} for size, world in worlds.items()}
    timings: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(stage.size(3, 1)):
        for size, server in servers.items():
            timings[size, "starting"].append(_time_start(server))
    with ExitStack() as running:
        games = {
            size: running.enter_context(stage.playing(server, worlds[size]))
            for size, server in servers.items()
        }
        for game in games.values():
            if (stored := game.server.entries_stored()) < game.world.entries:
                raise BenchmarkFailed(f"Only {stored} entries were stored.")
            # The host of the slow scenes, and then the first player's company.
            game.seat([game.world.seating[1][0], *game.world.seating[0][1:]])
        for game in games.values():
            game.settle()
        with stage.measuring("history", games["tenfold"].server):
            # Reading comes first, so that what it reads is the history and not our own poses.
            for poses in (False, True):
                for _ in range(stage.size(60, 5)):
                    for size, game in games.items():
                        for work, seconds in _visit(game, poses=poses).items():
                            timings[size, work].append(seconds)
        for (size, work), all_seconds in timings.items():
            row[size][work] = summary(all_seconds)
        for size, game in games.items():
            with stage.measuring(f"a backup of {game.world.entries} entries", game.server):
                row[size] |= _beside_a_backup(stage, game)
            game.check()
        return row


def measure_years(stage: Stage) -> Row:
    return measure(stage, 1_000_000)
