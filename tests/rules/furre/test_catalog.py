"""A Group's own entries, from its file through to a blow."""

import random

import pytest

from tests.rules.furre.fight.support import HIT, MIDDLE, MISS, Game, armed, facing, seeded
from tests.rules.furre.support import STATS, dice, do, text
from world.rules.catalog import Many, Number, bound_to, npc_sheets
from world.rules.catalog.amending import Amendment
from world.rules.catalog.kinds import NpcSheet
from world.rules.furre import FURRE, FURRE_SYSTEM, derived
from world.rules.furre.book.kinds import BOOK
from world.rules.furre.fight import FURRE_FIGHTS
from world.text.message import Refusal

HOUSE = """
species = [{ name = "Selkie", summary = "Seal folk." }]
skill = [{ name = "Fencing", attribute = "DEFT", hard = true, factor = "weapons" }]
advantage = [{ name = "Sea Born", points = 1, only = "selkie", skills = ["Fencing +1"], hit_points = 3 }]
language = [{ name = "Tidetalk" }]
ammunition = [{ name = "Bullet", cost = 2 }]
weapon = [
  { name = "Rapier", skill = "Fencing", cost = 300, hit = 2, damage = [3, 6, 7], phys = 9 },
  { name = "Pistol", skill = "Fencing", cost = 90, damage = [5, 5, 5], phys = 7, range = 8, ammunition = "Bullet", reloads = true },
  { name = "Sword", cost = 150 },
  { name = "Foil", hidden = true },
]
"""  # noqa: E501
STEPS = ("type Selkie", STATS, "take Sea Born, Wanted", "skill Fencing=vocation", "buy Rapier")


def amended(source, system=FURRE_SYSTEM, removing=()):
    """As if everything were held by somebody."""
    amendment = Amendment(system, lambda key: True)
    amendment.take_file(f"format = 1\n{source}")
    for entry in system.catalog.entries.values():
        if entry.name in removing:
            amendment.remove(entry)
    return system.under(amendment.finish())


@pytest.fixture(scope="module")
def house():
    return amended(HOUSE)


@pytest.fixture(scope="module")
def selkie(house):
    return FURRE.finish(do(house.sheets.blank({}), *STEPS, "wield Rapier"), {}).sheet


def duel(system, al):
    return facing(Al=al, Bo=bound_to(system.catalog, armed()))


def test_a_house_sword_species_skill_and_trait_land_a_blow(house, selkie):
    shown = text(FURRE.show(selkie, "Al"))
    for words in ("Selkie (house)", "Sea Born (house)", "Fencing (house)", "16 of 16", "Coins 200"):
        assert words in shown
    game = duel(house, selkie)
    # DEFT 12, Vocation +2, Sea Born +1, Rapier +2, less Bo's Defense of 1.
    assert game.needs("Al") == 16
    assert "hits Bo with a Rapier for 6 damage" in game.do("Al", "attack Bo", 7, 9, MIDDLE)[0]
    assert game.needs("Bo", "Al") == 11 - 5


def test_desperation_raises_damage_that_is_on_no_rung(house, selkie):
    assert "Damage is 5/8/9" in duel(house, selkie).odds("Al", "Bo desperation")


def test_a_house_gun_uses_its_own_ammunition_and_needs_reloading(house, selkie):
    game = duel(house, do(selkie, "buy Pistol", "buy 2 Bullets", "wield Pistol"))
    assert "with a Pistol for 5 damage" in game.do("Al", "attack Bo", *HIT, MIDDLE)[0]
    assert game.owned("Al", "bullet") == 1
    assert game.fight.stances[0].unloaded == ("pistol",)


def test_the_shop_the_builder_and_the_pages_follow(house):
    shop = text(house.gear.shop(""))
    assert "Rapier (house) 300" in shop
    assert "Sword (house) 150" in shop
    assert "Foil" not in shop
    assert "Its skill is Fencing" in text(house.reference.rules("Rapier"))
    assert "house entry" in text(house.reference.rules("Selkie"))
    assert "Sea Born +1" in text(house.reference.rules("Fencing"))
    assert "Tidetalk (house)" in text(house.reference.rules("languages"))
    form = house.form(house.sheets.blank({}), {})
    assert {"trait-sea_born", "skill-fencing"} <= {field.key for field in form.fields()}
    assert ("Rapier", 300) in form.wares["Fencing"]
    assert "Rapier" not in text(FURRE.shop(""))


def test_what_is_hidden_cannot_be_chosen_but_a_gm_can_give_it(house, selkie):
    with pytest.raises(Refusal, match="not on offer"):
        do(selkie, "buy Foil")
    assert "a Foil" in FURRE.adjust(selkie, "add Foil").record
    assert "Minstrel" not in text(house.sheets.ready_made_list())
    with pytest.raises(Refusal, match=r"Minstrel cannot be built.*Foil"):
        house.sheets.ready_made("Minstrel", {})
    assert house.sheets.ready_made("", {}).sheet.coins == 500 - 150 - 100 - 100 - 60


def test_a_trait_may_be_for_one_species(house):
    canine = do(house.sheets.blank({}), "type Canine", "take Sea Born")
    assert "Sea Born is for selkies only" in text(FURRE.problems(canine, {}))


def test_removal_breaks_neither_a_sheet_nor_its_fight(house, selkie):
    game = duel(house, selkie)
    game.do("Al", "drop Rapier")
    after = amended("", house, ["Rapier", "Pistol", "Selkie", "Sea Born", "Fencing"])
    for name in ("Al", "Bo"):
        game.set(name, sheet=after.sheets.load(FURRE.dump(game.sheet(name))))
    game.fight = after.fights.load(FURRE_FIGHTS.dump(game.fight))
    assert "with a Rapier" in game.do("Al", "get Rapier then attack Bo", *MISS)[-1]
    assert game.targets == [16]
    assert "needing 15" in FURRE.check(game.sheet("Al"), "Fencing", dice(*MISS)).sentence
    assert "Rapier" not in text(after.gear.shop(""))
    for step in ("type Selkie", "take Sea Born", "skill Fencing"):
        with pytest.raises(Refusal, match="not on offer"):
            do(after.sheets.blank({}), step)
    draft = after.sheets.load(FURRE.dump(do(house.sheets.blank({}), *STEPS)))
    assert "Sea Born is no longer on offer" in text(FURRE.problems(draft, {}))
    assert "type" in {field.key for field in after.form(draft, {}).fields()}
    assert do(draft, "drop Sea Born", "sell Rapier").coins == 500


WEAPON = 'skill = "Blades", cost = 1, phys = 1, damage = [1, 2, 3]'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (f'weapon = [{{ name = "Claw", {WEAPON} }}]', "misread Claw"),
        (f'weapon = [{{ name = "Hat Pin", {WEAPON} }}]', "misread Hat Pin"),
        ('weapon = [{ name = "Sword", damage = [3, 2, 1] }]', "least figure"),
        ('weapon = [{ name = "Short Bow", range = 0 }]', "needs a range"),
        ('weapon = [{ name = "Sword", hands = "two" }]', "cannot change"),
        ('skill = [{ name = "Looks", attribute = "WILL" }]', "misread Looks"),
        ('skill = [{ name = "Odd Job", attribute = "WILL" }]', "misread Odd Job"),
        ('house = [{ name = "Tudor", advantage = "Lucky" }]', "pedigree"),
        ('language = [{ name = "Kasurian", hidden = true }]', "own language"),
        ('pregen = [{ name = "Guard", wears = ["Full Plate"] }]', "cannot afford"),
    ],
)
def test_an_entry_that_could_not_be_played_is_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        amended(source)


def test_every_entry_of_the_book_passes_its_own_checks():
    for place in BOOK.entries:
        if isinstance(thing := BOOK.catalog.thing_at(place), NpcSheet):
            npc_sheets.check(FURRE_SYSTEM, thing)
        else:
            FURRE.check_entry(thing)
    captain = npc_sheets.sheet_of(FURRE_SYSTEM, BOOK.catalog.of(NpcSheet)["captain"])
    assert derived.hit_points(captain) == 17 + 2


def test_a_large_shop_opens_with_its_shelves_and_an_empty_one_says_so():
    names = (f"Blade {a}{b}" for a in "ABCDEFGH" for b in "qrstu")
    large = amended("weapon = [" + ",".join(f'{{ name = "{n}", {WEAPON} }}' for n in names) + "]")
    assert "Blades 48 kinds" in text(large.gear.shop(""))
    assert "Blade Hu (house)" in text(large.gear.shop("blades"))
    empty = large.under(large.catalog.stocking([]))
    assert "Nothing is on sale" in text(empty.gear.shop(""))
    assert "two hands" in text(empty.reference.rules("weapons"))


@pytest.mark.parametrize("seed", range(6))
def test_figures_at_the_ends_of_their_ranges_can_be_played(seed):
    chance = random.Random(seed)

    def extreme(kind, name, more=""):
        lines = [f"[[{kind}]]", f'name = "{name}"', more]
        for field in BOOK.kinds[kind].open_fields.values():
            if isinstance(field, Number) and field.name not in ("coins", "pedigree"):
                lines.append(f"{field.name} = {chance.choice((field.least, field.most))}")
            elif isinstance(field, Many) and isinstance(field.of, Number):
                lines.append(
                    f"{field.name} = {[chance.choice((field.of.least, field.of.most))] * 3}"
                )
        return "\n".join(lines) + "\n"

    source = extreme("weapon", "Odd Axe", 'skill = "Cooking"') + extreme("shield", "Odd Lid")
    source += extreme("armor", "Odd Coat") + extreme("helmet", "Odd Hat")
    system = amended(source + "".join(extreme("advantage", f"Odd {n}") for n in "ABC"))
    sheet = system.sheets.ready_made("Minstrel", {}).sheet
    for change in ("add Odd Axe", "add Odd Lid", "add Odd Coat", "add Odd Hat", *"ABC"):
        sheet = FURRE.adjust(sheet, change if change[1:] else f"take Odd {change}").sheet
    sheet = do(sheet, "wield Odd Axe", "wear Odd Lid", "wear Odd Coat", "wear Odd Hat")
    assert "Odd Axe" in text(FURRE.show(sheet, "Al"))
    game = Game(dice=seeded(seed), Al=sheet, Bo=sheet)
    game.do("Al", "attack Bo desperation")
    for _ in range(20):
        if not game.is_over:
            order = FURRE_FIGHTS.policy(game.fight, game.table, game.wait.fighter)
            game.do(game.awaited, " ".join(order))
    assert any("attack" in event.details for event in game.events)
