"""A Group that plays by custom rules, from picking them to a scene."""

import re

import pytest

from tests.accounts.test_leaving import DELETE, export
from tests.support.site import Visitor
from world import help as manual
from world.core import lookup
from world.core.actors import Actor
from world.records.models import SheetRecord
from world.sheets import panel


@pytest.fixture
def gm(game, mira, tobias):
    gm = game.create("Arbiter", "dream new Mill", "dream open", "goto Mill", "room ic")
    gm.do("group new Millers", "dream group Millers")
    assert "catalog preset 2d6" in gm.do("group set Millers rules=custom")
    assert "catalog preset 2d6" in gm.do("sheet new")
    gm.do("catalog preset 2d6")
    for player in (mira, tobias):
        player.do("goto Mill", "yes")
    tobias.do("sheet pregen Bruiser")
    return gm


def test_a_sheet_is_made_approved_rolled_and_raised(game, gm, mira, tobias):
    gm.do("catalog new text Secret approval=yes")
    assert "Take 1 point off" in mira.do("sheet Might=2 Wits 2")
    assert "Write your Concept" in mira.do("sheet wits=1", "sheet done")
    mira.do("sheet Concept=A miller, x=2", "sheet secret=A spy")
    assert "approval: it has Secret" in mira.do("sheet done")
    gm.do("request approve 1")
    game.load_dice(3, 4)
    mira.do("check might+1 for the door")
    assert "[3] + [4] + 2 (Might) + 1 = 10: it works. (for the door)" in tobias.heard()
    assert "41.7%" in mira.do("odds Might")
    assert "only a GM" in mira.do("sheet Might=1")
    assert "Gear: rope, lamp." in mira.do("sheet add Gear=rope, lamp")
    assert "takes 5 experience" in mira.do("raise Might")
    gm.do("gm award Mira=3", "gm award Mira=3")
    assert "Might to 3" in mira.do("raise Might")
    assert "no higher" in mira.do("raise Might")


def test_a_players_own_words_are_not_shown_to_others(gm, tobias):
    gm.do("group set Millers sheets=public")
    other = gm.game.create("Wren", "goto Mill", "yes")
    tobias.do("yes")
    assert re.search("Might +2", shown := other.do("sheet Tobias"))
    assert "muscle" not in shown
    assert "muscle" in gm.do("sheet Tobias")


def test_tracks_are_marked_by_their_player_or_a_gm(gm, mira, tobias):
    assert "marks 2 Harm (now 2 of 6)" in tobias.do("mark harm 2")
    assert "Only a GM" in mira.do("mark Tobias=Harm 1")
    assert "(now 6 of 6), and is out of action" in gm.do("mark Tobias=Harm 9")
    assert "out of action" in mira.do("look Tobias")
    assert "clears 6 Harm" in tobias.do("unmark Harm all")
    assert "at 0 of 6 already" in tobias.do("unmark Harm")


def test_no_change_to_the_catalog_breaks_a_sheet(game, gm, tobias):
    game.roll_freely(1)
    tobias.do("mark Harm 5")
    gm.do("catalog set Might most=1 peak=1", "catalog set Harm size=3")
    assert re.search(r"Might +1\n(.*\n)+ *Harm +3 of 3", tobias.do("sheet"))
    gm.do("catalog reset Might", "catalog set Might most=2 peak=3")
    assert "2 (Might)" in tobias.do("check Might")
    assert "lose the Group's changes to Harm?" in gm.do("catalog preset d20")
    assert "stays as it is" in gm.do("no")
    assert "adopted the preset d20" in gm.do("catalog preset d20", "yes")
    for preset in ("fudge", "d20", "2d6"):
        assert f"adopted the preset {preset}" in gm.do(f"catalog preset {preset}")
        assert re.search(r"Might +2", tobias.do("sheet"))
        assert "2 (Might)" in tobias.do("check Might")


def test_turns_go_by_the_roll_and_take_in_npcs(game, gm, mira, tobias):
    gm.do("catalog new roll Initiative dice=d6+Grace", "catalog new npc Thug like=Bruiser")
    gm.do("npc new Thug", "npc sheet Thug=Thug")
    mira.do("sheet pregen Scout")
    game.load_dice(3, 4, 6)
    tobias.do("turns join")
    assert "in the turn order, and GMs" in mira.do("turns next")
    mira.do("turns join")
    gm.do("turns add Thug")
    assert re.search(r"Mira +6\s+Thug +6\s+Tobias +3", tobias.do("turns"))
    assert "takes the turn (round 1)" in mira.do("turns next")
    assert "to Thug (round 1)" in mira.do("turns leave")
    assert "to Thug (round 2)" in tobias.do("turns next", "turns next")
    game.load_dice(1, 1, 6, 6)
    assert "Thug wins" in tobias.do("check Might vs Thug")
    assert "Thug marks 1 Harm" in gm.do("mark Thug=Harm")
    gm.do("scene end")
    assert "no turn order" in tobias.do("turns")


def test_the_site_builds_a_sheet(gm, mira):
    browser, path = Visitor("Mira"), "/sheets/mira/millers/"
    chosen = {
        "number-might": "2",
        "number-wits": "1",
        "words-concept": "<b>A miller",
        "do": "finish",
    }
    assert "<b>A miller" in browser.submit(path, **browser.page(path).fields | chosen)
    assert "only a GM" in mira.do("sheet Might=1")


def test_the_game_in_the_help_can_be_typed_and_played(game, mira):
    mira.do("dream new Tower", "goto Tower", "group new Sages", "dream group Sages")
    mira.do("group set Sages rules=custom")
    for line in re.findall(r"(?m)^    (catalog new .*)", manual.source("custom")):
        assert "You have added" in mira.do(line)
    assert "It can be Lore" in mira.do("sheet Lor 2")
    assert re.search("Sanity +8 of 8", mira.do("sheet pregen Sage"))
    game.load_dice(2, 2)
    assert "= 7: partly." in mira.do("check Recall")
    mira.do("catalog set Talents points=2")
    assert "Sage no longer fits" in mira.do("sheet pregens")


def test_each_button_of_the_sheet_panel_does_what_it_says(game, gm, tobias):
    game.roll_freely(1)
    gm.do("catalog new roll Luck dice=d6", "catalog set Move stats=Might,Grace")
    actions = panel._sheet_of(Actor.here(lookup.someone("Tobias"))).actions
    expected = {
        "Check Might": "checks Move with Might",
        "Check Grace": "checks Move with Grace",
        "Check Luck": "checks Luck",
        "Harm +1": "now 1 of 6",
        "Harm -1": "now 0 of 6",
    }
    assert [one.label for one in actions] == list(expected)
    for one in actions:
        assert expected[one.label] in tobias.do(one.command)


def test_a_turn_order_goes_with_a_scene_that_is_carried_on_slowly(game, gm, mira, tobias):
    game.roll_freely(1)
    tobias.do("turns join Might", "scene slow")
    assert "takes the turn" in tobias.do("scene 1=turns next")
    mira.do("yes", "home", "scene 1=turns join")
    assert "passes the turn to Mira" in tobias.do("scene 1=turns next")
    assert "no turn order" in tobias.do("turns")


def test_a_sheets_words_are_exported_and_erased(gm, tobias):
    tobias.do("sheet add Gear=a tin whistle", "turns join")
    holding = [name for name, text in export("Tobias").items() if "a tin whistle" in text]
    assert sorted(name.rpartition(".")[2] for name in holding) == ["json", "txt"]
    tobias.do(*DELETE)
    assert not SheetRecord.objects.exists()
    assert "no turn order" in gm.do("turns")


def test_refusals_and_records_name_the_right_thing(gm, tobias):
    assert "Put a number after vs" in tobias.do("odds Might vs Mira")
    assert "keeps it" in gm.do("catalog remove Might")
    assert "Did you mean Might" not in gm.do("catalog new track Air size=Might")
    assert "keeps it" not in gm.do("catalog remove Move")
    assert "(GM of Millers) adopted the preset" in gm.do("acts")


def test_a_file_may_have_its_accents_apart_from_their_letters(game, gm, tobias):
    number = '[[number]]\nname = "E\u0301lan"\nmost = 3'
    roll = '[[roll]]\nname = "Dive"\ndice = "d6+E\u0301lan"'
    told = gm.paste("catalog import", "format = 1", *f"{number}\n{roll}".split("\n"), ".")
    assert "imported 2 entries" in told
    game.load_dice(4)
    assert "[4] + 0 (Élan) = 4" in tobias.do("check Dive")
