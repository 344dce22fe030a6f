"""Finds the one live object for an id or a name. Hold ids, not objects, between commands."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from django.db.models import QuerySet
from django.db.models.signals import pre_save
from django.dispatch import receiver
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.typeclasses.attributes import Attribute

from world.internals.evennia_parts import content_ids
from world.internals.prepared import Prepared
from world.records.models import (
    AccountRecord,
    CharacterRecord,
    DreamRecord,
    FormerName,
    Group,
    RoomRecord,
    places,
)
from world.text.message import Refusal
from world.text.names import NAME_LIMIT, Roster, name_key

if TYPE_CHECKING:
    from world.core.protocols import Account, Character, Dream, Room

FOYER = places.FOYER
# We use none of these, but a plugin may.
_EVENNIAS_HANDLERS = {"aliases", "attributes", "nicks", "permissions", "tags"}


# What has been looked up since the last transaction ended, by identity.
_used: dict[int, Any] = {}
_has_saved_shared_state = False


def _cached(model: Any, pk: int) -> Any:
    found = model.get_cached_instance(pk) or model.objects.get(pk=pk)
    _used[id(found)] = found
    return found


def account(pk: int) -> Account:
    return cast("Account", _cached(AccountDB, pk))


def character(pk: int) -> Character:
    return cast("Character", _cached(ObjectDB, pk))


def characters(pks: Iterable[int]) -> list[Character]:
    """With their accounts and rooms, in a fixed number of queries even after `forget`."""
    pks = list(pks)
    if cold := _fetch(ObjectDB, CharacterRecord, pks):
        _fetch(ObjectDB, RoomRecord, {one.db_location_id for one in cold} - {None})
        players = _fetch(AccountDB, AccountRecord, {one.record.account_id for one in cold})
        ignored: dict[int, dict[int, int]] = {player.id: {} for player in players}
        for pk, other, its_account in AccountRecord.objects.filter(
            pk__in=ignored, ignores__isnull=False
        ).values_list("pk", "ignores", "ignores__account"):
            ignored[pk][other] = its_account
        for player in players:
            player.ignored = ignored[player.id]
    return [character(pk) for pk in pks]


def _fetch(model: Any, records: Any, pks: Iterable[int]) -> list[Any]:
    """Give a record to each object that has yet to read its own, and return those."""
    cold = [pk for pk in pks if "record" not in vars(model.get_cached_instance(pk) or model)]
    if not cold:
        return []
    found = {record.pk: record for record in records.objects.filter(pk__in=cold)}
    objects = list(model.objects.filter(pk__in=cold))
    for one in objects:
        one.record = found[one.id]
    return objects


def room(pk: int) -> Room:
    return cast("Room", _cached(ObjectDB, pk))


def dream(pk: int) -> Dream:
    return cast("Dream", _cached(ObjectDB, pk))


@cache
def group(pk: int) -> Group:
    return Group.objects.get(pk=pk)


def foyer() -> Room:
    return dream(_foyer_id()).entry


@cache
def _foyer_id() -> int:
    return int(DreamRecord.foyers()[0].pk)


def forget_foyer() -> None:
    _foyer_id.cache_clear()


@cache
def roster() -> Roster:
    names = (
        model.objects.values_list("name", flat=True) for model in (FormerName, CharacterRecord)
    )
    return Roster(chain(*names))


@Prepared
def _called(key: str) -> QuerySet[CharacterRecord, int]:
    return CharacterRecord.objects.filter(key=key).values_list("pk", flat=True)


@Prepared
def _once_called(key: str) -> QuerySet[FormerName, int]:
    return FormerName.objects.filter(key=key).order_by("pk").values_list("character", flat=True)


def character_called(name: str) -> Character | None:
    """By the whole name only. A former one will do, since saved logins and old logs have it."""
    key = name_key(name)
    pk = _called.first(key) or _once_called.first(key)
    return character(pk) if pk else None


def characters_of(account: Account) -> list[Character]:
    ids = account.record.characters.order_by("pk").values_list("pk", flat=True)
    return [character(pk) for pk in ids]


def someone(name: str) -> Character:
    if not (found := character_called(name)):
        raise Refusal("There is no character called {}. Check `who`.", name[:NAME_LIMIT].strip())
    return found


def forget() -> None:
    """Drop every cached object, since a rollback does not undo changes made to them."""
    roster.cache_clear()
    forget_objects()


def forget_objects() -> None:
    """All but the roster, which is slow to read in a large game."""
    ObjectDB.flush_instance_cache(force=True)
    AccountDB.flush_instance_cache(force=True)
    Attribute.flush_instance_cache(force=True)
    group.cache_clear()
    forget_foyer()


@receiver(pre_save)
def _note_save(instance: object, **details: object) -> None:
    global _has_saved_shared_state
    _has_saved_shared_state |= isinstance(instance, ObjectDB | AccountDB | Group)


def note_no_use() -> None:
    global _has_saved_shared_state
    _used.clear()
    _has_saved_shared_state = False


def forget_used() -> None:
    """Like `forget`, but one player's refused command does not make everyone be read again."""
    if _has_saved_shared_state:
        forget()
        return
    reached = list(_used.values())
    for used in reached:
        held = vars(used)
        if "contents_cache" in held:
            reached += filter(None, map(ObjectDB.get_cached_instance, content_ids(used)))
        if "player" in held:
            reached.append(used.player)
        for name in _cached_properties(used.__class__):
            held.pop(name, None)
        for handler in held.keys() & _EVENNIAS_HANDLERS:
            held[handler].reset_cache()
    Attribute.flush_instance_cache(force=True)


@cache
def _cached_properties(kind: type) -> list[str]:
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return [name for name, member in members if isinstance(member, cached_property)]
