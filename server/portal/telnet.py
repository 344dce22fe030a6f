"""Telnet (RFC 854), with window size (RFC 1073), terminal type (RFC 1091) and echo (RFC 857)."""

from collections.abc import Sequence
from typing import Any

from twisted.conch.telnet import ECHO, IAC, NAWS, WILL, WONT, Telnet
from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure

from server.portal.connection import Connection
from server.portal.lines import LineReader
from world.play.outbox import Mode
from world.text.message import Block
from world.text.terminal import NARROWEST, Screen, encode

TERMINAL_TYPE = bytes([24])
_SEND = bytes([1])
_COLOURLESS = (b"", b"dumb", b"unknown")
_SUBNEGOTIATION_BYTES = 8_192


class TelnetConnection(Telnet, Connection):
    screen: Screen
    transport: Any

    def connectionMade(self) -> None:
        self._reader = LineReader()
        self._mode = Mode()
        self._window_width = 0
        self._has_colour = False
        self._choose_screen()
        self.negotiationMap.update({NAWS: self._window_size, TERMINAL_TYPE: self._terminal_type})
        self.do(NAWS).addErrback(lambda _: None)
        self.do(TERMINAL_TYPE).addCallbacks(
            lambda _: self.requestNegotiation(TERMINAL_TYPE, _SEND), lambda _: None
        )
        self.begin("telnet")

    def connectionLost(self, reason: Failure) -> None:  # type: ignore[override]
        super().connectionLost(reason)
        self.ended(cleanly=bool(reason.check(ConnectionDone)))

    def disconnect(self, reason: str = "") -> None:
        self.transport.loseConnection()

    def dataReceived(self, data: bytes) -> None:
        """Twisted reads the commands. Text goes round it, since it holds back a lone CR."""
        position = 0
        while position < len(data):
            if self.state == "data" and data[position] != IAC[0]:
                end = data.find(IAC, position)
                end = len(data) if end < 0 else end
                self.applicationDataReceived(data[position:end])
            else:
                end = position + 1
                self._command_byte(data[position:end])
            position = end

    def _command_byte(self, byte: bytes) -> None:
        try:
            super().dataReceived(byte)
        except ValueError:
            # No such command: a Latin-1 client sent its letter 255 without doubling it.
            self.state = "data"
            self.applicationDataReceived(IAC + byte)
        if len(getattr(self, "commands", ())) > _SUBNEGOTIATION_BYTES:
            self.commands.clear()

    def applicationDataReceived(self, data: bytes) -> None:
        for line in self._reader.feed(data):
            if self._reader.speaks_utf8 is False:
                self._choose_screen()
            self.typed(*line)

    def negotiate(self, data: list[bytes]) -> None:
        if data:
            super().negotiate(data)

    def enableRemote(self, option: bytes) -> bool:
        return option in (NAWS, TERMINAL_TYPE)

    def disableRemote(self, option: bytes) -> None:
        """The last size and type that we heard still stand."""

    def telnet_DO(self, option: bytes) -> None:
        # Echo is switched without waiting for an answer, which many clients never give.
        if option != ECHO or not self._mode.hide_typing:
            super().telnet_DO(option)

    def _window_size(self, size: list[bytes]) -> None:
        width = int.from_bytes(b"".join(size[:2]))
        # Some terminals start a new line as soon as the last column is filled.
        self._window_width = width - 1 if width > NARROWEST else 0
        self._choose_screen()

    def _terminal_type(self, answer: list[bytes]) -> None:
        self._has_colour = b"".join(answer[1:]).lower() not in _COLOURLESS
        self._choose_screen()

    def set_mode(self, mode: Mode) -> None:
        if mode.hide_typing != self._mode.hide_typing:
            # The player's Enter was not echoed either, so we supply its new line.
            self.send(IAC + WILL + ECHO if mode.hide_typing else IAC + WONT + ECHO + b"\r\n")
        self._mode = mode
        self._choose_screen()

    def _choose_screen(self) -> None:
        """The player's choices, and where they have made none, what the client told us."""
        mode = self._mode
        colour = self._has_colour if mode.colour is None else mode.colour
        self.screen = Screen(
            width=self._window_width if mode.width is None else mode.width,
            colour=colour and not mode.screen_reader,
            screen_reader=mode.screen_reader,
            # Not Windows-1252: a Latin-1 terminal would obey its extra letters as commands.
            encoding=mode.encoding or ("latin-1" if self._reader.speaks_utf8 is False else "utf-8"),
        )

    def draw(self, blocks: Sequence[Block]) -> bytes:
        return encode(blocks, self.screen).replace(IAC, IAC + IAC)

    def send(self, drawn: bytes) -> None:
        """At once if nothing is queued: in a full room, waiting to be polled is half the cost."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(drawn)
            # Anything else is an error, which the queued write will meet again and report.
            if isinstance(sent, int):
                drawn = drawn[sent:]
        if drawn:
            transport.write(drawn)
