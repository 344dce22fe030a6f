import pytest


def test_everyone_is_asked_then_the_dice_roll_and_the_prop_lasts_the_scene(
    game, mira, tobias, wren
):
    mira.do("serendipity a coil of rope=appropriate")
    assert "14 or less" in tobias.heard()
    assert "Do you agree" in wren.do("goto Tavern")
    assert "[Serendipity]" not in tobias.do("yes")
    game.load_dice(9, 5)
    assert wren.do("yes").endswith(
        '[Serendipity] Mira looks for "a coil of rope", needing 14 or less '
        "(11 + 3 appropriate), and rolls [9] + [5] = 14. "
        "It is here, until the scene ends."
    )
    assert "Mira found this" in tobias.do("look rope")
    assert "rolled dice" in mira.do("retcon")
    assert "is gone" in mira.do("scene end")
    assert "You see no" in tobias.do("look rope")


def test_a_miss_uses_up_the_scenes_roll(game, mira):
    game.load_dice(6, 6, 1, 1)
    assert "It is not here" in mira.do("serendipity an onion")
    assert "You see no" in mira.do("look onion")
    assert "once a scene" in mira.do("serendipity a leek")
    assert "It is here" in mira.do("scene end", "serendipity a leek")


def test_a_no_or_a_silence_does_not(game, mira, tobias):
    mira.do("serendipity an onion")
    assert "will not happen" in tobias.do("decline")
    mira.do("serendipity an onion")
    assert "already asked" in tobias.do("serendipity a leek")
    game.wait(minutes=5)
    assert "lapsed" in tobias.heard()
    mira.do("serendipity an onion")
    game.load_dice(1, 2)
    assert "It is here" in tobias.do("yes")


def test_the_idle_and_the_link_dead_are_not_asked(game, mira, tobias, wren):
    wren.do("goto Tavern")
    game.wait(minutes=20)
    wren.drop()
    game.load_dice(1, 2)
    assert "It is here" in mira.do("serendipity an onion")


def test_leaving_gives_up_ones_say_and_ones_request(game, mira, tobias):
    mira.do("serendipity an onion", "north")
    assert "No question" in tobias.do("yes")
    mira.do("south", "serendipity an onion")
    game.load_dice(1, 2)
    tobias.do("north")
    assert "It is here" in mira.heard()


@pytest.mark.parametrize(
    ("line", "cause"),
    [("serendipity rope=perfect", "ubiquitous"), ("serendipity a sword", "weapon or armor")],
)
def test_a_bad_request_asks_nobody(mira, tobias, line, cause):
    assert cause in mira.do(line)
    assert tobias.heard() == ""


def test_several_questions_are_answered_by_number(game, mira, tobias):
    tobias.do(":sits.")
    mira.do("serendipity an onion", "scene end")
    assert "`yes 2`" in tobias.heard()
    assert "Which do you mean" in tobias.do("yes")
    assert "Type it as" in tobias.do("yes he said")
    assert "no question 3" in tobias.do("yes 3")
    assert tobias.do("asks").count("Type `yes") == 2
    assert "ends scene 1" in tobias.do("yes 2")
    assert "No question" in tobias.do("asks")


def test_under_furryfaire_it_cites_mental(game, mira):
    mira.do("goto Faire", "yes", "sheet pregen", "north")
    game.load_dice(2, 2)
    assert "12 or less (11 + 0 common + 1 for Mental 3)" in mira.do("serendipity an onion")
