"""The data, against figures taken from the book and not from the code."""

import re
from decimal import Decimal

import pytest

from tests.rules.furre.printed import ADVANTAGES, DISADVANTAGES, HOUSES, TYPES, WARES
from tests.rules.furre.support import draft, hero
from world.rules.furre import FURRE, build, derived
from world.rules.furre.belongings import gear_named
from world.rules.furre.book.lookup import of_kind, skill_named, trait_named
from world.rules.furre.book.tables import LADDER, Row, raised, through_armor

WEAPONS = {
    "axes": """Hatchet 35 +1 2/4/6 8; Light Axe 70 +1 3/5/7 9; Wood Axe 95 0 4/6/8 10;
        Battleaxe 160 0 5/7/9 11; War Axe 215 -1 6/8/10 12; Great Axe 330 -1 6/9/12 13""",
    "blades": """Long Knife 25 +3 1/2/3 5; Foil 35 +4 1/2/3 7; Short Sw. 70 +1 3/5/7 7;
        Cutlass 95 +2 3/5/7 9; Sword 125 +1 4/6/8 10; Longsword 195 +1 5/7/9 11;
        Bastid Sw. 255 0 6/8/10 12; Greatsw. 375 0 6/9/12 13""",
    "bludgeons": """Baton 20 +5 0/1/1 5; Club 20 +4 1/1/2 7; Mace 45 +3 2/3/4 9;
        Morningstar 55 +2 2/4/6 10; Warhammer 95 +2 3/5/7 11; BattleMace 195 +1 5/7/9 13""",
    "flails": """Lt. Flail 55 +2 2/4/6 7; Flail 125 +1 4/6/8 9; Hvy.Flail 255 0 6/8/10 11;
        War Flail 480 -1 7/10/13 13""",
    "staves": "Staff 20 +4 1/2/3 9; Quarterst. 45 +3 2/4/6 11; Iron Staff 95 +2 4/6/8 13",
    "spears": """Javelin 25 +3 1/2/3 7; ShortSpear 55 +2 2/4/6 9; Pitchfork 125 -2 6/8/10 11;
        Spear 160 0 5/7/9 12; Trident 215 -1 6/8/10 12; Pike 330 -1 6/9/12 14""",
    "whips": "Whip 15 +4 1/1/1 7; Cat o' 9 Tails 20 +2 1/2/3 8; Bullwhip 30 +2 2/3/4 9",
    "slings": """Light Sling 5 +1 1/1/2 7 18; Medium Sling 15 0 2/3/4 9 24;
        Heavy Sling 65 -1 3/5/7 11 30""",
    "bows": """Short Bow 70 +1 2/4/6 8 18; Medium Bow 125 +1 3/5/7 9 24;
        Long Bow 255 0 5/7/9 11 30""",
    "crossbows": """Light Xbow 335 +2 5/7/9 9 30; Medium Xbow 575 +1 6/9/12 11 36;
        Heavy Xbow 940 0 8/11/14 13 42""",
}
WEAPON_ROWS = [(skill, row.strip()) for skill, rows in WEAPONS.items() for row in rows.split(";")]
ARMOR = {
    "Leather": (75, 2, 1, 13, 0),
    "Studded": (100, 3, 2, 12, 0),
    "Scale/Chain": (400, 4, 3, 11, 0),
    "Full Plate": (1200, 6, 4, 9, 0),
    "Cloth Cap": (10, 0, 0, None, 0),
    "Leather Cap": (20, 0, 0, None, 0),
    "Chain Coif": (40, 1, 0, None, 0),
    "Metal Cap": (60, 1, 1, None, 0),
    "Full Helm": (100, 2, 1, None, -1),
}
SHIELDS = {"Small": (100, 1, 6, 8), "Medium": (200, 2, 9, 10), "Large": (400, 3, 12, 12)}
AMMUNITION = {"Sling stones": (1, 5), "Arrows": (5, 3), "Quarrels": (5, 3)}
# The book's first printing of the table: a line for each blow, a column for each armor.
DAMAGE_TABLE = """1 0 0 0 0 0 0 0; 1 1 1 1 0 0 0 0; 3 2 2 1 1 1 1 1; 3 3 2 2 2 1 1 1;
    5 4 4 3 3 2 2 2; 5 5 4 4 3 3 3 2; 7 6 6 5 5 4 4 3; 7 7 6 6 5 5 4 4; 9 8 8 7 7 6 6 5;
    9 9 8 8 7 7 6 6; 11 10 10 9 9 8 8 7; 11 11 10 10 9 9 8 8; 13 12 12 11 11 10 10 9;
    13 13 12 12 11 11 10 10"""
DISADVANTAGE_POINTS = {
    1: """Addiction_Clothes Addiction_Collectibles Addiction_Smoking Addiction_Ostrixes
        Addiction_Raptors Age_Kid In_Debt Hard_of_Hearing Illiterate Oathbound Poor_Vision
        One_handed Tailless One_legged Wanted Mute Foreign Uneducated Homely Fragile Slow_Reflexes
        All_Thumbs Clumsy Poor Unknown Mindmute""",
    2: "Addiction_Alcoholic Addiction_Euphorics Deaf Dense Weak Mindwhipped Drone",
    3: "Mindslave",
}
ADVANTAGE_POINTS = {
    1: """Skyship Night_vision Foreign_Nobility Beautiful_Singing_Voice Respected
        Natural_born_Mimic Contortionist Garrison Lucky Attractive Hardy Small_Stature Large
        Quick_Reflexes Clever_fingers Wealthy Lesser_House Educated Pet_Dracosaur Pet_Scarhawk
        Pet_Kiwi Pet_Ostrix Pet_Minidrake Pet_Watchwyrm Wyrmme_Heritage""",
    2: """Boss Eagle_vision Celebrity Sharp Strong Ambidextrous Graceful Highborn ElvenFurre
        Demifane Psion""",
    3: """Super_keen_Smell Gorgeous Toughness Rich Furre_Greater_House Wyrmme_Greater_House Scholar
        VampFurre Faerie_Furre WereFurre Mage""",
}
SKILLS = {
    ("DEFT", -1): """Axes Blades Bludgeons Flails Staves Spears ThrownBlades ThrownSpears Whips
        Slings Bows Crossbows ShieldUse Acrobat Climber CourtlyDancing EscapeArtist OstrixRider
        ScarhawkRider Stealth ValgorianDance Bitefighting Clawfighting Fisticuffs Kickfighting
        Dodge Grapple""",
    ("INTL", -1): "Cooking Matchmaker Physicker",
    ("DEFT", -4): """Lockpicking Pawmagery Pickpocketing Forgery Reedwind Drummer Flute Harper Lute
        Pennywhistle Recorder Trumpet Armorsmith Basketweaver Blacksmith Bowyer Carpenter
        Cartwright Chandler Cobbler Cooper Coppersmith Finesmith Fletcher Glassblower Illuminator
        Jeweller Leatherworker Locksmith Netmaker Oculist Paintersketcher Potter Ropemaker Saddler
        Sculptor Spinner Stonemason Tailor Weaponsmith Weaver""",
    ("INTL", -4): """Detective Disguise Streetwise Voicetricks Alchemist Architect Cartographer
        Astrologer Astronomer Etiquette Heraldry History Religion Shipwright Composer Jester Poet
        Singer Ventriloquist Baker Birdtrainer Boater Brewer Butcher Distiller Dyer Farmer Falconer
        Fuller Gambler Glazier Merchant Miller Sailor Survival Tanner Teamster Tinker Vintner""",
}
LANGUAGES = """Kasurian Alemans Anglish Barabic Erish Criptic Espallish Frrench Kantenganese
    Kohazzi Latalian Portigese Pawlish Rrussian Taigorian Valgorian Therian Croadan Buggish
    High_Drakorian Low_Drakorian Smargish Glimmerish"""


@pytest.mark.parametrize(("skill", "row"), WEAPON_ROWS)
def test_weapon(skill, row):
    cells = re.fullmatch(r"(.+) (\d+) ([+-]?\d) (\d+/\d+/\d+) (\d+) ?(\d*)", row).groups()
    name, cost, hit, damage, phys, reach = cells
    weapon = gear_named(name)
    assert (weapon.skill, weapon.cost, weapon.hit) == (skill, int(cost), int(hit))
    assert (str(weapon.damage), weapon.phys, weapon.range) == (damage, int(phys), int(reach or 0))
    assert weapon.damage in LADDER


def test_armor_shields_and_ammunition():
    for name, cells in ARMOR.items():
        it = gear_named(name)
        assert (it.cost, it.physical, it.energy, it.deft_limit, it.perception) == cells
    for name, cells in SHIELDS.items():
        it = gear_named(f"{name} Shield")
        assert (it.cost, it.parry, it.hits, it.phys) == cells
    for name, cells in AMMUNITION.items():
        assert (gear_named(name).cost, gear_named(name).lot) == cells
    printed = [ware for ware in WARES if ware.name not in ("Torch", "Healing Potion")]
    assert len(printed) == len(WEAPON_ROWS) + len(ARMOR) + len(SHIELDS) + len(AMMUNITION)


def test_armor_table():
    printed = [list(map(int, line.split())) for line in DAMAGE_TABLE.split(";")]
    assert [[through_armor(blow, n) for n in range(1, 9)] for blow in range(1, 15)] == printed


@pytest.mark.parametrize(
    ("damage", "armor", "through"),
    [(7, 0, 7), (0, 3, 0), (15, 3, 14), (16, 3, 14), (16, 4, 14), (10, 9, 5), (3, 9, 1), (2, 9, 0)],
)
def test_beyond_the_armor_table(damage, armor, through):
    assert through_armor(damage, armor) == through


@pytest.mark.parametrize(
    ("value", "hit_points", "row", "kick", "move"),
    [
        (7, 5, "0/1/1", "1/1/1", 3),
        (8, 6, "1/1/1", "1/1/2", 4),
        (9, 8, "1/1/2", "1/2/3", 5),
        (10, 10, "1/2/3", "2/3/4", 6),
        (11, 13, "2/3/4", "2/4/6", 7),
        (12, 17, "2/4/6", "3/5/7", 8),
        (13, 22, "3/5/7", "4/6/8", 9),
    ],
)
def test_attribute_tables(value, hit_points, row, kick, move):
    brawny = hero() if value == 11 else hero(f"PHYS={value}")
    nimble = hero() if value == 12 else hero(f"DEFT={value}")
    assert derived.max_hit_points(brawny) == hit_points
    assert (str(derived.punch(brawny).damage), str(derived.kick(brawny).damage)) == (row, kick)
    assert (str(derived.initiative(nimble)), derived.move(nimble)) == (row, move)


def test_damage_ladder():
    rungs = "1/1/1 1/1/2 1/2/3 2/3/4 2/4/6 3/5/7 4/6/8 5/7/9 6/8/10 6/9/12 7/10/13 8/11/14 9/12/15"
    assert [str(raised(Row(0, 1, 1), steps)) for steps in range(1, 14)] == rungs.split()
    assert raised(Row(9, 12, 15), 2) == (11, 14, 17)
    assert [Row(2, 4, 6).at(face) for face in range(1, 11)] == [2, 2, 4, 4, 4, 4, 4, 4, 6, 6]


@pytest.mark.parametrize(
    ("steps", "slots"),
    [
        (["stats INTL=7"], "1 Job and 2 Hobbies"),
        (["stats INTL=8"], "1 Job and 3 Hobbies"),
        (["stats INTL=9"], "2 Jobs and 2 Hobbies"),
        (["stats INTL=10"], "1 Vocation, 1 Job and 1 Hobby"),
        (["stats INTL=11"], "1 Vocation, 2 Jobs and 1 Hobby"),
        (["stats INTL=12"], "1 Vocation, 3 Jobs and 1 Hobby"),
        (["stats INTL=13"], "2 Vocations, 2 Jobs and 1 Hobby"),
        (["stats INTL=13", "take Educated"], "2 Vocations, 3 Jobs and 1 Hobby"),
        (["stats INTL=13", "take Scholar"], "3 Vocations, 2 Jobs and 1 Hobby"),
        (["stats INTL=12", "take Uneducated"], "1 Job and 3 Hobbies"),
    ],
)
def test_skill_slots(steps, slots):
    assert build.slot_words(build.slots(draft(*steps))) == slots


def test_range_bands():
    printed = [-2] + [0] * 3 + [-1] * 4 + [-2] * 8 + [-3] * 16 + [-4] * 32
    plain, eagle = hero(), hero("take Eagle_vision")
    assert [derived.range_modifier(plain, n) for n in range(1, 65)] == printed
    assert [derived.range_modifier(eagle, n) for n in (1, 2, 5, 9, 33)] == [-1, 0, 0, -1, -3]


def test_commendation_schedule():
    printed = ["0", ".5"] + ["1"] * 2 + ["1.5"] * 3 + ["2"] * 4 + ["2.5"] * 5 + ["3"] * 9
    assert [FURRE.experience_due(n) for n in range(25)] == list(map(Decimal, printed))


@pytest.mark.parametrize(
    ("traits", "printed"), [(ADVANTAGES, ADVANTAGE_POINTS), (DISADVANTAGES, DISADVANTAGE_POINTS)]
)
def test_traits_their_points_and_their_stored_keys(traits, printed):
    costs = {name.lower(): points for points, names in printed.items() for name in names.split()}
    assert {trait.key: trait.points for trait in traits} == costs
    assert all(trait_named(key).key == key for key in costs)


def test_skills():
    printed = {skill_named(name): kind for kind, names in SKILLS.items() for name in names.split()}
    assert {skill: (skill.attribute, skill.untrained) for skill in of_kind("skill")} == printed
    assert len(printed) == sum(len(names.split()) for names in SKILLS.values())


def test_languages_scripts_types_and_houses():
    assert {skill.key for skill in of_kind("language")} == set(LANGUAGES.lower().split())
    scripts = {f"{name}_script" for name in ("therian", "barabic", "taigorian", "magian")}
    assert {skill.key for skill in of_kind("script")} == scripts
    furres = {"equine", "canine", "feline", "musteline", "lagomorph", "rodent", "sciurine"}
    assert {key for key, entry in TYPES.items() if entry.people == "Furre"} == furres
    assert TYPES.keys() - furres == {"dragon", "phoenix", "gryffe", "bugge"}
    printed = {
        ("lesser_house", 11): "kithain kelmothand kosani broderick keung",
        ("furre_greater_house", 12): "yasmeen kavillaur sabine carthamine giovarri",
        ("wyrmme_greater_house", 12): "kaut",
        ("highborn", 11): "tragauth margaith hellikaun yarsha",
    }
    members = {key: draft(f"house {key}") for key in HOUSES}
    assert {key: (*sheet.traits, build.pedigree(sheet)) for key, sheet in members.items()} == {
        name: rank for rank, names in printed.items() for name in names.split()
    }
