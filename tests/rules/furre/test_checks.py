import pytest

from tests.rules.furre.support import dice, draft, hero
from world.rules.furre import FURRE
from world.text.message import Refusal


def test_the_working():
    check = FURRE.check(hero("skill Stealth=job"), "stealth -2 gravel+1", dice(4, 6))
    assert check.sentence == (
        "checks Stealth, needing 12 or less (DEFT 12, Job +1, gravel -2, modifier +1): "
        "[4] + [6] = 10. A success by 2."
    )
    assert check.details["dice"] == [4, 6]


@pytest.mark.parametrize(
    ("typed", "changes", "steps", "target"),
    [
        ("PHYS", [], [], 11),
        ("dex−3", [], [], 9),
        ("Stealth", [], [], 11),
        ("History", [], [], 6),
        ("History", ["skill History=hobby"], [], 10),
        ("Kasurian", [], [], 10),
        ("WILL", ["hp=6"], [], 9),
        ("WILL", ["hp=5"], [], 6),
        ("Stealth", [], ["buy Scale", "wear Scale"], 10),
        ("Cooking", [], ["buy Scale", "wear Scale"], 9),
        ("Perception", [], ["buy Full Helm", "wear Helm"], 9),
        ("Detective", [], ["buy Full Helm", "wear Helm"], 5),
        ("Blades", [], ["buy Greatsword", "wield Greatsword"], 9),
        ("Potter", ["take Clever Fingers"], [], 9),
        ("Blades with handwork", ["take Clever Fingers"], [], 11),
        ("Lockpicking", ["take All Thumbs"], [], 4),
        ("Stealth", ["take All Thumbs"], [], 11),
        ("Acrobat with balance", ["take Graceful"], [], 12),
        ("Balance", ["take Graceful"], [], 13),
        ("WILL", ["take Gorgeous"], [], 9),
        ("Looks", ["take Gorgeous"], [], 12),
        ("Singer-1 with looks", ["take Attractive"], [], 6),
    ],
)
def test_targets(typed, changes, steps, target):
    sheet = hero(*changes, then=steps)
    for wording in (typed, FURRE.check_wording(typed)):
        assert FURRE.check(sheet, wording, dice(1, 2)).details["target"] == target


@pytest.mark.parametrize(
    ("faces", "is_success", "is_critical"),
    [((5, 6), True, False), ((5, 7), False, False), ((5, 5), True, True), ((6, 6), False, True)],
)
def test_outcomes(faces, is_success, is_critical):
    check = FURRE.check(hero(), "PHYS", dice(*faces))
    assert (check.is_success, check.is_critical) == (is_success, is_critical)


@pytest.mark.parametrize(
    "typed", ["", "Stelth", "PHYS+99", "PHYS+x", "PHYS-", "PHYS+1.5", "PHYS" + "+1" * 6, "+2"]
)
def test_bad_wording(typed):
    with pytest.raises(Refusal):
        FURRE.check_wording(typed)


def test_who_cannot_roll():
    for sheet, typed in (
        (draft(), "PHYS"),
        (hero("awake=no"), "PHYS"),
        (FURRE.kill(hero()), "PHYS"),
        (hero(), "Erish"),
        (hero(), "Reedwind"),
    ):
        with pytest.raises(Refusal):
            FURRE.check(sheet, typed, dice())
    with pytest.raises(Refusal):
        FURRE.contest(hero(), "PHYS", hero(), "Erish", dice())


@pytest.mark.parametrize(
    ("faces", "winner"),
    [
        ((3, 4, 2, 4), "first"),
        ((3, 4, 1, 4), "neither"),
        ((3, 5, 1, 4), "second"),
        ((1, 2, 4, 4), "second"),
        ((6, 6, 9, 10), "second"),
    ],
)
def test_contests(faces, winner):
    assert FURRE.contest(hero(), "PHYS", hero(), "WILL", dice(*faces)).winner == winner


def test_the_second_in_a_contest_does_not_share_the_firsts_modifiers():
    assert (
        FURRE.contest(hero(), "PHYS-2", hero(), "", dice(1, 2, 1, 2)).second.details["target"] == 11
    )


@pytest.mark.parametrize(
    ("faces", "is_taken", "is_noticed"),
    [
        ((3, 4, 8, 9), True, False),
        ((3, 4, 1, 3), True, True),
        ((3, 4, 4, 5), True, False),
        ((4, 5, 4, 6), False, True),
        ((9, 10, 5, 6), False, False),
        ((4, 4, 1, 1), True, False),
        ((5, 5, 9, 10), False, True),
    ],
)
def test_theft(faces, is_taken, is_noticed):
    theft = FURRE.steal(hero(), hero(), "50 coins", dice(*faces))
    assert (theft.taken is not None, theft.is_noticed) == (is_taken, is_noticed)
    assert (theft.thief.coins, theft.victim.coins) == ((550, 450) if is_taken else (500, 500))


def test_what_can_be_stolen():
    victim = hero(
        "coins=4", "add Sword", "add 2 arrows", "skill Detective=job", then=["wield Sword"]
    )

    def lift(typed):
        return FURRE.steal(hero(), victim, FURRE.theft_wording(hero(), typed), dice(1, 2, 9, 10))

    assert [lift(typed).taken.label for typed in ("", "9 arrows")] == ["4 coins", "2 Arrows"]
    assert [lift(typed).taken for typed in ("Sword", "Full Plate")] == [None, None]
    assert lift("").watch.details["check"] == "Detective"
    asleep = FURRE.steal(hero(), hero("awake=no"), "", dice(9, 9))
    assert (asleep.watch, asleep.is_noticed) == (None, False)


@pytest.mark.parametrize(
    ("changes", "typed", "uses"),
    [
        ([], "kasurian", "speak understand write read"),
        ([], "Erish", ""),
        (["take Mute"], "Kasurian", "understand write read"),
        (["take Deaf"], "Kasurian", "speak write read"),
        (["take Illiterate"], "Kasurian", "speak understand"),
        (["language Erish=hobby"], "Erish", "speak understand write read"),
        (["language Kohazzi=hobby"], "Kohazzi", "speak understand"),
        (["script Barabic=hobby"], "Kohazzi", ""),
        (["native Kohazzi"], "Kohazzi", "speak understand write read"),
        (["native Kohazzi"], "Kasurian", ""),
        ([], "Therian", ""),
        (["script Magian=hobby"], "Magian", "write read"),
    ],
)
def test_languages(changes, typed, uses):
    sheet, language = hero(*changes), FURRE.language(typed)
    assert FURRE.language(language.key) == language
    for use in ("speak", "understand", "write", "read"):
        assert FURRE.can(sheet, use, language.key) == (use in uses.split())
        if use not in uses.split():
            with pytest.raises(Refusal):
                FURRE.require(sheet, use, language.key)
