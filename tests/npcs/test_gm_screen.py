"""A GM's overview, as a panel and as text."""

from world.text.events import Action, Gauge, GmScreen


def test_it_keeps_up_and_is_sent_to_gms_alone(game, keeper, mira, tobias, guards):
    for player in (keeper, mira, tobias):
        player.subscribe()
    for line in ("npc new Bandit", "npc hide Bandit", "gm adjust Mira=hp=9", "npc manual Bandit"):
        keeper.do(line)
        game.check_panels()
    tobias.do("afk")
    screen = keeper.panels["GmScreen"]
    assert [(one.name, one.notes) for one in screen.party] == [("Mira", ()), ("Tobias", ("afk",))]
    assert screen.party[0].gauges[0] == Gauge("Hit points", 9, 15)
    assert screen.npcs[0].notes == ("hidden", "waits for orders")
    assert screen.npcs[0].actions[0] == Action("Show", "npc show Bandit")
    assert "Hit points 9 of 15" in keeper.do("gm screen")
    assert mira.panels["GmScreen"] == tobias.panels["GmScreen"] == GmScreen()

    keeper.do("group gm Goldwyn=Mira")
    assert mira.panels["GmScreen"].npcs == screen.npcs
    keeper.do("group ungm Goldwyn=Mira", "npc remove Bandit")
    assert mira.panels["GmScreen"] == GmScreen()
    assert keeper.panels["GmScreen"].npcs == ()
    keeper.do("home")
    assert keeper.panels["GmScreen"] == GmScreen()


def test_it_follows_the_slow_scene_in_view(game, keeper, mira, guards):
    keeper.do("scene new Road=Goldwyn", "scene invite 1=Mira", "scene 1=npc new Bandit", "home")
    mira.do("yes", "home")
    keeper.subscribe(marks=True).signal("Viewing", scene=1)
    keeper.do("scene 1=gm adjust all=hp=9")
    screen = keeper.panels["GmScreen"]
    assert [one.name for one in (*screen.party, *screen.npcs)] == ["Mira", "Bandit"]
    assert screen.party[0].gauges[0].now == 9
    assert "Bandit" in keeper.do("scene 1=gm screen")
