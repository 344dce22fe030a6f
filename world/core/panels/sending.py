"""Builds the stale panels, and sends each to those sessions that have something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from django.db import DatabaseError, connection

from world.core import features, outbox
from world.core.panels import changes, stale
from world.core.panels.stale import Panel
from world.core.panels.viewers import Builder, held_still
from world.core.runtime import faults
from world.core.transaction import after_rollback

if TYPE_CHECKING:
    from world.core.protocols import Session


@cache
def builders() -> dict[str, Builder]:
    """Every feature's, by name, in the order in which they are sent."""
    found = {name: build for each in features.installed() for name, build in each.panels.items()}
    first = [
        name for names in vars(Panel).values() if isinstance(names, frozenset) for name in names
    ]
    return {name: found[name] for name in first} | found


@contextmanager
def forgiven() -> Iterator[None]:
    """A fault in a panel is no reason to undo a command, unless it has spoiled the transaction."""
    try:
        yield
    except Exception as error:
        if isinstance(error, DatabaseError) or connection.needs_rollback:
            raise
        faults.log(error)


@held_still()
def _send(due: stale.Due) -> None:
    for name, build in builders().items():
        if sessions := due.get(name, {}) | due.get(stale.ALL, {}):
            with forgiven():
                _send_changes(build, list(sessions))


def _send_changes(build: Builder, sessions: list[Session]) -> None:
    # By the panel's name, what they have if they can mend it, and what they should have.
    changed: dict[tuple[str, bytes | None, bytes], list[Session]] = defaultdict(list)
    for event, viewers in build(sessions):
        name, json = type(event).__name__, msgspec.json.encode(event)
        for viewer in viewers:
            if (had := viewer.panels.get(name)) != json:
                changed[name, had if viewer.takes_changes else None, json].append(viewer)
    for (name, had, json), viewers in changed.items():
        _remember(name, json, viewers)
        difference = had and changes.between(name, had, json)
        sent = ("Changed", msgspec.Raw(difference)) if difference else (name, msgspec.Raw(json))
        outbox.put_event([viewer.sessid for viewer in viewers], *sent)


def _remember(name: str, json: bytes, viewers: list[Session]) -> None:
    def forget() -> None:
        for viewer in viewers:
            viewer.panels.pop(name, None)

    for viewer in viewers:
        viewer.panels[name] = json
    after_rollback(forget)


stale.send_through(_send)
