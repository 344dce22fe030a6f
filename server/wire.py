"""What passes between the Portal and the game, beside Evennia's own session traffic."""

from typing import Any

import msgspec
from evennia.server.portal.amp import Compressed
from twisted.internet import reactor as _reactor
from twisted.protocols import amp

from world.play.outbox import Delivery

# Twisted types its reactor as an empty module.
reactor: Any = _reactor

encode = msgspec.msgpack.Encoder().encode
decode_deliveries = msgspec.msgpack.Decoder(list[Delivery]).decode


class _LongBytes(Compressed):
    """Split over as many AMP values as it takes, but not compressed: the link is local."""

    def toString(self, value: bytes) -> bytes:
        return value

    def fromString(self, value: bytes) -> bytes:
        return value


class Deliver(amp.Command):
    """All that one command shows to everyone, with each distinct message sent once."""

    arguments = [(b"deliveries", _LongBytes())]
    requiresAnswer = False


class Typed(amp.Command):
    """A player's line. The Portal holds back their next one until this is answered."""

    arguments = [
        (b"sessid", amp.Integer()),
        (b"text", _LongBytes()),
        (b"unread_length", amp.Integer()),
    ]
    response = [(b"was_command", amp.Boolean())]


class Signal(amp.Command):
    """What a client says beside its player's lines. It waits its turn among them."""

    arguments = [(b"sessid", amp.Integer()), (b"name", amp.Unicode()), (b"json", amp.String())]


class Unsteady(amp.Command):
    """A link failed without a goodbye, so its last output may never have arrived."""

    arguments = [(b"sessid", amp.Integer())]
    requiresAnswer = False


class Framing:
    """Evennia guesses where a packet starts and drops the link when wrong. Twisted knows."""

    def dataReceived(self, data: bytes) -> None:
        amp.AMP.dataReceived(self, data)  # type: ignore[arg-type]
