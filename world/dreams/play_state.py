"""Keeps what play has changed in a Dream, apart from what was built there.

Each feature has its own kinds, such as "item", and chooses their keys. A reset forgets them all.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from world.core.events import publish
from world.core.panels import stale
from world.core.panels.stale import Panel
from world.dreams.events import Reset
from world.internals.rows import delete_unread
from world.records.models import PlayState

if TYPE_CHECKING:
    from world.core.protocols import Dream


def get(dream: Dream, kind: str, key: str, default: Any = None) -> Any:
    rows = PlayState.objects.filter(dream_id=dream.id, kind=kind, key=key)
    return next(iter(rows.values_list("value", flat=True)), default)


def every(dream: Dream, kind: str) -> dict[str, Any]:
    return dict(PlayState.objects.filter(dream_id=dream.id, kind=kind).values_list("key", "value"))


def remembered(dream: Dream, kind: str) -> Mapping[str, Any]:
    """`every`, with no query until it changes. A thread may keep what it returns."""
    if (name := f"play {kind}") not in dream.derived:
        dream.derived[name] = every(dream, kind)
    states: Mapping[str, Any] = dream.derived[name]
    return states


def put(dream: Dream, kind: str, key: str, value: object, owner_id: int | None = None) -> None:
    PlayState.objects.bulk_create(
        [PlayState(dream_id=dream.id, kind=kind, key=key, value=value, character_id=owner_id)],
        update_conflicts=True,
        unique_fields=["dream", "kind", "key"],
        update_fields=["value", "character"],
    )
    if (name := f"play {kind}") in dream.derived:
        dream.derived[name] = dream.derived[name] | {key: value}


def forget(dream: Dream, kind: str, key: str) -> None:
    delete_unread(PlayState.objects.filter(dream_id=dream.id, kind=kind, key=key))
    if (name := f"play {kind}") in dream.derived:
        dream.derived[name] = {its: one for its, one in dream.derived[name].items() if its != key}


def reset(dream: Dream) -> None:
    delete_unread(dream.record.play.all())
    dream.derived.clear()
    stale.dream(dream.id, Panel.ROOM | Panel.MAP)
    publish(Reset(dream))
