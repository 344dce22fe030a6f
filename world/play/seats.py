"""What the Portal remembers of each session, so that a new game process can take it up."""

from datetime import datetime

from msgspec import Struct


class Seat(Struct, frozen=True, array_like=True):
    character_id: int | None
    account_id: int | None
    last_typed: datetime
    wants_events: bool
    wants_screen_reader: bool
    is_hiding_typing: bool
    # Set while its lines go to something other than commands.
    capture: tuple[str, ...] | None
