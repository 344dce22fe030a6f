"""Refuses a Group's catalog entry that could not be played, or that commands would misread."""

import re
from contextlib import suppress

from world.rules.catalog import Catalog
from world.rules.furre import checks, creation, equipment, pregens, validation
from world.rules.furre.book.gear import Gear, Shield, Weapon
from world.rules.furre.book.recipes import Recipe
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House
from world.rules.furre.fight import parse_attacks
from world.text.message import Refusal
from world.text.names import name_key
from world.text.toml.faults import at

# Commands are split at these.
_JOINING_WORD = re.compile(r"(?i)(?<!\S)(?:for|vs\.?|versus|against|then)(?!\S)")


def check_entry(thing: object, catalog: Catalog) -> None:
    match thing:
        case Recipe():
            pregens.built(thing, catalog.options, catalog)
        case House() if not catalog.of(Trait)[thing.trait].pedigree:
            with at("advantage"):
                raise Refusal("A House needs an Advantage that has a pedigree.")
        case Skill() if not _is_read_rightly(thing, catalog):
            with at("name"):
                raise Refusal(
                    "`check` or `sheet skill` would misread {}. Name it otherwise.", thing.name
                )
        case Weapon() | Shield() if _is_misread(thing):
            with at("name"):
                raise Refusal(
                    "`attack` or `wield` would misread {}. Name it otherwise.", thing.name
                )


def _is_read_rightly(skill: Skill, catalog: Catalog) -> bool:
    aptitudes = {name_key(name) for one in checks.APTITUDES for name in one.names}
    if _JOINING_WORD.search(skill.name) or aptitudes & set(map(name_key, skill.names)):
        return False
    with suppress(Refusal):
        chosen = list(creation.skill_choices(skill.name, skill.kind, catalog))
        return chosen == [(skill, None)] and checks.read_task(skill.name, catalog) == checks.Task(
            skill
        )
    return False


def _is_misread(gear: Gear) -> bool:
    has_grip = equipment.split_grip(gear.name)[1] is not None
    return has_grip or "then" in gear.name.lower().split() or parse_attacks.is_misread(gear.name)


def check_catalog(catalog: Catalog) -> None:
    if not validation.allowed_types(catalog.options, catalog):
        raise Refusal("At least one species has to stay on offer.")
    if not catalog.of(Skill).is_offered(validation.base_language(catalog.options)):
        raise Refusal(
            "That is the Group's own language. "
            "First choose another: `group option GROUP=language NAME`."
        )
