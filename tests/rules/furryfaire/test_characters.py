import json
import random
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

import pytest

from tests.rules.furryfaire.support import RULES, TODAY, Script, do, hero, roll, text
from world.rules.furryfaire import derived
from world.rules.furryfaire.book import BOOK, all_gear
from world.rules.furryfaire.gear import Armor, Shield
from world.rules.furryfaire.reference import topics
from world.rules.furryfaire.sheet import Item
from world.rules.results import Parcel
from world.text.message import Refusal
from world.text.terminal import Screen, draw

FREE = ("stats phys=3 ment=2", "skill Blades=4 Dodge=3 Stealth=2 Craft=1 Medicine=1")
READY_MADE = ("Guard", "Duelist", "Archer", "Wrestler", "Lancer", "Healer")


def finished(*lines, options=None):
    sheet = do(RULES.blank(options or {}), *lines, options=options)
    return RULES.finish(sheet, options or {}).sheet


def later(days):
    return TODAY + timedelta(days)


def harmed(sheet, *blows, save=()):
    for blow in blows:
        sheet = RULES.harm(sheet, blow, TODAY, Script(*save)).sheet
    return sheet


@pytest.mark.parametrize(
    ("step", "spare"),
    [("size -2", 100), ("size 5", 97), ("stats Social=3", 75), ("skill Axes=2 Blades=5", 84)],
)
def test_prices(step, spare):
    assert finished(*FREE, step).spare_points == spare


def test_finishing_lists_every_problem_at_once():
    with pytest.raises(Refusal, match=r"145 points over.*Set your Attributes.*five Skills"):
        finished("stats Physical=10")


def test_a_groups_own_skill_can_be_taken_and_rolled():
    options = {"skills": RULES.option("skills", "sailing, Riding")}
    sheet = finished(*FREE, "skill Sailing=1", options=options)
    wording = RULES.check_wording("physical+sailing")
    assert "Physical 3 + Sailing 1" in RULES.check(sheet, wording, Script(*roll(4))).sentence
    with pytest.raises(Refusal):
        RULES.option("skills", "Blades")


def test_derived_traits():
    changes = ("Physical 5", "Social 4", "Spiritual 1", "size 1", "Endurance 2", "Athletics 4")
    shown = text(RULES.show(hero(*changes, gear=("Round Shield", "Mail")), "Ann"))
    for figure in (
        *("Health 13 of 13", "Essence 5 of 5", "Defence 4", "Resolve 3", "Resistance 1"),
        *("Initiative 7,", "Speed 10 yards", "Growth 1", "Physical 5 + Soak 5"),
    ):
        assert figure in shown


def test_armor_slows_and_stays_inside_the_wikis_ranges():
    speeds = [
        derived.speed(hero("Athletics 6", gear=[name])) for name in ("Leather", "Hide", "Plate")
    ]
    assert speeds == [15, 10, 5]
    bands = {"light": (1, 4), "medium": (3, 5), "heavy": (6, 10)}
    for armor in BOOK.catalog.of(Armor).offered:
        assert bands[armor.weight][0] <= armor.soak <= bands[armor.weight][1]
        assert 3 <= armor.hardness <= 9
    assert {shield.hardness for shield in BOOK.catalog.of(Shield).offered} == {4, 9}


def test_the_chapters_overlapping_damage_is_seven():
    grants = (
        "Stone Hands unarmed 3",
        "Natural Weapons unarmed 3",
        "Order unarmed 3",
        "Gift unarmed 4",
    )
    sheet = hero(*(f"grant {grant}" for grant in grants))
    assert derived.damage(sheet) == 7
    assert derived.damage(sheet, 5) == 5
    assert derived.damage(RULES.adjust(sheet, "revoke gift").sheet) == 5
    assert derived.soak_dice(hero("grant Scales soak 3", gear=["Mail"])) == 6


def test_a_gm_can_override_a_house_value():
    assert derived.max_health(hero("override Health 20")) == 20
    assert derived.max_health(hero("override Health 20", "override health none")) == 9


def test_raising_spends_spare_points_first_and_brings_growth():
    sheet = hero("Blades 3", "points 3")
    raised = RULES.apply_raise(sheet, "blades", Decimal(25))
    assert (raised.cost, raised.sheet.spare_points) == (Decimal("2.5"), 0)
    assert derived.growth(raised.sheet) == 2
    assert RULES.raise_cost(raised.sheet, "Physical") == Decimal("12.5")
    with pytest.raises(Refusal, match=r"costs 2\.5 experience, and you have 2"):
        RULES.apply_raise(sheet, "blades", Decimal(2))


def test_hands_are_counted():
    sheet = hero(gear=("Sword", "Buckler", "Greatsword"))
    assert RULES.glance(sheet) == "holds a Greatsword."
    assert RULES.glance(do(sheet, "wield sword off")) == "holds a Sword."
    with pytest.raises(Refusal, match="both hands"):
        do(sheet, "wield greatsword off")


def test_a_day_brings_back_one_of_everything():
    sheet = RULES.rest(harmed(hero(), "5", "3 essence", "2 Mental"), later(1))
    assert RULES.condition(sheet).figures == "5 of 9 Health, 2 of 4 Essence"
    assert derived.attribute(sheet, "Mental") == 2
    assert RULES.rest(sheet, later(1)) == sheet
    assert RULES.rest(sheet, later(9)) == hero()
    assert "regains 2 Health, 2 Essence and 1 Mental" in RULES.pass_days(sheet, "2 days").sentence


@pytest.mark.parametrize(
    ("blow", "word"),
    [
        ("4 Physical", "collapsed"),
        ("3 Mental", "catatonic"),
        ("2 Social", "self"),
        ("2 Spir", "emptied"),
    ],
)
def test_an_attribute_at_zero_saves_with_its_normal_value(blow, word):
    size = int(blow[0])
    passed = harmed(hero(), blow, save=roll(size, 1))
    assert word in RULES.condition(passed).words
    assert not RULES.condition(passed).is_awake
    assert RULES.condition(RULES.rest(RULES.rest(passed, TODAY), later(1))).is_awake
    failed = RULES.pass_minute(harmed(hero(), blow, save=roll(size)))
    assert failed.is_fatal
    assert not RULES.condition(failed.sheet).is_dead
    assert not RULES.condition(RULES.spare(failed.sheet)).is_bleeding
    assert RULES.condition(RULES.revive(RULES.kill(failed.sheet))).is_awake


def test_medicine_heals_one_a_success_once_a_day():
    done = RULES.treat(hero("Medicine 2"), harmed(hero(), "5"), "", TODAY, Script(*roll(5, 2)))
    assert done.patient.sheet.body.wounds == 3
    with pytest.raises(Refusal, match="once a day"):
        RULES.treat(hero(), done.patient.sheet, "", TODAY, Script())


def test_a_herbalist_uses_up_a_poultice():
    healer = harmed(hero("Herbalist 1"), "2")
    with pytest.raises(Refusal, match="Poultice"):
        RULES.treat(healer, None, "herbalist", TODAY, Script())
    done = RULES.treat(do(healer, "buy poultice"), None, "", TODAY, Script(*roll(4, 1)))
    assert (done.healer.sheet.items, done.healer.sheet.body.wounds) == ((), 1)


def test_each_failed_try_at_saving_the_dying_takes_a_round():
    dying = harmed(hero(), "9", save=roll(4, 1))
    first = RULES.treat(hero(), dying, "", TODAY, Script(*roll(3))).patient
    assert not first.is_fatal
    assert RULES.treat(hero(), first.sheet, "", TODAY, Script(*roll(3))).patient.is_fatal
    saved = RULES.treat(hero(), first.sheet, "", TODAY, Script(*roll(3, 1))).patient
    assert saved.sentence == "is out of danger, regains 1 Health and wakes."


def test_repair_costs_a_coin_and_a_day_for_each_point():
    chipped = RULES.put_in(hero("Craft 7"), Parcel("a Sword", "sword", damage=3))
    sent = RULES.rest(do(chipped, "buy repair sword"), TODAY)
    assert sent.coins == 27
    with pytest.raises(Refusal, match="being repaired"):
        do(RULES.rest(sent, later(2)), "wield sword")
    assert RULES.rest(sent, later(3)).items == (Item("sword"),)
    mended = RULES.check(chipped, "repair sword", Script(*roll(3 + 7 - 7, 1))).sheet
    assert mended.items == (Item("sword", 1, "mending", 3),)
    botched = RULES.check(chipped, "repair sword", Script(*roll(3))).sheet
    with pytest.raises(Refusal, match="failed a repair today"):
        RULES.check(botched, "repair sword", Script())


def test_theft_moves_only_what_is_loose():
    thief, victim = hero("Subterfuge 2"), hero(gear=["Sword"])
    theft = RULES.steal(thief, victim, "5 coins", Script(*roll(3, 1), *roll(3, 2)))
    assert (theft.thief.coins, theft.victim.coins, theft.is_noticed) == (35, 25, True)
    assert RULES.steal(thief, victim, "sword", Script(*roll(3, 1), *roll(3))).taken is None


@pytest.mark.parametrize("name", READY_MADE)
def test_ready_made_sheets_are_armed_fit_the_screen_and_round_trip(name):
    sheet = RULES.ready_made(name, {}).sheet
    assert derived.held_weapon(sheet)
    assert derived.worn(sheet)
    assert max(map(len, draw(RULES.show(sheet, name), Screen()))) <= 78
    hurt = harmed(sheet, "1 Social", "40", save=[1] * 10)
    assert RULES.load(json.loads(json.dumps(RULES.dump(hurt)))) == hurt


def test_every_topic_is_found_by_each_of_its_names():
    for page in topics():
        for name in page.names:
            assert RULES.rules(name)[0].text == page.names[0]
        assert all(line[:2] in ("C ", "W ", "H ", "> ") for line in page.lines)
    assert "(H) Resolve is the lower" in text(RULES.rules("health"))
    assert "(W) Add Attribute" in text(RULES.rules("dice"))


def test_no_edits_finish_an_illegal_sheet_or_make_money():
    chance, finishes = random.Random(1), 0
    skills = ("Blades", "Dodge", "Axes", "Craft", "Stealth", "Medicine", "nonsense")
    things = ("Sword", "2 Knives", "Mail", "Guarded Mace", "all Knives", "-1 Club", "5 coins")
    for _ in range(200):
        sheet = do(RULES.blank({}), *FREE[: chance.randint(0, 3)])
        for _ in range(25):
            rank = chance.randint(-1, 8)
            line = chance.choice((
                f"stats {chance.choice(('phys', 'ment', 'soc', 'spir'))}={rank}",
                f"skill {chance.choice(skills)}={rank}",
                f"size {rank}",
                f"drop {chance.choice(skills)}",
                f"{chance.choice(('wield', 'wear', 'remove'))} {chance.choice(things)}",
                f"{chance.choice(('buy', 'sell'))} {chance.choice(things)}",
                "done",
            ))  # fmt: skip
            with suppress(Refusal):
                sheet = RULES.finish(sheet, {}).sheet if line == "done" else do(sheet, line)
            assert sheet.coins >= 0
            assert (
                sheet.coins + sum(all_gear(BOOK.catalog)[i.key].cost * i.count for i in sheet.items)
                <= 30
            )
        if sheet.is_finished:
            finishes += 1
            ranks = sorted((sheet.attributes.get(n, 1) for n in derived.ATTRIBUTES), reverse=True)
            trained = sorted(sheet.skills.values(), reverse=True)
            assert all(
                a >= b
                for a, b in zip(ranks + trained[:5], (3, 2, 1, 1, 4, 3, 2, 1, 1), strict=True)
            )
            # The free ranks would have cost 55 and 42.
            paid = 5 * sum(n * (n + 1) // 2 for n in ranks) + sum(n * (n + 1) for n in trained) - 97
            assert 0 <= sheet.spare_points == 100 - paid - max(0, abs(sheet.size) - 2)
    assert finishes > 30
