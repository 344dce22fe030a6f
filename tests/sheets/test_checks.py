import re

import pytest

pytestmark = pytest.mark.usefixtures("guards")


def test_a_check_shows_its_working_is_logged_and_bars_a_retcon(game, mira, tobias):
    game.load_dice(4, 5)
    mira.do(":creeps.", "check Stealth-2 for the stair")
    # DEFT 12, less 1 for an untrained Easy skill, less 2.
    assert "Mira checks Stealth, needing 9 or less" in tobias.heard()
    assert "[4] + [5] = 9. A success" in tobias.do("scene log")
    assert "rolled dice" in mira.do("retcon")


def test_an_opposed_check_is_agreed_to_and_can_be_met_with_something_else(game, mira, tobias):
    mira.do("check Stealth vs Tobias")
    assert "no opposed check" in tobias.do("no")
    mira.do("check Stealth vs Tobias")
    game.load_dice(9, 10, 1, 2)
    shown = tobias.do("resist Detective")
    assert "Tobias checks Detective, needing 10 or less" in shown
    assert shown.endswith("[Check] Tobias wins the opposed check.")


def test_a_gm_calls_for_a_check(game, keeper, mira):
    keeper.do("gm check Mira=WILL+1")
    game.load_dice(1, 2)
    assert "needing 10 or less" in mira.do("yes")


def test_a_foreign_tongue_is_lost_live_in_recall_and_in_every_log(game, tobias, wren):
    speaker, friend = (game.create(name, "goto Goldwyn", "yes") for name in ("Oda", "Finn"))
    for player in (speaker, friend):
        player.make_sheet("language Erish=job")
    speaker.do("speak Erish=The gate is ours.", 'speak Erish=:leans in. "Tonight."')
    assert friend.heard().endswith(
        'Oda says in Erish, "The gate is ours."\nOda leans in. "Tonight." (in Erish)'
    )
    seen = tobias.heard()
    assert "Oda says something in a foreign language." in seen
    assert 'Oda leans in. "..."' in seen
    speaker.do("typo Tonight=Midnight", "write Erish=Midnight")
    seen += tobias.heard() + tobias.do("recall", "scene log ooc", "report Oda=?", "request 1")
    speaker.do("scene end")
    for player in game.players.values():
        player.do("scene share 1")
    seen += wren.do("scene log 1") + tobias.do("scene log 1")
    assert "Oda writes something" in wren.do("scene log 1")
    assert not any(word in seen for word in ("gate is", "Tonight", "Midnight", "Erish"))
    assert "does not know Erish" in tobias.do("speak Erish=Hello.")


def test_mute_deaf_and_illiterate_count(game, mira):
    oda = game.create("Oda", "goto Goldwyn", "yes")
    oda.make_sheet("take Deaf", "take Mute", "take Illiterate")
    assert "Mute" in oda.do("say Hello.")
    assert "Mute" in oda.do("whisper Mira=Hello.")
    assert "Illiterate" in oda.do("write =Hello.")
    assert "Oda signs." in oda.do(":signs.")
    mira.do("say Hello.", "whisper Oda=Hello.", "write =Hello.")
    assert oda.heard().count("something that you cannot make out") == 3
    mira.do("ooc Hello.")
    assert oda.heard() == "[OOC] (Mira: Hello.)"


def test_look_shows_whether_one_has_been_introduced(mira, tobias):
    assert "not been introduced" in tobias.do("look Mira")
    mira.do("introduce myself to Tobias")
    assert "You have been introduced" in tobias.do("look Mira")
    assert "not been introduced" in mira.do("look Tobias")


def test_strangers_go_by_a_short_description_in_ic_text_only(game, keeper, mira, tobias):
    keeper.do("group set Goldwyn names=introduced", "home")
    tobias.do("yes", "shortdesc a stout badger")
    assert "already goes by" in mira.do("yes", "shortdesc A stout badger")
    assert "a, an or the" in mira.do("shortdesc Tobias")
    game.load_dice(1, 2)
    mira.do("shortdesc a tall hare", ":bows.", "check PHYS", "north", "south")
    seen = tobias.heard() + tobias.do(
        "give hare=5 coins", "whisper a tall hare=Psst.", "look", "look tall", "scene log"
    )
    assert "A tall hare bows." in seen
    assert "Tobias gives 5 coins to a tall hare." in seen
    assert "Mira" not in seen
    mira.do("ooc brb")
    assert tobias.heard() == "[OOC] (Mira: brb)"
    mira.do("introduce", ":smiles.")
    assert tobias.heard().endswith("\nMira smiles.")


def test_a_public_longname_can_be_looked_up_at_the_pala_mestra(game, keeper, mira):
    mira.do("longname Mira ti'Sabine")
    assert "at the Pala Mestra" in keeper.do("longname lookup Mira")
    assert "no public entry" in keeper.do("room go Pala", "longname lookup Mira")
    mira.do("longname public")
    assert "Mira ti'Sabine" in keeper.do("lookup Mira")


def test_essence_spent_on_a_check_in_faire_is_gone_until_days_pass(game, keeper, mira):
    game.roll_freely(1)
    keeper.do("goto Faire", "yes")
    assert "4 of 4" in mira.do("goto Faire", "yes", "sheet pregen")
    assert "3 of 4" in mira.do("check Athletics essence 1", "sheet")
    keeper.do("gm time 1 day")
    assert "4 of 4" in mira.do("sheet")


def test_in_faire_growth_rises_with_the_award_that_earns_it(keeper, mira):
    keeper.do("goto Faire", "yes")
    mira.do("goto Faire", "yes", "sheet pregen")
    keeper.do(*["gm award Mira=3"] * 8)
    assert re.search(r"Growth\s+1,", mira.do("sheet"))
    keeper.do("gm award Mira=3")
    assert re.search(r"Growth\s+2,", mira.do("sheet"))


def test_in_a_faire_fight_an_opposed_check_takes_an_action(game, mira, tobias):
    for player in (mira, tobias):
        player.do("goto Faire", "yes", "sheet pregen")
    # Her Phases are 20 and 10, and his only one is 9. Her blow is 4 + 6 - 4 dice, and misses.
    game.load_dice(8, 5, 5, 1, 1, *[1] * 6)
    mira.do("attack Tobias")
    tobias.do("yes", "no", "defend never")
    assert "waiting on Mira" in tobias.do("check Presence vs Mira")
    game.load_dice(9)
    assert "against Tobias: 1 success" in mira.do("check Presence vs Tobias")
    assert "waiting on Tobias" in mira.do("attack")
