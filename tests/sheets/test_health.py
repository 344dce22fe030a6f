"""The default sheet has 15 hit points, and armor 3 against energy: 18 gets 16 through."""

import re

import pytest

from tests.support.cases import each

pytestmark = pytest.mark.usefixtures("guards")


def hit_points(player):
    return int(re.search(r"Hit points\s+(-?\d+) of", player.do("sheet"))[1])


def test_a_day_of_rest_is_a_real_day_or_a_gms(game, keeper, mira):
    keeper.do("gm adjust Mira=hp=9")
    assert hit_points(mira) == 9
    game.wait(days=2, active=[mira, keeper])
    assert hit_points(mira) == 11
    keeper.do("gm time 3 days")
    assert hit_points(mira) == 14


def test_bleeding_follows_rounds_of_poses_and_never_the_clock(game, keeper, mira, tobias):
    keeper.do("gm harm Mira=18 energy", "home")
    assert hit_points(mira) == -1
    game.wait(hours=3, active=[mira, tobias])
    assert hit_points(mira) == -1
    tobias.do(":kneels.")
    assert hit_points(mira) == -2
    keeper.do("goto Goldwyn")
    tobias.do(":frets.", ":frets more.")
    assert hit_points(mira) == -2
    keeper.do("gm time 3 minutes")
    assert hit_points(mira) == -5
    assert "minutes, not days" in keeper.do("gm time 1 day")
    game.load_dice(1, 2)
    assert "Mira stops bleeding." in tobias.do("heal Mira")
    keeper.do("gm time 3 minutes")
    assert hit_points(mira) == -5


def test_nobody_bleeds_or_is_harmed_while_their_player_is_away(game, keeper, mira, tobias):
    keeper.do("gm harm Mira=18 energy")
    mira.drop()
    tobias.do(":kneels.")
    assert "link is down" in keeper.do(":watches.", "gm time 5 minutes", "gm harm Mira=5")
    assert hit_points(game.connect("Mira")) == -1


def test_a_potion_heals_once_a_day(game, keeper, mira):
    keeper.do("gm adjust Mira=hp=5", "gm give Mira=2 healing potions")
    game.load_dice(9)
    mira.do("drink potion")
    assert hit_points(mira) == 10
    assert "once a day" in mira.do("drink potion")
    assert "Healing Potion" in mira.do("inventory")


@each(
    ("level", "answer", "dies"),
    [(1, "yes", False), (2, "no", False), (2, "stop", False), (2, "yes", True), (3, "no", True)],
)
@pytest.mark.parametrize(
    "cause", [["gm harm Mira=99"], ["gm harm Mira=18 energy", "gm time 1 hour"]]
)
def test_death_follows_the_cool_level(keeper, mira, level, answer, dies, cause):
    keeper.do(f"group set Goldwyn cool={level}")
    mira.do("yes")
    keeper.do(*cause)
    assert ("dead" in mira.do(answer, "goto Goldwyn", "sheet").split("== Mira ==")[-1]) == dies


def test_silence_never_kills_and_nor_does_a_level_not_accepted(game, keeper, mira):
    keeper.do("group set Goldwyn cool=3", "gm harm Mira=99")
    assert "spared by Cool 2" in mira.heard()
    game.wait(hours=2)
    assert "Mira lives." in mira.heard()


def test_death_holds_in_one_continuity_and_only_its_gm_undoes_it(game, keeper, mira, tobias):
    keeper.do("channel new Goldwyn=Watch", "gm harm Mira=99")
    assert "unconscious or dead" in mira.do("yes", "channel Watch=Boo.")
    assert "Mira is dead" in mira.do("say Boo.")
    assert "needs a GM" in mira.do("sheet pregen")
    assert "Only a GM" in tobias.do("group new Rivals", "gm revive Mira")
    assert "dead" not in keeper.do("gm adjust Mira=hp=15", "look Tobias").split("== Tobias")[1]
    assert "dead" in keeper.do("look Mira")
    mira.do("dream new Mill", "group new Millers", "group set Millers rules=furre")
    assert "15 of 15" in mira.do("dream group Millers", "sheet pregen")
    keeper.do("gm revive Mira")
    assert "dead" not in mira.do("goto Goldwyn", "sheet")
    assert "brought Mira back to life" in mira.do("acts")


@pytest.mark.parametrize("faces", [[1] * 4, [9, 9, 1, 1]])
def test_in_faire_a_death_save_runs_out_however_it_fell(game, keeper, mira, faces):
    keeper.do("goto Faire", "yes")
    mira.do("goto Faire", "yes", "sheet pregen")
    game.load_dice(*faces)
    keeper.do("gm harm Mira=12", "gm time 1 minute")
    assert "Does Mira die?" in mira.heard()


def test_in_faire_a_sapped_trait_returns_when_the_scene_ends(keeper, mira):
    keeper.do("goto Faire", "yes")
    mira.do("goto Faire", "yes", "sheet pregen", ":waits.")
    keeper.do("gm harm Mira=3 Speed")
    assert "Lost for the scene" in mira.do("sheet")
    assert "Mira regains their Speed." in keeper.do("scene end")
    assert "Lost for the scene" not in mira.do("sheet")
