"""Defines what the Portal remembers of a session, so that a new game process can take it up."""

from datetime import datetime

from msgspec import Struct

from world.core.public_ids import Stream


class BrokenPaste(Struct, frozen=True, array_like=True):
    """Lines may be on their way that were meant for an editor which is no longer open."""

    # What the draft that keeps them is for, or None if they are not to be kept.
    draft_command: str | None
    has_draft: bool = False
    has_begun: bool = False
    # The last line was a whole command, so more commands may fairly follow it at once.
    follows_command: bool = False


class SessionState(Struct, frozen=True, array_like=True):
    character_id: int | None
    account_id: int | None
    last_typed: datetime
    wants_events: bool
    wants_screen_reader: bool
    is_hiding_typing: bool
    # Set while its lines go to something other than commands.
    capture: tuple[str, ...] | None
    marks_own_reading: bool = False
    behind: dict[Stream, int] = {}
    broken_paste: BrokenPaste | None = None
    browser: str = ""
    viewing: int | None = None
    takes_changes: bool = False
