import re

import msgspec
import pytest

from tests.rules.furre.printed import GEAR, HOUSES, SKILLS, TRAITS, TYPES, WARES
from tests.rules.furre.support import STATS, do, draft, hero, lines, text
from world.rules.furre import FURRE
from world.rules.furre.chapters import CHAPTERS
from world.rules.furre.reference import topics
from world.rules.furre.rulings import RULINGS
from world.text.message import Refusal

ENTRIES = [*TYPES.values(), *HOUSES.values(), *TRAITS.values(), *SKILLS.values(), *GEAR.values()]


def test_the_default_sheet():
    shown = text(FURRE.show(FURRE.ready_made("", {}).sheet, "Mira"))
    for part in (
        "Hit points 15 of 15, unhurt Initiative 2/4/6 Move 8 squares",
        "Melee Defense +4 (Sword) Missile Defense +3 (Small Shield)",
        "Oathbound Story trait.",
        "Sword 15 or less 4/6/8",
        "Physical 0 1 1 2 3 4 5 6 7 8 9 10 11 12 Energy 0 1 2 2 4 4 6 6 8 8 10 10 12 12",
    ):
        assert part in shown


def test_a_screen_reader_hears_labels_and_no_padding():
    spoken = lines(FURRE.show(FURRE.ready_made("", {}).sheet, "Mira"), screen_reader=True)
    assert "  Blades; Level: Vocation; Roll: 14 or less" in spoken
    assert not any(re.search(r"\S  |==", line) for line in spoken)


@pytest.mark.parametrize(
    "nature", ["VampFurre", "WereFurre", "Faerie_Furre", "Mage", "Psion", "Demifane", "ElvenFurre"]
)
def test_others_cannot_tell_a_secret_nature(nature):
    plain = draft("type Canine", STATS, "take Tailless", "skill Blades=job")
    secret = do(plain, f"take {nature}, Mindwhipped", "script Magian")
    plain, secret = (FURRE.finish(sheet, {}).sheet for sheet in (plain, secret))
    assert FURRE.show_public(secret, "Mira") == FURRE.show_public(plain, "Mira")
    assert "Tailless" in text(FURRE.show_public(secret, "Mira"))
    assert "Secret." in text(FURRE.show(secret, "Mira"))


def test_glance_and_inventory():
    sheet = hero("add Club", "add Leather", "add 2 Long Knives", then=["wield Club"])
    assert (FURRE.glance(hero()), FURRE.glance(sheet)) == ("", "holds a Club.")
    assert "Carrying 2 Long Knives and Leather Armor Coins 500" in text(FURRE.inventory(sheet))


def test_the_shop_has_a_line_for_each_item():
    rows = [" ".join(line.split()) for line in lines(FURRE.shop(""))]
    assert all(any(row.startswith(f"{w.name} {w.cost} ") for row in rows) for w in WARES)
    assert "Sword 125 +1 4/6/8 10" in rows
    assert "Hatchet" not in text(FURRE.shop("blades"))
    assert "Cutlass" in text(FURRE.shop("greatsword"))
    with pytest.raises(Refusal, match="Did you mean Shields"):
        FURRE.shop("sheilds")


def test_everything_has_its_own_page():
    for entry in ENTRIES:
        assert FURRE.rules(entry.name)[0].text == entry.name
    with pytest.raises(Refusal, match="Did you mean Toughness"):
        FURRE.rules("tuffness")


def test_every_ruling_can_be_read_and_is_marked():
    keys = {entry.key for entry in ENTRIES}
    for ruling in RULINGS:
        assert ruling.chapter in [chapter.names[0] for chapter in CHAPTERS]
        assert keys.issuperset(ruling.about)
        assert f"Ruling ({ruling.name}):" in text(FURRE.rules(ruling.name))
    assert "Ruling (Crossbow price)" in text(FURRE.rules("medium crossbow"))


def test_every_page_fits_and_its_examples_work():
    pages = [FURRE.shop(""), *(FURRE.rules(topic.names[0]) for topic in topics())]
    commands = set()
    for page in pages:
        assert max(map(len, lines(page))) <= 78
        commands.update(re.findall(r"`(rules|check|shop|sheet) ([^`]+)`", text(page)))
    assert len(commands) > 100
    for verb, words in commands:
        if verb == "sheet" and words.split()[0] not in ("new", "done", "pregen", "restore"):
            draft(words, options={"bugge": "yes"})
        elif verb != "sheet":
            {"rules": FURRE.rules, "check": FURRE.check_wording, "shop": FURRE.shop}[verb](words)


def test_a_stored_sheet_still_loads():
    stored = {
        "format": 1,
        "is_finished": True,
        "type": "canine",
        "attributes": {"PHYS": 11, "DEFT": 12, "INTL": 10, "WILL": 9},
        "traits": ["quick_reflexes", "wanted"],
        "skills": {"shield_use": 1},
        "items": [{"key": "scale_chain_armor", "count": 1, "place": "worn", "damage": 1}],
        "body": {"wounds": 2, "resting_since": "2025-03-01"},
    }
    assert "3 physical and 2 energy" in text(FURRE.show(FURRE.load(stored), "Mira"))
    with pytest.raises(msgspec.ValidationError):
        FURRE.load(stored | {"format": 2})
