"""Whatever is typed, in whatever order: no illegal sheet, no minted coin, no crash."""

import json
import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.furre.printed import GEAR, HOUSES, RECIPES, TYPES, WARES
from tests.rules.furre.support import TODAY, do, hero, lines
from tests.rules.furre.test_book import ADVANTAGE_POINTS, DISADVANTAGE_POINTS
from world.rules.furre import FURRE, Sheet
from world.rules.results import Parcel
from world.text.message import Refusal

pytestmark = pytest.mark.slow

ADVANTAGES, DISADVANTAGES = (
    {name.lower(): points for points, names in printed.items() for name in names.split()}
    for printed in (ADVANTAGE_POINTS, DISADVANTAGE_POINTS)
)
ATTRIBUTES = ("PHYS", "DEFT", "INTL", "WILL")
SHIFTS = {"PHYS": ("strong", "weak"), "INTL": ("sharp", "dense"), "DEFT": ("", "clumsy")}
SLOTS = {7: "JHH", 8: "JHHH", 9: "JJHH", 10: "VJH", 11: "VJJH", 12: "VJJJH", 13: "VVJJH"}
SLOTS |= {14: "VVJJJH", 15: "VVVJJH"}
RIVALS = """strong weak; sharp dense; hardy fragile; quick_reflexes slow_reflexes;
    attractive gorgeous homely; educated scholar uneducated; poor wealthy rich;
    large small_stature; deaf hard_of_hearing;
    lesser_house furre_greater_house wyrmme_greater_house highborn unknown"""
FATEFUL = [*RIVALS.replace(";", "").split(), "clumsy", "in_debt", "one_handed", "illiterate"]


def base_of(sheet, name):
    up, down = SHIFTS.get(name, ("", ""))
    return 8 + (up in sheet.traits) - (down in sheet.traits) - (name in sheet.lowered)


def worth(sheet):
    goods = (Fraction(GEAR[item.key].cost * item.count, GEAR[item.key].lot) for item in sheet.items)
    return sheet.coins + sum(goods)


def assert_within_means(sheet):
    fortunes = {"poor": 100, "wealthy": 1000, "rich": 2000}
    start = next((coins for key, coins in fortunes.items() if key in sheet.traits), 500)
    assert sheet.coins >= 0
    assert worth(sheet) <= start / (2 if "in_debt" in sheet.traits else 1)


def assert_hands_counted(sheet):
    used = Counter()
    for item in sheet.items:
        assert item.count > 0
        spots = {"both": ["main", "off"], "worn": [item.gear.category], "carried": []}
        for spot in spots.get(item.place, [item.place]):
            used[spot] += item.count
        if item.gear.category in ("Staves", "Bows"):
            assert item.place in ("both", "carried")
    assert max(used.values(), default=0) <= 1
    assert not ("one_handed" in sheet.traits and used["off"])


def assert_legal(sheet):
    has = set(sheet.traits)
    assert sheet.type not in (None, "bugge")
    added = [sheet.attributes[name] - base_of(sheet, name) for name in ATTRIBUTES]
    assert sum(added) == 10
    assert all(0 <= points <= 4 for points in added)
    assert all(base_of(sheet, name) >= 7 for name in ATTRIBUTES)
    paid = sum(DISADVANTAGES.get(key, 0) for key in has) + 2 * len(sheet.lowered)
    assert sum(ADVANTAGES.get(key, 0) for key in has) <= min(5, paid)
    assert all(len(has & set(rivals.split())) <= 1 for rivals in RIVALS.split(";"))
    assert "drone" not in has
    assert sheet.type == "dragon" or not has & {"highborn", "wyrmme_greater_house"}
    if sheet.type in ("dragon", "phoenix", "gryffe"):
        assert not has & {"lesser_house", "pet_watchwyrm"}
    assert sheet.type == "equine" or "reedwind" not in sheet.skills
    assert ("foreign" in has) == (sheet.foreign_language is not None)
    assert sheet.house is None or HOUSES[sheet.house].trait in has
    row = sheet.attributes["INTL"] + ("educated" in has) + 2 * ("scholar" in has)
    taken = Counter("HJV"[level] for level in (*sheet.skills.values(), *sheet.open_slots))
    assert taken == Counter("JHHH" if "uneducated" in has else SLOTS[row])
    assert_within_means(sheet)
    assert_hands_counted(sheet)


def assert_fits_and_round_trips(sheet):
    for view in (FURRE.show(sheet, "Mira"), FURRE.show_public(sheet, "Mira")):
        assert max(map(len, lines(view))) <= 78
    assert msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(sheet))), Sheet) == sheet
    assert FURRE.load(FURRE.dump(sheet)) == sheet


def random_shopping(chance, sheet):
    owned = chance.choice([item.gear for item in sheet.items] or WARES).name
    grip = chance.choice(["", " two hands", " off hand"])
    number = chance.choice(["", "", "1 ", "2 ", "7 "])
    return chance.choice(
        [f"buy {number}{chance.choice(WARES).name}"] * 2
        + [f"sell {number}{owned}", f"wield {owned}{grip}", f"wear {owned}", f"remove {owned}"]
    )


def random_step(chance, sheet):
    """Mostly sensible, so that plenty of sheets get as far as being finished."""
    spread = Counter(chance.sample(ATTRIBUTES * 4, chance.choice([10] * 8 + [9, 11])))
    stats = " ".join(f"{name}={base_of(sheet, name) + spread[name]}" for name in ATTRIBUTES)
    skill = chance.choice(["Blades", "Dodge", "Reedwind", "Erish", "Magian", "Kasurian", "Poet"])
    return chance.choice(
        [f"stats {stats}", f"drop {chance.choice([*sheet.traits, *sheet.skills, 'lucky'])}"] * 3
        + [random_shopping(chance, sheet)] * 3
        + [
            f"type {chance.choice(list(TYPES))}",
            f"stats {chance.choice(ATTRIBUTES)}={chance.randint(6, 14)}",
            f"take {chance.choice(FATEFUL)}",
            f"take {chance.choice(list(ADVANTAGES))}",
            f"take {chance.choice(list(DISADVANTAGES))}",
            f"{chance.choice(['lower', 'restore'])} {chance.choice(ATTRIBUTES)}",
            f"skill {skill}={chance.choice(['hobby', 'job', 'vocation'])}",
            chance.choice([f"house {chance.choice(list(HOUSES))}", "native Erish", "house none"]),
        ]
    )


def test_no_steps_finish_an_illegal_sheet():
    finished = []

    @settings(max_examples=120)
    @given(st.integers(0, 2**32))
    def play(seed):
        chance, sheet = random.Random(seed), FURRE.blank({})
        for _ in range(60):
            with suppress(Refusal):
                sheet = do(sheet, random_step(chance, sheet))
                assert_within_means(sheet)
                assert_hands_counted(sheet)
                done = FURRE.finish(sheet, {}).sheet
                assert_legal(done)
                finished.append(done)
                assert_legal(do(done, random_step(chance, done)))
        assert_fits_and_round_trips(sheet)
        assert max(map(len, lines(FURRE.guide(sheet, {})))) <= 78

    play()
    assert len({sheet.traits for sheet in finished}) > 50


@given(st.integers(0, 2**32))
def test_trade_makes_no_coins_and_moving_loses_nothing(seed):
    chance = random.Random(seed)
    sheets = [FURRE.ready_made(recipe.name, {}).sheet for recipe in chance.sample(RECIPES, 2)]
    for _ in range(40):
        chance.shuffle(sheets)
        one, other = sheets
        thing = chance.choice(["coins", *(item.gear.name for item in one.items + other.items)])
        wanted = chance.choice(["", "1 ", "3 ", "40 ", "all "]) + thing
        action = chance.choice(["shop", "give", "steal"])
        with suppress(Refusal):
            if action == "shop":
                one = do(one, random_shopping(chance, one))
            elif action == "give":
                one, parcel = FURRE.take_out(one, wanted)
                other = FURRE.put_in(other, msgspec.convert(msgspec.to_builtins(parcel), Parcel))
            else:
                theft = FURRE.steal(one, other, wanted, lambda sides: chance.randint(1, sides))
                one, other = theft.thief, theft.victim
        change = worth(one) + worth(other) - sum(map(worth, sheets))
        assert change <= 0 if action == "shop" else change == 0
        sheets = [one, other]
        for sheet in sheets:
            assert sheet.coins >= 0
            assert_hands_counted(sheet)
    assert_fits_and_round_trips(sheets[0])


WORDS = """type stats take drop lower restore house skill language script native add remove repair
    hp coins awake bleeding PHYS dex Sword arrows Blades Lucky Strong job none all damaged with
    looks off two hands energy a x = = , + - 0 1 7 12 -3 1.5 ² {} ` " _"""


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=5),
    st.sampled_from([" ", " ", ""]),
)
def test_any_words_are_either_understood_or_refused(words, gap):
    typed = gap.join(words)
    fit, blank = hero("add Sword", "add 9 arrows", "add potion", "hp=9"), FURRE.blank({})

    def die(sides):
        return 3

    for attempt in (
        lambda: FURRE.edit(blank, typed, {}),
        lambda: FURRE.edit(fit, typed, {}),
        *(
            lambda verb=verb: FURRE.edit(blank, f"{verb} {typed}", {})
            for verb in WORDS.split()[:11]
        ),
        *(
            lambda act=act: act(fit, typed)
            for act in (FURRE.buy, FURRE.sell, FURRE.wield, FURRE.wear, FURRE.remove, FURRE.adjust)
        ),
        lambda: FURRE.pass_days(fit, typed),
        lambda: FURRE.check(fit, typed, die) and None,
        lambda: FURRE.steal(fit, fit, typed, die) and None,
        lambda: FURRE.harm(fit, typed, TODAY, die),
        lambda: FURRE.drink(fit, typed, TODAY, die),
        lambda: FURRE.apply_raise(fit, typed, Decimal(9)),
        lambda: FURRE.shop(typed) and FURRE.rules(typed) and None,
    ):
        with suppress(Refusal):
            if result := attempt():
                assert_fits_and_round_trips(result.sheet)


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
@pytest.mark.parametrize("options", [{}, {"language": "Taigorian"}])
def test_ready_made_sheets(recipe, options):
    sheet = FURRE.ready_made(recipe.name.lower(), options).sheet
    assert_legal(sheet)
    assert_fits_and_round_trips(sheet)
    assert sheet.is_finished
    assert not sheet.open_slots
    assert not FURRE.approval_reasons(sheet)
    assert {"worn"} < {item.place for item in sheet.items} - {"carried"}
    assert "PHYS short" not in " ".join(lines(FURRE.show(sheet, "Mira")))
