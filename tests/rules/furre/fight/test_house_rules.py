"""Rulings, and the options that change them. The test hero has PHYS 11, DEFT 12 and no skills."""

import pytest
from msgspec.structs import replace

from tests.rules.furre.fight.support import AL_FIRST, HIGH, HIT, MISS, RULES, armed, facing
from tests.rules.furre.support import hero
from world.rules.catalog import Catalog, bound_to
from world.rules.furre import FURRE
from world.text.message import Refusal


def test_graceful_does_not_help_against_a_trip():
    game = facing(Bo=armed(changes=["take Graceful"]))
    assert "falls down" in game.do("Al", "attack Bo trip", *HIT, 6, 7)[-1]
    assert "DEFT, needing 12 or less" in game.step.events[-1].working


@pytest.mark.parametrize(
    ("task", "needs"), [("Acrobat", 11), ("Lockpicking", 8), ("Balance", 12), ("Dodge", 12)]
)
def test_graceful_and_clever_fingers_help_only_a_dodge_in_a_fight(task, needs):
    al = armed(changes=["take Graceful", "take Clever Fingers"])
    game = facing(declared="check Dodge", Al=al)
    assert f"needing {needs} or less" in game.do("Al", f"check {task}", *MISS)[0]
    assert game.awaited == "Bo"


def test_a_button_gives_the_chance_that_a_disarm_works():
    """11 + 1 - 2 - Defense 1 is 9, or 36%. PHYS-1 fails 55% of the time, which leaves 19.8%."""
    game = facing(Al=armed("Sword"), Bo=armed("Sword"))
    (button,) = (m for m in RULES.board(game.fight, game.table, 0).actions if "Disarm" in m.label)
    assert button.chance == 0.2
    assert "They resist on 10 or less, so it works less often (20%)" in game.odds("Al", "Bo disarm")


@pytest.mark.parametrize(("weapon", "through"), [("Torch", 2), ("Long Knife", 1)])
def test_an_energy_weapon_meets_the_energy_armor(weapon, through):
    """Both deal 3, against Scale/Chain's 4 physical and 3 energy."""
    game = facing(Al=armed(weapon), Bo=armed("Scale/Chain Armor"))
    game.do("Al", "attack Bo", *HIT, HIGH)
    assert game.hit_points("Bo") == 13 - through


def test_potions_are_for_sale():
    sheet = hero(then=["buy 2 healing potions"])
    assert sheet.coins == 300
    assert FURRE.sell(sheet, "healing potion").sheet.coins == 350


def test_a_gash_in_a_fight_stored_earlier_goes_on_bleeding():
    game = facing(Bo=armed(changes=["bleeding=yes"]))
    al, bo = game.fight.stances
    game.fight = replace(game.fight, stances=(al, replace(bo, is_gashed=True)))
    game.do("Al", "pass")
    game.do("Bo", "pass", *AL_FIRST)
    assert game.hit_points("Bo") == 12
    assert FURRE.pass_minute(game.sheet("Bo")).details == {"damage": 10}


def test_the_one_who_holds_is_free_to_flee():
    game = facing()
    game.do("Al", "attack Bo pin", *HIT)
    RULES.check_free(game.fight, game.table, game.id("Al"))
    with pytest.raises(Refusal, match="Al has you in a hold"):
        RULES.check_free(game.fight, game.table, game.id("Bo"))


def under(options, sheet):
    chosen = {name: FURRE.option(name, typed) for name, typed in options.items()}
    return bound_to(Catalog(sheet.book, options=chosen), sheet)


@pytest.mark.parametrize(("choice", "needs"), [("hp", 4), ("phys", 13)])
def test_waking_is_on_hit_points_or_on_phys(choice, needs):
    """A punch for 4 leaves 2 of Bo's 6, and knocks him out."""
    game = facing(Bo=under({"waking": choice}, armed(changes=["hp=6"])))
    game.do("Al", "attack Bo", *HIT, HIGH, *MISS)
    assert f"Waking, needing {needs} or less" in game.step.events[-1].working


@pytest.mark.parametrize(("choice", "needs"), [("melee", 8), ("all", 10)])
def test_two_hands_may_ease_a_bow(choice, needs):
    """DEFT 12, untrained -1, Defense 1; and PHYS 9 is 2 short of a Long Bow's 11."""
    al = armed("Long Bow", "3 Arrows", changes=["PHYS=9"])
    assert facing(Al=under({"twohands": choice}, al)).needs("Al") == needs


@pytest.mark.parametrize(("choice", "needs"), [("stacking", 6), ("flat", 8)])
def test_the_penalty_for_three_actions(choice, needs):
    assert facing(Al=under({"actions": choice}, armed())).needs("Al", "Bo x3") == needs


@pytest.mark.parametrize("arrows", [0, 3])
def test_uncounted_ammunition_is_neither_needed_nor_used(arrows):
    al = armed("Short Bow", *[f"{arrows} Arrows"] * bool(arrows))
    game = facing(Al=under({"ammunition": "uncounted"}, al))
    assert "with a Short Bow" in game.do("Al", "attack Bo", *MISS)[0]
    assert game.owned("Al", "arrow") == arrows


def test_an_option_names_its_choices():
    with pytest.raises(Refusal, match="hp or phys"):
        FURRE.option("waking", "never")
