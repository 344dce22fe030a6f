"""The held, the senseless and the spared. A Guard has 15 hit points, DEFT 12 and PHYS 11."""

import pytest

from tests.sheets.test_health import hit_points
from world.core import clock, lookup
from world.records.models import Exit

pytestmark = pytest.mark.usefixtures("guards")
MIRA_FIRST = (10, 1)


def room_of(player):
    return player.session.character.room


def an_exit(player):
    return Exit.objects.filter(room_id=room_of(player).id, destination__is_ic=True).first().name


def open_with(game, mira, tobias, maneuver, *faces):
    mira.do(f"attack Tobias {maneuver}")
    game.load_dice(*MIRA_FIRST)
    tobias.do("yes")
    game.load_dice(*faces)
    return tobias.do("declare attack")


@pytest.mark.parametrize("way_out", ["yield", "stop", "home"])
def test_the_held_must_break_free_before_they_flee(game, mira, tobias, way_out):
    assert "gets Tobias in a hold" in open_with(game, mira, tobias, "grapple", 1, 2)
    here = room_of(tobias)
    for line in ("flee", "check Acrobat", "check PHYS vs Mira", an_exit(tobias)):
        assert "Mira has you in a hold" in tobias.do(line)
    assert room_of(tobias) == here
    tobias.do(way_out)
    assert tobias.session.character.fighting is None


def test_a_check_in_a_fight_takes_the_turn(game, mira, tobias):
    open_with(game, mira, tobias, "", 10, 9)
    game.load_dice(1, 2, *MIRA_FIRST)
    seen = " ".join(tobias.do("check Acrobat for the chandelier").split())
    assert "(for the chandelier)" in seen
    # DEFT 12, untrained -1, and -4 since he declared an attack.
    assert "needing 7 or less" in seen
    assert "Round 2" in seen


def test_the_unconscious_take_no_exit_but_can_go_home(keeper, mira):
    here = room_of(mira)
    keeper.do("gm harm Mira=18 energy")
    assert "can go nowhere" in mira.do(an_exit(mira))
    assert room_of(mira) == here
    mira.do("home")
    assert room_of(mira) == lookup.foyer()


@pytest.mark.parametrize("meanwhile", ["look", "home"])
def test_the_spared_wake_when_the_scene_ends(keeper, mira, meanwhile):
    keeper.do("gm harm Mira=99")
    mira.do("no", meanwhile)
    keeper.do("scene end")
    assert "Mira comes around, Heavily Injured." in mira.heard()
    mira.do("goto Goldwyn")
    assert hit_points(mira) == 1


def test_the_spared_wake_once_they_have_answered_if_the_scene_has_ended(keeper, mira):
    keeper.do("gm harm Mira=99", "scene end")
    assert "comes around" not in mira.heard()
    assert "comes around" in mira.do("no")


def death_blow(game, mira, tobias, *save):
    """She needs 12 + 2 + 1 - 4 - 8 = 3. The Sword's 4, against armor 4, gets 2 through."""
    return open_with(game, mira, tobias, "death blow", 1, 2, 1, *save)


def test_a_death_blow_bleeds_by_the_round_after_the_fight_too(game, keeper, mira, tobias):
    assert "survives the Death Blow" in death_blow(game, mira, tobias, 1, 2)
    assert "still bleeding fast" in keeper.do("fight end")
    assert hit_points(tobias) == 13
    keeper.do("gm time 1 minute")
    assert hit_points(tobias) == 3


def test_a_yes_to_dying_stands_whatever_is_posed_meanwhile(game, keeper, mira, tobias):
    assert "Does Tobias die?" in death_blow(game, mira, tobias, 10, 9)
    keeper.do(":gasps.")
    assert "comes around" not in mira.do(":kneels.")
    assert "Tobias is dead." in tobias.do("yes")


def test_a_day_of_rest_turns_at_the_groups_dawn(game, keeper, mira):
    assert "from 0 to 23" in keeper.do("group option Goldwyn=dawn 24")
    keeper.do("group option Goldwyn=dawn 9")
    assert "09:00 UTC" in mira.heard()
    mira.do("yes")
    game.wait(hours=(23 - clock.now().hour), active=[mira, keeper])
    keeper.do("gm adjust Mira=hp=9")
    assert hit_points(mira) == 9
    game.wait(hours=9, active=[mira, keeper])
    assert hit_points(mira) == 9
    game.wait(hours=1, active=[mira, keeper])
    assert hit_points(mira) == 10


def test_no_question_gives_away_a_strangers_name(keeper, mira, tobias):
    keeper.do("group set Goldwyn names=introduced")
    mira.do("yes", "shortdesc a tall hare", ":waits.")
    tobias.do("yes", "shortdesc a grey otter", ":waits.")
    mira.heard()
    for line in (
        "attack a grey otter",
        "steal a grey otter",
        "check PHYS vs a grey otter",
        "consent a grey otter=a slap",
        "scene end",
    ):
        asked, question = mira.do(line), tobias.heard()
        assert "a tall hare" in question.lower()
        assert "Mira" not in question + tobias.do("no")
        assert "Tobias" not in asked + mira.heard()
    assert "not been introduced to a grey otter" in mira.do("finger a grey otter")
    assert "Tobias" not in mira.do("consent", "watch a grey otter", "commend a grey otter=Wit.")
    assert "A tall hare commends you" in tobias.heard()
    for line in ("report a grey otter=Rude.", "ignore a grey otter", "unignore a grey otter"):
        answer = mira.do(line)
        assert "grey otter" in answer
        assert "Tobias" not in answer
