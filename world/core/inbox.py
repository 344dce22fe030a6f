"""Gathers what waits for a character, from every feature that has something.

A feature answers `ListingInbox`, calls `changed` when something new waits, and calls `refresh`
when something has been read or has gone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from world.core import online
from world.core.events import InboxChanged, ListingInbox, publish
from world.core.panels import stale
from world.text.message import Block, Heading, Notice, notice, table
from world.text.wording import count

if TYPE_CHECKING:
    from world.core.protocols import Character


@dataclass(frozen=True, kw_only=True)
class InboxItem:
    """One thing that waits. All but `excerpt` may be sent to a phone or a mailbox unasked."""

    kind: str
    # Tells it from the others of its kind, for as long as it waits.
    key: str
    title: str
    unread: int = 0
    is_your_turn: bool = False
    # What a player types to open it.
    command: str
    # When its newest part came, if that is recorded.
    at: datetime | None = None
    # Gives its newest prose, as this reader would see it. The caller shortens it.
    excerpt: Callable[[], str] = field(default=lambda: "", compare=False)

    @property
    def state(self) -> str:
        return ", ".join(
            [f"{self.unread:,} unread"] * bool(self.unread) + ["your turn"] * self.is_your_turn
        )


def items(character: Character) -> list[InboxItem]:
    """Those where it is their turn come first, and then the newest."""
    found = [item for answer in publish(ListingInbox(character)) for item in answer]
    return sorted(
        found, key=lambda item: (not item.is_your_turn, -item.at.timestamp() if item.at else 0)
    )


def changed(character_ids: Iterable[int]) -> None:
    """Something new waits for these, whether or not they are online."""
    if ids := tuple(character_ids):
        refresh(ids)
        publish(InboxChanged(ids))


def refresh(character_ids: Iterable[int]) -> None:
    """Rebuild their Inbox panels, and tell nobody who is away."""
    for pk in filter(online.is_played, character_ids):
        stale.character(pk, stale.Panel.INBOX)


def listing(character: Character) -> list[Block]:
    if not (waiting := items(character)):
        return [notice("Nothing is waiting for you.")]
    rows = ((item.command, item.title, item.state) for item in waiting)
    return [Heading("Your inbox"), table(rows, ("Type", "For", "Waiting"))]


def summary(waiting: Sequence[InboxItem]) -> list[Notice]:
    """One line, or none if nothing waits."""
    if not waiting:
        return []
    unread = sum(item.unread for item in waiting)
    turns = sum(item.is_your_turn for item in waiting)
    whose = "your turn" + f" in {turns:,} of them" * (len(waiting) > 1)
    parts = [f"{unread:,} unread"] * bool(unread) + [whose] * bool(turns)
    detail = f": {', and '.join(parts)}" if parts else ""
    return [notice("Your `inbox` has {} waiting{}.", count(len(waiting), "thing"), detail)]
