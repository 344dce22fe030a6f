import pytest

from tests.support.bazaar import BAZAAR


@pytest.fixture
def gm(game, monkeypatch, mira, tobias):
    """Leads Traders, which plays Bazaar. Mira and Tobias stand in its Market, with sheets."""
    from world.core import Feature, features, rule_systems

    plugin = Feature(name="plugin", rule_systems=[BAZAAR])
    installed = (*features.installed(), plugin)
    monkeypatch.setattr(features, "installed", lambda: installed)
    rule_systems.installed.cache_clear()
    gm = game.create("Arbiter", "dream new Market", "dream open", "dig Lane=out,in", "goto Market")
    gm.do("group new Traders", "group set Traders rules=bazaar", "dream group Traders")
    for player in (mira, tobias):
        player.do("goto Market", "yes", "sheet pregen")
    yield gm
    rule_systems.installed.cache_clear()
