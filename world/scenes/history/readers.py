"""Defines `Reader`: someone who reads a log.

It is made of plain models, so that any thread may use it.
"""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import BigIntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from world.core import configured
from world.internals.prepared import Prepared
from world.records.models import AccountRecord, Entry, Introduction, Stay
from world.scenes import views

if TYPE_CHECKING:
    from world.core.protocols import Character

_STILL_THERE = Value(2**62, BigIntegerField())


@Prepared
def _ignored_by(account_id: int) -> QuerySet[AccountRecord, int]:
    ignoring = AccountRecord.objects.filter(pk=account_id, ignores__isnull=False)
    return ignoring.values_list("ignores", flat=True)


@dataclass
class Reader:
    """By default nobody: a visitor to the site who has not logged in."""

    id: int = 0
    account: AccountRecord | None = None
    # For one who has asked to see even those whom they ignore.
    hears_everyone: bool = False

    @classmethod
    def of(cls, character: Character) -> Reader:
        return cls(character.id, copy(character.player.record))

    @property
    def sees_adult_groups(self) -> bool:
        return bool(configured.config().adult_groups and self.account and self.account.is_adult)

    @cached_property
    def ignored(self) -> set[int]:
        if self.account is None or self.hears_everyone:
            return set()
        return set(_ignored_by(self.account.pk))

    @cached_property
    def acquaintances(self) -> set[tuple[int, int]]:
        """Each Group and character whose name they have been told there."""
        known = Introduction.objects.filter(knower_id=self.id)
        return set(known.values_list("group_id", "known_id"))

    @property
    def sees_emitters(self) -> bool:
        return (self.account or AccountRecord()).sees_emitters

    @property
    def reads_fights_briefly(self) -> bool:
        """A log is the record, and has every line."""
        return False

    def lens_for(self, entry: Entry) -> views.Lens | None:
        return views.lens_for(self, entry)

    @property
    def ignores(self) -> Q:
        """For entries: those that `lens_for` hides for their author's sake."""
        return Q(author__in=self.ignored) & ~Q(kind__in=views.NEVER_HIDDEN)

    @property
    def may_hear(self) -> Q:
        """For entries: all but others' whispers. SQLite has no test for a member of a JSON list."""
        return Q(audience__isnull=True) | Q(audience__regex=rf"\D{self.id}\D")

    @property
    def was_there(self) -> Q:
        """For entries. Stays never overlap, so only the last to begin can cover one."""
        earlier = Stay.objects.filter(
            character_id=self.id, room=OuterRef("room"), after__lt=OuterRef("id")
        )
        end = earlier.order_by("-after").values(end=Coalesce("until", _STILL_THERE))[:1]
        return Q(id__lte=Subquery(end))
