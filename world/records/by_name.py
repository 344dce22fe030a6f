"""Finds rows by a typed name without reading them all. Each has a `name` and an indexed `key`."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.db.models.signals import post_save

from world.text.names import likenesses, name_key

# Enough to ask "Which do you mean?", and to fill a listing.
LISTED = 50
_MOST_COUNTED = 100


def starting(key: str) -> Q:
    """SQLite takes an index only for a range, and PostgreSQL's order makes a range unsound."""
    if connection.vendor == "sqlite":
        return Q(key__gte=key, key__lt=key + chr(sys.maxunicode))
    return Q(key__startswith=key)


def candidates[M: Model](rows: QuerySet[M], typed: str) -> list[M]:
    """Those among which `names.matches` would choose. Only a part of a name costs a search."""
    key = name_key(typed)
    return (
        list(rows.filter(key=key))
        or list(rows.filter(starting(key))[: LISTED + 1])
        or list(rows.filter(key__contains=key))
    )


def not_shown(shown: int, *parts: QuerySet[Any]) -> str:
    """A sentence to end a listing of some of these, if it leaves any out."""
    if shown < LISTED:
        return ""
    more = sum(rows.order_by()[: shown + _MOST_COUNTED + 1].count() for rows in parts) - shown
    how_many = f"Over {_MOST_COUNTED}" if more > _MOST_COUNTED else more
    return f" {how_many} more {'is' if more == 1 else 'are'} not shown." * (more > 0)


class Lookalikes:
    """Every name that a table has held since the start, by what it could be taken for.

    Nothing is ever taken out, so a rollback cannot leave it short, and the table has the last word.
    """

    def __init__(self, rows: QuerySet[Any]) -> None:
        self._rows = rows
        post_save.connect(self._saved, sender=rows.model, weak=False)

    @cached_property
    def _keys(self) -> dict[str, tuple[str, ...]]:
        return self._add(defaultdict(tuple), self._rows.values_list("name", "key"))

    @staticmethod
    def _add(
        keys: dict[str, tuple[str, ...]], named: Iterable[tuple[str, str]]
    ) -> dict[str, tuple[str, ...]]:
        for name, key in named:
            for likeness in likenesses(name):
                if key not in keys[likeness]:
                    keys[likeness] += (key,)
        return keys

    def _saved(self, instance: Any, **_: object) -> None:
        if "_keys" in vars(self):
            self._add(self._keys, [(instance.name, instance.key)])

    def read(self) -> None:
        """Now, and not while players wait for the first question."""
        _ = self._keys

    def has_any(self, name: str, among: QuerySet[Any]) -> bool:
        wanted = likenesses(name)
        keys = {key for likeness in wanted for key in self._keys.get(likeness, ())}
        names = among.filter(key__in=keys).values_list("name", flat=True) if keys else ()
        return any(wanted & likenesses(other) for other in names)
