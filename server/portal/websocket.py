"""Serves the browser's websocket. docs/developers/websocket.md describes its messages."""

from typing import Annotated, Any, Literal

import msgspec
from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory
from autobahn.websocket.types import ConnectionDeny

from server.portal.browser import BrowserConnection, ResumableConnection, frame
from server.portal.forwarded import client_address, is_own_origin
from server.portal.lines import LINE_BYTES
from server.wire import reactor
from world.internals.websockets import ServerSocket
from world.text.events import LINE_ID
from world.text.message import notice

_MESSAGE_BYTES = 2_000_000
_SECONDS_BETWEEN_PINGS = 45
_SECONDS_FOR_HELLO = 15
_RESUMABLE = "dreamhall.resume"
_PONG = frame("pong")
_POLICY_VIOLATION, _TOO_BIG = 1008, 1009
# Messages that never reach the game, pings among them, are not slowed by its queue.
_IDLE_MESSAGES_A_SECOND = 200
_NOT_UNDERSTOOD = notice('A message has the form ["text", [LINE], OPTIONS].', tone="refusal")

_Number = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]


class _Options(msgspec.Struct):
    n: _Number | None = None
    id: Annotated[str, msgspec.Meta(pattern=LINE_ID)] = ""
    token: str | None = None
    seen: _Number = 0
    count: _Number = 0


_decode = msgspec.json.Decoder(
    tuple[
        Literal["text", "signal", "hello", "seen"],
        Annotated[list[str], msgspec.Meta(max_length=1)],
        msgspec.Raw,
    ]
).decode
_decode_options = msgspec.json.Decoder(_Options).decode


class BrowserSocket(ServerSocket):
    connection: BrowserConnection | None = None
    _second = _idle_messages = 0

    def onConnect(self, request: Any) -> str | None:
        """Another site's page may not open a connection in its visitor's name."""
        if not is_own_origin(request.origin, request.headers.get("host")):
            raise ConnectionDeny(ConnectionDeny.FORBIDDEN, "This page is not part of the game.")
        peer = self.transport.getPeer().host
        self.address = client_address(peer, request.headers.get("x-forwarded-for"))
        return _RESUMABLE if _RESUMABLE in request.protocols else None

    def onOpen(self) -> None:
        # The HTTP channel is done with it, and would pause and resume it against us.
        self.transport.unregisterProducer()
        if self.websocket_protocol_in_use == _RESUMABLE:
            reactor.callLater(_SECONDS_FOR_HELLO, self._expect_hello)
        else:
            self.connection = BrowserConnection(self)
            self.connection.start()

    def _expect_hello(self) -> None:
        if self.connection is None and self.state == self.STATE_OPEN:
            self.fail(_POLICY_VIOLATION, "The first message must be a hello.")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        try:
            kind, items, json = _decode(payload)
            options = _Options() if kind == "signal" else _decode_options(json)
        except (ValueError, RecursionError):
            kind, items, json, options = "text", [], msgspec.Raw(), _Options()
        connection = self.connection
        if connection is None:
            if kind == "hello":
                self.connection = ResumableConnection.take_up(self, options.token, options.seen)
            self._expect_hello()
        elif connection.socket is not self:
            return
        elif kind == "text" and items and connection.takes(options.n):
            # Telnet's cap, on each line: a pasted Dream file is long, but its lines are not.
            if max(map(len, items[0].encode().split(b"\n"))) > LINE_BYTES:
                connection.typed("", len(items[0]), options.n, options.id)
            else:
                connection.typed(items[0], 0, options.n, options.id)
        elif kind == "signal" and items:
            connection.signal(items[0], bytes(json))
        elif self._count_idle_message():
            if kind == "seen":
                connection.seen(options.count)
                connection.send_uncounted(_PONG)
            elif not items:
                connection.show(_NOT_UNDERSTOOD)

    def onPing(self, payload: bytes) -> None:
        if self._count_idle_message() and self.connection:
            self.connection.send_uncounted(bytes([0x8A, len(payload)]) + payload)

    def onPong(self, payload: bytes) -> None:
        self._count_idle_message()

    def _count_idle_message(self) -> bool:
        """Whether to go on with it."""
        if (second := int(reactor.seconds())) != self._second:
            self._second, self._idle_messages = second, 0
        self._idle_messages += 1
        if self._idle_messages > _IDLE_MESSAGES_A_SECOND:
            self.fail(_POLICY_VIOLATION, "Too many messages that say nothing.")
        return bool(self.state == self.STATE_OPEN)

    def on_too_large(self) -> None:
        """Said in the story as well, since a browser does not show why a socket closed."""
        if self.connection:
            limit = f"{_MESSAGE_BYTES:,}"
            refusal = notice("A message is at most {} bytes. That was more.", limit, tone="refusal")
            self.connection.show(refusal)
        self.sendCloseFrame(_TOO_BIG, b"Message too big.")
        self.failedByMe = True
        self.dropConnection(abort=False)

    def onCloseFrame(self, code: int | None, reason: bytes | None) -> Any:
        if self.connection and self.connection.socket is self and self.state == self.STATE_OPEN:
            self.connection.note_goodbye()
        return super().onCloseFrame(code, reason)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if self.connection:
            self.connection.lost(self, code, cleanly=wasClean)


def socket_resource() -> Any:
    factory = WebSocketServerFactory(server=None)
    factory.protocol = BrowserSocket
    factory.setProtocolOptions(
        maxMessagePayloadSize=_MESSAGE_BYTES,
        maxFramePayloadSize=_MESSAGE_BYTES,
        autoPingInterval=_SECONDS_BETWEEN_PINGS,
        autoPingTimeout=2 * _SECONDS_BETWEEN_PINGS,
        webStatus=False,
    )
    return WebSocketResource(factory)
