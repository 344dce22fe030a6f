"""Builds the pages of `rules` that explain a subject or print a table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from world.rules.catalog import Catalog
from world.rules.commendations import SCHEDULE, points
from world.rules.furre import build, derived, listings, pregens, shop
from world.rules.furre.book import combat_tables, tables
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import traits_offered
from world.rules.furre.book.skills import EASY, HARD
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import Type
from world.rules.furre.growth import cost_of
from world.text.message import Block, Paragraph, paragraph, table

_VALUES = range(tables.LOWEST, tables.HIGHEST + 1)
_ROW_KEY = paragraph(
    "A d10 picks one of the three figures: the first on 1 or 2, the second on 3 to 8, "
    "and the third on 9 or 10."
)


@dataclass(frozen=True)
class Chapter:
    names: tuple[str, ...]
    section: str
    body: Callable[..., Iterable[Block]]
    # Its body takes a catalog.
    is_listing: bool = False


def _making() -> Iterator[Block]:
    yield paragraph("Start with `sheet new`. Then, in any order:")
    yield table(
        (
            ("sheet type Canine", "What you are."),
            ("sheet stats PHYS=11 ...", "Your four Attributes, as final values."),
            ("sheet take Lucky", "An Advantage or Disadvantage, if you want any."),
            ("sheet skill Blades=job", "A skill, as a hobby, job or vocation."),
            ("sheet language Erish", "Another language, in place of a skill."),
            ("sheet house Kosani", "A noble House, which is an Advantage."),
            ("sheet drop Lucky", "Undoes a trait or a skill."),
            ("buy Sword", "Gear, from the shop."),
        )
    )
    yield paragraph("A step by itself, such as `sheet type`, lists its choices.")
    yield paragraph("`sheet done` finishes. `sheet pregen` skips it all.")


def _traits(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield paragraph(
        "Traits are optional. You may have {} points of Advantages, and pay for each point with a "
        "point of Disadvantages. `rules advantages` and `rules disadvantages` say more.",
        tables.MOST_ADVANTAGE_POINTS,
    )
    yield table(
        (title, ", ".join(map(catalog.label, traits_offered(catalog, are_advantages=is_good))))
        for title, is_good in (("Advantages", True), ("Disadvantages", False))
    )


def _pregens(catalog: Catalog = PRINTED) -> list[Block]:
    return pregens.ready_made_list(catalog)[1:]


def _types(catalog: Catalog = PRINTED) -> Iterator[Block]:
    return listings.types(catalog.of(Type).offered, catalog)


def _slots() -> Iterator[Block]:
    yield paragraph("INTL sets how many skills you start with, and at what levels.")
    rows = (
        (f"INTL {n}", build.slot_words(build.slots_in(r))) for n, r in tables.SKILL_SLOTS.items()
    )
    yield table(rows)


def _money(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield paragraph(
        "You start with {} coins, and rent a home whose cost is never counted. "
        "`shop`, `buy` and `sell` do the rest. These traits change the start:",
        tables.STARTING_COINS,
    )
    fortunes = (
        trait for trait in catalog.of(Trait).offered if trait.coins or trait.key == "in_debt"
    )
    yield table((catalog.label(trait), listings.sentence(trait.effect)) for trait in fortunes)


def _weapons(catalog: Catalog = PRINTED) -> Iterator[Block]:
    yield from shop.shelves(shop.weapon_categories(catalog), catalog)
    yield paragraph(
        "`wield Sword` holds one; add `two hands` or `off hand` for another grip. In the off hand "
        "a weapon is at {} to hit, and needs {} more PHYS.",
        derived.OFF_HAND_PENALTY,
        derived.OFF_HAND_STRAIN,
    )
    yield paragraph(
        "Any melee weapon but a staff or a whip can be thrown. It carries {} squares, plus your "
        "PHYS, less the PHYS that it needs.",
        derived.THROWING_RANGE,
    )


def _armor(catalog: Catalog = PRINTED) -> Iterator[Block]:
    for category in ("Armor", "Helmets", "Shields"):
        yield from shop.shelf(category, catalog)
        yield Paragraph()
    yield paragraph("`rules armor table` shows what your total stops.")


def _armor_table() -> Iterator[Block]:
    yield paragraph("Add up armor, helmet and Toughness. This is what gets through each blow:")
    rows = ((f"Armor {armor}", *line) for armor, line in tables.ARMOR_TABLE.items())
    yield table(rows, ("Blow", *map(str, tables.TABLED_BLOWS)))


def _checks() -> Iterator[Block]:
    yield paragraph(
        "Roll 2d10, and succeed at or under your number: an Attribute, plus 0 for a Hobby, 1 for a "
        "Job or 2 for a Vocation. Without the skill it is {} if Easy, and {} if Hard. The game "
        "counts your traits, armor and injuries for you.",
        EASY,
        HARD,
    )
    yield table(
        (
            ("check Stealth", "A skill."),
            ("check PHYS-2", "An Attribute, with a modifier."),
            ("check Climber -2 rain +1 rope", "Modifiers with names."),
            ("check Perception", "Also Balance, Handwork and Looks."),
            ("check Singer with looks", "Brings in a trait such as Attractive."),
        )
    )


def _theft() -> Iterator[Block]:
    yield paragraph(
        "The victim's player must agree to the attempt, and then the dice decide. A thief who is "
        "caught has no say in that."
    )


def _hit_points() -> Iterator[Block]:
    yield table((f"PHYS {phys}", f"{hp} hit points") for phys, hp in tables.HIT_POINTS.items())
    yield paragraph(
        "Below half of them you roll at {}. One blow that takes over half of what you have left "
        "knocks you out. Below 0 you are dying: see `rules dying`.",
        tables.INJURY_PENALTY,
    )


def _healing() -> Iterator[Block]:
    yield table(
        (
            ("Rest", "1 hit point a day."),
            ("Physicker", "A successful check stops bleeding. Anyone may try."),
            ("Magic", f"{tables.MAGICAL_HEALING} hit points, from a Mage's spell or a potion."),
            (
                "Psychic",
                f"{tables.PSYCHIC_HEALING} hit points, from a Psion, who loses 1 for every 2.",
            ),
        )
    )
    yield paragraph("Each day a patient can have one magical healing and one psychic.")
    yield _ROW_KEY


def _dying() -> Iterator[Block]:
    yield paragraph(
        "Below 0 hit points you are dying, and lose 1 more each minute until the bleeding is "
        "stopped. Death comes at the negative of your full hit points: at -10, if you have 10. "
        "Whether you really die depends on your Cool level."
    )


def _experience() -> Iterator[Block]:
    yield paragraph("A GM awards 1 to 3 points a session. Other players' commendations earn more:")
    ends = [f" to {least - 1}" for least, _ in SCHEDULE[2:]]
    spans = zip(SCHEDULE, ["", *ends, " or more"], strict=True)
    rows = ((f"{least}{end}", points(due)) for (least, due), end in spans)
    yield table(rows, ("Commendations", "Experience"))
    yield paragraph("`raise Blades` takes a skill up one step, and `xp` shows what you have.")
    steps = [(f"To {tables.level_name(level)}", cost_of(level)) for level in range(5)]
    yield table([*steps, ("To +N", "N+1")], ("Step", "Cost"))


def _damage() -> Iterator[Block]:
    rows = (
        (f"PHYS {phys}", tables.attribute_row(phys), tables.attribute_row(phys + 1))
        for phys in _VALUES
    )
    yield table(rows, ("Unarmed", "Punch", "Kick"))
    yield _ROW_KEY
    yield paragraph("The damage ladder: {}.", ", ".join(map(str, tables.LADDER)))


def _initiative() -> Iterator[Block]:
    yield table((f"DEFT {deft}", tables.attribute_row(deft)) for deft in _VALUES)
    yield _ROW_KEY
    yield paragraph(
        "The slowest declare first, and the quickest act first. Doing something other than what "
        "you declared is {}. You may `hold` one Turn, and use it to cut in later.",
        combat_tables.DEPARTURE_PENALTY,
    )


def _move() -> Iterator[Block]:
    yield table((f"DEFT {deft}", f"{squares} squares") for deft, squares in tables.MOVE.items())
    yield paragraph("Move before or after you act, but not both, and never diagonally.")
    yield paragraph(
        "An attack closes the distance for you. Otherwise: `move toward Bo`, `move 2 north`, "
        "or `attack Bo then move away`."
    )


def _defense() -> Iterator[Block]:
    yield paragraph(
        "Your Defense comes off an attacker's number. It is DEFT plus a skill, less {}, so a poor "
        "one helps the attacker.",
        derived.DEFENSE_OFFSET,
    )
    yield table(
        (
            ("Melee", "Dodge, Kickfighting, a weapon in hand, or Shield Use plus Parry."),
            ("Missile", "Dodge or Shield Use."),
        )
    )


def _range() -> Iterator[Block]:
    yield paragraph("Distance changes the chance to hit with anything shot or thrown.")
    bands = tables.RANGE_BANDS
    rows = [
        (f"{nearer + 1} to {limit} squares", value)
        for (nearer, _), (limit, value) in pairwise(bands)
    ]
    yield table([("Adjacent", bands[0][1]), *rows], ("Distance", "To hit"))


def _attacks() -> Iterator[Block]:
    yield paragraph(
        "An attack is a check of the weapon's skill, less the target's Defense. On a hit, a d10 "
        "picks the damage, and the target's armor softens it. Your `sheet` shows your own figures."
    )


def _criticals() -> Iterator[Block]:
    yield paragraph("Doubles on an attack are a critical. A d10 says what a success brings:")
    yield table((face, row.text) for face, row in combat_tables.CRITICAL_SUCCESSES.items())
    yield paragraph("And what a failure brings:")
    yield table((face, row.text) for face, row in combat_tables.CRITICAL_FAILURES.items())


def _maneuvers() -> Iterator[Block]:
    yield paragraph("Add one or more to an attack: `attack Bo avoid armor desperation`.")
    yield table((maneuver.name, maneuver.text) for maneuver in combat_tables.MANEUVERS.values())
    yield paragraph(
        "Multiple Actions are {} each: `attack Bo twice`, or `reload then attack Bo`.",
        combat_tables.MULTIPLE_ACTION_PENALTY,
    )
    yield paragraph(
        "Full Defense, `defend`, gives up your Action for +{} Defense until your next Turn.",
        combat_tables.FULL_DEFENSE_BONUS,
    )


_listing = partial(Chapter, is_listing=True)
_MAKING, _GEAR, _PLAY, _FIGHTS = "Characters", "Gear", "Play", "Fights"
CHAPTERS = (
    Chapter(("Making a character", "making", "creation", "chargen", "sheet"), _MAKING, _making),
    _listing(("Pregens", "pregen", "ready-made"), _MAKING, _pregens),
    _listing(("Types", "type", "species"), _MAKING, _types),
    Chapter(("Attributes", "stats"), _MAKING, listings.attributes),
    _listing(("Traits",), _MAKING, _traits),
    _listing(("Advantages",), _MAKING, listings.advantages),
    _listing(("Disadvantages", "disads"), _MAKING, listings.disadvantages),
    _listing(("Houses", "house", "pedigree"), _MAKING, listings.houses),
    _listing(("Skills", "skill"), _MAKING, listings.skills),
    Chapter(("Skill slots", "slots", "hobby", "job", "vocation"), _MAKING, _slots),
    _listing(("Languages", "language", "scripts", "writing"), _MAKING, listings.languages),
    _listing(("Money", "coins", "shop"), _GEAR, _money),
    _listing(("Weapons", "wield", "hands", "off hand"), _GEAR, _weapons),
    _listing(("Ammunition", "ammo"), _GEAR, partial(shop.shelf, "Ammunition")),
    _listing(("Armor", "armour", "helmets", "shields", "parry"), _GEAR, _armor),
    Chapter(("Armor table", "damage table"), _GEAR, _armor_table),
    Chapter(("Checks", "check", "dice"), _PLAY, _checks),
    Chapter(("Theft", "steal"), _PLAY, _theft),
    Chapter(("Hit points", "hp", "injury", "wounds"), _PLAY, _hit_points),
    Chapter(("Healing", "heal", "rest"), _PLAY, _healing),
    Chapter(("Dying", "death", "bleeding"), _PLAY, _dying),
    Chapter(("Experience", "xp", "raise"), _PLAY, _experience),
    Chapter(("Initiative",), _FIGHTS, _initiative),
    Chapter(("Move", "movement"), _FIGHTS, _move),
    Chapter(("Attacks", "attack", "combat", "fighting"), _FIGHTS, _attacks),
    Chapter(("Defense", "defence", "melee defense", "missile defense"), _FIGHTS, _defense),
    Chapter(("Damage", "unarmed damage"), _FIGHTS, _damage),
    Chapter(("Range",), _FIGHTS, _range),
    Chapter(("Criticals",), _FIGHTS, _criticals),
    Chapter(
        ("Maneuvers", "Multiple Actions", "Avoid Armor", "Desperation", "Disarm", "Death Blow",
         "Full Defense", "Two weapons", "Florentine"),
        _FIGHTS,
        _maneuvers,
    ),
)  # fmt: skip
