"""Plays two rule systems that are new to the game, as docs/developers/rule-systems.md promises."""

import io
import re
import zipfile
from collections import namedtuple
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from msgspec.structs import replace

from tests.support import scuffle, tiny
from tests.support.scuffle import SCUFFLE
from tests.support.site import Visitor
from tests.support.tiny import TINY
from world.core import Feature, features, rule_systems
from world.records.models import Fight, Npc, SheetRecord
from world.rules.belongings import Belongings, Stack
from world.rules.capabilities import GearRules, GrowthRules
from world.rules.catalog import Entries
from world.rules.furre import FURRE_SYSTEM
from world.rules.results import Raise
from world.rules.rule_system import RuleSystem
from world.text.message import Throw


@pytest.fixture
def install(game, monkeypatch):
    """Puts these systems in place of any that it put there before."""
    ours = features.installed()

    def install(*systems):
        plugin = Feature(name="plugin", rule_systems=systems)
        monkeypatch.setattr(features, "installed", lambda: (*ours, plugin))
        rule_systems.installed.cache_clear()

    install(TINY, SCUFFLE)
    yield install
    rule_systems.installed.cache_clear()


@pytest.fixture
def gm(install, game, mira, tobias):
    """Runs the Dream where Mira and Tobias stand, under Tiny's rules."""
    gm = game.create("Arbiter", "dream new Arena", "dream open", "dig Gate=out,in", "goto Arena")
    gm.do("group new Lists", "group set Lists rules=tiny", "dream group Lists")
    for player in (mira, tobias):
        player.do("goto Arena", "yes")
    return gm


@pytest.fixture
def scufflers(gm, mira, tobias):
    gm.do("group set Lists rules=scuffle")
    for player in (mira, tobias):
        player.do("yes", "sheet pregen")


@pytest.fixture
def duel(game, scufflers, mira, tobias):
    """Mira has swung and missed, and it is Tobias's turn."""
    game.load_dice(1)
    mira.do("attack Tobias")
    assert "Mira misses." in tobias.do("yes")


def stored():
    return list(SheetRecord.objects.order_by("pk").values_list("rules", "data", "submitted"))


def export(name):
    return zipfile.ZipFile(io.BytesIO(Visitor(name).post("/account/export").getvalue()))


def test_the_page_shows_the_code_that_is_played_here():
    page = (Path(__file__).parents[2] / "docs/developers/rule-systems.md").read_text()
    whole, _, checks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert whole in Path(tiny.__file__).read_text()
    assert checks in Path(scuffle.__file__).read_text()


def test_a_charter_takes_what_is_installed_by_key_or_name(gm):
    assert re.search(r"Rules: +Tiny\.", gm.do("charter"))
    assert re.search(r"Rules: +The Scuffle\.", gm.do("group set Lists rules=the scuffle"))
    assert re.search(r"Rules: +Furre!\n", gm.do("group set Lists rules=Furre!"))
    refusal = " ".join(gm.do("group set Lists rules=chess").split())
    assert "none, furre, furryfaire, custom, tiny or scuffle" in refusal


def test_a_sheet_is_made_step_by_step(gm, mira):
    mira.subscribe()
    assert "sheet might" in mira.do("sheet new")
    assert "add up to 6 at most" in mira.do("sheet might 5")
    assert "not ready" in mira.do("sheet done")
    assert "from 1 to 5" in mira.do("sheet might 9")
    assert mira.panels["Sheet"].state == "draft"
    finished = mira.do("sheet might 4", "sheet done")
    assert "Your sheet is finished" in finished
    assert "wield" not in finished
    assert mira.panels["Sheet"].state == "finished"
    assert "Only a GM can change it" in mira.do("sheet wits 1")
    assert stored() == [("tiny", {"format": 1, "is_finished": True, "might": 4, "wits": 2}, None)]


def test_a_sheet_is_on_the_site_and_in_the_export(gm, mira):
    browser = Visitor("Mira")
    assert "Sheets for Tiny are made in the game" in browser.read("/sheets/mira/lists/")
    assert "Commoner. It is finished." in mira.do("sheet pregen")
    assert "Might 2" in browser.read("/sheets/mira/lists/")
    assert "Tiny · finished" in browser.read("/account/")
    archive = export("Mira")
    (name,) = (name for name in archive.namelist() if name.endswith("-tiny.txt"))
    assert b"Might" in archive.read(name)


def test_a_gm_approves_adjusts_and_brings_in_npcs(gm, mira):
    gm.do("group set Lists approval=yes")
    assert "needs a GM's approval" in mira.do("yes", "sheet pregen")
    gm.do("request approve 1", "gm adjust Mira=might 3", "npc new Ogre")
    assert re.search(r"Might +3", mira.do("sheet"))
    assert re.search(r"Might +2", mira.do("look Ogre"))
    assert "Ogre" in gm.do("npc")


def test_whatever_a_system_lacks_is_refused_in_its_name(gm, mira, tobias):
    for player in (gm, mira, tobias):
        player.do("sheet pregen")
    gm.do("npc new Ogre")
    before = stored()
    lacking = {
        "gear": "shop|inventory|buy sword|sell sword|wield sword|wear hat|remove hat|drop hat|"
        "get hat|give Tobias=hat|gm give Mira=hat",
        "checks": "check might",
        "opposed or called checks": "check might vs Tobias|gm check Mira=might",
        "theft": "steal Tobias=hat",
        "healing": "heal Tobias",
        "potions": "drink potion",
        "damage": "gm harm Mira=3",
        "growth": "commend Tobias=Well played.|xp|raise might|gm award Mira=1",
        "fights": "attack Tobias|odds Tobias|fight join Tobias|npc do Ogre=attack Mira",
    }
    for subject, lines in lacking.items():
        for line in lines.split("|"):
            assert gm.do(line) == f"-- Tiny has no rules for {subject}.", line
    assert "Tiny has no pages of rules" in mira.do("rules")
    assert "== In a fight ==" not in mira.do("help fight")
    assert "Tiny has no pages of rules" in Visitor().read("/rules/tiny/")
    assert stored() == before


def test_without_languages_or_health_everyone_is_understood_and_well(gm, mira, tobias):
    mira.do("sheet pregen", "say Good evening.")
    assert 'Mira says, "Good evening."' in tobias.heard()
    assert "Condition" not in tobias.do("look Mira")
    before = stored()
    gm.do("gm time 3 days")
    assert stored() == before


def test_a_check_is_sent_with_the_sides_of_its_die(game, scufflers, mira, tobias):
    game.load_dice(2)
    assert "Mira checks Might, rolls 2, and succeeds." in mira.do("check might")
    assert mira.posts[-1].dice == (Throw(6, (2,)),)
    game.load_dice(3, 1)
    mira.do("check might vs Tobias")
    assert "Tobias wins the opposed check." in tobias.do("yes")


def test_pages_of_rules_are_in_the_game_and_on_the_site(scufflers, mira, wren):
    assert "Roll a d6." in mira.do("rules checks")
    assert "Roll a d6." in wren.do("rules scuffle checks")
    browser = Visitor()
    index = browser.page("/rules/scuffle/")
    assert index.links.count("/rules/scuffle/fights-at-length/") == 2
    assert "Spend a turn on words." in index.text
    assert "A 6 floors." in browser.read("/rules/scuffle/fights-at-length/")
    cards = browser.read("/help/")
    assert "The rules of The ScuffleCharacters, checks and fights, as the game" in cards
    assert "The rules of Furre!Characters, checks, gear and fights, as the game" in cards


def test_each_verb_is_a_command_with_help_for_as_long_as_the_fight(game, duel, mira, tobias):
    assert "Spend a turn on words." in mira.do("help taunt")
    assert "Spend a turn on words." in mira.do("help fight")
    assert "not your turn" in mira.do("taunt")
    assert "Tobias taunts." in tobias.do("taunt")
    assert mira.subscribe().panels["Fight"].is_your_move
    game.restart()
    mira, tobias = game.connect("Mira"), game.connect("Tobias")
    assert "Turns so far: 2." in tobias.do("fight")
    game.load_dice(6)
    ending = mira.do("attack Tobias")
    assert "Mira floors Tobias." in ending
    assert "The fight is over." in ending
    assert "Condition: down." in mira.do("look Tobias")
    assert "That is for a fight" in mira.do("taunt")


def test_an_npc_fights_by_the_systems_policy(game, scufflers, gm, mira):
    gm.do("npc new Ogre")
    game.load_dice(1, 6)
    assert "Ogre floors Mira." in mira.do("attack Ogre")


def test_growth_needs_only_apply_raise(install, gm, mira):
    class Growth(GrowthRules):
        def apply_raise(self, sheet, typed, unspent):
            return Raise(sheet=replace(sheet, might=3), cost=Decimal(2), label="Might to 3")

    install(RuleSystem(key="tiny", name="Tiny", sheets=TINY.sheets, growth=Growth()))
    mira.do("sheet pregen")
    gm.do("gm award Mira=3")
    assert "takes 2 experience, and leaves 1." in mira.do("raise might")
    assert re.search(r"Might +3", mira.do("sheet"))


def test_gear_can_be_made_of_the_shared_belongings(install, gm, mira, tobias):
    rope = namedtuple("Ware", "key name names cost")("rope", "Rope", ("Rope",), 1)

    class Item(Stack, frozen=True):
        wares_in = staticmethod(lambda catalog: Entries([rope]))

    class Porter(tiny.Hero, frozen=True):
        coins: int = 5
        items: tuple[Item, ...] = ()

    class Porters(tiny.Heroes):
        sheet_type = Porter

    kit = Belongings("Tiny", Item, lambda typed, catalog: rope, lambda sheet: None)

    class Gear(GearRules):
        take_out, put_in, make_parcel = kit.take_out, kit.put_in, kit.make_parcel

    install(RuleSystem(key="tiny", name="Tiny", sheets=Porters(), gear=Gear()))
    for player in (mira, tobias):
        player.do("sheet pregen")
    gm.do("gm give Mira=3 rope")
    assert "only 5 coins" in mira.do("give Tobias=6 coins")
    mira.do("give Tobias=2 coins", "drop 2 rope")
    assert "Tobias picks up 2 Ropes." in tobias.do("get rope")
    owned = [(data["coins"], data["items"][0]["count"]) for _, data, _ in stored()]
    assert owned == [(3, 1), (7, 2)]


def test_a_new_field_needs_only_a_default(game, install, gm, mira):
    mira.do("sheet might 4", "sheet done")
    install(RuleSystem(key="tiny", name="Tiny", sheets=SCUFFLE.sheets, health=SCUFFLE.health))
    game.restart()
    mira = game.connect("Mira").subscribe()
    assert re.search(r"Might +4", mira.do("sheet"))
    assert mira.panels["Sheet"].condition == "up"


def test_a_variant_borrows_a_games_capabilities_under_its_own_name(install, gm, mira):
    lite = RuleSystem(key="lite", name="Lite", sheets=FURRE_SYSTEM.sheets, gear=FURRE_SYSTEM.gear)
    install(TINY, lite)
    gm.do("group set Lists rules=lite")
    assert "You sell" in mira.do("yes", "sheet pregen", "sell sword")
    assert "Lite has no rules for checks." in mira.do("check PHYS")
    assert FURRE_SYSTEM.sheets.name == "Furre!"


def test_mistakes_in_a_declaration_are_named(install):
    for key in ("none", "Two words"):
        with pytest.raises(ValueError, match="key of Mine"):
            RuleSystem(key=key, name="Mine", sheets=TINY.sheets)
    with pytest.raises(ValueError, match="needs health"):
        RuleSystem(key="mine", name="Mine", sheets=TINY.sheets, fights=SCUFFLE.fights)
    install(RuleSystem(key="furre", name="Mine", sheets=TINY.sheets))
    with pytest.raises(ImproperlyConfigured, match=r"plugin.*'furre'.*Furre!"):
        rule_systems.installed()


def test_an_uninstalled_system_is_refused_plainly_and_loses_no_sheet(game, install, gm, mira):
    mira.do("sheet might 4", "sheet done")
    gm.do("npc new Ogre")
    before = stored()
    install()
    game.restart()
    mira = game.connect("Mira").subscribe()
    for line in ("sheet", "sheet new", "sheet pregen", "rules", "xp", "attack Ogre"):
        assert 'The rule system "tiny" is no longer installed' in mira.do(line), line
    assert 'Mira says, "Still here."' in mira.do("say Still here.")
    assert "== fight ==" in mira.do("help fight")
    for line in ("charter", "groups"):
        assert "tiny (not installed)" in mira.do(line)
    browser = Visitor("Mira")
    assert "Sheet for Lists" not in browser.read("/account/")
    assert "/rules/tiny/" not in browser.page("/groups/lists/").links
    assert b'"might": 4' in export("Mira").read("mira/character.json")
    gm = game.connect("Arbiter")
    assert "The Charter is saved" in gm.do("group set Lists rules=none")
    install(TINY)
    gm.do("group set Lists rules=tiny")
    assert re.search(r"Might +4", mira.do("yes", "sheet"))
    assert stored() == before


def test_a_sheet_awaiting_an_uninstalled_system_can_be_withdrawn(game, install, gm, mira):
    gm.do("group set Lists approval=yes")
    mira.do("yes", "sheet might 3", "sheet done")
    install()
    game.restart()
    assert "no longer installed" in game.connect("Arbiter").do("request approve 1")
    game.connect("Mira").do("request withdraw 1")
    assert stored() == [("tiny", {"format": 1, "is_finished": False, "might": 3, "wits": 2}, None)]


def test_a_fight_breaks_off_when_its_system_is_uninstalled(game, install, duel):
    install()
    game.restart()
    mira = game.connect("Mira")
    assert "its rules are no longer installed" in " ".join(mira.greeting.split())
    assert Fight.objects.get().is_over
    mira.do("out")
    assert mira.room == "Gate"


def test_a_practice_bout_that_breaks_off_so_leaves_no_mark(game, install, scufflers, gm, mira):
    gm.do("npc new Ogre")
    Npc.objects.filter(name="Ogre").update(is_sparring_partner=True)
    before = stored()
    game.load_dice(1, 1)
    assert "practice bout" in mira.do("attack Ogre")
    hurt = before[0][1] | {"is_down": True}
    SheetRecord.objects.filter(character__name="Mira").update(data=hurt)
    install()
    game.restart()
    assert stored() == before
