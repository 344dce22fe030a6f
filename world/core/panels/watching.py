"""Marks panels stale when a record that they show is saved or deleted.

Django tells of every save and delete, so no command has to remember the panels. It does not tell
of `update` or `bulk_create`: save a record as well, or mark the panel by hand.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from django.db.models.signals import post_delete, post_save

from world.core.panels import stale
from world.core.panels.stale import COMPANY, EVERYTHING, Panel
from world.records import models

type _Watcher[M] = Callable[[M, frozenset[str] | None], None]


def _on[M: Model](model: type[M], *, deletes: bool = False) -> Callable[[_Watcher[M]], None]:
    """A watcher is given the record, and the fields that were saved unless it was all of them."""

    def connect(watcher: _Watcher[M]) -> None:
        def receive(instance: M, update_fields: frozenset[str] | None = None, **_: Any) -> None:
            if stale.subscribers:
                watcher(instance, update_fields)

        for signal in (post_save, post_delete) if deletes else (post_save,):
            signal.connect(receive, sender=model, weak=False)

    return connect


def _touches(saved: frozenset[str] | None, *fields: str) -> bool:
    return saved is None or not saved.isdisjoint(fields)


@_on(models.AccountRecord)
def _account(record: models.AccountRecord, saved: frozenset[str] | None) -> None:
    stale.account(record.pk, EVERYTHING if _touches(saved, "is_adult") else Panel.ME)


@_on(models.CharacterRecord)
def _character(record: models.CharacterRecord, saved: frozenset[str] | None) -> None:
    if _touches(saved, "name", "pronouns", "is_adult", "is_child"):
        stale.character(record.pk, EVERYTHING)
    if _touches(saved, "name", "away", "link_lost_at"):
        stale.beside(record.pk, COMPANY)


@_on(models.DreamRecord)
def _dream(record: models.DreamRecord, saved: frozenset[str] | None) -> None:
    # Every building step saves its entry.
    sheets = frozenset() if saved == frozenset({"entry_id"}) else Panel.SHEET
    stale.dream(record.pk, COMPANY | Panel.MAP | sheets)
    if _touches(saved, "is_open", "entry", "entry_id"):
        for room_id in record.gateways.values_list("room", flat=True):
            stale.room(room_id, Panel.ROOM)


@_on(models.RoomRecord)
def _room(record: models.RoomRecord, saved: frozenset[str] | None) -> None:
    """A room's exits and props are only ever written along with it."""
    stale.room(record.pk, COMPANY)
    stale.dream(record.dream_id, Panel.MAP)


@_on(models.Standing, deletes=True)
def _standing(record: models.Standing, saved: frozenset[str] | None) -> None:
    stale.character(record.character_id, Panel.ROOM | Panel.MAP)


@_on(models.Thing)
def _thing(record: models.Thing, saved: frozenset[str] | None) -> None:
    stale.room(record.room_id, Panel.ROOM)


@_on(models.Scene)
def _scene(record: models.Scene, saved: frozenset[str] | None) -> None:
    if _touches(saved, "title", "ended_at"):
        stale.room(record.room_id, Panel.ROOM | Panel.ORDER | Panel.SCENES)


@_on(models.SlowScene)
def _slow_scene(record: models.SlowScene, saved: frozenset[str] | None) -> None:
    stale.room(record.stage_id, Panel.SCENES | Panel.VIEWING)


@_on(models.CastMember, deletes=True)
def _cast_member(record: models.CastMember, saved: frozenset[str] | None) -> None:
    stale.character(record.character_id, Panel.SCENES)
    if _touches(saved, "is_watcher", "is_passed_over"):
        stale.character(record.character_id, stale.VIEW)
        stale.room(record.slow.stage_id, COMPANY | Panel.VIEWING)


@_on(models.Timestop)
def _timestop(record: models.Timestop, saved: frozenset[str] | None) -> None:
    stale.room(record.room_id, Panel.ROOM)


@_on(models.Group)
def _group(record: models.Group, saved: frozenset[str] | None) -> None:
    is_only_catalog = saved == frozenset({"catalog_stamp"})
    stale.group(record.pk, Panel.SHEET | Panel.FIGHT | Panel.GM if is_only_catalog else EVERYTHING)


@_on(models.Membership)
def _membership(record: models.Membership, saved: frozenset[str] | None) -> None:
    stale.character(record.character_id, Panel.CHANNELS | Panel.MAP)
    stale.beside(record.character_id, COMPANY)


@_on(models.Channel)
def _channel(record: models.Channel, saved: frozenset[str] | None) -> None:
    stale.group(record.group_id, Panel.CHANNELS)


@_on(models.Introduction)
def _introduction(record: models.Introduction, saved: frozenset[str] | None) -> None:
    stale.character(record.knower_id, COMPANY)


@_on(models.SheetRecord, deletes=True)
def _sheet(record: models.SheetRecord, saved: frozenset[str] | None) -> None:
    stale.character(record.character_id, Panel.SHEET)
    stale.beside(record.character_id, Panel.FIGHT | Panel.GM)


@_on(models.Npc)
def _npc(record: models.Npc, saved: frozenset[str] | None) -> None:
    if _touches(saved, "name", "room", "room_id", "is_hidden"):
        stale.room(record.room_id, Panel.ROOM)
    stale.room(record.room_id, Panel.FIGHT | Panel.GM)


@_on(models.Fight)
def _fight(record: models.Fight, saved: frozenset[str] | None) -> None:
    stale.room(record.room_id, COMPANY if _touches(saved, "is_over") else Panel.FIGHT)


@_on(models.Combatant)
def _combatant(record: models.Combatant, saved: frozenset[str] | None) -> None:
    if _touches(saved, "has_left"):
        stale.character(record.character_id, Panel.COMMANDS)


@_on(models.Question, deletes=True)
def _question(record: models.Question, saved: frozenset[str] | None) -> None:
    stale.character(record.character_id, Panel.QUESTIONS | Panel.INBOX)
