"""One command for the whole party."""

import pytest


@pytest.mark.parametrize(
    ("rules", "check"), [("furre", "PHYS"), ("furryfaire", "Awareness"), ("custom", "Might")]
)
def test_checks_awards_time_and_summons(game, mira, tobias, wren, rules, check):
    game.roll_freely(7)
    gm = game.create("Arbiter", "dream new Arena", "dream open", "group new Lists")
    gm.do(f"group set Lists rules={rules}", "dream group Lists", "dig Yard=east,west", "west")
    if rules == "custom":
        gm.do("catalog preset 2d6")
    gm.do("goto Arena", "npc new 2 Bandit")
    for player in (mira, tobias):
        player.do("goto Arena", "yes", "sheet pregen")
    wren.do("goto Arena", "yes")

    assert "Left out, with no finished sheet: Wren." in gm.do(f"gm check all={check}")
    assert "[Check] Mira" in mira.do("yes")
    assert "[Check] Tobias" in tobias.do("yes")
    assert gm.do(f"gm check Bandit 1,Bandit 2,bandit 1=secret {check}").count("[Secret]") == 2
    assert not mira.heard()

    gm.do("gm award all=2 for the rescue", "gm award Mira, Tobias=1")
    assert "no finished sheet" in gm.do("gm award Mira,Wren=3")
    assert "Experience: 3" in mira.do("xp")
    assert "Experience: 3" in tobias.do("xp")
    assert "lets 3 days pass" in gm.do("gm time all=3 days")
    assert "everyone here" in gm.do("gm time Mira=3 days")
    assert "one at a time" in gm.do("gm reset all")

    gm.do("east")
    assert "Only a GM" in mira.do("summon all")
    wren.drop()
    assert "You ask Mira and Tobias to come here." in gm.do("summon all")
    mira.do("yes")
    assert mira.room == "Yard"
    shown = gm.do("summon Mira,Tobias,Wren")
    assert "Mira is here already" in shown
    assert "Wren is not online" in shown
    assert "You ask Tobias to come here." in shown


def test_a_list_has_a_limit_and_a_name_may_hold_a_comma(keeper, mira, guards):
    assert "the limit is 20" in keeper.do(f"gm give {','.join(map(str, range(21)))}=Sword")
    keeper.do("group set Goldwyn names=introduced")
    mira.do("yes", "shortdesc a tall, thin fox")
    assert "gave Mira" in keeper.do("gm give a tall, thin fox=Sword")
