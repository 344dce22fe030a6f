"""Following a leader."""

import pytest

from world.social import following


@pytest.fixture
def led(mira, tobias):
    """Tobias follows Mira, in the entry of her open Dream."""
    mira.do("dream new Keep", "dream open", "room name Hall", "dig Yard=east,west", "goto Keep")
    tobias.do("goto Keep", "follow Mira")
    assert "Tobias follows you" in mira.do("yes")


def is_following(player):
    return player.session.character.record.following_id is not None


def test_it_needs_a_yes(mira, tobias):
    tobias.do("follow Mira")
    mira.do("no", "goto Goldwyn", "yes")
    assert not is_following(tobias)
    assert tobias.room != mira.room


def test_by_exits_and_to_dreams_and_after_a_restart(game, mira, tobias, led):
    mira.do("east")
    assert tobias.room == "Yard"
    assert "You go after Mira." in tobias.heard()
    game.restart()
    mira, tobias = game.connect("Mira"), game.connect("Tobias")
    mira.do("goto Goldwyn", "yes")
    assert tobias.room == "Yard"
    assert "accept the Charter" in tobias.heard()
    tobias.do("yes")
    assert tobias.room == mira.room
    assert is_following(tobias)


@pytest.mark.parametrize(
    ("his", "hers"),
    [
        ((), ("exit lock east=Mira", "east")),
        ((), ("room go Yard",)),
        ((), ("dream new Hideaway",)),
        ((), ("home",)),
        ((), ("stop",)),
        ((), ("quit",)),
        ((), ("unfollow Tobias", "east")),
        ((), ("ignore Tobias", "east")),
        (("ignore Mira",), ("east",)),
        (("unfollow",), ("east",)),
        (("east", "west"), ("east",)),
        (("stop", "goto Keep"), ("east",)),
        (("timestop",), ("east",)),
    ],
)
def test_what_parts_them(mira, tobias, led, his, hers):
    shown = tobias.do(*his)
    mira.do(*hers)
    shown += tobias.heard()
    assert tobias.room == "Hall"
    assert not is_following(tobias)
    assert "You no longer follow Mira." in shown
    assert "Hideaway" not in shown


def test_someone_link_dead_stays_and_is_told_on_coming_back(game, mira, tobias, led):
    tobias.drop()
    assert "Tobias no longer follows you" in mira.do("east")
    tobias = game.connect("Tobias")
    assert tobias.room == "Hall"
    assert "You no longer follow Mira." in tobias.greeting


def test_a_fighter_stays_in_the_fight(game, keeper, mira, tobias, guards):
    game.roll_freely(3)
    tobias.do("follow Mira")
    mira.do("yes")
    keeper.do("npc new Bandit", "npc manual Bandit")
    tobias.do("attack Bandit")
    keeper.do("timestop end")
    mira.do("goto Tavern")
    assert tobias.session.character.fights
    assert not is_following(tobias)


def test_there_are_no_chains_or_loops_and_there_is_a_limit(mira, tobias, wren, led, monkeypatch):
    assert "cannot lead" in mira.do("follow Tobias")
    assert "cannot lead" in wren.do("goto Keep", "follow Tobias")
    assert "while others follow you" in mira.do("follow Wren")
    mira.do("unfollow", "follow Wren")
    wren.do("follow Mira")
    mira.do("yes")
    assert "can no longer follow" in wren.do("yes")
    monkeypatch.setattr(following, "MOST_FOLLOWERS", 1)
    assert "as many followers" in tobias.do("follow Mira")


def test_cues_meet_each_follower_and_keep_the_word(mira, tobias, led):
    mira.do('cue path=when someone types "follow the path"%rtell them "It winds."')
    assert "It winds." in tobias.do("follow the path")
    mira.do('cue gate=when someone takes exit east%rtell them "It creaks."', "east")
    assert "It creaks." in tobias.heard()
    assert tobias.room == "Yard"
    assert is_following(tobias)


def test_strangers_stay_strangers(keeper, mira, tobias, guards):
    keeper.do("group set Goldwyn names=introduced")
    mira.do("yes", "shortdesc a tall fox")
    tobias.do("yes", "shortdesc a badger")
    his, hers = tobias.do("follow fox"), mira.heard()
    hers += mira.do("yes", "follow", "unfollow badger")
    his += tobias.heard()
    assert "You no longer follow a tall fox." in his
    assert "Mira" not in his
    assert "Tobias" not in hers
