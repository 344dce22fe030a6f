"""The Fight panel, under each rule system: its buttons are legal, and its odds are the game's."""

import random
import re

import pytest

from world.text.events import Fight
from world.text.message import Notice, Post

SHEETS = {"furre": ("", "Archer", "Thief"), "furryfaire": ("", "", "")}


@pytest.fixture(params=["furre", "furryfaire"])
def trio(request, game, mira, tobias, wren):
    """Mira has attacked Tobias, and Wren looks on."""
    game.roll_freely(7)
    judge = game.create("Arbiter", "dream new Arena", "dream open", "group new Lists")
    judge.do(f"group set Lists rules={request.param} cool=1", "dream group Lists")
    for player, sheet in zip((mira, tobias, wren), SHEETS[request.param], strict=True):
        player.subscribe().do("goto Arena", "yes", f"sheet pregen {sheet}")
    mira.do("attack Tobias")
    tobias.do("yes")
    assert mira.panels["Fight"].is_on
    return mira, tobias, wren


def refusals(player):
    return [one for one in player.blocks if isinstance(one, Notice) and one.tone == "refusal"]


def quoted_odds(player, move):
    shown = player.do(move.command.replace("attack", "odds", 1))
    shown = shown.partition("They resist")[2] or shown
    if works := re.findall(r"Chance to (?:fool them|disarm) +((?:over )?[0-9.]+%)", shown):
        return works
    return re.findall(r"(?:\(|Chance to hit +)((?:over )?[0-9.]+%)", shown)


def test_health_is_in_figures_only_to_its_owner(trio):
    for player, name in zip(trio, ("Mira", "Tobias", None), strict=True):
        fighters = player.panels["Fight"].fighters
        assert {one.name for one in fighters} == {"Mira", "Tobias"}
        assert [one.name for one in fighters if one.gauges] == [name] * bool(name)
        assert [one.name for one in fighters if one.is_you] == [name] * bool(name)


def test_the_fight_brings_its_commands_and_takes_them_away(trio):
    mira, tobias, wren = trio
    assert "declare" in mira.panels["Commands"].names
    assert "declare" not in wren.panels["Commands"].names
    tobias.do("yield")
    assert [one.panels["Fight"] for one in trio] == [Fight()] * 3
    assert "declare" not in mira.panels["Commands"].names


def test_someone_who_has_gone_idle_can_be_skipped_by_a_button(game, trio):
    [waiting] = [one for one in trio[:2] if not one.panels["Fight"].is_your_move]
    game.wait(minutes=21, active=[waiting])
    [skip] = [one for one in waiting.panels["Fight"].actions if one.label.startswith("Skip")]
    assert "moves the fight on" in waiting.do(skip.command)


def test_a_whole_fight_by_buttons(game, trio):
    chance, groups, has_dice = random.Random(5), set(), False
    wren = trio[2]
    wren.do(wren.panels["Fight"].actions[0].command)
    for _ in range(40):
        if not (moving := [one for one in trio if one.panels["Fight"].is_your_move]):
            break
        [player] = moving
        moves = [one for one in player.panels["Fight"].actions if one.group != "leave"]
        move = chance.choice(moves + [one for one in moves if one.group == "attack"] * 4)
        if move.chance is not None:
            assert ", then ".join(quoted_odds(player, move)) == move.odds
            assert move.chance * 100 == pytest.approx(float(move.odds.split("%")[0]), abs=0.05)
        player.do(move.command)
        assert not refusals(player), move
        has_dice |= any(isinstance(one, Post) and one.dice and one.working for one in wren.blocks)
        groups.add(move.group)
        game.check_panels()
    assert {"attack", "maneuver"} <= groups
    assert has_dice
