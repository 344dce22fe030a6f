"""Defines how a rule system rolls against a sheet, for `check`, `resist` and `steal`."""

from collections.abc import Sequence

from world.rules.capabilities.base import Capability
from world.rules.dice import Dice
from world.rules.results import Check, Contest, Theft
from world.text.message import Block


class CheckRules[S](Capability):
    """A subclass gives `check` and `check_wording`. Opposed checks then work too."""

    def check(self, sheet: S, typed: str, dice: Dice) -> Check[S]:
        """Any "for REASON" is already off the words."""
        raise self.no_rules_for("checks")

    def check_wording(self, typed: str) -> str:
        """The check, tidily spelled and not rolled, to put to another player. `check` accepts it.

        It refuses what `check` would, so that nobody is asked for a check that cannot be made.
        """
        raise self.no_rules_for("opposed or called checks")

    def odds(self, sheet: S, typed: str) -> Sequence[Block]:
        """The chances of a check, for `odds` in a system that has no fights."""
        raise self.no_rules_for("odds")

    def contest(
        self, first: S, first_typed: str, second: S, second_typed: str, dice: Dice
    ) -> Contest[S]:
        """An opposed check. With no words of their own, the second rolls the same thing.

        By default, one wins by succeeding where the other fails.
        """
        ours = self.check(first, first_typed, dice)
        theirs = self.check(second, second_typed or first_typed, dice)
        if ours.is_success == theirs.is_success:
            return Contest(ours, theirs, "neither")
        return Contest(ours, theirs, "first" if ours.is_success else "second")

    def theft_wording(self, thief: S, typed: str) -> str:
        """What the thief is after, for asking consent. `steal` accepts what this returns."""
        raise self.no_rules_for("theft")

    def steal(self, thief: S, victim: S, typed: str, dice: Dice) -> Theft[S]:
        """Rolls even if the victim has no such thing, so that asking reveals nothing."""
        raise self.no_rules_for("theft")
