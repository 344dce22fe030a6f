"""Finds skills and traits in a catalog, by indexes that are made once for each."""

from collections.abc import Mapping
from typing import get_args

from world.rules.catalog import Catalog, Entries, per_catalog
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.skills import Kind, Skill
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House


@per_catalog
def _by_kind(catalog: Catalog) -> Mapping[Kind, Entries[Skill]]:
    skills = catalog.of(Skill)
    return {
        kind: Entries(
            (one for one in skills.values() if one.kind == kind),
            (one for one in skills.offered if one.kind == kind),
        )
        for kind in get_args(Kind)
    }


def of_kind(*kinds: Kind, catalog: Catalog = PRINTED) -> list[Skill]:
    """Those on offer."""
    return [skill for kind in kinds for skill in _by_kind(catalog)[kind].offered]


def script_of(language: str, catalog: Catalog = PRINTED) -> str:
    return catalog.of(Skill)[language].script


def skill_named(typed: str, kind: Kind = "skill", catalog: Catalog = PRINTED) -> Skill:
    """On offer or not. Wherever a skill is asked for, a language or a script will do."""
    if kind == "skill":
        return catalog.of(Skill).find_any(typed, kind, "rules skills")
    return _by_kind(catalog)[kind].find_any(typed, kind, "rules languages")


def trait_named(typed: str, catalog: Catalog = PRINTED) -> Trait:
    """On offer or not."""
    return catalog.of(Trait).find_any(typed, "trait", "rules traits")


def traits_offered(catalog: Catalog, *, are_advantages: bool) -> list[Trait]:
    return [trait for trait in catalog.of(Trait).offered if trait.is_advantage == are_advantages]


def opposites_of(key: str, catalog: Catalog = PRINTED) -> list[Trait]:
    traits = catalog.of(Trait)
    return [other for other in traits.offered if other.is_opposed_to(traits[key])]


def houses_offered(catalog: Catalog) -> list[House]:
    """Hiding an Advantage hides its Houses."""
    return [one for one in catalog.of(House).offered if catalog.of(Trait).is_offered(one.trait)]
