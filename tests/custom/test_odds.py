"""Formulas and exact odds under custom rules. The expected figures are worked by hand."""

from collections import Counter
from itertools import product

import pytest

from features.custom import chances, formulas
from features.custom.system import CUSTOM
from world.rules import dice
from world.rules.catalog.amending import Amendment
from world.text.message import Refusal


def playing(preset, *entries):
    amendment = Amendment(CUSTOM, lambda key: False)
    amendment.take_preset(preset)
    amendment.take_file("\n".join(("format = 1", *entries)))
    return CUSTOM.under(amendment.finish())


def odds(system, typed):
    sheet = system.sheets.ready_made("", {}).sheet
    return {row[0]: row[2] for row in system.checks.odds(sheet, typed)[-1].rows}


def rolled(system, typed, *faces):
    sheet, left = system.sheets.ready_made("", {}).sheet, list(faces)
    check = system.checks.check(sheet, typed, lambda sides: left.pop(0))
    assert not left
    return check.sentence


def test_two_dice_and_a_stat():
    # With Wits 1: 9 to 12 fall 4+3+2+1 ways, 6 to 8 fall 5+6+5, and 2 to 5 fall 1+2+3+4.
    assert odds(playing("2d6"), "wits") == {
        "it works": "5 in 18",
        "it works, at a price": "4 in 9",
        "it goes wrong": "5 in 18",
    }


def test_fudge_dice():
    # -4 to 4 fall 1, 4, 10, 16, 19, 16, 10, 4 and 1 ways. Deft 2 meets the target of 2 on a 0.
    assert list(odds(playing("fudge"), "Deft").values()) == [
        *("5 in 81", "26 in 81", "19 in 81", "31 in 81")
    ]


def test_a_d20_against_a_number():
    # With Brawn 3, 15 takes a 12: nine faces of twenty. Two dice both miss 11 x 11 ways of 400.
    system = playing("d20")
    assert odds(system, "Brawn vs 15")["success"] == "9 in 20"
    assert odds(system, "Edge with Brawn vs 15")["success"] == "279 in 400"
    assert odds(system, "snag brawn against 15")["success"] == "81 in 400"
    assert rolled(system, "Edge+Brawn-1 vs 15", 4, 13) == (
        "checks Edge with Brawn-1: [13] (dropped 4) + 3 (Brawn) - 1 = 15, against 15: success."
    )


def test_a_pool_counts_successes_and_a_modifier_adds_dice():
    system = playing("2d6", 'roll = [{ name = "Pool", dice = "(stat+stat)d6", hit = 5 }]')
    # Three dice, each one in three: none hit 8 ways of 27, one 12, two 6 and three 1.
    assert list(odds(system, "Pool Grace+Wits").values()) == ["", "19 in 27", "7 in 27", "1 in 27"]
    assert rolled(system, "Pool Grace+Wits+1", 5, 1, 6, 4).endswith("needs 5) = 2 successes.")
    assert rolled(system, "Pool Might+Charm").endswith("no dice = 0 successes.")


@pytest.mark.parametrize("written", ["4d6kh3", "4d4kl2+d3", "d6-3d4kh2", "3dFkh1-dF"])
@pytest.mark.parametrize("hit", [None, 3])
def test_the_counting_agrees_with_throwing_every_way(written, hit):
    terms, thrown = dice.parse(written), Counter()
    for faces in product(*(range(1, t.sides + 1) for t in terms for _ in range(t.count))):
        roll = dice.roll(terms, lambda sides, left=iter(faces): next(left))  # noqa: B008
        kept = ((term.sign, face) for term, kept, _ in roll.by_term() for face in kept)
        thrown[sum(sign * (face >= hit if hit else face) for sign, face in kept)] += 1
    assert +chances.ways(terms, hit) == thrown


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('dice = "20d1000"', "too much to work out"),
        ('dice = "(40*Might)d2"', "could come to 130d2"),
        ('dice = "2d6+Mihgt"', "no number called"),
        ('dice = "2d6!"', "do not explode"),
        ('dice = "Might"', "needs dice"),
        ('dice = "2d6", bands = ["bad", "9 good", "7 fair"]', "worst outcome"),
    ],
)
def test_a_bad_roll_is_refused_when_it_is_defined(fields, cause):
    with pytest.raises(Refusal, match=cause):
        playing("2d6", f'roll = [{{ name = "Odd", {fields} }}]')


@pytest.mark.parametrize("text", ["+", "d6+", "((a))d6", "()d6", "0d6", "d1", "d6k0", "2*", "(d6"])
def test_a_broken_formula_is_refused(text):
    with pytest.raises(Refusal):
        formulas.parse(text)
