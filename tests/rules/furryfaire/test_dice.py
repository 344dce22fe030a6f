from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.furryfaire.support import RULES, Script, hero, roll
from world.rules.furryfaire.pool import Pool, Term, Throw
from world.text.message import Refusal


def check(sheet, typed, faces):
    dice = Script(*faces)
    result = RULES.check(sheet, typed, dice)
    assert not dice.faces
    return result


def contest(first, ours, second, theirs, faces):
    dice = Script(*faces)
    result = RULES.contest(first, ours, second, theirs, dice)
    assert not dice.faces
    return result


def test_the_wikis_example_has_three_successes():
    result = check(hero("Blades 3"), "Blades", [7, 12, 3, 9, 7, 4, 1])
    assert result.sentence == (
        "checks Blades (Physical 4 + Blades 3 = 7 dice, keep 4): "
        "rolled 12 9 7 7 4 3 1, kept 12 9 7 7: 3 successes."
    )
    assert result.is_success
    assert result.sheet is None


@pytest.mark.parametrize(
    ("typed", "faces", "successes"),
    [
        ("Blades difficulty 6", [9] * 8, 4),  # 14 dice at Difficulty 6: roll 8
        ("Blades-30", [12], 2),
        ("Blades", [9] * 10, 8),  # four past ten: keep 8
        ("Blades+4", [9] * 10, 12),  # eight past ten: keep 10, and two Additional
        ("Blades+4", roll(10, 1), 2),
        ("Physical additional 3", roll(4), 0),
        ("Physical additional 3", roll(4, 2), 4),
        ("Physical minimum 1", roll(3), 1),
        ("Physical reduced 1", roll(4, 3), 2),
        ("Physical reduced 2", roll(4, 1), -1),
        ("Physical", [8, 9, 11, 12], 4),
        ("Mental+Blades -6", [9] * 7, 3),
        ("Blades master", roll(4), 0),
        ("Blades routine 4", roll(8), 0),
        ("Blades+8 epic", roll(4), 0),
        ("Blades aided 3 -12", roll(6), 0),
    ],
)
def test_pools(typed, faces, successes):
    result = check(hero("Blades 10"), typed, faces)
    assert result.details["successes"] == successes
    assert result.is_critical == (successes < 0)
    assert check(hero("Blades 10"), RULES.check_wording(typed), faces) == result


def test_essence_buys_three_dice_a_point():
    after = check(hero(), "Physical essence 2", roll(10)).sheet
    assert "2 of 4 Essence" in RULES.condition(after).figures
    with pytest.raises(Refusal, match="takes 3 Essence, and you have 2"):
        check(after, "Physical essence 3", [])


@pytest.mark.parametrize(
    "typed", ["", "Stelth", "Stealth-99", "Stealth routine", "Stealth aided 1", "a b c", "essence"]
)
def test_a_bad_check_rolls_nothing(typed):
    with pytest.raises(Refusal):
        check(hero(), typed, [])


@pytest.mark.parametrize(
    ("ours", "theirs", "size"),
    [
        ("Physical+5", "", 9 - 4),
        ("Mental+5", "", 8 - 3),
        ("Social+5", "", 7 - 3),
        ("Spiritual+5", "", 7 - 1),
        ("Social+5", "relent", 7),
        ("Social+5", "Resistance", 7 - 1),
    ],
)
def test_each_attribute_is_resisted_by_its_own_trait(ours, theirs, size):
    rival = hero("Mental 5", "Social 3", "Spiritual 1")
    assert contest(hero(), ours, rival, theirs, roll(size, 1)).winner == "first"
    assert contest(hero(), ours, rival, theirs, roll(size)).winner == "second"


def test_an_active_defence_adds_a_skill_for_one_essence():
    result = contest(hero("Presence 6"), "Presence", hero("Integrity 3"), "active", roll(8 - 2 - 3))
    assert result.second.sheet.body.essence_spent == 1
    with pytest.raises(Refusal, match="fitting Skill"):
        contest(hero(), "Presence", hero("Dodge 3"), "active", [])


def test_a_rival_who_names_a_skill_rolls_it():
    assert (
        contest(hero(), "Stealth", hero(), "Awareness", roll(4, 1) + roll(3, 2)).winner == "second"
    )
    assert (
        contest(hero(), "Stealth", hero(), "Awareness", roll(4, 1) + roll(3, 1)).winner == "neither"
    )
    with pytest.raises(Refusal):
        contest(hero(), "Stealth", hero(), "Awareness essence 9", [])


@pytest.mark.parametrize(
    "pool",
    [
        Pool(Term("Physical", 1), (Term("Blades", 2),)),
        Pool(Term("Physical", 2), (Term("Blades", 2),), additional=2),
        Pool(Term("Physical", 3), (Term("Blades", 1),), minimum=1, reduced=2),
        Pool(Term("Physical", 4), (), (Term("Defence", 9),)),
    ],
)
def test_chances_agree_with_every_way_the_dice_can_fall(pool):
    falls = list(product(range(1, 13), repeat=pool.shape[0]))
    seen = Counter(Throw(pool, faces).net for faces in falls)
    assert pool.chances == {net: Fraction(ways, len(falls)) for net, ways in seen.items()}
