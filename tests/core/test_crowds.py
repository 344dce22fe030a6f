"""A move in a crowded room is sent as a change, and long lists of one's own take turns."""

import pytest
from msgspec.structs import replace

from world.core.panels import subscriptions
from world.scenes import panels

NAMES = [f"{one}{other}" for one in ("Ash", "Oak", "Elm") for other in ("by", "ley", "ton", "wick")]


@pytest.fixture
def crowd(game, monkeypatch):
    monkeypatch.setattr(panels, "_CROWD", 10)
    monkeypatch.setattr(subscriptions, "_OWED_A_ROUND", 5)
    return [game.create(name, "goto Tavern") for name in NAMES]


def people(player):
    return [one.name for one in player.panels["Room"].people]


def test_a_client_that_takes_changes_keeps_up_by_them_alone(game, crowd, wren):
    watcher, poser, *_ = (one.subscribe(changes=True) for one in crowd)
    poser.do(":waves.")
    wren.subscribe(changes=True).do("goto Tavern")
    assert people(watcher) == people(wren) == sorted([*NAMES, "Wren"])
    assert "Room" in wren.event_names
    for player, line in ((poser, "afk"), (wren, "home"), (poser, "quit")):
        player.do(line)
        assert "Changed" in watcher.event_names
        assert "Room" not in watcher.event_names
        mended = watcher.panels["Room"]
        assert watcher.subscribe(changes=True).panels["Room"] == mended


def test_other_clients_are_served_in_turn_and_the_mover_at_once(game, crowd, wren, monkeypatch):
    for one in (*crowd, wren):
        one.subscribe()
    wren.do("goto Tavern")
    assert [one.name for one in wren.panels["Room"].people if one.is_you] == ["Wren"]
    assert len(people(wren)) == 13
    served = []
    for _ in range(3):
        served.append(sum("Wren" in people(one) for one in crowd))
        game.wait(seconds=1)
    assert served == [0, 5, 10]
    monkeypatch.setattr(panels, "_CROWD", 50)
    game.check_panels()


def test_a_large_groups_panels_follow_a_change_over_the_next_seconds(game, crowd, monkeypatch):
    monkeypatch.setattr(subscriptions, "_OWED_A_ROUND", 50)
    leader = crowd[-1]
    leader.do("group new Millers")
    for one in crowd:
        one.subscribe().do("group join Millers", "yes")

    def told():
        return [
            "Bakers" in [each.name for each in one.panels["Channels"].channels] for one in crowd
        ]

    leader.do("group rename Millers=Bakers")
    assert told()[-1]
    assert not all(told())
    game.wait(seconds=1)
    assert all(told())


def test_someone_ignored_is_in_no_change(game, crowd, wren):
    watcher, other, *_ = (one.subscribe(changes=True) for one in crowd)
    watcher.do("ignore Wren")
    wren.do("goto Tavern")
    game.wait(seconds=1)
    assert "Wren" in people(other)
    everyone_else = other.panels["Room"].people[:-1]
    assert watcher.panels["Room"] == replace(other.panels["Room"], people=everyone_else, ignored=1)
