"""Seeded fights, played by the buttons alone. Every button on every board is tried."""

import random
from dataclasses import replace
from datetime import date

import pytest

from tests.rules.furre.fight.test_properties import SHEETS as FURRE_SHEETS
from tests.rules.furryfaire.test_random_fights import SHEETS as FURRYFAIRE_SHEETS
from world.rules.fighting import Fighter, Table
from world.rules.furre.fight import FURRE_FIGHTS
from world.rules.furryfaire.fight import FURRYFAIRE_FIGHTS
from world.text.terminal import Screen, draw

NAMES = ("Al", "Bo", "a tall hare", "Hal Two")
FIGHTS = 5


def buttons_pressed(rules, sheets, seed):
    chance = random.Random(seed)
    names = NAMES[: chance.randint(2, 4)]
    seated = {pk: Fighter(pk, name, pk % 2, chance.choice(sheets)) for pk, name in enumerate(names)}

    def dice(sides):
        return chance.randint(1, sides)

    def table():
        return Table(tuple(seated.values()), date(2030, 1, 5))

    step = rules.begin(table(), 0, "Bo", dice)
    for _ in range(30):
        seated |= {pk: replace(seated[pk], sheet=sheet) for pk, sheet in step.sheets.items()}
        fight = step.fight
        if rules.is_over(fight, table()):
            return
        [wait] = rules.waits(fight, table())
        outcomes = []
        for pk in seated:
            board = rules.board(fight, table(), pk)
            assert board.is_your_move == (pk == wait.fighter)
            assert [one.name for one in board.fighters if one.gauges] == [names[pk]]
            for move in board.actions:
                verb, _, words = move.command.partition(" ")
                outcome = rules.act(fight, table(), pk, verb, words, dice)
                outcomes += [outcome] * (pk == wait.fighter) * (4 if verb == "attack" else 1)
                if move.chance is not None:
                    quoted = " ".join(draw(rules.odds(fight, table(), pk, words), Screen()))
                    for each in move.odds.split(", then "):
                        assert f"({each})" in quoted or f" {each} " in quoted
                yield verb
        if wait.question:
            step = rules.answer(fight, table(), wait.fighter, chance.random() < 0.5, dice)
        else:
            step = chance.choice(outcomes)


@pytest.mark.parametrize(
    ("rules", "sheets"),
    [(FURRE_FIGHTS, FURRE_SHEETS), (FURRYFAIRE_FIGHTS, FURRYFAIRE_SHEETS)],
    ids=["furre", "furryfaire"],
)
def test_every_button_is_accepted_and_has_the_odds_that_odds_gives(rules, sheets):
    verbs = {verb for seed in range(FIGHTS) for verb in buttons_pressed(rules, sheets, seed)}
    assert verbs >= {"attack", "move", "hold", "pass", "defend", "stand", "escape", "release"}
