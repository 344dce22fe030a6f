"""A Group's catalog, as its GMs change it and its players meet it."""

import re
from pathlib import Path

import pytest

from world.catalog import editing, published, storing
from world.core import lookup
from world.core.transaction import transaction
from world.records.models import Group, HouseEntry
from world.sheets import npc_sheets, sheets
from world.text.message import Refusal

NET = 'format = 1\n[[tool]]\nname = "Net"\ncost = 12'


def traders():
    return lookup.group(Group.objects.get(name="Traders").pk)


def test_a_copy_is_sold_at_its_own_price_and_marked(gm, mira):
    assert "added the weapon Rapier, a copy of Sword" in gm.do("catalog copy Sword=Rapier")
    assert "cost 300; damage 2/5" in gm.do("catalog set Rapier cost=300 damage=2/5")
    assert re.search(r"Rapier \(house\) +300", mira.do("shop"))
    assert re.search(r"Coins +200", mira.do("buy rapier", "sheet"))
    assert "Rapier (house)" in mira.do("rules wares")
    assert "Rapier (house)" in mira.do("catalogue gear")
    assert "changed Rapier: cost 300" in gm.do("acts")


def test_an_entry_of_the_books_is_changed_hidden_and_put_back(gm, mira):
    gm.do("catalog set Sword cost=10")
    assert "10 (the book has 125)" in mira.do("catalog sword")
    assert "marked Sword as hidden" in gm.do("catalog remove Sword")
    assert "not on offer" in mira.do("buy Sword")
    assert "a Sword" in gm.do("gm give Mira=Sword").replace("1 Sword", "a Sword")
    gm.do("catalog restore Sword", "catalog reset Sword")
    assert re.search(r"Sword +125", mira.do("shop"))
    assert not HouseEntry.objects.exists()


@pytest.mark.parametrize("keeping", ["sheet", "drop Rapier"])
def test_a_removed_entry_stays_with_whoever_has_it(gm, mira, tobias, keeping):
    gm.do("catalog copy Sword=Rapier")
    mira.do("buy Rapier", keeping)
    assert "its long cannot change" in gm.do("catalog set Rapier long=yes")
    gm.do("catalog remove Rapier")
    lookup.forget()
    assert "Rapier" not in mira.do("shop") + gm.do("catalog weapons") + gm.do("catalog export")
    mira.do("get Rapier", "give Tobias=Rapier")
    assert re.search("Rapier +125", tobias.do("inventory"))


def test_an_entry_that_nobody_has_is_forgotten(gm):
    gm.do("catalog new tool Rapeir cost=3", "catalog remove Rapeir")
    assert not HouseEntry.objects.exists()


def test_a_bad_change_is_refused_with_its_cause(gm):
    for line, cause in [
        ("new weapon Foil", "needs its cost and damage"),
        ("new gear Foil", "weapon or tool"),
        ("new tool Rope cost=1", "There is a Rope already"),
        ("set Sword cots=3", "Did you mean cost"),
        ("set Sword cost=lots", "from 0 to 9,999"),
        ("set Sword cost=", "cannot be left out"),
        ("set Sword cost=1 cost=2", "twice"),
        ("set Sword cost=125", "nothing was changed"),
        ("set Sword", "NAME FIELD=VALUE"),
        ("copy Sword=3 Swords", "starts with a letter"),
        ("hide Otter", "At least one species"),
        ("preset", "seaside or upland"),
    ]:
        assert cause in gm.do(f"catalog {line}")
    assert not HouseEntry.objects.exists()


def test_players_change_nothing_and_see_no_secrets(gm, mira):
    gm.do("catalog new npc Lurker summary=The traitor", "catalog new tool Key cost=1")
    gm.do("catalog hide Key")
    for line in ("set Sword cost=1", "new tool Pin cost=1", "remove Lurker", "export", "import"):
        assert "Only the GMs of Traders" in mira.do(f"catalog {line}")
    seen = mira.do("catalog", "catalog gear", "catalog npcs", "catalog Lurk", "catalog Ke", "acts")
    assert not re.search("Lurker|traitor|Key|Elixir", seen + mira.do("sheet pregens"))
    assert 'no entry "Lurker"' in mira.do("report entry Lurker=Rude")
    assert "The traitor" in gm.do("catalog Lurker")


def test_a_file_goes_out_and_comes_back_in(gm, mira):
    assert "Line 4: The value of cost" in gm.do("catalog import", NET.replace("12", "-1"), ".")
    assert "imported 1 entry" in gm.do("catalog import", NET, ".")
    assert '[[tool]]\nname = "Net"\ncost = 12' in gm.do("catalog export")
    exported = dict(published.files(gm.session.character.record))
    assert b'name = "Net"' in exported[f"catalogs/{traders().pk}.toml"][0]


def test_a_file_checked_before_someone_bought_is_not_stored(gm, mira):
    file = 'format = 1\n[[weapon]]\nname = "Sword"\nlong = true'
    checked = storing.Checked(traders(), editing.importing(file))
    mira.do("buy Sword")
    with pytest.raises(Refusal, match="changed meanwhile"), transaction():
        storing.store_checked(gm.session.character, traders(), checked)


def test_a_catalog_is_its_groups_own_and_outlasts_a_new_name_and_other_rules(gm, mira):
    gm.do("catalog import", NET, ".", "group rename Traders=Guild", "group set Guild rules=furre")
    assert "no entry" in gm.do("catalog Nets")
    assert "Net (house)" in gm.do("group set Guild rules=bazaar", "shop")
    mira.do("dream new Stall", "group new Rivals", "group set Rivals rules=bazaar")
    assert re.search("Rope +5$", mira.do("dream group Rivals", "shop").strip())


def test_a_saved_sheet_makes_npcs_and_keeps_what_it_holds(gm, mira):
    gm.do("catalog import", NET, ".")
    mira.do("buy Net")
    with transaction():
        sheet = sheets.find(mira.session.character, traders()).sheet
        editing.save_npc(gm.session.character, traders(), "Fisher", sheet)
    gm.do("gm take Mira=Net", "catalog remove Net")
    assert npc_sheets.ready_made(traders(), "fisher").sheet.items[0].gear.cost == 12


def test_a_reported_entry_is_taken_down_and_put_back(game, gm, mira):
    gm.do("catalog import", NET, ".")
    assert "gone to staff" in mira.do("buy Net", "report entry Net=Rude")
    assert "taken down the tool Net" in gm.do("takedown entry Net=Rude")
    assert "Net" not in mira.do("shop")
    assert "Net" in mira.do("inventory")
    assert "has been taken down" in gm.do("catalog new tool Net cost=1")
    assert "Net (house)" in gm.do("putback 1", "shop")


def test_a_room_sells_its_own_stock_through_building_undo_and_a_file(gm, mira):
    assert "stock Market with Pike and Elixir" in gm.do("room shop pike,Elixir", "room desc Busy.")
    assert "For sale:" in mira.do("look")
    assert re.findall(r"[A-Z]\w+", mira.do("shop")) == ["Pike", "Elixir"]
    assert "not on offer" in mira.do("buy Sword")
    assert re.search("Coins +100", mira.do("buy Elixir", "sheet"))
    assert 'shop = ["Pike", "Elixir"]' in gm.do("dream export")
    assert "Sword" in gm.do("room shop all", "shop")
    assert "Sword" not in gm.do("dream undo", "shop")
    assert "Elixir" not in mira.do("out", "shop")


def test_hidden_wares_are_not_sold_in_a_players_dream(gm, mira):
    file = 'format = 2\nname = "Den"\n[rooms.den]\nname = "Den"\nshop = ["Elixir", "Rope"]'
    mira.do("dream import", file, ".", "dream group Traders")
    gm.do("request approve 1")
    assert re.findall(r"[A-Z]\w+", mira.do("look", "shop").splitlines()[-1]) == ["Rope"]
    assert "not on offer" in mira.do("buy Elixir")


def test_the_manuals_file_works_under_furre(game, mira):
    manual = (Path(__file__).parents[2] / "docs/builders/catalog.md").read_text()
    mira.do("dream new Forge", "group new Smiths", "group set Smiths rules=furre")
    mira.do("dream group Smiths", "catalog import")
    assert "imported 4 entries" in mira.do(manual.split("```toml\n")[1].split("```")[0] + ".")
    blades = mira.do("shop Blades")
    assert re.search(r"Estoc \(house\) +300", blades)
    assert "Foil" not in blades
    assert re.search("PHYS +12", mira.do("catalog Veteran"))
    assert "You add the NPC Brann" in mira.do("npc new Brann=Veteran")


def test_a_fight_goes_on_when_its_weapon_is_changed_and_removed(game, mira, tobias):
    mira.do("dream new Yard", "dream open", "group new Smiths", "group set Smiths rules=furre")
    mira.do("dream group Smiths", "sheet pregen", "catalog copy Sword=Estoc cost=0 hit=-4")
    tobias.do("goto Yard", "yes", "sheet pregen")
    mira.do("buy Estoc", "wield Estoc")
    game.roll_freely(1)
    mira.do("attack Tobias")
    tobias.do("yes")
    clumsy, log = mira.do("odds Tobias"), mira.do("recall")
    mira.do("catalog set Estoc hit=4", "catalog remove Estoc")
    lookup.forget()
    assert mira.do("odds Tobias") != clumsy
    assert mira.do("recall") == log
    played = "".join(tobias.do("pass") + mira.do("attack Tobias") for _ in range(3))
    assert re.search(r"\[Fight\] Mira .*Estoc", played)
