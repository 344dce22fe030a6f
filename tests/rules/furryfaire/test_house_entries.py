"""A Group's own gear, Skills, traits and ready-made sheets, from the sheet builder to a blow."""

from decimal import Decimal

import pytest

from tests.rules.furryfaire.support import (
    ANN,
    BO,
    FIGHTS,
    Script,
    duel,
    hero,
    roll,
    table_of,
    text,
)
from world.rules.catalog import Catalog
from world.rules.catalog.amending import Amendment
from world.rules.furryfaire import FURRYFAIRE_SYSTEM, derived
from world.text.message import Refusal

HOUSE = """
[[skill]]
name = "Sea Fencing"
attribute = "Physical"
use = "fighting on a `rolling` {deck}"

[[weapon]]
name = "Cutlass"
cost = 8
skill = "Sea Fencing"
damage = 5

[[trait]]
name = "Reaver"
cost = 10
bonuses = ["damage 2", "Health +3"]
skills = ["Sea Fencing +1"]

[[power]]
name = "Stun Cry"
cost = 6
attribute = "Social"
skill = "Presence"
damage = 2
harms = "Essence"
range = 10

[[pregen]]
name = "Pirate"
attributes = [4, 3, 2, 2]
skills = ["Sea Fencing 4", "Presence 3", "Stealth 2", "Craft 1", "Medicine 1"]
traits = ["Reaver"]
gear = ["Cutlass"]
"""


def amended(system, source="", remove=()):
    amendment = Amendment(system, is_held=lambda key: True)
    amendment.take_file(f"format = 1\n{source}")
    for entry in system.catalog.entries.values():
        if entry.name in remove:
            amendment.remove(entry)
    return system.under(amendment.finish())


@pytest.fixture(scope="module")
def house():
    return amended(FURRYFAIRE_SYSTEM, HOUSE)


def pirate(system):
    return system.sheets.ready_made("Pirate", {}).sheet


def test_a_house_weapon_skill_and_trait_from_the_builder_to_a_blow(house):
    sheet = house.sheets.blank({})
    for step in (
        "stats Physical=4 Mental=3 Social=2 Spiritual=2",
        "skill Sea Fencing=4 Presence=3 Stealth=2 Craft=1 Medicine=1",
        "take reaver",
    ):
        sheet = house.sheets.edit(sheet, step, {}).sheet
    sheet = house.gear.wield(house.gear.buy(sheet, "cutlass").sheet, "cutlass").sheet
    sheet = house.sheets.finish(sheet, {}).sheet
    # The Attributes cost 20 + 15 + 10 + 10, and the trait 10.
    assert (sheet.spare_points, sheet.coins, derived.max_health(sheet)) == (35, 22, 12)
    assert sheet == pirate(house) == house.sheets.load(house.sheets.dump(sheet))
    odds = text(FIGHTS.odds(None, table_of(sheet, hero()), ANN, "Bo"))
    assert "Physical 4 + Sea Fencing 4 + Reaver 1 - Defence 3 = 6 dice" in odds
    # Damage 5 and 2 overlap to 6, and one is soaked.
    assert (
        "hits Bo with a Cutlass: 5 Wounds" in duel(sheet, hero(), "Bo", roll(6, 1), roll(3, 1)).said
    )


def test_a_skill_of_two_words_is_checked_raised_and_adjusted(house):
    sheet = pirate(house)
    assert house.checks.check_wording("mental+sea fencing -2") == "Mental+Sea Fencing difficulty 2"
    assert "= 9 dice" in house.checks.check(sheet, "sea fencing", Script(*roll(9))).sentence
    assert house.growth.apply_raise(sheet, "sea fencing", Decimal(0)).sheet.spare_points == 25
    assert house.sheets.adjust(sheet, "Sea Fencing +2").record == "Sea Fencing: from 4 to 6."


def test_a_house_power_is_bought_or_granted_and_used(house):
    sheet = house.growth.apply_raise(pirate(house), "stun cry", Decimal(0)).sheet
    assert sheet.spare_points == 35 - 6
    assert sheet.traits == house.sheets.adjust(pirate(house), "grant Stun Cry").sheet.traits
    assert house.sheets.adjust(sheet, "revoke Reaver").sheet.traits == ("stun_cry",)
    # Social 2 + Presence 3 - Resolve 2, soaked with Social 2 less one success.
    bout = duel(sheet, hero(), "Bo with Stun Cry", roll(3, 1), roll(1))
    assert derived.essence(bout.sheet(BO)) == 2


def test_house_entries_are_marked_and_their_words_stay_text(house):
    assert "Cutlass (house) 8 Sea Fencing 5" in text(house.gear.shop("sea fencing"))
    assert "Sword (house)" not in text(house.gear.shop(""))
    assert "Reaver (house) 10 Damage 2, Health +3, Sea" in text(house.reference.rules("powers"))
    assert "a `rolling` {deck}" in text(house.reference.rules("sea fencing"))
    assert "Pirate (house)" in text(house.sheets.ready_made_list())
    form = house.form(house.sheets.blank({}), {})
    assert form.steps({"trait-reaver": "on", "skill-sea_fencing": "2"}) == [
        "skill Sea Fencing=2",
        "take Reaver",
    ]
    assert ("Cutlass", 8) in form.wares["Weapons"]


def test_removed_entries_still_work_for_a_fight_that_holds_them(house):
    bout = duel(pirate(house), hero(), "Bo", roll(6))
    later = amended(house, remove=("Pirate", "Reaver", "Cutlass", "Sea Fencing"))
    sheet = later.sheets.load(house.sheets.dump(bout.sheet(ANN)))
    bout.change(ANN, sheet=sheet)
    assert bout.act(BO, "pass").act(ANN, "attack", roll(6, 1), roll(3)).wounds(BO) == 6
    assert "Cutlass" in text(later.sheets.show(sheet, "Ann"))
    assert "Cutlass" not in text(later.gear.shop(""))
    with pytest.raises(Refusal, match="not on offer"):
        later.gear.buy(sheet, "Cutlass")
    with pytest.raises(Refusal, match="not on offer"):
        later.sheets.edit(later.sheets.blank({}), "take Reaver", {})


def test_prices_and_hidings_reach_guarded_weapons_and_ready_made_sheets():
    dear = amended(FURRYFAIRE_SYSTEM, '[[weapon]]\nname = "Sword"\ncost = 29', remove=["Mace"])
    blank = dear.sheets.blank({})
    assert dear.gear.buy(blank, "Guarded Sword").sheet.coins == 0
    with pytest.raises(Refusal, match="not on offer"):
        dear.gear.buy(blank, "Guarded Mace")
    assert dear.gear.make_parcel("Mace").label == "a Mace"
    assert dear.sheets.ready_made("", {}).name == "Duelist"
    with pytest.raises(Refusal, match=r"Guard cannot be made here\. You cannot afford a Buckler"):
        dear.sheets.ready_made("Guard", {})


def test_a_shop_may_be_empty_or_too_large_to_list(house):
    assert text(house.under(house.catalog.stocking([])).gear.shop("")) == "Nothing is on sale here."
    stall = house.under(house.catalog.stocking(["cutlass"]))
    assert "Sword" not in text(stall.gear.shop("")).partition("Reach and Range")[0]
    names = (f"{first}{second} Charm" for first in "BCDEFGHIJK" for second in "aeiouyrlnw")
    large = amended(house, "".join(f'[[supply]]\nname = "{name}"\ncost = 1\n' for name in names))
    assert "Supplies 102 items" in text(large.gear.shop(""))


def test_the_archer_has_arrows_where_they_are_counted():
    counted = Catalog(FURRYFAIRE_SYSTEM.catalog.book, (), {"ammunition": "counted"})
    archer = FURRYFAIRE_SYSTEM.under(counted).sheets.ready_made("Archer", {}).sheet
    assert archer.items[-1].label == "24 Arrows"


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ('skill]]\nname = "Hide and Seek"', 'reads "and"'),
        ('skill]]\nname = "Reaver"', "cannot share"),
        ('weapon]]\nname = "Kick"\ncost = 1\nskill = "Blades"\ndamage = 1', "part of a command"),
        ('weapon]]\nname = "Rock"\ncost = 1\nskill = "Thrown"\ndamage = 1', "needs a range"),
        ('supply]]\nname = "Guarded Sword"\ncost = 1', "comes with Sword"),
        ('trait]]\nname = "Blur"\nbonuses = ["actions 9"]', "from 1 to 3"),
        ('pregen]]\nname = "Giant"\nattributes = [9, 9, 9, 9]\nskills = ["Axes 4"]', "points over"),
    ],
)
def test_an_entry_that_could_not_be_played_is_refused(house, entry, reason):
    with pytest.raises(Refusal, match=reason):
        amended(house, f"[[{entry}")
