"""Builds the stale panels, and sends each to those sessions that have something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec
from django.db import DatabaseError, connection

from world.play import faults, outbox
from world.play.panels import fight, mapping, own, place, stale
from world.play.panels.stale import Panel
from world.play.panels.viewers import Builder
from world.play.transaction import after_rollback

if TYPE_CHECKING:
    from typeclasses.sessions import Session

BUILDERS: dict[Panel, Builder] = {
    Panel.ME: own.me,
    Panel.COMMANDS: own.commands,
    Panel.CHANNELS: own.tuned_channels,
    Panel.ROOM: place.rooms,
    Panel.ORDER: place.orders,
    Panel.TYPING: place.typing,
    Panel.MAP: mapping.maps,
    Panel.SHEET: own.sheet,
    Panel.FIGHT: fight.boards,
    Panel.QUESTIONS: own.waiting_questions,
}


@contextmanager
def forgiven() -> Iterator[None]:
    """A fault in a panel is no reason to undo a command, unless it has spoiled the transaction."""
    try:
        yield
    except Exception as error:
        if isinstance(error, DatabaseError) or connection.needs_rollback:
            raise
        faults.log(error)


def _send(due: stale.Due) -> None:
    for panel, build in BUILDERS.items():
        if panel in due:
            with forgiven():
                _send_changes(build, list(due[panel]))


def _send_changes(build: Builder, sessions: list[Session]) -> None:
    changed: dict[tuple[str, bytes], list[Session]] = defaultdict(list)
    for event, viewers in build(sessions):
        name, json = type(event).__name__, msgspec.json.encode(event)
        for viewer in viewers:
            if viewer.panels.get(name) != json:
                changed[name, json].append(viewer)
    for (name, json), viewers in changed.items():
        _deliver(name, json, viewers)


def _deliver(name: str, json: bytes, viewers: list[Session]) -> None:
    def forget() -> None:
        for viewer in viewers:
            viewer.panels.pop(name, None)

    for viewer in viewers:
        viewer.panels[name] = json
    after_rollback(forget)
    outbox.put_event((viewer.sessid for viewer in viewers), name, msgspec.Raw(json))


stale.send_through(_send)
