"""Finds the rule systems that features declare, and the one that a Group plays by."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ImproperlyConfigured

from world.core import features, signposts
from world.core.actors import Actor
from world.records.models import Group, HouseEntry
from world.rules.catalog import Catalog
from world.rules.catalog.kinds import Entry
from world.rules.charter import NO_RULES
from world.rules.rule_system import RuleSystem
from world.text.message import Refusal

if TYPE_CHECKING:
    pass

System = RuleSystem[Any]

_CATALOGS_KEPT = 200


@cache
def installed() -> dict[str, System]:
    """By their keys, in the order of their features."""
    systems: dict[str, System] = {}
    for feature in features.installed():
        for system in feature.rule_systems:
            if systems.setdefault(system.key, system) is not system:
                raise ImproperlyConfigured(
                    f"The feature {feature.name} has a rule system with the key {system.key!r}, "
                    f"which {systems[system.key].name} has already."
                )
    return systems


def names() -> dict[str, str]:
    return {key: system.name for key, system in installed().items()}


def name_of(key: str) -> str:
    """For whatever a Charter's `rules` may hold."""
    return "No rules" if key == NO_RULES else names().get(key, f"{key} (not installed)")


def named(key: str) -> System:
    """For a key that was stored, perhaps before its plugin was taken away."""
    if system := installed().get(key):
        return system
    raise Refusal(
        'The rule system "{}" is no longer installed in this game, so its sheets cannot be used. '
        "They are kept, and will work again if the operator puts it back.",
        key,
    )


def nearest(group: Group | None) -> System:
    """For looking things up: where there are no rules, the first system answers."""
    if group is None or group.terms.rules == NO_RULES:
        return next(iter(installed().values()))
    return of(group)


def of(group: Group | None) -> System:
    if group is None or group.terms.rules == NO_RULES:
        raise Refusal(
            "There are no rules here, so no sheets: this is play by consent.{}",
            signposts.to_rules(),
        )
    return as_played_by(group, group.terms.rules)


def find(group: Group | None) -> System | None:
    """None where there are no rules, or they are no longer installed."""
    return of(group) if group and group.terms.rules in installed() else None


def as_played_by(group: Group, key: str) -> System:
    """With the Group's catalog and options. It reads plain models only, so any thread may ask."""
    system, options = named(key), tuple(group.terms.options.items())
    if not (group.catalog_stamp or options):
        return system
    return _with_catalog(system, group.pk, group.catalog_stamp, options)


@lru_cache(_CATALOGS_KEPT)
def _with_catalog(
    system: System, group_id: int, stamp: str, options: tuple[tuple[str, str], ...]
) -> System:
    book = system.catalog.book
    rows = HouseEntry.objects.filter(group=group_id, rules=system.key).values_list(
        "kind", "name", "figures", "is_hidden", "is_removed", "is_taken_down"
    )
    house = (
        Entry(kind, name, as_tuples(figures), is_hidden, is_removed or is_down)
        for kind, name, figures, is_hidden, is_removed, is_down in (rows if stamp else ())
        if kind in book.kinds
    )
    return system.under(Catalog(book, house, dict(options)))


def as_tuples(figures: dict[str, Any]) -> dict[str, Any]:
    """JSON gives lists back."""
    return {name: tuple(v) if isinstance(v, list) else v for name, v in figures.items()}


def around(actor: Actor) -> tuple[Group, System]:
    """The Group whose rules hold where the character stands, and those rules."""
    group = actor.room.dream.group
    system = of(group)
    assert group
    return group, system
