"""A book, a Group's changes to it, and its file, with no game running."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.bazaar import BAZAAR, BOOK, Gear, Species, Weapon
from world.rules.catalog import files
from world.rules.catalog.amending import Amendment
from world.text.message import Refusal

RAPIER = '[[weapon]]\nname = "Rapier"\ncost = 300\ndamage = [3, 7]\n'


def taking(text, system=BAZAAR, held=()):
    amendment = Amendment(system, lambda key: key in held)
    amendment.take_file(f"format = 1\n{text}")
    return system.under(amendment.finish())


def removing(system, place, held=()):
    amendment = Amendment(system, lambda key: key in held)
    amendment.remove(system.catalog.entries[place])
    return system.under(amendment.finish())


def on_sale(catalog):
    return [(catalog.label(ware), ware.cost) for ware in catalog.of(Gear).offered]


def test_the_book_is_read_into_the_rules_own_values():
    assert BOOK.catalog.of(Weapon)["pike"] == Weapon("Pike", (), 90, (3, 9), True, "otter")
    assert BOOK.catalog.of(Species)["otter"].bonuses == (("wits", 1),)
    assert on_sale(BOOK.catalog) == [("Sword", 125), ("Pike", 90), ("Rope", 5)]


def test_a_group_adds_changes_and_hides_and_the_book_stays_as_it_was():
    text = '[[weapon]]\nname = "sword"\ncost = 1\n[[tool]]\nname = "Rope"\nhidden = true\n'
    catalog = taking(RAPIER + text).catalog
    assert on_sale(catalog) == [("Sword (house)", 1), ("Pike", 90), ("Rapier (house)", 300)]
    assert catalog.house["gear", "sword"].values == {"cost": 1}
    assert BOOK.catalog.of(Gear)["sword"].cost == 125
    assert on_sale(catalog.stocking({"elixir", "pike"})) == [("Pike", 90), ("Elixir", 400)]


def test_a_sheet_carries_its_catalog_but_does_not_store_it():
    system = taking(RAPIER)
    sheet = system.gear.buy(system.sheets.blank({}), "rap").sheet
    stored = system.sheets.dump(sheet)
    assert stored["items"] == [{"key": "rapier", "count": 1, "place": "carried", "damage": 0}]
    assert set(stored) == {"format", "is_finished", "species", "coins", "items"}
    assert system.sheets.load(stored) == sheet
    assert system.sheets.load(stored).items[0].gear.cost == 300


def test_a_removed_entry_is_known_for_as_long_as_it_is_held():
    kept = removing(taking(RAPIER), ("gear", "rapier"), held={"rapier"})
    assert kept.catalog.of(Gear)["rapier"].cost == 300
    with pytest.raises(Refusal, match="Rapier is not on offer"):
        kept.gear.buy(kept.sheets.blank({}), "Rapier")
    with pytest.raises(Refusal, match="belongs to the weapon"):
        taking('[[tool]]\nname = "Rapier"\ncost = 1', kept, held={"rapier"})
    assert taking("", kept).catalog.house == {}


def test_a_fixed_field_changes_only_while_nobody_has_the_thing():
    system = taking(RAPIER)
    assert taking(RAPIER + "long = true", system).catalog.of(Weapon)["rapier"].is_long
    with pytest.raises(Refusal, match="Line 6: Somebody has Rapier, so its long cannot change"):
        taking(RAPIER + "long = true", system, held={"rapier"})


def test_what_another_entry_names_is_not_removed():
    system = taking(RAPIER + 'made_by = "Mole"\n[[species]]\nname = "Mole"')
    with pytest.raises(Refusal, match="Rapier names Mole"):
        removing(system, ("species", "mole"))


def test_one_preset_takes_the_place_of_another_and_leaves_the_rest():
    system = taking(RAPIER)
    for name in ("seaside", "upland"):
        amendment = Amendment(system, lambda key: False)
        amendment.take_preset(name)
        system = system.under(amendment.finish())
    assert [entry.name for entry in system.catalog.house.values()] == ["Rapier", "Crook"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rules = "furre"', "Line 2: This file is for other rules"),
        ('[[wepon]]\nname = "Foil"', "Line 2: .* Did you mean weapon"),
        ('[weapon]\nname = "Foil"', r"Line 2: .*\[\[weapon\]\]"),
        ('[[weapon]]\nname = "Foil"', "Line 2: The weapon Foil needs its cost and damage"),
        (RAPIER + "cots = 4", "Line 6: .* Did you mean cost"),
        (RAPIER.replace("300", "-1"), "Line 4: .* from 0 to 9,999"),
        (RAPIER.replace("300", "true"), "Line 4: .* from 0 to 9,999"),
        (RAPIER.replace("300", '"300"'), "Line 4: .* no quotes"),
        (RAPIER.replace("3, 7", "3"), "Line 5: .* 2 items, and that has 1"),
        (RAPIER.replace("3, 7", "7, 3"), "Line 2: The lesser damage comes first"),
        (RAPIER.replace("Rapier", "Blade"), "Line 3: The name Blade would also mean Sword"),
        (RAPIER.replace("Rapier", "Sword +1"), "Line 3: .* does not end in a number"),
        (RAPIER.replace("Rapier", "Rope"), "Line 2: .* belongs to the tool"),
        (RAPIER + RAPIER, "Line 6: Rapier is given twice"),
        (RAPIER + 'made_by = "Oter"', "Line 6: There is no species .* Did you mean Otter"),
        ('[[species]]\nname = "Mole"\nbonuses = ["luck 2"]', "Line 4: .* might or wits"),
        ('[[species]]\nname = "Mole"\nrule = "Digs."', 'Line 4: "rule" is not part'),
        ('[[species]]\nname = "Otter"\nhidden = true', "At least one species"),
        ("".join(f'[[species]]\nname = "M{c}"\n' for c in "aeio"), "at most 3 species"),
        ('[[npc]]\nname = "Thug"\nchanges = ["species Bat"]', "Line 4: There is no species"),
        ("[[npc]]\nname = 'Thug'\nsaved = '{\"species\": 4'", "Line 4: .* not a finished"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        taking(text)


@settings(max_examples=25)
@given(st.text(max_size=60), st.booleans())
def test_what_is_written_reads_back(summary, ascii_only):
    amendment = Amendment(BAZAAR, lambda key: False)
    npc = BOOK.kinds["npc"]
    amendment.add(npc, "Épéiste", {"summary": npc.by_name["summary"].parse(summary)})
    amendment.take_file(f"format = 1\n{RAPIER}[[tool]]\nname = 'Elixir'\nhidden = false")
    catalog = amendment.finish()
    written = files.write(catalog, "bazaar", ascii_only=ascii_only)
    assert taking(written.removeprefix("format = 1")).catalog.house == catalog.house
