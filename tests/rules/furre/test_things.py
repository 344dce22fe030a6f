import pytest
from msgspec.structs import replace

from tests.rules.furre.support import do, draft, hero, text
from world.rules.furre import FURRE, derived
from world.rules.furre.belongings import gear_named
from world.rules.furre.sheet import Item
from world.rules.results import Parcel
from world.text.message import Refusal


def places(sheet):
    return {(item.key, item.place): item.count for item in sheet.items}


def armed(*steps, traits=()):
    """Buys whatever is to be wielded or worn."""
    sheet = hero("coins=9000", *traits)
    for step in steps:
        sheet = do(sheet, "buy " + step.split(" ", 1)[1].split("=")[0], step)
    return sheet


def test_ammunition_comes_in_bundles():
    sheet = hero(then=["buy 10 arrows", "buy sling stones", "buy arrow x3"])
    assert places(sheet) == {("arrow", "carried"): 15, ("sling_stone", "carried"): 5}
    assert sheet.coins == 500 - 20 - 1 - 5


@pytest.mark.parametrize(
    ("item", "warning"),
    [
        ("Greatsword", "needs PHYS 13, and you have 11, so you use it at -2"),
        ("Greatsword", "`wield Greatsword two hands`"),
        ("Large Shield", "at -1"),
        ("Scale", "caps your DEFT of 12 at 11"),
        ("Short Bow", "`buy 12 Arrows`"),
    ],
)
def test_buying_warns(item, warning):
    assert warning in text(FURRE.buy(hero(), item).blocks)


@pytest.mark.parametrize("item", ["Longsword", "Studded", "Iron Staff"])
def test_no_warning_at_the_limit(item):
    assert len(FURRE.buy(hero(), item).blocks) == 1


@pytest.mark.parametrize(
    "amount", ["-3", "0", "1.5", "1e9", "9" * 5000, "three", "1000001", "٣", "+-3"]
)
def test_bad_amounts(amount):
    sheet = hero("add 9 arrows")
    for attempt in (FURRE.buy, FURRE.sell, FURRE.take_out):
        for thing in ("arrows", "coins"):
            with pytest.raises(Refusal):
                attempt(sheet, f"{amount} {thing}")


@pytest.mark.parametrize(
    ("steps", "refusal"),
    [
        (["buy Full Plate"], "cannot afford"),
        (["buy swrod"], "Did you mean Sword"),
        (["sell 5 coins"], "buys only"),
        (["buy Short Sword", "sell Sword"], "no Sword"),
        (["buy Staff", "wield staff one hand"], "always takes two"),
        (["buy Whip", "wield whip two-handed"], "one hand only"),
        (["buy Leather", "wield leather"], "Type wear Leather Armor"),
        (["buy Club", "wear club"], "wield it"),
        (["buy Club", "wield club", "wield club"], "already"),
        (["wield Sword"], "no Sword"),
    ],
)
def test_refusals(steps, refusal):
    sheet = hero(then=steps[:-1])
    with pytest.raises(Refusal, match=refusal):
        do(sheet, steps[-1])


def test_selling_prices():
    assert draft("buy Sword", "sell Sword").coins == 500
    assert hero(then=["buy Sword", "sell Sword"]).coins == 375 + 62
    dented = replace(hero(), items=(Item("small_shield", damage=2),))
    assert do(dented, "sell shield").coins == 525


def test_hands_are_counted():
    sheet = armed("wield Sword", "wield Small Shield")
    assert places(sheet) == {("sword", "main"): 1, ("small_shield", "off"): 1}
    change = FURRE.wield(sheet, "sword in both hands")
    assert places(change.sheet) == {("sword", "both"): 1, ("small_shield", "carried"): 1}
    assert change.sentence == "puts away a Small Shield and now holds a Sword in both hands."
    assert places(do(change.sheet, "wear shield"))["sword", "carried"] == 1
    pair = hero(then=["buy 2 Foils", "wield foil", "wield foil off hand"])
    assert places(pair) == {("foil", "main"): 1, ("foil", "off"): 1}
    assert places(do(pair, "remove all")) == {("foil", "carried"): 2}


def test_one_handed():
    sheet = draft("buy Staff", "buy Club", "buy Small Shield", "wield Staff", "take One_handed")
    assert derived.held(sheet) == []
    for step in ("wield Staff", "wield Club off hand", "wield Club two hands"):
        with pytest.raises(Refusal, match="One-handed"):
            do(sheet, step)
    assert derived.held(do(sheet, "wield Club", "wield Shield")) == [
        Item("small_shield", 1, "main")
    ]


def test_one_suit_and_one_helmet_add_to_toughness():
    sheet = armed("wear Leather", "wear Full Helm", "wear Full Plate", traits=["take Toughness"])
    assert [derived.total_armor(sheet, kind) for kind in ("physical", "energy")] == [9, 6]
    assert (derived.usable_deft(sheet), derived.initiative(sheet)) == (9, (1, 1, 2))
    assert derived.move(sheet) == 8
    dented = replace(hero(), items=(Item("leather_armor", place="worn", damage=1),))
    assert [derived.total_armor(dented, kind) for kind in ("physical", "energy")] == [1, 0]


def test_parcels_take_spares_first_and_keep_damage():
    sheet = hero(then=["buy 2 Clubs", "wield Club", "buy 6 arrows"])
    after, parcel = FURRE.take_out(sheet, "club")
    assert (parcel.label, places(after)["club", "main"]) == ("a Club", 1)
    assert FURRE.take_out(sheet, "2 clubs")[1].label == "2 Clubs"
    assert FURRE.take_out(sheet, "arrows")[1].label == "6 Arrows"
    after, parcel = FURRE.take_out(sheet, "50 coins")
    assert (parcel.label, after.coins, FURRE.put_in(hero(), parcel).coins) == ("50 coins", 400, 550)
    shields = replace(sheet, items=(Item("small_shield"), Item("small_shield", damage=4)))
    parcel = FURRE.take_out(shields, "damaged shield")[1]
    assert FURRE.put_in(hero(), parcel).items == (Item("small_shield", damage=4),)
    for too_much in ("7 arrows", "451 coins", "coins"):
        with pytest.raises(Refusal):
            FURRE.take_out(sheet, too_much)


def test_nothing_moves_on_or_off_a_draft_or_in_from_elsewhere():
    with pytest.raises(Refusal, match="finished"):
        FURRE.take_out(draft(), "50 coins")
    with pytest.raises(Refusal, match="finished"):
        FURRE.put_in(draft(), FURRE.make_parcel("Sword"))
    with pytest.raises(Refusal, match="no place"):
        FURRE.put_in(hero(), Parcel("a ray gun", "ray_gun"))


@pytest.mark.parametrize(
    ("name", "place", "traits", "target"),
    [
        ("Sword", "main", [], 12),
        ("Greatsword", "main", [], 9),
        ("Greatsword", "both", [], 11),
        ("Sword", "off", [], 10),
        ("Sword", "off", ["take Ambidextrous"], 12),
        ("Sword", "main", ["take All Thumbs"], 8),
        ("Sword", "main", ["take Clever Fingers", "take Graceful", "skill Blades=vocation"], 15),
        ("Heavy Crossbow", "both", [], 9),
    ],
)
def test_attack_targets(name, place, traits, target):
    assert derived.weapon_attack(hero(*traits), gear_named(name), place).target == target


def test_throwing():
    sheet = hero("skill Thrown Spears=job")
    javelin = derived.thrown_attack(sheet, gear_named("Javelin"))
    assert (javelin.range, javelin.target) == (7, 16)
    for name in ("Staff", "Whip", "Short Bow", "Pike"):
        assert derived.thrown_attack(sheet, gear_named(name)) is None


@pytest.mark.parametrize(
    ("traits", "steps", "melee", "missile"),
    [
        ([], [], 1, 1),
        (["DEFT=8"], [], -3, -3),
        (["take Graceful"], [], 2, 2),
        (["skill Kick=vocation"], [], 4, 1),
        (["skill Blades=vocation"], ["wield Foil"], 4, 1),
        (["skill Blades=vocation"], ["wield Greatsword"], 2, 1),
        (["skill Bows=vocation"], ["wield Short Bow"], 1, 1),
        (["skill Shield=job"], ["wield Medium Shield"], 5, 3),
        (["skill Shield=job"], ["wield Large Shield"], 5, 2),
        (["skill Dodge=job"], ["wear Full Plate"], 0, 0),
        (["skill Dodge=job", "hp=1"], [], 3, 3),
        (["awake=no"], [], -3, -3),
    ],
)
def test_defenses(traits, steps, melee, missile):
    sheet = armed(*steps, traits=traits)
    assert [derived.defense(sheet, kind).value for kind in ("melee", "missile")] == [melee, missile]


def test_traits_with_plain_figures():
    for trait, hit_points in (("Hardy", 15), ("Large", 14), ("Fragile", 11), ("Strong", 17)):
        assert derived.max_hit_points(hero(f"take {trait}")) == hit_points
    assert derived.initiative(hero("take Quick Reflexes")) == (3, 5, 7)
    assert derived.initiative(hero("take Slow Reflexes")) == (1, 3, 5)
    assert derived.move(hero("take Slowed Move", "DEFT=11")) == 4
    assert derived.missile_cover(hero("take Small Stature")) == (("Small Stature", -2),)
