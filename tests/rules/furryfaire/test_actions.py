"""Held and Additional Actions, hands, relenting, Powers and shots, each worked from the chapter."""

from decimal import Decimal

import pytest

from tests.rules.furryfaire.support import (
    ANN,
    BO,
    CY,
    FIGHTS,
    INITIATIVE,
    RULES,
    TODAY,
    Script,
    do,
    duel,
    hero,
    next_round,
    roll,
    ruled,
    swordsman,
    table_of,
    text,
)
from world.rules.furryfaire import derived
from world.rules.furryfaire.sheet import with_body
from world.text.message import Refusal

MISS = roll(4)
# Mental 3 + Presence 3, which is four dice against a plain hero's Resolve of 2.
LASH = "power Mind Lash roll=Mental+Presence damage=2 range=10"


def pregen(name):
    return RULES.ready_made(name, {}).sheet


def odds(ann, bo, typed):
    return text(FIGHTS.odds(None, table_of(ann, bo), ANN, typed))


def waiting(ann, bo, **more):
    """Ann has missed with her Sword, and Bo has the move on Phase 12."""
    return duel(ann, bo, "Bo", MISS, **more)


def bo_in_a_grapple():
    bout = duel(hero("Unarmed 3"), hero("Unarmed 5"), "Bo grapple gentle")
    return next_round(bout, roll(4, 1)).act(ANN, "pass")


def test_the_grappled_can_neither_throw_nor_flee():
    bout = bo_in_a_grapple()
    with pytest.raises(Refusal, match="escape"):
        bout.act(BO, "attack throw")
    with pytest.raises(Refusal, match="Ann is holding you"):
        FIGHTS.check_free(bout.fight, bout.table, BO)
    FIGHTS.check_free(bout.fight, bout.table, ANN)
    bout.act(ANN, "release")
    FIGHTS.check_free(bout.fight, bout.table, BO)


def test_two_held_actions_each_keep_their_purpose():
    ann, bo = swordsman(), hero("Dodge 2")
    bout = duel(ann, bo, "Bo", initiative=([8, 5, 5], [4, 1, 10])).act(BO, "no", MISS)
    bout.act(BO, "hold attack when attacked").act(BO, "hold defend").act(ANN, "defend never")
    bout.act(ANN, "attack", roll(1), roll(2), *INITIATIVE[:2])
    assert "Bo misses Ann with a punch. Bo defends actively, for a held Action." in bout.said


def test_two_held_actions_can_both_be_called_for_or_sprung():
    def holding(*lines):
        bout = waiting(swordsman(), hero(), initiative=([8, 5, 5], [4, 1, 10]))
        for line in lines:
            bout.act(BO, line)
        return bout.act(ANN, "defend never")

    bout = holding("hold", "hold", "attack with kick", "check Stealth")
    bout.act(ANN, "pass", roll(1), roll(4), *INITIATIVE[:2])
    assert "Bo misses Ann with a kick. Bo tries Physical+Stealth" in bout.said
    bout = holding("hold attack when it rains", "hold check Stealth")
    with pytest.raises(Refusal, match="1 for an attack on Ann or 2 for a check"):
        bout.act(BO, "spring")
    assert "Stealth" in bout.act(BO, "spring 2", roll(4)).said
    assert "misses Ann" in bout.act(BO, "spring", roll(1)).said


def test_a_fight_stored_with_one_purpose_for_the_fighter_keeps_it():
    bout = waiting(swordsman(), hero()).act(BO, "hold attack when it rains")
    stored = FIGHTS.dump(bout.act(ANN, "defend never").fight)
    bo = stored["standings"][str(BO)]
    bo["ready"] = [slot.pop("ready") for slot in bo["actions"]][-1]
    bout.fight = FIGHTS.load(stored)
    assert "Bo misses Ann" in bout.act(BO, "spring", roll(1)).said


def test_a_technique_or_a_grapple_can_be_held():
    bout = waiting(swordsman(), hero("Unarmed 3")).act(BO, "hold technique ground when Ann attacks")
    # Physical 4 + 2 Actions. Then Ann's 7 dice meet Defence 3 + 2.
    bout.act(ANN, "attack", roll(6, 2), roll(2), *INITIATIVE[:2])
    assert "wins ground: +2 Defence" in bout.said
    bout = waiting(swordsman(), hero("Unarmed 3")).act(BO, "hold attack grapple gentle")
    bout.act(ANN, "defend never").act(BO, "spring", roll(4, 2))
    assert (bout.fight.standings[BO].grip.successes, bout.phases(BO)) == (2 + 2, [])


def test_a_held_impale_leaves_its_maker_helpless():
    bout = waiting(swordsman(), swordsman("essence 0", gear=["Knife"]))
    bout.act(BO, "hold attack impale").act(ANN, "defend never").act(BO, "spring", MISS)
    assert "= 7 dice" in bout.odds(ANN, "Bo")


def test_additional_actions_outlast_a_pass_and_an_active_defence():
    bout = waiting(swordsman(), hero("grant Haste actions 2"))
    bout.act(BO, "pass").act(ANN, "pass").act(BO, "pass").act(BO, "pass")
    assert (bout.wait.fighter, bout.fight.round, bout.phases(BO)) == (BO, 1, [2])
    bout = duel(
        swordsman(), hero("Dodge 2", "grant Haste actions 1"), "Bo", initiative=INITIATIVE[::2]
    )
    bout.act(BO, "yes", roll(2)).act(ANN, "pass")
    assert (bout.wait.fighter, bout.fight.round, bout.phases(BO)) == (BO, 1, [9])
    assert "holds an Action" in bout.act(BO, "hold").said


def test_a_punch_takes_whichever_hand_is_empty():
    wrestler, archer = pregen("Wrestler"), pregen("Archer")
    # Physical 5 + Unarmed 5 - Defence 3, and 3 more for the off hand.
    assert "= 4 dice" in odds(wrestler, archer, "Bo with punch")
    assert "= 7 dice" in odds(wrestler, archer, "Bo with kick")
    shielded = hero("Unarmed 3", gear=["Buckler"])
    assert "= 4 dice" in odds(shielded, hero(), "Bo with punch")
    assert "with a Buckler" in odds(shielded, hero(), "Bo with punch double")
    for sheet, words in ((archer, ""), (pregen("Guard"), ""), (shielded, "offhand")):
        with pytest.raises(Refusal, match="full"):
            odds(sheet, wrestler, f"Bo with punch {words}")


def test_the_feint_and_disarm_buttons_give_the_chance_that_they_work():
    bout = waiting(swordsman(), swordsman("essence 0")).act(BO, "pass")
    moves = {move.command: move for move in FIGHTS.board(bout.fight, bout.table, ANN).actions}
    # Four dice hit unless all fail, and then Bo's seven must all fail.
    assert moves["attack Bo disarm"].chance == pytest.approx((1 - (2 / 3) ** 4) * (2 / 3) ** 7)
    # Three dice must beat Mental 3: three 12s, two 12s and any other, or a 12 and two of 9 to 11.
    assert moves["attack Bo feint"].chance == pytest.approx((1 + 3 * 11 + 3 * 3 * 3) / 12**3)
    assert "Chance to disarm 4.7%" in bout.odds(ANN, "Bo disarm")


def test_growth_follows_points_as_they_are_earned():
    assert derived.growth(RULES.earn(hero(), Decimal("24.5"))) == 1
    assert derived.growth(RULES.earn(hero(), Decimal(27))) == 2


def test_a_second_treatment_leaves_the_conscious_awake():
    def wounded_and_treated(sheet):
        dying = RULES.harm(sheet, "9", TODAY, Script(*roll(4, 4))).sheet
        return RULES.treat(hero(), dying, "", TODAY, Script(*roll(3, 1))).patient.sheet

    once = wounded_and_treated(hero())
    twice = wounded_and_treated(once)
    assert (derived.health(once), derived.health(twice)) == (1, 0)
    assert (RULES.condition(twice).is_awake, RULES.condition(twice).is_bleeding) == (True, False)


def test_the_spared_wake_hurt():
    spared = RULES.spare(with_body(hero(), wounds=9, trait_damage={"Mental": 3}))
    woken = RULES.come_to(spared)
    assert (derived.health(woken.sheet), derived.attribute(woken.sheet, "Mental")) == (1, 1)
    assert woken.sentence == "comes to, badly hurt."


def test_a_fighter_can_relent_to_one_roll():
    bout = duel(swordsman(), hero("Dodge 2"), "Bo")
    assert "Ann misses Bo" in bout.act(BO, "relent Ann", roll(7)).said
    assert "= 4 dice" in bout.odds(ANN, "Bo")


def test_a_check_takes_an_action_but_a_soak_roll_does_not():
    bout = waiting(swordsman(), hero())
    with pytest.raises(Refusal, match="waiting on Bo"):
        bout.act(ANN, "check Stealth")
    assert bout.act(ANN, "check soak", roll(4)).phases(ANN) == [10]
    assert bout.act(BO, "check Stealth essence +1", roll(8)).phases(BO) == [2]


@pytest.mark.parametrize(
    ("check", "skill", "trait"),
    [("Presence", "Integrity", "Resolve"), ("Meditation", "Awareness", "Resistance")],
)
def test_resolve_and_resistance_can_be_defended(check, skill, trait):
    bout = waiting(swordsman(f"{skill} 2"), hero(f"{check} 5")).act(BO, f"check {check} vs Ann")
    # 2 + 5 - 2 is five dice, keeping two; her Skill leaves three.
    assert f"Active Defence of your {trait}?" in bout.wait.question
    assert "from 87% to 70%" in bout.wait.question
    bout.act(ANN, "yes", roll(3, 1))
    assert "against Ann: 1 success" in bout.said
    assert (bout.phases(ANN), bout.fight.standings[ANN].is_defending) == ([], False)


@pytest.mark.parametrize(
    ("trait", "soak_dice", "figure", "left"),
    [
        ("Health", 2, derived.health, 7),
        ("Physical", 3, lambda sheet: derived.attribute(sheet, "Physical"), 2),
        ("Mental", 2, lambda sheet: derived.attribute(sheet, "Mental"), 1),
        ("Essence", 2, derived.essence, 2),
        ("Defence", 2, lambda sheet: derived.resisting(sheet, "Defence"), 1),
        ("Resistance", 2, lambda sheet: derived.resisting(sheet, "Resistance"), 0),
        ("Initiative", 2, derived.initiative, 5),
    ],
)
def test_a_power_can_damage_any_trait(trait, soak_dice, figure, left):
    ann, bo = hero("Presence 3", f"{LASH} harms={trait}"), hero(gear=["Mail"])
    bout = duel(ann, bo, "Bo with Mind Lash", roll(4, 1), roll(soak_dice))
    assert figure(bout.sheet(BO)) == left


def test_an_emptied_attribute_takes_a_death_save_and_other_traits_return():
    ann = hero("Presence 3", f"{LASH} harms=Spiritual")
    bout = duel(ann, hero(), "Bo with Mind Lash", roll(4, 1), roll(1), roll(2, 1))
    assert "2 Spiritual lost. Bo passes a Spiritual Death Save" in bout.said
    slowed = RULES.harm(hero(), "3 Speed", TODAY, Script()).sheet
    assert (derived.speed(slowed), derived.speed(RULES.come_to(slowed).sheet)) == (11, 14)


def test_an_area_is_one_roll_against_the_trait_of_each_in_it():
    ann = hero("Presence 3", f"{LASH} area=1")
    # Three successes are 1 over Bo's Resolve of 2, and none over Cy's of 3.
    bout = duel(ann, hero(), "Bo with Mind Lash", roll(6, 3), roll(2), others=[hero("Social 3")])
    assert (bout.wounds(BO), bout.wounds(CY)) == (2, 0)
    assert "misses Cy" in bout.said


def archer(*changes):
    """Eight dice, and ten yards is within a Shortbow's Range, at Difficulty 2."""
    return hero("Archery 4", *changes, gear=["Shortbow"])


def test_a_shot_at_several_must_beat_each_ones_shield():
    cy = hero("essence 0", gear=["Round Shield"])
    bout = duel(archer(), hero(), "Bo and Cy", roll(6, 2), roll(2), others=[cy])
    assert (bout.wounds(BO), bout.wounds(CY)) == (3, 0)


def test_throwing_at_several_takes_a_weapon_for_each():
    thrower = hero("Thrown 4", gear=["Javelin"])
    with pytest.raises(Refusal, match="only 1"):
        duel(thrower, hero(), "Bo and Cy", others=[hero()])
    bout = duel(do(thrower, "buy Javelin"), hero(), "Bo and Cy", roll(6), others=[hero()])
    assert (len(bout.fight.lying), bout.sheet(ANN).items) == (2, ())


def test_a_shot_can_stun_disarm_and_break():
    bo = swordsman("essence 0")
    assert "stuns Bo: -2" in duel(archer(), bo, "Bo stun 1", roll(3, 1)).said
    assert "disarms Bo" in duel(archer(), bo, "Bo disarm 2", roll(4, 1), roll(5)).said
    assert "takes 3 Damage" in duel(archer(), bo, "Bo break weapon", roll(6, 1), roll(6)).said
    with pytest.raises(Refusal, match="cannot be done"):
        duel(archer(), bo, "Bo disarm catch")


def test_arrows_are_counted_where_a_group_says_so():
    stocked = do(archer(), "buy Arrows")
    assert (stocked.coins, stocked.items[-1].count) == (29, 12)
    assert duel(stocked, hero(), "Bo", roll(6)).sheet(ANN).items[-1].count == 12
    counted = duel(ruled(stocked, ammunition="counted"), hero(), "Bo", roll(6))
    assert counted.sheet(ANN).items[-1].count == 11
    with pytest.raises(Refusal, match="nothing left to shoot"):
        duel(ruled(archer(), ammunition="counted"), hero(), "Bo")


@pytest.mark.parametrize(("options", "dice"), [({}, 2), ({"routine10": "16"}, 4)])
def test_a_group_sets_the_routine_difficulty_at_skill_ten(options, dice):
    sheet = ruled(hero("Mental 10", "Craft 10"), **options)
    assert f"= {dice} dice" in RULES.check(sheet, "Craft routine 10", Script(*roll(dice))).sentence
    with pytest.raises(Refusal, match="18, 16 or 14"):
        RULES.option("routine10", "17")
