"""Rolls to hit, Defense, damage and maneuvers. Unskilled, each hero is DEFT 12 - 1, Defense 1."""

import pytest

from tests.rules.furre.fight.support import (
    AL_FIRST,
    HIGH,
    HIT,
    LOW,
    MIDDLE,
    MISS,
    Game,
    armed,
    facing,
    next_round,
)
from world.text.message import Refusal

SWORD = armed("Sword")
BOW = armed("Short Bow", "3 Arrows")
PAIR = armed("Short Sword", "Sword off hand")


@pytest.mark.parametrize(
    ("al", "bo", "words", "number"),
    [
        (armed(), armed(), "punch", 10),
        (armed(changes=["skill Fisticuffs=vocation"]), armed(), "", 13),
        (armed(changes=["skill Kickfighting=job"]), armed(), "with kick", 12),
        (armed(changes=["skill Bitefighting=job"]), armed(), "with bite", 12),
        (armed(changes=["skill Clawfighting=hobby"]), armed(), "claw", 11),
        (SWORD, armed(), "", 11),
        (armed("1 Foil"), armed(), "with foil", 14),
        (armed("Greatsword"), armed(), "", 8),
        (armed("Greatsword two hands"), armed(), "", 10),
        (armed("Sword", "Scale/Chain Armor"), armed(), "", 10),
        (armed("Sword", changes=["take All Thumbs"]), armed(), "", 7),
        (armed("Sword", changes=["hp=5"]), armed(), "", 8),
        (armed("Sword", changes=["hp=6"]), armed(), "", 11),
        (SWORD, armed(changes=["skill Dodge=vocation", "take Graceful"]), "", 7),
        (SWORD, armed(changes=["skill Kickfighting=job"]), "", 9),
        (SWORD, armed("Foil", changes=["skill Blades=vocation"]), "", 8),
        (SWORD, armed("Medium Shield"), "", 9),
        (SWORD, armed("Large Shield"), "", 9),
        (BOW, armed("Medium Shield", "Foil", changes=["skill Blades=vocation"]), "", 11),
        (BOW, armed(changes=["take Small Stature"]), "", 9),
        (armed("Javelin", changes=["skill Thrown Spears=job"]), armed(), "thrown", 15),
        (SWORD, armed("Studded Armor", "Metal Cap"), "avoid armor", 7),
        (SWORD, SWORD, "disarm", 9),
        (SWORD, armed(), "trip", 9),
        (SWORD, armed(), "death blow", 3),
        (SWORD, armed(), "grapple", 10),
        (SWORD, armed(), "pin", 7),
        (armed("Greatsword"), armed(), "desperation", 8),
        (SWORD, armed("Leather Armor"), "Death Blow, avoid armor and desperation", -1),
    ],
)
def test_the_number_to_hit(al, bo, words, number):
    assert Game(Al=al, Bo=bo).needs("Al", f"Bo {words}") == number
    game = facing(Al=al, Bo=bo)
    assert game.needs("Al", f"Bo {words}") == number
    game.do("Al", f"attack Bo {words}", *MISS)
    assert game.targets == [number]


def test_odds_give_the_chance_each_modifier_and_one_figure_for_defense():
    game = Game(Al=SWORD, Bo=armed())
    said = game.odds("Al", "Bo")
    assert "11 or less (55%)" in said
    assert "DEFT 12 untrained -1 Sword +1 their Defense -1 Damage is 4/6/8" in said


def test_a_roll_at_the_number_hits_and_one_over_misses():
    assert facing(Al=SWORD).do("Al", "attack", 5, 6, LOW) == [
        "Al closes in and hits Bo with a Sword for 4 damage."
    ]
    assert facing(Al=SWORD).do("Al", "attack", 5, 7) == ["Al closes in and misses Bo with a Sword."]


@pytest.mark.parametrize(
    ("al", "bo", "words", "face", "lost"),
    [
        (armed(), armed(), "punch", HIGH, 4),
        (armed(), armed(), "kick", HIGH, 6),
        (armed(), armed(), "bite", MIDDLE, 3),
        (armed(), armed(), "claw", LOW, 2),
        (SWORD, armed("Studded Armor"), "", MIDDLE, 4),
        (SWORD, armed("Studded Armor", "Full Helm"), "", MIDDLE, 3),
        (SWORD, armed(changes=["take Toughness"]), "", LOW, 3),
        (SWORD, armed("Studded Armor", changes=["take Toughness"]), "avoid armor", MIDDLE, 5),
        # PHYS 13 punches for 3/5/7, and two levels up is 5/7/9.
        (armed(), armed(), "punch desperation", LOW, 5),
        (SWORD, armed(), "desperation", LOW, 6),
    ],
)
def test_damage_through_armor(al, bo, words, face, lost):
    game = facing(Al=al, Bo=bo)
    game.do("Al", f"attack Bo {words}", *HIT, face)
    assert game.hit_points("Bo") == 13 - lost
    assert game.step.events[-1].defender == game.id("Bo")


def test_a_miss_owed_to_parry_strikes_the_shield_until_it_breaks():
    game = facing(Al=SWORD, Bo=armed("Medium Shield"))
    game.do("Al", "attack twice", 4, 5, MIDDLE, 3, 5, LOW)
    assert game.targets == [7, 7]
    assert game.said[-1] == "Al hits only Bo's shield with a Sword, and breaks it."
    assert (game.hit_points("Bo"), game.held("Bo")) == (13, [])
    assert game.sheet("Bo").items[0].damage == 9


def test_a_plain_miss_spares_the_shield():
    game = facing(Al=SWORD, Bo=armed("Medium Shield"))
    game.do("Al", "attack", 5, 7)
    assert game.sheet("Bo").items[0].damage == 0


def test_a_player_may_choose_a_worse_defense():
    game = facing(Al=SWORD, Bo=armed("Medium Shield"))
    game.do("Bo", "guard dodge")
    assert game.needs("Al") == 11
    game.do("Bo", "guard best")
    assert game.needs("Al") == 9


@pytest.mark.parametrize(
    ("traits", "bands"),
    [([], {1: 9, 4: 11, 5: 10}), (["take Eagle Vision"], {1: 10, 4: 11, 5: 11})],
)
def test_range_bands(traits, bands):
    for squares, number in bands.items():
        game = facing(Al=armed("Short Bow", "3 Arrows", changes=traits))
        way = "1 east" if squares == 1 else f"{squares - 2} west"
        game.do("Al", f"move {way} then attack", *MISS)
        assert game.targets == [number]
        assert game.owned("Al", "arrow") == 2


def test_a_bow_needs_arrows():
    with pytest.raises(Refusal, match="no Arrows"):
        facing(Al=armed("Short Bow")).do("Al", "attack with bow")


def test_a_throw_carries_three_squares_plus_spare_phys_and_lands_by_the_target():
    game = facing(Al=SWORD)
    with pytest.raises(Refusal, match=r"5 squares away.*only 4"):
        game.do("Al", "move 3 west then attack thrown")
    game.do("Al", "move 2 west then attack thrown", *MISS)
    assert game.owned("Al", "sword") == 0
    assert game.do("Bo", "get sword") == ["Bo picks up a Sword."]
    assert game.held("Bo") == ["sword"]
    game.finish()
    assert (game.owned("Al", "sword"), game.owned("Bo", "sword")) == (1, 0)


def test_a_staff_cannot_be_thrown():
    with pytest.raises(Refusal, match="cannot be thrown"):
        facing(Al=armed("Staff")).do("Al", "attack thrown")


def test_a_crossbow_takes_an_action_and_both_hands_to_reload():
    crossbow = armed("Light Crossbow", "3 Quarrels")
    with pytest.raises(Refusal, match="not loaded"):
        facing(Al=crossbow).do("Al", "attack twice")
    game = facing(Al=crossbow, declared="attack Bo then reload")
    game.do("Al", "attack then reload then attack", *MISS, *MISS)
    assert game.targets == [8, 8]
    with pytest.raises(Refusal, match="both hands"):
        facing(Al=armed("Light Crossbow", "3 Quarrels", "Small Shield")).do(
            "Al", "attack then reload"
        )


def test_multiple_actions_may_be_shared_between_targets():
    game = facing((0, 1, 1), "attack Bo then attack Cy", Al=BOW, Cy=armed())
    game.do("Al", "attack Bo then attack Cy", *MISS, *MISS)
    assert game.targets == [9, 9]


def test_two_weapons():
    game = facing(Al=PAIR)
    game.do("Al", "attack Bo two-weapon style", *MISS, *MISS)
    # The Sword needs PHYS 12 in the off hand.
    assert game.targets == [10, 8]
    game = facing(Al=PAIR)
    game.do("Al", "attack Bo florentine twice", *MISS * 3)
    assert game.targets == [8, 6, 9]
    game = facing(Al=armed("Short Sword", "Sword off hand", changes=["take Ambidextrous"]))
    game.do("Al", "attack Bo two weapons", *MISS, *MISS)
    assert game.targets == [10, 10]


def test_desperation_costs_defense_until_the_next_round_s_turn():
    game = facing()
    game.do("Al", "attack desperation", *MISS)
    game.do("Bo", "attack", *MISS, *AL_FIRST)
    assert game.targets == [12]
    next_round(game)
    game.do("Al", "attack", *MISS)
    assert (game.targets, game.needs("Bo")) == ([10], 10)


def test_full_defense_lasts_until_the_next_turn_and_takes_the_whole_action():
    game = facing(declared="defend")
    with pytest.raises(Refusal, match="full Action"):
        game.do("Al", "defend then attack")
    game.do("Al", "defend")
    game.do("Bo", "attack", *MISS, *AL_FIRST)
    assert game.targets == [8]
    next_round(game)
    game.do("Al", "pass")
    assert game.needs("Bo") == 10


@pytest.mark.parametrize(("save", "kept"), [((4, 6), ["sword"]), ((5, 6), [])])
def test_disarm(save, kept):
    game = facing(Bo=SWORD)
    game.do("Al", "attack disarm", *HIT, *save)
    assert (game.held("Bo"), game.hit_points("Bo")) == (kept, 13)


def test_a_disarmed_fighter_picks_the_weapon_up_as_movement():
    game = facing(Bo=armed("Sword", "Small Shield"))
    game.do("Al", "attack disarm", *HIT, *MISS)
    with pytest.raises(Refusal, match="not both"):
        game.do("Bo", "attack then move away")
    assert game.do("Bo", "attack", *MISS, *AL_FIRST)[:2] == [
        "Bo picks up a Sword.",
        "Bo misses Al with a Sword.",
    ]


def test_disarm_can_name_its_object():
    game = facing(Bo=armed("Sword", "Small Shield"))
    game.do("Al", "attack Bo disarm shield", *HIT, *MISS)
    assert game.held("Bo") == ["sword"]


@pytest.mark.parametrize(("save", "choice"), [((5, 7), "`attack Al`"), ((6, 7), "`stand`")])
def test_trip(save, choice):
    game = facing()
    game.do("Al", "attack trip", *HIT, *save)
    assert choice in game.prompt


def test_assist_gives_two_to_one_attack():
    game = facing((0, 1, 0), "assist Cy against Bo", Cy=armed())
    game.do("Al", "assist", *HIT)
    game.do("Bo", "pass")
    game.do("Cy", "attack twice", *MISS, *MISS, 10, 5, 1)
    assert (game.targets, game.hit_points("Bo")) == ([10, 8], 13)


def test_a_death_blow_kills_on_a_failed_phys_roll():
    game = facing(Al=SWORD)
    game.do("Al", "attack death blow", *HIT, LOW, 3, 5)
    assert game.step.fatal == (game.id("Bo"),)
    assert game.is_over
    assert not game.sheet("Bo").body.is_dead


def test_a_death_blow_survived_bleeds_each_round_until_first_aid():
    game = facing(Al=SWORD)
    game.do("Al", "attack death blow", *HIT, LOW, 3, 4)
    game.do("Bo", "pass", *AL_FIRST)
    assert (game.hit_points("Bo"), game.step.fatal) == (8, ())
    game.do("Al", "pass")
    game.do("Bo", "heal", 4, 5, *AL_FIRST)
    assert "Bo tries first aid and stops bleeding." in game.said
    assert game.hit_points("Bo") == 8


def test_a_death_blow_that_armor_stops_does_nothing():
    game = facing(Al=armed("Foil"), Bo=armed("Leather Armor"))
    game.do("Al", "attack death blow", *HIT, LOW)
    assert not game.sheet("Bo").body.is_bleeding


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("Bo death blow", "Cool 1"),
        ("Bo disarm", "holding nothing"),
        ("Bo trip avoid armor", "cannot be one attack"),
        ("Bo with Sword grapple", "uses no weapon"),
        ("Bo with Pike", "no Pike"),
        ("Bo two weapons", "each hand"),
        ("Bo x6", "1 to 5"),
        ("Bo with gusto", "no weapon of yours"),
        ("Bo full defense", "defend"),
        ("Al", "yourself"),
        ("Zed", "Nobody called"),
    ],
)
def test_an_illegal_attack_is_refused_before_any_die(words, reason):
    for game in (Game(Al=SWORD, Bo=armed()), facing(Al=SWORD)):
        game.set("Bo", may_be_slain=False)
        with pytest.raises(Refusal, match=reason):
            game.do("Al", f"attack {words}")


def grappled(how="grapple", **sheets):
    game = facing(**sheets)
    game.do("Al", f"attack {how}", *HIT)
    return game


def test_a_hold_immobilizes_and_lets_the_holder_squeeze_or_bite():
    game = grappled(Bo=armed("Leather Armor"))
    for command in ("attack", "move away", "defend"):
        with pytest.raises(Refusal, match="in a hold"):
            game.do("Bo", command)
    game.do("Bo", "pass", *AL_FIRST)
    next_round(game, "squeeze", "escape")
    # Defense -3 is 3 to the good, and biting was not declared.
    assert game.needs("Al", "bite") == 11 + 3 - 4
    with pytest.raises(Refusal, match="You are holding Bo"):
        game.do("Al", "attack kick")
    assert game.do("Al", "squeeze", HIGH) == ["Al squeezes Bo for 3 damage."]


def test_escape_needs_the_higher_phys_roll_and_leaves_the_whole_turn():
    game = grappled()
    assert game.do("Bo", "escape", 3, 8, *AL_FIRST)[0] == "Bo fails to break free of Al."
    game = grappled()
    game.do("Bo", "escape", 9, 8)
    game.do("Bo", "attack then move away", *MISS, *AL_FIRST)
    assert game.targets == [10]


def test_desperation_adds_phys_to_an_escape():
    assert grappled().do("Bo", "escape desperation", 3, 8) == ["Bo breaks free of Al."]


def test_a_counter_grapple_allows_a_squeeze_unless_pinned():
    game = grappled()
    game.do("Bo", "counter then squeeze", *HIT, MIDDLE, *AL_FIRST)
    assert game.hit_points("Al") == 10
    game = grappled()
    game.do("Bo", "counter then squeeze", *MISS, *AL_FIRST)
    assert game.hit_points("Al") == 13
    with pytest.raises(Refusal, match="pinned"):
        grappled("pin").do("Bo", "counter")
