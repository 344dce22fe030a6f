"""Fights that read as a story: brief lines, the prompt last, waiting for poses, a GM's NPCs."""

from pathlib import Path

import pytest

from world.fights import gathering
from world.rules.fighting import Event
from world.text.message import Notice

PAGE = Path(__file__).parents[2] / "docs/players/fights.md"
BANDITS = {"furre": "Thief", "furryfaire": "Duelist"}


def lists(game, rules, terms="", seed=4):
    game.roll_freely(seed)
    gm = game.create("Arbiter", "dream new Arena", "dream open", "group new Lists").subscribe()
    gm.do(f"group set Lists rules={rules} cool=1 fights=free {terms}", "dream group Lists")
    return gm


def enter(game, name, sheet="Guard"):
    player = game.create(name, "goto Arena", "yes", f"sheet pregen {sheet}", "set width off")
    return player.subscribe()


def likeliest(player):
    """The command of the button for an answer of no, or else for the first attack."""
    moves = player.panels["Fight"].actions
    no = [one for one in moves if one.label == "No"]
    return (no or [one for one in moves if one.group in ("attack", "other")])[0].command


def up_among(*players):
    return next((one for one in players if one.panels["Fight"].is_your_move), None)


def ambush(game, rules, seed=4):
    """Three players against four NPCs, by buttons. Yields who typed what, and what each saw."""
    gm = lists(game, rules, seed=seed)
    sheets = {"Mira": "Guard", "Tobias": "Archer", "Wren": "Duelist"}
    mira, tobias, wren = players = [enter(game, *pair) for pair in sheets.items()]
    mira.do("set fights brief")
    gm.do(f"npc new 3 Bandit={BANDITS[rules]}", "npc new Rook=Guard")

    def do(player, line):
        own = player.do(line)
        return player, line, {one: own if one is player else one.heard() for one in players}

    yield do(mira, "attack Rook")
    yield from (do(one, "fight join Mira") for one in (tobias, wren))
    yield from (do(gm, f"npc do Bandit {number}=join Rook") for number in (1, 2, 3))
    while player := up_among(*players):
        yield do(player, likeliest(player))


@pytest.mark.parametrize("rules", BANDITS)
def test_three_against_four(game, rules):
    lines = {}
    for _, line, seen in ambush(game, rules):
        for player, shown in seen.items():
            lines[player] = lines.get(player, 0) + shown.count("[Fight]")
            assert shown.count("The outcome is yours") <= 1
            if shown and player.panels["Fight"].is_your_move:
                last = player.blocks[-1]
                assert isinstance(last, Notice), (line, shown)
                assert last.tone == "question", (line, shown)
    mira, tobias, wren = lines
    assert lines[mira] < lines[tobias] == lines[wren]
    assert mira.do("working 40") == tobias.do("working 40")
    assert mira.do("set fights full", "scene log").endswith(tobias.do("scene log"))


def test_the_fight_on_the_page_is_real(game):
    log = []
    for typist, line, seen in ambush(game, "furre"):
        mira = next(iter(seen))
        log += [f"> {line}"] * (typist is mira) + seen[mira].splitlines()
    excerpt = PAGE.read_text().split("```text\n")[1].partition("```")[0]
    assert len(excerpt.splitlines()) > 20
    assert excerpt in "\n".join(log) + "\n"


def test_a_blow_shares_a_line_with_its_causes_and_npcs_share_theirs():
    mira, rat, bat = 1, -1, -2
    events = [
        Event(None, "Round 1."),
        Event(rat, "misses Mira.", defender=mira),
        Event(bat, "hits Mira.", defender=mira),
        Event(mira, "drops a Sword."),
        Event(rat, "defends."),
        Event(mira, "misses Rat.", defender=rat),
        Event(mira, "stands up."),
        Event(mira, "kicks Bat.", defender=bat),
        Event(bat, "is knocked out."),
    ]
    lines = gathering.lines(events, {rat, bat})
    assert list(lines) == [events[:1], events[1:4], events[4:6], events[6:]]


@pytest.fixture(params=BANDITS)
def held(request, game):
    """A duel that waits for one to pose: that one, the other, and the GM."""
    gm = lists(game, request.param, "outcomes=awaited")
    pair = enter(game, "Mira"), enter(game, "Tobias")
    pair[0].do("attack Tobias")
    while not pair[0].panels["Fight"].awaits_poses:
        (player := up_among(*pair)).do(likeliest(player))
    if all(one.panels["Fight"].is_your_move for one in pair):
        pair[0].do(":ducks.")
    return up_among(*pair), next(one for one in pair if one is not up_among(*pair)), gm


def is_held(player):
    return player.panels["Fight"].awaits_poses


def test_a_fight_waits_for_the_defenders_pose(game, held):
    owing, other, _ = held
    rolled = game.dice_rolled
    assert "waits for" in other.do("attack")
    assert "Only someone idle" in other.do("fight skip")
    assert "yours to pose" in owing.do("ooc Thinking.", "attack")
    assert (game.dice_rolled, is_held(other)) == (rolled, True)
    shown = owing.do(":reels.") + other.heard()
    assert "Your move" in shown
    assert not is_held(other)
    game.check_panels()


def test_nothing_makes_it_wait_for_good(game, held):
    owing, other, gm = held

    def is_freed_by(player, line):
        with game.undone():
            player.do(line)
            is_freed = not is_held(gm)
        gm.subscribe()
        return is_freed

    assert is_freed_by(owing, likeliest(owing))
    assert is_freed_by(owing, "yield")
    assert is_freed_by(gm, "fight skip")
    owing.drop()
    assert is_freed_by(other, "fight skip")
    game.restart()
    mira, tobias = game.connect("Mira"), game.connect("Tobias").subscribe()
    assert "to pose" in mira.greeting
    game.wait(minutes=9, active=[mira, tobias])
    assert is_held(tobias)
    game.wait(minutes=1, active=[mira, tobias])
    assert "waits no longer" in mira.heard()
    assert not is_held(tobias)


@pytest.mark.parametrize("rules", BANDITS)
def test_a_gm_has_the_buttons_of_the_npc_that_is_up(game, rules):
    gm, mira = lists(game, rules), enter(game, "Mira")
    gm.do("sheet pregen", "npc new Rook=Guard", "npc manual Rook")
    assert "name one" in gm.do("npc do attack")
    assert mira.panels["Sheet"].can_fight
    mira.do("attack Rook")
    while up_among(gm, mira) is mira:
        assert "Skip Mira" in [one.label for one in gm.panels["Fight"].actions]
        mira.do(likeliest(mira))
    board = gm.panels["Fight"]
    assert (board.acting_for, mira.panels["Fight"].acting_for) == ("Rook", "")
    assert [one.name for one in board.fighters if one.gauges] == ["Rook"]
    assert [one.name for one in mira.panels["Fight"].fighters if one.gauges] == ["Mira"]
    *its_own, ending = (one.command for one in board.actions)
    assert ending == "fight end"
    assert all(one.startswith("npc do Rook=") for one in its_own)
    gm.do("fight")
    offered = next(one.text for one in gm.blocks[-1].spans if one.style == "command")
    assert offered.startswith("npc do ")
    gm.do(offered)
    assert not [one for one in gm.blocks if isinstance(one, Notice) and one.tone == "refusal"]
    assert gm.panels["Fight"] != board


def test_a_fight_knows_at_once_what_is_done_to_an_npc_from_outside(game):
    gm, mira = lists(game, "furre"), enter(game, "Mira")
    gm.do("npc new Rook=Guard", "npc manual Rook")
    mira.do("attack Rook")
    gm.do("gm harm Rook=9")
    assert "Rook: enemy, hurt" in mira.do("fight")
    gm.do("npc auto Rook")
    assert up_among(gm, mira) is mira
    game.check_panels()
