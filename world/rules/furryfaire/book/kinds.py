"""Declares the kinds of entry in a FurryFaire catalog, and the fields of each."""

import re
from typing import Any, get_args

from world.rules.catalog import Amount, Choice, Kind, Link, Many, Number, Switch, Text
from world.rules.furryfaire import tables as t
from world.rules.furryfaire.book.things import Power, Recipe, Trait
from world.rules.furryfaire.gear import Armor, Shield, Supply, Weapon, Weight
from world.text.message import Refusal
from world.text.toml.faults import at

MOST_TRAITS = 20
# A bonus to one of these is a source, which overlaps with others. Each has the most it can be.
SOURCES = {"damage": 20, "unarmed": 20, "soak": 20, "initiative": 20, "actions": 3}
_ADDED_TO = ("Health", "Essence", "Speed", "Defence", "Resolve", "Resistance")
_SKILL_NAME = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")


def _check_name(name: str) -> None:
    if name.lower() in ("punch", "kick", "fist", "fists", "unarmed"):
        with at("name"):
            raise Refusal("The name {} would be read as part of a command.", name)


def _weapon(name: str, guarded: bool, **figures: Any) -> Weapon:
    _check_name(name)
    weapon = Weapon(name, is_guarded=guarded, **figures)
    is_thrown = weapon.skill == "thrown"
    if (is_thrown or weapon.ammunition) and not weapon.range:
        raise Refusal("{} is thrown or shot, so it needs a range.", name)
    if is_thrown and weapon.ammunition:
        with at("ammunition"):
            raise Refusal("{} is thrown, so it cannot also shoot ammunition.", name)
    return weapon


def _skill(name: str, attribute: t.Attribute, use: str, source: t.Mark) -> t.Skill:
    with at("name"):
        if not _SKILL_NAME.fullmatch(name):
            raise Refusal("The name of a Skill has only letters, spaces, hyphens and apostrophes.")
        for word in re.split("[ -]", name):
            if word.lower() in t.CHECK_WORDS:
                raise Refusal('A check reads "{}" itself, so no Skill can be named with it.', word)
    return t.Skill(name, attribute, source, use)


def _trait(**figures: Any) -> Trait:
    trait = Trait(**figures)
    with at("bonuses"):
        if len(dict(trait.bonuses)) < len(trait.bonuses):
            raise Refusal("Give each of the bonuses of {} once.", trait.name)
        for kind, value in trait.bonuses:
            if kind in SOURCES and not 1 <= value <= SOURCES[kind]:
                raise Refusal("A bonus to {} is from 1 to {}.", kind, SOURCES[kind])
    return trait


def _power(name: str, cost: int, summary: str, **figures: Any) -> Trait:
    _check_name(name)
    return Trait(name, cost, summary, power=Power(name, **figures))


def _recipe(skills: tuple[tuple[str, int], ...], **figures: Any) -> Recipe:
    return Recipe(skills=" ".join(f"{name}={rank}" for name, rank in skills), **figures)


_COST = Number("cost", 0, 99_999, hint="in coins")
_BUILD = (
    _COST,
    Number("size", 0, 10, default=1),
    Number("hardness", 1, 20, default=5, hint="its Health is Hardness + Size"),
)
_STRIKE = (
    Number("damage", 0, 20),
    Choice("harms", get_args(t.Harmed), default="Health", hint="what its Damage comes off"),
    Number("range", 0, 200, default=0, hint="in yards; 0 for hand to hand"),
    Number("area", 0, 50, default=0, hint="yards around the target that it also strikes"),
)
_MARK = Choice("marks", ("blunt", "entangling", "impaling"))
_WEAPON = (
    *_BUILD,
    Link("skill", "skill"),
    *_STRIKE,
    Many("marks", _MARK, most=3, default=()),
    Number("hands", 1, 2, default=1, is_fixed=True),
    Number("reach", 1, 5, default=1, hint="in yards"),
    Link("ammunition", "supply", default="", hint="what a shot uses up, where that is counted"),
    Switch("guarded", hint="a hand guard, against disarming"),
)
_ARMOR = (*_BUILD, Number("soak", 0, 20), Choice("weight", get_args(Weight), default="light"))
_SUPPLY = (_COST, Number("bundle", 1, 100, default=1, hint="how many the cost buys"))
_SKILL = (
    Choice("attribute", t.ATTRIBUTES, default="Mental", hint="what it rolls with"),
    Text("use", 100, default="", hint="what it is good for"),
    Choice("source", ("W", "H"), default="H", is_book_only=True),
)
_BOUGHT = (
    Number("cost", -20, 200, default=0, hint="in points; a drawback gives some back"),
    Text("summary", default=""),
)
_BONUS = Amount("bonuses", Choice("bonuses", (*SOURCES, *_ADDED_TO)), -10, 20)
_SKILL_DICE = Amount("skills", Link("skills", "skill"), -5, 5)
_TRAIT = (
    *_BOUGHT,
    Many("bonuses", _BONUS, default=()),
    Many("skills", _SKILL_DICE, default=(), hint="dice on every roll of a Skill"),
)
_POWER = (
    *_BOUGHT,
    Choice("attribute", t.ATTRIBUTES, default="Physical", hint="what it rolls with"),
    Link("skill", "skill", default=""),
    *_STRIKE,
)
_RANK = Number("attributes", 1, t.HIGHEST_RANK)
_PREGEN = (
    Text("summary", default=""),
    Many("attributes", _RANK, 4, 4, separator="/", hint="/".join(t.ATTRIBUTES)),
    Number("size", -t.LARGEST_SIZE, t.LARGEST_SIZE, default=0),
    Many("skills", Amount("skills", Text("skills", 60), 1, t.HIGHEST_RANK)),
    Many("traits", Link("traits", "trait"), most=MOST_TRAITS, default=()),
    Many("gear", Text("gear", 60), default=(), hint="as `buy` takes it; the first is wielded"),
)

KINDS = (
    Kind("weapon", _weapon, _WEAPON, family="gear", is_ware=True),
    Kind("armor", Armor, _ARMOR, family="gear", plural="armors", is_ware=True),
    Kind("shield", Shield, (*_BUILD, Number("defence", 0, 10)), family="gear", is_ware=True),
    Kind("supply", Supply, _SUPPLY, family="gear", plural="supplies", is_ware=True),
    # The site's sheet builder has a field for each Skill, and a form has at most a thousand.
    Kind("skill", _skill, _SKILL, most=800),
    Kind("trait", _trait, _TRAIT),
    Kind("power", _power, _POWER, family="trait"),
    Kind("pregen", _recipe, _PREGEN, most=50),
)
