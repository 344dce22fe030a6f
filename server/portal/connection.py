"""Queues a client's lines and writes its output, for telnet and the browser alike."""

import time
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import evennia
from django.conf import settings
from evennia.server.session import Session
from evennia.utils import logger

from server import vitals, wire
from server.portal import arrival, herds
from server.portal.shares import Share
from server.wire import reactor
from world.core.outbox import Event, Mode
from world.core.runtime.session_state import SessionState
from world.internals import sockets
from world.text.keepalive import is_keepalive
from world.text.message import Block, Refusal, notice
from world.text.terminal import Screen

# The second is for those who are logged in: a description in any script, as it was and as it is.
_SIGNAL_BYTES, _PLAYERS_SIGNAL_BYTES = 4_096, 200_000
# Past either of these, the socket is not read until the game has caught up.
_LINES_HELD, _CHARACTERS_HELD = 50, 256 * 1024
# Past the first, a client's own lines wait for it to read. Past the second it is dropped.
_UNREAD_BYTES_TO_PAUSE, UNREAD_BYTES = 256 * 1024, 2 * 1024 * 1024
_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_CLOSE = 10
_UNDONE = notice(
    "The game stopped in the middle of your last line, so that line did nothing. "
    "It was not run again, in case it was the cause.",
    tone="refusal",
)
_UNSURE = notice(
    "The restart came in the middle of your last line, which was not run again. "
    "Look to see whether it took effect.",
    tone="refusal",
)


@dataclass(slots=True)
class _Waiting:
    line: wire.Typed | wire.Signal
    length: int
    number: int | None = None
    waits: Iterator[float] | None = None


class Connection(Session):
    """Passes a player's lines to the game one at a time, so a flood only delays its sender."""

    transport: Any
    sessid: int = 0
    saved_state: SessionState | None = None
    # Connections with equal screens are sent the same bytes.
    screen: Screen | None = None
    logged_in: bool = False
    wants_welcome = True
    _is_open = False
    _herd: Hashable = None

    def begin(self, protocol_key: str, address: str = "") -> None:
        self._lines: deque[_Waiting] = deque()
        self._running: _Waiting | None = None
        self._characters_held = 0
        self._passed_on_at = self._finished_at = 0.0
        # The place of the last post sent in each conversation, until the game is told of it.
        self.places: dict[object, str] = {}
        self._shown_at_goodbye: tuple[str, ...] = ()
        self._is_resting = self._is_paused = self._has_ended = False
        self.use_transport()
        sessions = evennia.PORTAL_SESSION_HANDLER
        self.init_session(protocol_key, address or self._socket.getPeer().host, sessions)
        try:
            self._share = Share(self.address, len(sessions))
        except Refusal as refusal:
            self.show(refusal.notice)
            self.close()
            return
        self._is_open = True
        seconds = 60 * settings.DREAMHALL.limits.login_minutes
        self._login_deadline = reactor.callLater(seconds, self._turn_out)
        sessions.connect(self)

    def use_transport(self) -> None:
        self._socket = sockets.beneath(self.transport)
        sockets.tune(self._socket)
        arrival.before_goodbye(self._socket, self.note_goodbye)

    @property
    def lines_waiting(self) -> int:
        return len(self._lines) + bool(self._running)

    def arrival(self) -> wire.Arrived:
        return wire.Arrived(self.sessid, self.protocol_key, self.address, self.wants_welcome)

    def _turn_out(self) -> None:
        self.show(notice("Closing, since you have not logged in. Connect again when you like."))
        self.sessionhandler.disconnect(self)
        self.close()

    def release(self) -> None:
        """Called once, as it leaves the list of connections."""
        self._is_open = False
        self._lines.clear()
        self._share.give_up()
        herds.leave(self._herd, self.sessid)
        if self._login_deadline.active():
            self._login_deadline.cancel()

    def close(self) -> None:
        """After what is queued has gone, unless the client will not take it."""
        self.disconnect()
        reactor.callLater(_SECONDS_TO_CLOSE, sockets.abort, self._socket)

    def typed(
        self, text: str, unread_length: int = 0, number: int | None = None, line_id: str = ""
    ) -> None:
        """Queue a line, or the length of one that was too long to keep."""
        line = wire.Typed(self.sessid, text, unread_length, line_id=line_id)
        line.pause = 0 if self._running or self._lines else time.monotonic() - self._finished_at
        if not is_keepalive(text):
            line.shown = self._take_shown()
        self._queue(_Waiting(line, len(text), number))

    def _take_shown(self) -> tuple[str, ...]:
        """Someone is at the client now, so whatever has reached it counts as read."""
        if not (self.places and arrival.has_all_arrived(self._socket)):
            return ()
        places, self.places = tuple(self.places.values()), {}
        return places

    def note_goodbye(self) -> None:
        self._shown_at_goodbye += self._take_shown()

    def forget_shown(self) -> None:
        self.places, self._shown_at_goodbye = {}, ()
        for waiting in self._lines:
            if isinstance(waiting.line, wire.Typed):
                waiting.line.shown = ()

    def signal(self, name: str, json: bytes = b"{}") -> None:
        """Tell the game something that is not a line: see `commands.signals`."""
        if len(json) <= (_PLAYERS_SIGNAL_BYTES if self.logged_in else _SIGNAL_BYTES):
            self._queue(_Waiting(wire.Signal(self.sessid, name[:40], json), len(json)))

    def _queue(self, waiting: _Waiting) -> None:
        if not self._is_open:
            return
        self._lines.append(waiting)
        self._characters_held += waiting.length
        self._pass_on()
        if len(self._lines) >= _LINES_HELD or self._characters_held >= _CHARACTERS_HELD:
            self._is_paused = True
            self._socket.pauseProducing()

    def ended(self, *, cleanly: bool) -> None:
        """The game hears of it after the lines that came first."""
        if self._is_open and not self._has_ended:
            self._has_ended = True
            if not cleanly:
                self._shown_at_goodbye = ()
            self._pass_on()

    def _pass_on(self) -> None:
        if self._running or self._is_resting or not self._is_open:
            return
        if not self._lines:
            if self._has_ended:
                self.sessionhandler.disconnect(self, self._shown_at_goodbye)
            elif self._is_paused:
                self._is_paused = False
                self._socket.resumeProducing()
        elif self._socket.connected and sockets.queued(self._socket) > _UNREAD_BYTES_TO_PAUSE:
            self._rest(_SECONDS_BETWEEN_LOOKS)
        elif not self.logged_in and (seconds := self._wait_for(self._lines[0])):
            self._rest(seconds)
        elif self.sessionhandler.is_ready and self._is_admitted(self._lines[0]):
            self._running = self._lines.popleft()
            self._characters_held -= self._running.length
            self._passed_on_at = time.monotonic()
            self.sessionhandler.pass_on(self._running.line)

    def _is_admitted(self, waiting: _Waiting) -> bool:
        self._herd = herds.herd_of(waiting.line, is_logged_in=self.logged_in)
        self._is_resting = not herds.admit(self._herd, self.sessid, self._wake)
        return not self._is_resting

    def _wait_for(self, waiting: _Waiting) -> float:
        waiting.waits = waiting.waits or self._share.waits_at_the_door()
        return next(filter(None, waiting.waits), 0)

    def _rest(self, seconds: float) -> None:
        self._is_resting = True
        reactor.callLater(seconds, self._wake)

    def _wake(self) -> None:
        self._is_resting = False
        self._pass_on()

    def note_at_work(self) -> None:
        herds.leave_soon(self._herd, self.sessid)

    def finished(self, outcome: wire.Finished) -> None:
        assert self._running
        herds.leave(self._herd, self.sessid, outcome.seconds)
        number, self._running, self.saved_state = self._running.number, None, outcome.saved_state
        self._finished_at = time.monotonic()
        vitals.latest.delays.note(self._finished_at - self._passed_on_at)
        if not self.logged_in and self.saved_state and self.saved_state.character_id:
            self.logged_in = True
            self._login_deadline.cancel()
        if number is not None:
            self.acknowledge(number, was_refused=outcome.was_refused)
        if seconds := self._share.spend(outcome.was_command, outcome.seconds):
            self._rest(seconds)
        self._pass_on()

    def go_on(self, stored_serial: int, begun_serial: int = 0) -> None:
        """A new game is ready. A line that the old one left unfinished runs again, if it may."""
        if cut_off := self._running:
            herds.leave(self._herd, self.sessid)
            self._running, line = None, cut_off.line
            may_be_stored = line.serial <= stored_serial and self.logged_in
            if line.serial > begun_serial and not may_be_stored:
                self._put_back(cut_off)
            elif isinstance(line, wire.Typed) and line.line_id and may_be_stored:
                # The game knows from its receipt whether it was.
                self._put_back(cut_off)
            elif isinstance(line, wire.Typed) or not self.logged_in:
                is_sure = line.serial > stored_serial
                self.show(_UNDONE if is_sure else _UNSURE)
                if cut_off.number is not None:
                    self.acknowledge(cut_off.number, is_sure=is_sure, was_refused=is_sure)
        self._pass_on()

    def _put_back(self, waiting: _Waiting) -> None:
        self._lines.appendleft(waiting)
        self._characters_held += waiting.length

    def write(self, data: bytes) -> None:
        """Every byte for the client goes this way."""
        socket = self._socket
        if sockets.is_behind(socket):
            self._write_behind(data)
        elif socket is self.transport:
            sockets.write_at_once(socket, data)
        else:
            self.transport.write(data)

    def _write_behind(self, data: bytes) -> None:
        if sockets.queued(self._socket) <= UNREAD_BYTES:
            self.transport.write(data)
        elif sockets.abort(self._socket):
            logger.log_info(f"Dropped {self.address}, which does not read what it is sent.")

    def show(self, *blocks: Block) -> None:
        self.send(self.draw(blocks))

    def acknowledge(self, number: int, *, is_sure: bool = True, was_refused: bool = False) -> None:
        """For clients that number their lines."""

    def send_event(self, event: Event) -> None:
        """Only connections that have signalled `Events` are sent any."""

    def draw(self, blocks: Sequence[Block]) -> bytes:
        raise NotImplementedError

    def send(self, drawn: bytes) -> None:
        raise NotImplementedError

    def set_mode(self, mode: Mode) -> None:
        raise NotImplementedError
