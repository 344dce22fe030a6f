"""Moves in a crowded room, a rush into one, and everyday commands in a game ten times as full."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks.asking import time_answer
from benchmarks.bots import Bot, Crowd
from benchmarks.browser import BrowserBot
from benchmarks.bystanders import delays_during
from benchmarks.results import Figures, Row
from benchmarks.rows.room import time_pose
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game, Stage, progress
from benchmarks.worlds.plan import World, name, neighbour

_SECONDS_FOR_A_RUSH = 600
MOVES = ("a move, until all have it", "a move, in processor time")


def everyday_lines(turn: int) -> list[tuple[str, str, str]]:
    """What each is called, the line, and a part of its answer. Each turn has new names."""
    someone, new = neighbour(7), name(turn)
    mill, guild = f"{someone} Mill", f"{someone} Guild"
    plain = {
        "dreams": "not shown",
        "groups": "not shown",
        "who": "online",
        "where": "Count",
        "scenes shared": "Shared",
        "scene open": "Open",
        "wanted": "call",
        "inbox": "",
        "channel": "Public",
        "board Game": "",
        "stories": "story",
        "help": "help",
    }
    return [
        ("`home`", "home", "Here:"),
        *((f"`{line}`", line, expected) for line, expected in plain.items()),
        ("`finger`", f"finger {someone}", "Online:"),
        ("`group`", f"group {guild}", "Members:"),
        ("`charter`", f"charter {guild}", "Charter of"),
        ("`board GROUP`", f"board {guild}", "News"),
        ("`page`", f"page {someone}=Hello.", "Hello."),
        ("`goto`", f"goto {mill}", "Here:"),
        ("`goto`, by a name's start", f"goto {neighbour(8)} M", "Here:"),
        ("`look`", "look", "Here:"),
        ("`ooc`", "ooc Hello.", "Hello."),
        ("`scenes`", "scenes", "scenes"),
        ("`dream new`", f"dream new {new} Hut", "is yours"),
        ("`dream name`", f"dream name {new} Barn", "now called"),
        ("`dream delete`", "dream delete", ""),
        ("`yes`", "yes", "brings it back"),
    ]


def _lists(stage: Stage) -> Row:
    """The two games take turns, so that the machine's drift falls on both."""
    usual, tenfold = stage.size((500, 5_000), (60, 120))
    turns = stage.size(20, 2)
    with (
        stage.game(Dreamhall, World(turns, 1, neighbours=usual)) as small,
        stage.game(Dreamhall, World(turns, 1, neighbours=tenfold)) as large,
    ):
        games = {"usual": small, "tenfold": large}
        seconds: dict[str, dict[str, list[float]]] = {label: defaultdict(list) for label in games}
        for turn in range(turns):
            for label, game in games.items():
                game.greet([bot := game.crowd.add(name(turn))])
                timed = seconds[label]
                timed["`connect`"].append(
                    time_answer(game.crowd, bot, game.login_line(bot), "Here:")
                )
                for work, line, expected in everyday_lines(turn):
                    timed[work].append(time_answer(game.crowd, bot, line, expected))
        small.check()
        large.check()
    return {
        label: {
            "size": game.world.neighbours,
            "ms": {work: median(times) * 1000 for work, times in seconds[label].items()},
        }
        for label, game in games.items()
    }


def _processor_seconds(game: Game[Dreamhall]) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in game.server.processes().values())


def _moves(game: Game[Dreamhall], room: Sequence[Bot], times: int) -> Figures:
    """One leaves and comes back. The last to be told has its panel in the same message."""
    mover, *others = room
    game.settle()
    seconds, before = [], _processor_seconds(game)
    for line, told in (("east", "leaves by east"), ("west", "arrives from")) * (times // 2):
        game.crowd.forget()
        began = time.perf_counter()
        mover.send(line)
        game.crowd.wait_for(told, others)
        seconds.append(time.perf_counter() - began)
    game.settle()
    costs = median(seconds) * 1000, (_processor_seconds(game) - before) / times * 1000
    return {"size": len(room), **dict(zip(MOVES, costs, strict=True))}


def _rush(crowd: Crowd, bots: Sequence[Bot], line: str) -> None:
    crowd.forget()
    for bot in bots:
        bot.send(line)
    crowd.wait_for("Here:", bots)


def _rooms(stage: Stage) -> Row:
    small, large, rushing = stage.size((50, 500, 400), (6, 60, 40))
    world, moves = World(large + 2, large), stage.size(100, 10)
    hub, elsewhere = world.seating
    with (
        stage.game(Dreamhall, world) as game,
        closing(Crowd(game.crowd.port, _SECONDS_FOR_A_RUSH)) as crowd,
        stage.measuring("hubs", game.server),
    ):
        bystanders, hall = game.seat(elsewhere), Game(game.server, world, crowd)

        def seat(names: Sequence[str]) -> list[Bot]:
            return hall.seat(names, lambda one: crowd.admit(BrowserBot(one, game.server.web_port)))

        # They pose there first, so that it has a pose order, which is a second list of everyone.
        _rush(game.crowd, bystanders, "west")
        time_pose(game.poses, bystanders[0], bystanders)
        _rush(game.crowd, bystanders, "goto Tavern")
        room = seat(hub[:small])
        rooms = {"small": _moves(hall, room, moves)}
        logins = delays_during(lambda: room.extend(seat(hub[small:])), game.poses, bystanders)
        rushes = {f"{large - small} log in to that room": logins}
        rooms["large"] = _moves(hall, room, moves)
        progress(f"Moves: {rooms}")
        for work, line in (("leave", "east"), ("arrive", "west")):
            rush = partial(_rush, crowd, room[-rushing:], line)
            rushes[f"{rushing} {work} at once"] = delays_during(rush, game.poses, bystanders)
        progress(f"Stalls: {[round(one['worst_ms']) for one in rushes.values()]} ms")
        game.check()
    return {"rooms": rooms | {"rushes": rushes}}


def measure(stage: Stage) -> Row:
    return _rooms(stage) | _lists(stage)
