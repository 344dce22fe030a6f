"""Defines `RuleSystem`, the one value that describes a whole rule system to the game.

docs/developers/rule-systems.md shows how to write one.
"""

import re
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Literal, Self

from world.rules.capabilities import (
    BaseSheet,
    CheckRules,
    GearRules,
    GrowthRules,
    HealthRules,
    LanguageRules,
    Options,
    Reference,
    SheetRules,
)
from world.rules.capabilities.base import Capability
from world.rules.catalog import Catalog
from world.rules.charter import NO_RULES
from world.rules.fighting import FightRules, Verb
from world.rules.forms import SheetForm

CapabilityName = Literal["checks", "gear", "health", "growth", "fights"]


class RuleSystem[S: BaseSheet]:
    """Give it the capabilities that the system has, and leave the rest as None.

    In place of each that is left out stands its base class, which gives the harmless answer where
    there is one, and otherwise refuses in the system's name. So a caller need not ask first.
    """

    def __init__(
        self,
        *,
        key: str,
        name: str,
        sheets: SheetRules[S],
        checks: CheckRules[S] | None = None,
        gear: GearRules[S] | None = None,
        health: HealthRules[S] | None = None,
        growth: GrowthRules[S] | None = None,
        languages: LanguageRules[S] | None = None,
        fights: FightRules[S, Any] | None = None,
        reference: Reference | None = None,
        form: Callable[[S, Options], SheetForm] | None = None,
    ) -> None:
        """`key` is typed in `group set NAME rules=KEY` and stored with each sheet: never change it.

        `form` describes an unfinished sheet to the site's sheet builder.
        """
        if key == NO_RULES or not re.fullmatch("[a-z][a-z0-9]*", key):
            raise ValueError(
                f"The key of {name} must be one word of small letters and digits, "
                f"and not {NO_RULES!r}. It is {key!r}."
            )
        if fights and not health:
            raise ValueError(f"{name} has fights, so it needs health too, to say who is awake.")
        self.key, self.name, self.form = key, name, form
        self.catalog = sheets.sheet_type.book.catalog
        self.sheets = self._own(sheets)
        self.checks = self._own(checks or CheckRules[S]())
        self.gear = self._own(gear or GearRules[S]())
        self.health = self._own(health or HealthRules[S]())
        self.growth = self._own(growth or GrowthRules[S]())
        self.languages = self._own(languages or LanguageRules[S]())
        self.reference = self._own(reference or Reference())
        self._fights = self._own(fights) if fights else None
        self._given = {
            "checks": checks,
            "gear": gear,
            "health": health,
            "growth": growth,
            "fights": fights,
        }

    def _own[C: Capability](self, capability: C) -> C:
        """A copy, so that a variant of a game can borrow that game's capabilities."""
        own = copy(capability)
        own.name, own.catalog = self.name, self.catalog
        return own

    def under(self, catalog: Catalog) -> Self:
        """The same rules, with a Group's catalog in place of the book's."""
        system = copy(self)
        system.catalog = catalog
        for name, capability in vars(self).items():
            if isinstance(capability, Capability):
                setattr(system, name, system._own(capability))
        return system

    def has(self, capability: CapabilityName) -> bool:
        return self._given[capability] is not None

    def check_has(self, capability: CapabilityName) -> None:
        """For a command that would otherwise do something, or refuse for a lesser reason, first."""
        if not self.has(capability):
            raise self.sheets.no_rules_for(capability)

    @property
    def fights(self) -> FightRules[S, Any]:
        """Refuses if there are none."""
        self.check_has("fights")
        assert self._fights
        return self._fights

    @property
    def fight_verbs(self) -> Sequence[Verb]:
        return self._fights.verbs if self._fights else ()
