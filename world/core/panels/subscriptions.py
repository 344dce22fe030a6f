"""Starts a client's panels, and marks those that change with nothing stored, as by going idle."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import evennia

from world.core import clock, configured, online
from world.core.events import Subscribed, publish
from world.core.panels import (
    sending,
    stale,
    watching,  # noqa: F401 - it connects itself
)
from world.core.panels.stale import COMPANY, EVERYTHING, Panel
from world.core.transaction import before_commit, guarded

if TYPE_CHECKING:
    from world.core.protocols import Session

_OWED_A_ROUND = 50

# The characters that were not idle when last looked at, and the day that it was.
_active: set[int] = set()
_today = date.min
# The subscribers whose lines were being captured.
_capturing: set[Session] = set()


def refresh(session: Session) -> None:
    """Send every panel afresh, and a backlog, if the session wants events. Needs a transaction."""
    session.panels.clear()
    if session.puid is not None:
        _active.add(session.puid)
    if stale.is_listening(session):
        stale.subscribers.add(session)
        stale.character(session.puid, EVERYTHING)
        before_commit(lambda: _announce(session))


def _announce(session: Session) -> None:
    with sending.forgiven():
        publish(Subscribed(session))


def _has_changed_capture(session: Session) -> bool:
    return (session.capture is not None) != (session in _capturing)


def _note_capture(session: Session) -> None:
    _capturing.symmetric_difference_update([session])
    stale.character(session.puid, Panel.ME)


def after_line(session: Session) -> None:
    """For what a line changes outside the database, even a line that was refused."""
    pk = session.puid
    if pk is None or not stale.subscribers:
        return
    has_changed_capture = session.wants_events and _has_changed_capture(session)
    if has_changed_capture or pk not in _active:
        with guarded():
            if has_changed_capture:
                _note_capture(session)
            if pk not in _active:
                _active.add(pk)
                stale.beside(pk, COMPANY)


def send_owed() -> None:
    """A few each second: fewer of those who are owed more than a crowded room's two lists."""
    spare = _OWED_A_ROUND
    while stale.owed and spare > 0:
        panels = stale.owed.pop(session := next(iter(stale.owed)))
        stale.character(session.puid, panels)
        spare -= 1 if panels == Panel.ROOM | Panel.ORDER else 8 if panels & EVERYTHING else 4


def tick() -> None:
    """People go idle and heal overnight, all with nothing written."""
    global _active, _today
    stale.subscribers -= {each for each in stale.subscribers if not stale.is_listening(each)}
    _capturing.intersection_update(stale.subscribers)
    now = clock.now()
    idle_from = now - configured.limits().idle
    sessions = evennia.SESSION_HANDLER.values()
    active = {each.puid for each in sessions if each.puid and each.last_typed > idle_from}
    for pk in filter(online.is_played, active ^ _active):
        stale.beside(pk, COMPANY)
    for session in stale.subscribers:
        if _has_changed_capture(session):
            _note_capture(session)
        if now.date() != _today:
            stale.character(session.puid, Panel.SHEET | Panel.GM)
    _active, _today = active, now.date()
