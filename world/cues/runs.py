"""Defines one run of a cue, and what the event that set it off may still spend."""

from dataclasses import dataclass

from msgspec import Struct

from world.cue_language.running import Budget, Place
from world.text.message import Notice, Refusal

# The steps and tests that go to the database, each of which costs a hundred of any other.
DEEDS_PER_EVENT = 40


class Run(Struct, frozen=True):
    """Plain data, since a run that waits is stored."""

    cue_id: int
    room_id: int
    visitor_id: int | None = None
    words: str = ""
    # The exit that the visitor takes unless this cue, or one of the `others` after it, refuses.
    way: str = ""
    others: tuple[int, ...] = ()
    # Its lines go to every room that has someone in it.
    is_everywhere: bool = False
    # The kind of `when` that set it off, until it waits.
    cause: str = ""
    # For one that goes on after a wait or a question.
    place: Place | None = None
    pause_id: int | None = None
    agreed: bool = False


@dataclass
class Allowance(Budget):
    """Shared by every cue that one event sets off, however indirectly."""

    deeds: int = DEEDS_PER_EVENT

    def spend(self, deeds: int = 1) -> None:
        self.deeds -= deeds
        if self.deeds < 0:
            raise Refusal(
                "One event may touch exits, items, NPCs, rooms and sheets only {} times.",
                DEEDS_PER_EVENT,
            )


class Declined(Exception):
    """The visitor cannot go through with it, as when they cannot pay. The cue is not at fault."""

    def __init__(self, why: Notice) -> None:
        self.why = why
