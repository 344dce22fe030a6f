"""Defines how a rule system hurts, heals and kills outside a fight."""

from datetime import date

from world.rules.capabilities.base import Capability
from world.rules.dice import Dice
from world.rules.results import Condition, Outcome, Treatment

_WELL = Condition("", "", is_hurt=False, is_bleeding=False, is_awake=True, is_dead=False)


class HealthRules[S](Capability):
    """By default everyone is always well, and time changes nothing.

    Only `kill` marks a sheet dead. Anything else reports `is_fatal`, and the game then calls
    `spare` or `kill`, as the Cool level says. So a system that can be fatal gives both.
    """

    def condition(self, sheet: S) -> Condition:
        return _WELL

    def rest(self, sheet: S, today: date) -> S:
        """Brings healing up to date. The game calls it on the first read of each day."""
        return sheet

    def break_rest(self, sheet: S) -> S:
        """The days since it was last read were spent in a slow fight, and heal nothing."""
        return sheet

    def pass_days(self, sheet: S, typed: str) -> Outcome[S]:
        """So many days of story time."""
        return Outcome(sheet)

    def pass_minute(self, sheet: S) -> Outcome[S]:
        """A minute of story time: the bleeding bleed, and the stunned come around."""
        return Outcome(sheet)

    def come_to(self, sheet: S) -> Outcome[S]:
        """A scene has ended with them neither dead nor bleeding: the unconscious may wake."""
        return Outcome(sheet)

    def harm(self, sheet: S, typed: str, today: date, dice: Dice) -> Outcome[S]:
        """Damage from a GM, such as "5" or "5 energy". The dice are for any saving roll."""
        raise self.no_rules_for("damage")

    def cure(self, sheet: S, points: int) -> Outcome[S]:
        """Healing with no healer and no roll, as from a Dream's cue."""
        raise self.no_rules_for("healing")

    def treat(
        self, healer: S, patient: S | None, typed: str, today: date, dice: Dice
    ) -> Treatment[S]:
        """With no patient, the healer treats themselves. With no words, it is first aid."""
        raise self.no_rules_for("healing")

    def drink(self, sheet: S, typed: str, today: date, dice: Dice) -> Outcome[S]:
        raise self.no_rules_for("potions")

    def spare(self, sheet: S) -> S:
        """Unconscious and stable."""
        raise self.no_rules_for("death")

    def kill(self, sheet: S) -> S:
        raise self.no_rules_for("death")

    def revive(self, sheet: S) -> S:
        raise self.no_rules_for("death")
