"""What players do most takes the same number of queries in a game ten times the size."""

import re
from collections import Counter
from functools import partial, reduce
from itertools import count
from operator import or_
from pprint import pformat

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.rows.hubs import everyday_lines
from benchmarks.worlds import building, history, neighbours, plan
from commands.signals import take_signal
from tests.support.server import PASSWORD
from world.core import lookup
from world.core.actors import Actor
from world.fights import bouts, fight_actions
from world.records.models import CharacterRecord

USUAL, TENFOLD = 2, 20
ROUNDS = 2


def queries(act):
    """How often each kind of query is made, so that a failure names the one that grew."""
    with CaptureQueriesContext(connection) as captured:
        act()
    kinds = (re.match(r'(\w+).*?(?:FROM|INTO|(?<=UPDATE)) "?(\w+)', q["sql"]) for q in captured)
    return Counter(" ".join(kind.groups()) for kind in kinds if kind)


@pytest.fixture
def seat(game):
    """Logs players in, with the events that a browser asks for."""
    numbers = count()

    def seat(room, size, *then):
        names = [plan.name(next(numbers)) for _ in range(size)]
        building.add_players(names, room, make_password(PASSWORD))
        players = [game.connect(name, *then) for name in names]
        for player in players:
            take_signal(player.session, "Events", b"{}")
        return players

    return seat


@pytest.fixture
def grow(seat):
    """Adds a Dream of `size` rooms and players, with as many past scenes and other Dreams."""

    def grow(size):
        rooms = building.add_dream(f"Hall {size}", size)
        players = seat(rooms[-1], size)
        for number in range(size):
            seat(building.add_arena(f"Lists {size} {number}", "furre"), 1)
        cast = [CharacterRecord.objects.get(pk=one.session.puid) for one in players]
        for _ in range(size):
            history.add_long_scene(history.POSES_A_SCENE, cast)
        history.mark_read(cast)
        return players[0]

    return grow


def test_commands_and_logging_in(game, grow):
    lines = {
        "who": "characters online",
        "where": "Lists",
        "dreams": "Lists",
        "dream map": "Map of Hall",
        ":waves.": "waves.",
        "recall": "End of recall.",
    }

    def count_all(player):
        def do(line):
            assert lines[line] in player.do(line)

        counts, name = {}, player.session.character.name
        for line in lines:
            do(line)
            counts[line] = queries(partial(do, line))
            # As after a fault, or a restart.
            lookup.forget()
            counts[f"{line}, cold"] = queries(partial(do, line))
        player.do("quit")
        lookup.forget()
        counts["connect, cold"] = queries(lambda: game.connect(name, "quit"))
        counts["connect"] = queries(lambda: game.connect(name))
        return counts

    usual = count_all(grow(USUAL))
    tenfold = count_all(grow(TENFOLD))
    grown = {what: more for what in usual if (more := tenfold[what] - usual[what])}
    assert not grown, pformat(grown)


def database_steps(act):
    """In tens of SQLite's own instructions, which count the rows that a query only passes over."""
    steps = count()
    connection.connection.set_progress_handler(lambda: next(steps) * 0, 10)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return next(steps)


@pytest.mark.sqlite_only
def test_other_peoples_things_are_not_gone_through(game, mira):
    mira.subscribe()

    def count_all(turn):
        def do(line, expected):
            assert expected in mira.do(line), line

        counts = {
            work: database_steps(partial(do, line, expected))
            for work, line, expected in everyday_lines(turn)
        }
        counts["connect"] = database_steps(lambda: game.in_browser("Mira").do("quit"))
        return counts

    neighbours.add(range(160))
    count_all(0)
    usual = count_all(1)
    neighbours.add(range(160, 480))
    # To pass over one row for each of the newcomers would take a hundred.
    grown = {work: more for work, now in count_all(2).items() if (more := now - usual[work]) > 50}
    assert not grown


@pytest.mark.parametrize("rules", ["furre", "furryfaire"])
def test_a_turn_in_the_largest_fight(game, seat, rules):
    def most_queries_for_a_turn(size):
        first, _, *rest = players = seat(
            building.add_arena(f"Lists {size}", rules), size, "sheet pregen"
        )
        names = [one.session.character.name for one in players]
        first.do(f"attack {names[1]}")
        for number, player in enumerate(rest):
            player.do(f"fight join {names[number % 2]}")
        assert all(one.session.character.fighting for one in players)
        by_id, turns = {one.session.puid: one for one in players}, []
        for _ in range(ROUNDS * size):
            wait, *_ = bouts.own_bout(Actor.here(first.session.character)).waits()
            made = queries(partial(by_id[wait.fighter].do, "no" if wait.question else "pass"))
            assert made["UPDATE records_fight"]
            if not (wait.question or made["INSERT records_question"]):
                turns.append(made)
        # A Round's last order plays out everyone's Turn, and stores a line for each.
        return reduce(or_, turns) - Counter({"INSERT records_entry": size + 1})

    game.roll_freely(7)
    assert most_queries_for_a_turn(fight_actions.MOST_FIGHTERS) == most_queries_for_a_turn(2)
