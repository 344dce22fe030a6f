"""Defines how a rule system turns commendations into experience, and experience into ability."""

from decimal import Decimal

from world.rules import commendations as schedule
from world.rules.capabilities.base import Capability
from world.rules.results import Raise


class GrowthRules[S](Capability):
    """A subclass gives `apply_raise`. The game keeps the ledger."""

    def apply_raise(self, sheet: S, typed: str, unspent: Decimal) -> Raise[S]:
        """Refuses if it costs more than is unspent. The game takes the cost off its ledger."""
        raise self.no_rules_for("growth")

    def earn(self, sheet: S, unspent: Decimal) -> S:
        """Called when experience is gained, for whatever follows from that without a `raise`."""
        return sheet

    def experience_due(self, commendations: int) -> Decimal:
        """The total for so many commendations in one period."""
        return schedule.experience_due(commendations)
