"""Takes a client's signals to log in, to subscribe to events, and to ask what has arrived."""

from typing import Annotated

import msgspec

from commands.signal_data import read
from world.accounts import receipts, tickets
from world.core import outbox
from world.core.panels import subscriptions
from world.core.protocols import Session
from world.text.events import LINE_ID, Sent


class _Subscription(msgspec.Struct):
    on: bool = True
    marks: bool = False
    changes: bool = False


class _LineIds(msgspec.Struct):
    ids: Annotated[list[Annotated[str, msgspec.Meta(pattern=LINE_ID)]], msgspec.Meta(max_length=50)]


class _Ticket(msgspec.Struct):
    ticket: str


def events(session: Session, json: bytes) -> None:
    wish = read(json, _Subscription)
    session.wants_events, session.marks_own_reading = wish.on, wish.on and wish.marks
    session.takes_changes = wish.changes
    subscriptions.refresh(session)


def ticket(session: Session, json: bytes) -> None:
    tickets.redeem(session, read(json, _Ticket).ticket)


def sent(session: Session, json: bytes) -> None:
    if session.puid:
        ids = read(json, _LineIds).ids
        held = receipts.held(session.puid, ids)
        answer = Sent(tuple(sorted(held)), tuple(one for one in ids if one not in held))
        outbox.put_event([session.sessid], "Sent", answer)
