"""Fills a game with other people's things, which should cost a player nothing."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Max, Model
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from benchmarks.worlds.plan import neighbour
from world.core import clock
from world.records import models
from world.rules.charter import Terms


def _store[M: Model](rows: Iterable[M]) -> list[M]:
    """In bulk, so the game must not be running, or must be told to forget what it holds."""
    made = list(rows)
    model: Any = type(made[0]) if made else None
    return list(model.objects.bulk_create(made)) if made else []


def _ids(typeclass: str, names: list[str]) -> list[int]:
    path = f"typeclasses.{typeclass.lower()}s.{typeclass}"
    rows = [ObjectDB(db_key=name) for name in names]
    for row in rows:
        row.db_typeclass_path = path
    return [one.pk for one in _store(rows)]


def _rooms(names: list[str], settings: Iterable[dict[str, object]]) -> list[models.RoomRecord]:
    """Each the only one of its Dream."""
    places = list(zip(_ids("Dream", names), _ids("Room", names), names, strict=True))
    _store(
        models.DreamRecord(pk=pk, entry_id=room, name=name, key=_key(name), **fields)
        for (pk, room, name), fields in zip(places, settings, strict=True)
    )
    return _store(
        models.RoomRecord(pk=room, dream_id=pk, key="room", name=name) for pk, room, name in places
    )


def _key(name: str) -> str:
    return name.lower().replace(" ", "")


def add_people(names: list[str]) -> list[models.CharacterRecord]:
    """They have no password, and never log in."""
    logins = [AccountDB(username=name) for name in names]
    for login in logins:
        login.db_typeclass_path = "typeclasses.accounts.Account"
    accounts = _store(models.AccountRecord(pk=one.pk) for one in _store(logins))
    return _store(
        models.CharacterRecord(pk=pk, account=account, name=name, key=_key(name))
        for pk, account, name in zip(_ids("Character", names), accounts, names, strict=True)
    )


def add(numbers: range) -> None:
    """Each leads a Group with a thread, owns an open Dream, and has a shared and a slow scene."""
    now, terms = clock.now(), msgspec.to_builtins(Terms())
    people = add_people([neighbour(number) for number in numbers])
    groups = _store(
        models.Group(
            name=f"{one.name} Guild",
            key=f"{one.key}guild",
            leader=one,
            charter=terms,
            founded_at=now,
        )
        for one in people
    )
    _store(models.Channel(name=group.name, group=group) for group in groups)
    _store(
        models.Membership(group=group, character=group.leader, accepted_version=1, accepted_cool=1)
        for group in groups
    )
    last = models.Text.objects.aggregate(last=Max("number"))["last"] or 0
    thread = {"kind": "thread", "title": "News", "key": "news", "audience": "anyone"}
    _store(
        models.Text(group=group, number=number, written_at=now, active_at=now, **thread)
        for number, group in enumerate(groups, last + 1)
    )
    mills = _rooms(
        [f"{one.name} Mill" for one in people], ({"owner": one, "is_open": True} for one in people)
    )
    stages = _rooms(["Stage"] * len(people), ({"is_stage": True} for _ in people))
    past = _store(
        models.Scene(room=room, place=room.name, opened_at=now, ended_at=now, is_shared=True)
        for room in mills
    )
    slow = _store(models.Scene(room=room, place="A slow scene", opened_at=now) for room in stages)
    _store(
        models.Witness(scene=scene, character=one)
        for scenes in (past, slow)
        for scene, one in zip(scenes, people, strict=True)
    )
    _store(
        models.SlowScene(
            scene=scene,
            stage=scene.room,
            origin_id=mill.dream_id,
            host=one,
            is_open=True,
            last_post_at=now,
        )
        for scene, mill, one in zip(slow, mills, people, strict=True)
    )
    _store(
        models.CastMember(slow_id=scene.pk, character=one)
        for scene, one in zip(slow, people, strict=True)
    )
