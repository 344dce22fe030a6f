"""A Furre! Group's own entries and options, by the commands that its people type."""

import pytest

from tests.fights.test_helpless import MIRA_FIRST


@pytest.mark.usefixtures("guards")
def test_house_entries_and_an_option_reach_a_blow(game, keeper, mira, tobias):
    keeper.do(
        "catalog copy Canine=Selkie",
        "catalog copy Blades=Fencing",
        "catalog copy Sword=Rapier",
        "catalog set Rapier skill=Fencing hit=2 damage=3/6/7",
        "catalog copy Respected=Sea Born",
        "catalog set Sea Born skills=Fencing +1",
        "group option Goldwyn=actions flat",
    )
    for change in ("type Selkie", "skill Fencing=vocation", "take Sea Born"):
        keeper.do(f"gm adjust Mira={change}")
    tobias.do("yes")
    assert "Rapier (house)" in mira.do("yes", "sell Sword", "shop Fencing")
    mira.do("buy Rapier", "wield Rapier")
    # DEFT 12, Vocation +2, Sea Born +1, Rapier +2, Defense 4; and a flat -2 for three Actions.
    assert "you need 11 or less" in mira.do("odds Tobias x3")
    mira.do("attack Tobias")
    game.load_dice(*MIRA_FIRST)
    tobias.do("yes")
    for name in ("Rapier", "Sea Born", "Fencing", "Selkie"):
        keeper.do(f"catalog remove {name}")
    assert "Rapier" not in keeper.do("shop")
    # 13 hits, and 6 against armor 4 gets 4 through.
    game.load_dice(6, 7, 5)
    assert "with a Rapier for 4 damage" in " ".join(tobias.do("declare attack").split())
    assert "Selkie" in mira.do("sheet")
