"""Spends experience on skills."""

from decimal import Decimal

from msgspec.structs import replace

from world.rules.capabilities.sheets import require_finished
from world.rules.commendations import points
from world.rules.furre import build
from world.rules.furre.book.lookup import skill_named
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.tables import ATTRIBUTE_ENTRIES, HOBBY, level_name
from world.rules.furre.sheet import Sheet
from world.rules.results import Raise
from world.text.message import Refusal
from world.text.names import name_key

_ATTRIBUTE_NAMES = {name_key(name) for entry in ATTRIBUTE_ENTRIES for name in entry.names}


def cost_of(level: int) -> int:
    """Of the one step up to this level."""
    return level + 1


def _next_step(sheet: Sheet, typed: str) -> tuple[Skill, int]:
    require_finished(sheet)
    if sheet.body.is_dead:
        raise Refusal("Your character is dead in this Continuity. Only a GM can undo that.")
    if name_key(typed) in _ATTRIBUTE_NAMES:
        raise Refusal("Experience raises skills, not Attributes. Try `raise Dodge`.")
    skill = skill_named(typed, "skill", sheet.catalog)
    if bar := build.bar_to_learning(sheet, skill):
        raise Refusal("{} Choose something else.", bar)
    return skill, build.levels(sheet).get(skill.key, HOBBY - 1) + 1


def raise_cost(sheet: Sheet, typed: str) -> Decimal:
    return Decimal(cost_of(_next_step(sheet, typed)[1]))


def apply_raise(sheet: Sheet, typed: str, unspent: Decimal) -> Raise[Sheet]:
    skill, level = _next_step(sheet, typed)
    cost, label = Decimal(cost_of(level)), f"{skill.name} to {level_name(level)}"
    if cost > unspent:
        raise Refusal(
            "Raising {} costs {} experience, and you have {}. See `rules experience`.",
            *(label, points(cost), points(unspent)),
        )
    return Raise(replace(sheet, raises=sheet.raises | {skill.key: level}), cost, label)
