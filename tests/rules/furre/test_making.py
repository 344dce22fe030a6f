from itertools import permutations

import pytest

from tests.rules.furre.support import STATS, do, draft, hero, text
from world.rules.furre import FURRE, build
from world.text.message import Refusal


def problems(*steps, options=None):
    return text(FURRE.problems(draft(*steps, options=options), options or {}))


def test_steps_work_in_any_order():
    steps = ["type cat", "stats PHY=13 dex=12 int=10 will=8", "take strong"]
    steps += ["take Deaf", "skill Blades=vocation"]
    sheets = [FURRE.finish(draft(*order), {}).sheet for order in permutations(steps)]
    assert all(sheet == sheets[0] for sheet in sheets)
    assert sheets[0].attributes == {"PHYS": 13, "DEFT": 12, "INTL": 10, "WILL": 8}


def test_following_the_guides_own_examples_finishes_a_sheet():
    sheet = FURRE.blank({})
    for _ in range(5):
        example = text(FURRE.guide(sheet, {})).split("Next:")[1].split("`")[1::2]
        step = next(command for command in example if len(command.split()) > 2)
        sheet = do(sheet, step.removeprefix("sheet "))
    assert "`sheet done`" in text(FURRE.guide(sheet, {}))
    assert FURRE.finish(sheet, {}).sheet.open_slots == ()


def test_finishing_lists_everything_at_once():
    sheet = draft("stats PHYS=13", "take Lucky, Foreign, Boss", "skill Blades=vocation")
    with pytest.raises(Refusal) as refusal:
        FURRE.finish(sheet, {})
    for part in (
        "a Type",
        "5 more points",
        "2 more points of Dis",
        "Foreign",
        "8 to 12",
        "too many",
    ):
        assert part in str(refusal.value)
    assert len(FURRE.problems(sheet, {})) == 6


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        (["stats WILL=10"], "spent 11"),
        (["take Strong, Deaf", "stats PHYS=8 WILL=12"], "PHYS is 8, but from a base of 9"),
        (["take Clumsy", "stats WILL=8"], "can only be 7 to 11"),
        (["take Wanted, Lesser House", "type Dragon"], "for Furres only"),
        (["take Wanted, Pet Watchwyrm", "type Gryffe"], "for Furres only"),
        (["take Deaf", "house Yarsha"], "for Wyrmmes only"),
        (["take Deaf, Highborn", "type Dragon"], "name your bloodline"),
        (["take Drone"], "for Bugges only"),
        (["skill Reedwind=job"], "Only an Equine"),
        (["take Illiterate", "script Magian"], "Illiterate"),
        (["language Kasurian"], "You have Kasurian already"),
    ],
)
def test_problems(steps, problem):
    assert problem in problems("type Canine", STATS, *steps)


@pytest.mark.parametrize(
    "steps",
    [
        ["type Equine", "skill Reedwind=job"],
        ["type Dragon", "take Mindslave", "house Kaut"],
        ["stats PHYS=7 INTL=12 WILL=10", "take Boss"],
        ["lower WILL", "stats WILL=8", "take Lucky, Hardy"],
        ["native Erish", "language Kasurian=job", "take Lucky"],
        ["stats 10 10 11 11"],
    ],
)
def test_legal_builds(steps):
    assert problems("type Canine", STATS, *steps) == ""


def test_a_seven_that_weak_explains_is_not_paid_for_twice():
    assert build.paying_points(draft("stats PHYS=7", "take Weak")) == 2
    assert build.paying_points(draft("stats PHYS=7", "restore PHYS")) == 0


@pytest.mark.parametrize(
    ("steps", "refusal"),
    [
        (["take Strong", "take Weak"], "do not go together"),
        (["take Gorgeous, Homely"], "do not go together"),
        (["take Unknown", "house Sabine"], "do not go together"),
        (["take Lesser House, Highborn"], "do not go together"),
        (["take Mage, Toughness"], "6 points"),
        (["take Clumsy", "lower dex"], "cannot also be lowered"),
        (["lower PHYS", "take Weak"], "cannot also be lowered"),
        (["take Lucky", "take lucky"], "already"),
        (["take Lukcy"], "Did you mean Lucky"),
        (["take pet"], "Which do you mean"),
        (["type Bugge"], "no Bugges"),
        (["drop Lucky"], "not taken"),
        (["stats PHYS=-11"], "7 to 13"),
        (["stats PHYS=" + "9" * 5000], "7 to 13"),
        (["stats PHYS=lots"], "7 to 13"),
        (["stats PHYS=9 phy=10"], "twice"),
        (["stats PHYS"], "final value"),
        (["skill Blades=master"], "hobby, job or vocation"),
        (["polish"], "comes one of"),
        (["buy Sword", "take Poor"], "already spent 125"),
        (["take Rich", "buy Full Plate", "drop Rich"], "already spent 1,200"),
    ],
)
def test_refused_steps(steps, refusal):
    sheet = draft(*steps[:-1])
    with pytest.raises(Refusal, match=refusal):
        do(sheet, steps[-1])


@pytest.mark.parametrize(
    ("traits", "coins"),
    [
        ("Lucky", 500),
        ("Poor", 100),
        ("Wealthy", 1000),
        ("Rich", 2000),
        ("In_Debt", 250),
        ("Poor, In Debt", 50),
        ("Rich, In Debt", 1000),
    ],
)
def test_starting_coins_less_what_is_spent(traits, coins):
    assert draft("buy Club", f"take {traits}").coins == coins - 20


def test_ways_to_write_skills():
    wanted = {"thrown_blades": 2, "shield_use": 1, "erish": 0}
    for typed in (
        "Thrown Blades=vocation shield_use=job Erish=hobby",
        "thrown blades vocation, shield job, erish",
        "ThrownBlades, Shield Use = J, Erish",
    ):
        assert draft(STATS, f"skill {typed}").skills == wanted


def test_bare_steps_list_choices_and_change_nothing():
    sheet = draft("take Lucky")
    listed = {"type": "Sciurine", "stats": "Willpower", "take": "Mindslave", "skill": "Vintner"}
    for step, sample in (listed | {"language": "Erish", "house": "Kaut", "drop": "Lucky"}).items():
        change = FURRE.edit(sheet, step, {})
        assert change.sheet == sheet
        assert sample in text(change.blocks)
    assert FURRE.is_edit("TYPE Canine")
    assert not FURRE.is_edit("Tobias")


def test_group_options():
    options = {"bugge": FURRE.option("bugge", "ON"), "language": FURRE.option("language", "low d")}
    assert options == {"bugge": "yes", "language": "Low Drakorian"}
    bugge = draft("type Bugge", STATS, "take Drone", options=options)
    assert FURRE.own_language(FURRE.finish(bugge, options).sheet).name == "Low Drakorian"
    assert "no Bugges" in text(FURRE.problems(bugge, {}))
    assert "not for Bugges" in problems("type Bugge", "house Sabine", options=options)
    with pytest.raises(Refusal, match="bugge, language, waking"):
        FURRE.option("dragons", "no")


def test_a_finished_sheet_can_only_fill_its_open_slots():
    sheet = do(hero(), "skill Blades=vocation", "language Erish")
    assert (sheet.skills, sheet.open_slots) == ({"blades": 2, "erish": 0}, (1,))
    for step in (
        "skill Axes=vocation",
        "skill Erish=job",
        "skill Reedwind",
        "take Rich",
        "drop Erish",
    ):
        with pytest.raises(Refusal):
            do(sheet, step)


def test_what_the_game_asks_of_a_sheet():
    assert FURRE.approval_reasons(draft("take Lucky")) == []
    assert FURRE.approval_reasons(draft("take vampire")) == [
        "VampFurre is a supernatural Advantage."
    ]
    assert FURRE.is_child(hero("take Age_Kid"))
    assert not FURRE.is_child(hero())
    assert FURRE.serendipity(hero()) == (10, False)
    assert FURRE.serendipity(hero("take Lucky", "take Sharp")) == (11, True)
