"""Fights over real sockets, with real dice."""

import re

from tests.support.processes import kill_outright, outlasting

MOST_ORDERS = 600


def enter(server, name, way, client=None):
    """Each fight has its own room, since its Timestop outlasts it by a moment."""
    player = server.create(name, client)
    for line in ("goto Goldwyn", "yes", "sheet pregen", way):
        player.do(line)
    return player


def fight_it_out(*players):
    """Each player types only `attack`, or `no` to a question. Returns all that the first saw."""
    story = ""
    for turn in range(MOST_ORDERS):
        player = players[turn % len(players)]
        for line in ("no", "attack"):
            player.send(line)
            shown = player.heard()
            story += shown if player is players[0] else players[0].heard()
            if "The fight is over" in story:
                return story
    raise AssertionError(f"The fight never ended:\n{story[-2000:]}")


def assert_wounds_last(story, sheets):
    """Now and then a critical ends a fight before anyone is hurt."""
    if re.search(r"for [1-9]\d* damage", story):
        assert any("unhurt" not in sheet for sheet in sheets)


def test_a_duel_between_a_telnet_player_and_a_browsers_outlasts_a_crash(server):
    mira = enter(server, "Mira", "east")
    tobias = enter(server, "Tobias", "east", server.websocket())
    mira.do("attack Tobias=lunges.")
    assert "consent to a fight" in tobias.heard()

    def crash_and_return():
        children = kill_outright(server.process.pid)
        server.wait()
        assert outlasting(children) == []
        server.start()
        return server.connect("Mira"), server.connect("Tobias", server.websocket())

    mira, tobias = crash_and_return()
    assert "consent to a fight" in tobias.greeting
    assert "Mira lunges." in tobias.do("yes")
    before = tobias.do("fight"), tobias.do("scene log")
    mira, tobias = crash_and_return()
    assert (tobias.do("fight"), tobias.do("scene log")) == before

    assert_wounds_last(fight_it_out(mira, tobias), [mira.do("sheet"), tobias.do("sheet")])


def test_one_character_fights_in_goldwyn_and_then_in_faire_with_two_sheets(server):
    oda, finn = pair = [enter(server, name, "north") for name in ("Oda", "Finn")]
    for player in pair:
        player.do("west")
    oda.do("attack Finn")
    finn.do("yes")
    story = fight_it_out(oda, finn)
    in_goldwyn = [player.do("sheet") for player in pair]
    assert_wounds_last(story, in_goldwyn)

    for player in pair:
        for line in ("no", "goto Faire", "yes"):
            player.do(line)
        assert "no sheet here" in player.do("sheet")
        assert "unhurt" in player.do("sheet pregen")
    oda.do("attack Finn")
    finn.do("yes")
    assert "Phases" in fight_it_out(oda, finn) + oda.do("scene log")
    in_faire = [player.do("sheet") for player in pair]
    assert all("Essence" in sheet for sheet in in_faire)
    assert any("unhurt" not in sheet for sheet in in_faire)

    for player in pair:
        player.do("goto Goldwyn")
    assert [player.do("sheet") for player in pair] == in_goldwyn


def test_two_on_two(server):
    players = ash, bay, cress, dock = [
        enter(server, name, "north") for name in ("Ash", "Bay", "Cress", "Dock")
    ]
    ash.do("attack Bay")
    bay.do("yes")
    cress.do("fight join Ash")
    dock.do("fight join Bay")
    story = ""
    for turn in range(MOST_ORDERS):
        player = players[turn % 4]
        player.do("no")
        for foe in ("Bay", "Dock") if player in (ash, cress) else ("Ash", "Cress"):
            player.send("fight")
            if re.search(rf"{foe}: enemy, (?![^;]*unconscious)", player.heard()):
                if not re.search(r"will attack|\[Fight\]", player.do(f"attack {foe}")):
                    player.do("pass")
                break
        if "The fight is over" in (story := ash.do("scene log")):
            break
    assert "The fight is over" in story
    assert all(f"[Fight] {name} joins the fight" in story for name in ("Cress", "Dock"))
