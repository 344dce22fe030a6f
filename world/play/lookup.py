"""Finds the one live object for an id or a name. Hold ids, not objects, between commands."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, cast

from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from world.records.models import CharacterRecord, DreamRecord, Group
from world.text.message import Refusal
from world.text.names import NAME_LIMIT, Roster, name_key

if TYPE_CHECKING:
    from typeclasses.accounts import Account
    from typeclasses.characters import Character
    from typeclasses.dreams import Dream
    from typeclasses.rooms import Room

FOYER = "foyer"


def _cached(model: Any, pk: int) -> Any:
    return model.get_cached_instance(pk) or model.objects.get(pk=pk)


def account(pk: int) -> Account:
    return cast("Account", _cached(AccountDB, pk))


def character(pk: int) -> Character:
    return cast("Character", _cached(ObjectDB, pk))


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
    return int(DreamRecord.objects.get(starter=FOYER).pk)


@cache
def roster() -> Roster:
    return Roster(CharacterRecord.objects.values_list("name", flat=True))


def character_called(name: str) -> Character | None:
    """By the whole name only."""
    pk = CharacterRecord.objects.filter(key=name_key(name)).values_list("pk", flat=True).first()
    return character(pk) if pk else None


def someone(name: str) -> Character:
    if not (found := character_called(name)):
        raise Refusal("There is no character called {}. Check `who`.", name[:NAME_LIMIT].strip())
    return found


def forget() -> None:
    """Drop every cached object, since a rollback does not undo changes made to them."""
    ObjectDB.flush_instance_cache(force=True)
    AccountDB.flush_instance_cache(force=True)
    group.cache_clear()
    roster.cache_clear()
    _foyer_id.cache_clear()
