"""What cues cost a pose that matches none, a game of empty Dreams, and players elsewhere."""

import time
from contextlib import ExitStack, closing

from msgspec.structs import replace

from benchmarks.asking import ask
from benchmarks.bots import Crowd
from benchmarks.bystanders import delays_during
from benchmarks.failure import BenchmarkFailed
from benchmarks.results import Figures, Row, summary
from benchmarks.rows.room import time_pose
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game, Stage
from benchmarks.worlds.plan import World, name, word

UNMATCHED, BUSY_DREAMS = 20, 10
_LISTENING = tuple(f'when someone says "the {word(n)}"\ntell Heard.' for n in range(UNMATCHED))
_TIMER_SECONDS = 10
_TIMERS = (
    f"when every {_TIMER_SECONDS} seconds\nambient Rain.",
    "when the time is 6:00\nemit Dawn.",
)
# All that one event may do: 20 long lines, 40 changes to one of 30 doors, and 500 steps.
_LINES = 20
_WORST = (
    "\n".join(
        [
            'when someone types "churn"',
            *[f"emit {'The mill wheel turns. ' * 14}{{n}}"] * _LINES,
            *["close exit d29", "open exit d29"] * 20,
            *["run c1"] * 4,
        ]
    ),
    "\n".join(["when called", *["add 1 to n", "add 1 to their n"] * 54, "add 1 to n"]),
)
_SECONDS_BETWEEN_CHURNS = 0.5


def _posing(game: Game[Dreamhall], stage: Stage) -> Figures:
    """The two rooms take turns, so that any drift falls on both."""
    rooms = {"none": game.crowd.bots[:2], "unmatched": game.crowd.bots[2:4]}
    delays: dict[str, list[float]] = {kind: [] for kind in rooms}
    for _ in range(stage.size(1_000, 10)):
        for kind, room in rooms.items():
            delays[kind].append(time_pose(game.poses, room[0], room))
    return {kind: summary(each) for kind, each in delays.items()}


def _beside(game: Game[Dreamhall], millers: Crowd, line: str, seconds: int) -> Figures:
    """The first room poses, while each of the millers types this again and again."""

    def keep_typing() -> None:
        for _ in range(int(seconds / _SECONDS_BETWEEN_CHURNS)):
            for bot in millers.bots:
                bot.send(line)
                time.sleep(_SECONDS_BETWEEN_CHURNS / len(millers.bots))
            millers.forget()

    return delays_during(keep_typing, game.poses, game.crowd.bots[:2])


def _visit_huts(game: Game[Dreamhall], dreams: int) -> None:
    """So that their timers have been started."""
    for place in [*(f"Hut {name(number)}" for number in range(dreams)), f"Manor {name(0)}"]:
        if "Here:" not in ask(game.crowd, game.crowd.bots[0], f"goto {place}")[1]:
            raise BenchmarkFailed(f"{place} could not be visited.")


def _idling(games: dict[str, Game[Dreamhall]], stage: Stage) -> Figures:
    with ExitStack() as measuring:
        meters = {
            kind: measuring.enter_context(stage.measuring(f"idle {kind}", game.server))
            for kind, game in games.items()
        }
        time.sleep(stage.size(15, 2))
        return {kind: 100 * meter.shares()["game"] for kind, meter in meters.items()}


def measure(stage: Stage) -> Row:
    dreams, cues = stage.size(500, 5), ((), _LISTENING, *[_WORST] * BUSY_DREAMS)
    # Room enough for those huts beside the first world's Dreams and the manors.
    plain = World(2 * len(cues), 2, dreams=dreams + len(cues) + 10, cues=cues)
    worlds = {"none": plain, "timers": replace(plain, hut_cues=_TIMERS)}
    with ExitStack() as running:
        games = {
            kind: running.enter_context(stage.game(Dreamhall, world))
            for kind, world in worlds.items()
        }
        for each in games.values():
            each.seat([*plain.seating[0], *plain.seating[1]])
            _visit_huts(each, dreams)
        # Both games have the millers on, so that they idle alike.
        crowds = {
            kind: running.enter_context(closing(Crowd(g.crowd.port))) for kind, g in games.items()
        }
        for kind, each in games.items():
            Game(each.server, plain, crowds[kind]).seat([names[0] for names in plain.seating[2:]])
            each.settle()
        game, millers = games["timers"], crowds["timers"]
        with stage.measuring("cues", game.server):
            posing = _posing(game, stage)
            usual = _beside(game, millers, "exits", stage.size(15, 2))
        idle = {"dreams": dreams} | _idling(games, stage)
        with stage.measuring("the worst cues", game.server):
            worst = _beside(game, millers, "churn", stage.size(35, 2))
        game.settle()
        if (runs := game.server.cue_lines() // _LINES) < BUSY_DREAMS:
            raise BenchmarkFailed(f"The worst cues ran only {runs} times.")
        game.check()
    churning = {"usual": usual, "worst": worst, "runs": runs}
    return {Dreamhall.name: {"posing": posing, "idle": idle, "churning": churning}}
