"""What a telnet connection and a browser's have in common."""

import socket
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

import evennia
from django.conf import settings
from evennia.server.session import Session

from server import wire
from world.play.outbox import Event, Mode
from world.text.message import Block, notice
from world.text.terminal import Screen

_BURST = 200
_SIGNAL_BYTES = 4_096
_LINES_HELD = 50
# A silent link is found dead within about three minutes.
_KEEPALIVE = {
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPINTVL": 20,
    "TCP_KEEPCNT": 6,
    "TCP_USER_TIMEOUT": 180_000,
}


class Connection(Session):
    """Passes a player's lines to the game one at a time, so a flood only delays its sender."""

    transport: Any
    sessid: int = 0
    # Connections with equal screens are sent the same bytes.
    screen: Screen | None = None

    def begin(self, protocol_key: str) -> None:
        self._lines: deque[tuple[str, int]] = deque()
        self._is_waiting = self._has_ended = self._is_unsteady = False
        self._allowance, self._allowance_time = float(_BURST), time.monotonic()
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)
        for option, value in _KEEPALIVE.items():
            if number := getattr(socket, option, None):
                self.transport.getHandle().setsockopt(socket.IPPROTO_TCP, number, value)
        self.init_session(
            protocol_key, self.transport.getPeer().host, evennia.PORTAL_SESSION_HANDLER
        )
        self.sessionhandler.connect(self)

    def typed(self, text: str, unread_length: int = 0) -> None:
        """Queue a line, or the length of one that was too long to keep."""
        self._lines.append((text, unread_length))
        if len(self._lines) >= _LINES_HELD:
            self.transport.pauseProducing()
        self._pass_on()

    def signal(self, name: str, json: bytes = b"{}") -> None:
        """Tell the game something that is not a line: see `commands.signals`."""
        game = evennia.EVENNIA_PORTAL_SERVICE.amp_protocol
        if len(json) <= _SIGNAL_BYTES:
            game.callRemote(wire.Signal, sessid=self.sessid, name=name[:40], json=json)

    def ended(self, *, cleanly: bool) -> None:
        """The game hears of it after the lines that came first."""
        if self.sessid and not self._has_ended:
            self._has_ended, self._is_unsteady = True, not cleanly
            self._pass_on()

    def _pass_on(self) -> None:
        game = evennia.EVENNIA_PORTAL_SERVICE.amp_protocol
        if self._is_waiting or game.transport is None or self.sessid not in self.sessionhandler:
            return
        if self._lines:
            text, unread_length = self._lines.popleft()
            self._is_waiting = True
            game.callRemote(
                wire.Typed,
                sessid=self.sessid,
                text=text.encode(errors="replace"),
                unread_length=unread_length,
            ).addCallbacks(self._answered, lambda _: self._resume())
        elif self._has_ended:
            if self._is_unsteady:
                game.callRemote(wire.Unsteady, sessid=self.sessid)
            self.sessionhandler.disconnect(self)
        else:
            self.transport.resumeProducing()

    def _answered(self, answer: dict[str, bool]) -> None:
        if answer["was_command"] and settings.DREAMHALL_THROTTLE:
            rate, now = settings.DREAMHALL.limits.commands_per_second, time.monotonic()
            earned = (now - self._allowance_time) * rate
            self._allowance, self._allowance_time = min(_BURST, self._allowance + earned) - 1, now
            if self._allowance < 0:
                wire.reactor.callLater(-self._allowance / rate, self._resume)
                return
        self._resume()

    def _resume(self) -> None:
        self._is_waiting = False
        self._pass_on()

    def at_login(self) -> None:
        """Evennia calls this; a connection has nothing to do about it."""

    def send_text(self, text: str = "", **options: object) -> None:
        """Text from Evennia's own code."""
        self.send(self.draw([notice("{}", text)]))

    def draw(self, blocks: Sequence[Block]) -> bytes:
        raise NotImplementedError

    def send(self, drawn: bytes) -> None:
        raise NotImplementedError

    def send_event(self, event: Event) -> None:
        """Only connections that have signalled `Events` are sent any."""

    def set_mode(self, mode: Mode) -> None:
        raise NotImplementedError
