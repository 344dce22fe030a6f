"""Defines the messages that pass between the Portal and the game."""

from math import inf
from typing import Any

from msgspec import Struct
from twisted.internet import reactor as _reactor

from world.core.outbox import Delivery
from world.core.runtime.session_state import SessionState

# Twisted types its reactor as an empty module.
reactor: Any = _reactor


class _Message(Struct, array_like=True, tag=True):
    pass


class Arrived(_Message):
    sessid: int
    protocol: str
    address: str
    wants_welcome: bool


class Typed(_Message):
    """A player's line. The Portal holds back their next one until this is `Finished`."""

    sessid: int
    text: str
    unread_length: int = 0
    # Rises with each line of any player. The game stores it with whatever the line changes.
    serial: int = 0
    # The places of the last posts that had reached the client when it sent this.
    shown: tuple[str, ...] = ()
    # How long after the answer to its last line this came. Nothing, if it did not wait for that.
    pause: float = inf
    # The client's own name for it, if it may send it again.
    line_id: str = ""


class Signal(_Message):
    """What a client says beside its player's lines. It waits its turn among them."""

    sessid: int
    name: str
    json: bytes
    serial: int = 0


class Left(_Message):
    sessid: int
    # The places of the last posts that had reached the client, if it said goodbye.
    shown: tuple[str, ...] = ()


class Resume(_Message):
    """The connections that were open before this game process was."""

    connections: list[tuple[Arrived, SessionState | None]]
    shown_until: float


class Ready(_Message):
    """Lines with a higher serial have changed nothing that is stored."""

    stored_serial: int
    # The last line that a game began before it died. That line may be what killed it.
    begun_serial: int = 0


class Show(_Message):
    """All that one command shows to everyone, with each distinct message sent once."""

    deliveries: list[Delivery]
    at: float


class Finished(_Message):
    sessid: int
    was_command: bool
    seconds: float
    saved_state: SessionState | None
    was_refused: bool = False


class AtWork(_Message):
    """Their line goes on in a thread or in steps, and will be `Finished` later."""

    sessid: int


class Close(_Message):
    sessid: int


class Stopping(_Message):
    """The game is going for good, and has said so to the players."""


ToGame = Arrived | Typed | Signal | Left | Resume
ToPortal = Ready | Show | Finished | AtWork | Close | Stopping
