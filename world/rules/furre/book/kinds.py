"""Declares Furre!'s kinds of catalog entry, their fields, and the range of each figure."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

from world.rules.catalog import Amount, Book, Choice, Kind, Link, Many, Number, Switch, Text
from world.rules.furre.book.gear import Ammunition, Armor, Gear, Hands, Shield, Weapon
from world.rules.furre.book.recipes import Recipe
from world.rules.furre.book.skills import EASY, HARD, USUAL_SCRIPT, Factor, Skill, title_of
from world.rules.furre.book.tables import (
    ATTRIBUTES,
    HIGHEST,
    LOWEST,
    MOST_ADVANTAGE_POINTS,
    RANGE_BANDS,
    Row,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.text.message import Refusal
from world.text.toml.faults import at


def _gear(make: type[Gear], shelf: str, plural: str, **fields: Any) -> Gear:
    return make(category=shelf, odd_plural=plural, **fields)


def _weapon(
    skill: str,
    damage: tuple[int, ...],
    energy: bool,
    hands: Hands | None,
    ammunition: str | None,
    **fields: Any,
) -> Gear:
    if list(damage) != sorted(damage):
        with at("damage"):
            raise Refusal("Damage runs from its least figure to its greatest, such as 4/6/8.")
    fields |= {"skill_key": skill, "grip": hands, "shot": ammunition, "damage": Row(*damage)}
    weapon = _gear(Weapon, title_of(skill), kind="energy" if energy else "physical", **fields)
    assert isinstance(weapon, Weapon)
    if (weapon.ammunition or weapon.needs_reloading) and not weapon.range:
        raise Refusal("{} shoots, so it needs a range.", weapon.name)
    return weapon


def _skill(hard: bool, **fields: Any) -> Skill:
    return Skill(untrained=HARD if hard else EASY, **fields)


def _trait(visible: bool, supernatural: bool = False, **fields: Any) -> Trait:
    return Trait(is_visible=visible, is_supernatural=supernatural, **fields)


def _species(name: str, people: str, **fields: Any) -> Type:
    return Type(name, people or name, **fields)


def _house(advantage: str, **fields: Any) -> House:
    return House(trait=advantage, **fields)


def _recipe(
    species: str, traits: tuple[str, ...], skills: tuple[str, ...], **fields: Any
) -> Recipe:
    kit = {
        "wielded": fields.pop("wields"),
        "worn": fields.pop("wears"),
        "carried": fields.pop("carries"),
    }
    return Recipe(type=species, traits=", ".join(traits), skills=", ".join(skills), **kit, **fields)


def _words(name: str, hint: str) -> Many:
    return Many(name, Text(name, 60), default=(), hint=hint)


_ALIASES = Many("aliases", Text("aliases", 40), 0, 8, default=(), hint="other names for it")
_NOTE = Text("note", default="", hint="shown on its page of rules")
_COST = Number("cost", 0, 1_000_000, hint="in coins")
_NAMING = (_ALIASES, Text("plural", 60, default="", hint="if an s will not do"), _NOTE)
_PHYS = Number("phys", 0, 20, hint="the PHYS that it needs")
_PROTECTION = (
    Number("physical", 0, 12, hint="points against physical damage"),
    Number("energy", 0, 12, hint="points against energy damage"),
)
_WEAPON = (
    Link("skill", "skill", is_fixed=True, hint="which is also its shelf in the shop"),
    _COST,
    Number("hit", -10, 10, default=0, hint="added to the roll needed"),
    Many("damage", Number("damage", 0, 50), 3, 3, separator="/", hint="such as 4/6/8"),
    _PHYS,
    Number("range", 0, RANGE_BANDS[-1][0], default=0, hint="in squares, for a missile weapon"),
    Switch("energy", hint="whether its damage is energy"),
    Choice(
        "hands", get_args(Hands), default=None, is_fixed=True, hint="if not as its skill has it"
    ),
    Link(
        "ammunition", "ammunition", default=None, is_fixed=True, hint="if not as its skill has it"
    ),
    Switch("reloads", is_fixed=True, hint="whether it is reloaded, and jams, as a crossbow is"),
)
_FACTOR = Choice("factor", get_args(Factor), default=None, hint="what decides which traits count")
_SKILL = (
    Choice("attribute", ATTRIBUTES),
    Switch("hard", hint=f"{HARD} untrained, and not {EASY}"),
    Text("group", 40, default="Other", hint="its heading in lists"),
    _FACTOR,
)
_TRAIT = (
    Number("points", 0, MOST_ADVANTAGE_POINTS),
    Text("story", default="", hint="what it means in play"),
    Text("rule", default="", is_book_only=True),
    Switch("visible", hint="whether others see it on your sheet"),
    Text("only", 40, default=None, hint="the one people that may take it"),
    Text("never", 40, default=None, hint="a people that may not"),
    Amount(
        "base",
        Choice("base", ATTRIBUTES),
        -1,
        1,
        default=None,
        is_fixed=True,
        hint="such as PHYS +1",
    ),
    Many(
        "skills",
        Amount("skills", Link("skills", "skill"), -5, 5),
        0,
        5,
        default=(),
        hint="such as Stealth +2",
    ),
    Many(
        "bonuses",
        Amount("bonuses", Choice("bonuses", get_args(Factor)), -5, 5),
        0,
        5,
        default=(),
        hint="such as looks +1",
    ),
    Number("hit_points", -4, 10, default=0, is_fixed=True),
    Number("initiative", -3, 3, default=0),
    Number("move", -3, 3, default=0, hint="in squares"),
    Number("armor", 0, 4, default=0, hint="against both kinds of damage"),
    Number("missile_cover", 0, 4, default=0, hint="off the roll to hit you with a missile"),
    Number("range_relief", 0, 4, default=0, hint="off your range penalties"),
    Number("slot_rows", 0, 2, default=0, hint="added to INTL for skill slots"),
    Number("coins", 0, 1_000_000, default=0, is_fixed=True, hint="to start with"),
    Number("pedigree", 0, 20, default=0, is_fixed=True, hint="for an Advantage that a House needs"),
    Many("opposites", Link("opposites", "trait"), default=(), hint="traits that it cannot go with"),
    _ALIASES,
)
_ware = partial(Kind, family="gear", is_ware=True)
_tongue = partial(Skill, attribute="INTL", untrained=None)

BOOK = Book(
    [
        _ware("weapon", _weapon, [*_WEAPON, *_NAMING]),
        _ware(
            "ammunition",
            partial(_gear, Ammunition, "Ammunition"),
            [_COST, Number("bundle", 1, 100, default=1, hint="how many the cost buys"), *_NAMING],
            plural="ammunition",
        ),
        _ware(
            "armor",
            partial(_gear, Armor, "Armor"),
            [_COST, *_PROTECTION, Number("deft_limit", LOWEST, HIGHEST, default=None), *_NAMING],
            plural="armor",
        ),
        _ware(
            "helmet",
            partial(_gear, Armor, "Helmets"),
            [_COST, *_PROTECTION, Number("perception", -5, 5, default=0), *_NAMING],
        ),
        _ware(
            "shield",
            partial(_gear, Shield, "Shields"),
            [_COST, Number("parry", 0, 6), Number("hits", 1, 99), _PHYS, *_NAMING],
        ),
        _ware(
            "item",
            partial(_gear, Gear),
            [_COST, Text("shelf", 30, default="Goods", hint="its heading in the shop"), *_NAMING],
        ),
        Kind(
            "species",
            _species,
            [
                Text("summary", default=""),
                Text(
                    "people", 40, default="", hint="such as Furre, for traits that only some take"
                ),
                _ALIASES,
            ],
            plural="species",
        ),
        Kind(
            "house",
            _house,
            [
                Link("advantage", "advantage", is_fixed=True, hint="one with a pedigree"),
                Text("seat", 40, default=""),
                Text("summary", default=""),
            ],
        ),
        Kind("skill", _skill, [*_SKILL, _ALIASES, _NOTE], family="learning"),
        Kind(
            "language",
            partial(_tongue, kind="language"),
            [
                Text("group", 40, default="Other", hint="its heading in lists"),
                Link("script", "script", default=USUAL_SCRIPT),
                _ALIASES,
                _NOTE,
            ],
            family="learning",
        ),
        Kind(
            "script",
            partial(_tongue, kind="script", group="Scripts"),
            [_ALIASES, _NOTE],
            family="learning",
        ),
        Kind(
            "advantage",
            partial(_trait, is_advantage=True),
            [*_TRAIT, Switch("supernatural", hint="whether it needs a GM's approval")],
            family="trait",
        ),
        Kind("disadvantage", _trait, _TRAIT, family="trait"),
        Kind(
            "pregen",
            _recipe,
            [
                Text("summary", default=""),
                Text("species", 60),
                Text("house", 60, default="none"),
                Text("stats", 60, hint="such as PHYS=11 DEFT=12 INTL=10 WILL=9"),
                _words("traits", "such as Lucky, Wanted"),
                _words("skills", "such as Blades=vocation, Dodge=job"),
                _words("wields", "such as Sword, Small Shield"),
                _words("wears", "such as Leather Armor"),
                _words("carries", "such as 24 Arrows"),
            ],
            most=30,
        ),
    ],
    Path(__file__).parent / "entries",
)
# The book alone, for whoever gives no Group's catalog.
PRINTED = BOOK.catalog
