"""Checks a change to a Group's catalog against what its sheets hold, and stores it."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from world.core import audit_log, membership, muting, rule_systems
from world.records.models import Combatant, Dropped, Fight, Group, HouseEntry, Npc, SheetRecord
from world.rules.catalog.amending import Amendment
from world.rules.catalog.kinds import NPC
from world.rules.parsing import key_of
from world.text.message import Notice, Refusal, notice, written

if TYPE_CHECKING:
    from world.core.protocols import Character

# Makes its changes, and words them to follow both "You have" and a name, as "added" does.
type Change = Callable[[Amendment], str]

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_LONGEST_KEY = 400


def check_may_change(author: Character, group: Group) -> None:
    membership.check_gm(author, group)
    membership.check_open(group)
    muting.check(author)
    rule_systems.of(group)


class _Holdings:
    """Only a rule system can read its sheets, so any text in one counts as a key that it holds."""

    def __init__(self, group_id: int, rules: str) -> None:
        self._group_id = group_id
        self._ours = {"group": group_id, "rules": rules}
        self.found_free: set[str] = set()

    def _stored(self) -> Iterator[str]:
        fights = Fight.objects.filter(is_over=False, **self._ours)
        places: list[tuple[QuerySet[Any], str]] = [
            (SheetRecord.objects.filter(**self._ours), "data"),
            (Npc.objects.filter(room__isnull=False, **self._ours), "data"),
            (Npc.objects.filter(room__dream__group=self._group_id), "built"),
            (Dropped.objects.filter(**self._ours), "parcel"),
            (fights, "state"),
            (Combatant.objects.filter(fight__in=fights), "before"),
        ]
        for rows, column in places:
            yield from filter(None, rows.values_list(Cast(column, TextField()), flat=True))
        npcs = HouseEntry.objects.filter(kind=NPC.name, **self._ours)
        yield from (figures.get("saved", "") for figures in npcs.values_list("figures", flat=True))

    @cached_property
    def _keys(self) -> set[str]:
        """With the ends of each, since a system may make "guarded_sword" out of "sword"."""
        texts = {text for stored in self._stored() for text in _JSON_STRING.findall(stored)}
        words = (key_of(json.loads(t)).split("_") for t in texts if len(t) <= _LONGEST_KEY)
        return {"_".join(parts[start:]) for parts in words for start in range(len(parts))}

    def holds(self, key: str) -> bool:
        if key not in self._keys:
            self.found_free.add(key)
        return key in self._keys


class Checked:
    """Checking reads plain models only, so a thread may do it, and leave `store` to the game."""

    def __init__(self, group: Group, change: Change) -> None:
        self._system = rule_systems.of(group)
        self._stamp = group.catalog_stamp
        self._holdings = _Holdings(group.pk, self._system.key)
        amendment = Amendment(self._system, self._holdings.holds)
        self.deed = change(amendment)
        self._after = amendment.finish()

    def check_still_holds(self, group: Group) -> None:
        now = _Holdings(group.pk, self._system.key)
        is_same = (group.catalog_stamp, group.terms.rules) == (self._stamp, self._system.key)
        if not is_same or any(map(now.holds, self._holdings.found_free)):
            raise Refusal("The catalog or a sheet changed meanwhile. Try it again.")

    def store(self, author: Character, group: Group) -> Notice:
        before = {(e.kind, e.key): e for e in self._system.catalog.house.values()}
        after = {(e.kind, e.key): e for e in self._after.house.values()}
        rows = HouseEntry.objects.filter(group=group, rules=self._system.key)
        ids, down = {}, set()
        for pk, kind, key, is_down in rows.values_list("pk", "kind", "key", "is_taken_down"):
            ids[kind, key] = pk
            if is_down:
                down.add((kind, key))
        changed = [entry for at, entry in after.items() if before.get(at) != entry]
        gone = [ids[at] for at in before.keys() - after.keys() - down]
        if not (changed or gone):
            raise Refusal("The catalog is like that already, so nothing was changed.")
        for entry in changed:
            if any(key == entry.key for _, key in down):
                raise Refusal("{} has been taken down. See `takedowns`.", entry.name)
        # Each is made anew under its old id, which keeps the order.
        kept_ids = [ids.get((entry.kind, entry.key)) for entry in changed]
        rows.filter(pk__in=[*gone, *filter(None, kept_ids)]).delete()
        HouseEntry.objects.bulk_create(
            HouseEntry(
                pk=pk,
                group_id=group.pk,
                rules=self._system.key,
                kind=entry.kind,
                key=entry.key,
                name=entry.name,
                figures=dict(entry.values),
                is_hidden=entry.is_hidden,
                is_removed=entry.is_removed,
                author_id=author.id,
            )
            for pk, entry in zip(kept_ids, changed, strict=True)
        )
        restamp(group)
        audit_log.note(author, group, self.deed, membership.gms(group))
        return notice("You have {}.", written(self.deed))


def restamp(group: Group) -> None:
    """Not a count, which a rollback would give out twice."""
    group.change(catalog_stamp=secrets.token_hex(8))


def amend(author: Character, group: Group, change: Change) -> Notice:
    check_may_change(author, group)
    return Checked(group, change).store(author, group)


def store_checked(author: Character, group: Group, checked: Checked) -> Notice:
    """For a change that was checked while play went on."""
    check_may_change(author, group)
    checked.check_still_holds(group)
    return checked.store(author, group)
