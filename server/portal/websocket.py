"""The browser's connection. docs/clients.md describes its messages."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny

from server.portal.connection import Connection
from server.portal.forwarded import is_own_origin
from server.portal.lines import LINE_BYTES
from world.play.outbox import Event, Mode
from world.text.message import Block, notice

_MESSAGE_BYTES = 2_000_000
_SECONDS_BETWEEN_PINGS = 45
_decode = msgspec.json.Decoder(tuple[Literal["text", "signal"], tuple[str], dict[str, Any]]).decode


class BrowserConnection(WebSocketServerProtocol, Connection):
    def onConnect(self, request: Any) -> None:
        """Another site's page may not open a connection in its visitor's name."""
        if request.origin and not is_own_origin(request.origin, request.headers.get("host", "")):
            raise ConnectionDeny(ConnectionDeny.FORBIDDEN, "This page is not part of the game.")

    def onOpen(self) -> None:
        self.begin("websocket")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        try:
            kind, (text,), options = _decode(payload)
        except (msgspec.DecodeError, ValueError, RecursionError):
            refusal = notice('A message has the form ["text", [LINE], OPTIONS].', tone="refusal")
            self.send(self.draw([refusal]))
            return
        if kind == "signal":
            self.signal(text, msgspec.json.encode(options))
        # Telnet's cap, on each line: a pasted Dream file is long, but its lines are not.
        elif max(map(len, text.encode().split(b"\n"))) > LINE_BYTES:
            self.typed("", len(text))
        else:
            self.typed(text)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self.ended(cleanly=wasClean)

    def disconnect(self, reason: str = "") -> None:
        self.sendClose(self.CLOSE_STATUS_CODE_NORMAL)

    def draw(self, blocks: Sequence[Block]) -> bytes:
        return msgspec.json.encode(["show", blocks, {}])

    def send_event(self, event: Event) -> None:
        self.send(msgspec.json.encode(["event", [event.name], msgspec.Raw(event.json)]))

    def set_mode(self, mode: Mode) -> None:
        self.send(msgspec.json.encode(["mode", [], mode]))

    def send(self, drawn: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self.sendMessage(drawn)


def socket_resource() -> Any:
    factory = WebSocketServerFactory(server=None)
    factory.protocol = BrowserConnection
    factory.setProtocolOptions(
        maxMessagePayloadSize=_MESSAGE_BYTES,
        maxFramePayloadSize=_MESSAGE_BYTES,
        autoPingInterval=_SECONDS_BETWEEN_PINGS,
        autoPingTimeout=2 * _SECONDS_BETWEEN_PINGS,
        webStatus=False,
    )
    return WebSocketResource(factory)
