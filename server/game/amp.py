"""Runs the lines that the Portal sends, and sends back what they show."""

import time
from collections.abc import Callable
from typing import Any

import evennia
import msgspec
from twisted.internet.protocol import ReconnectingClientFactory

from commands import resuming
from commands.intake import take_line
from commands.signals import take_signal
from server import wire
from server.game.begun import Begun
from server.launch import Launch
from server.link import Link
from typeclasses.sessions import Session
from world.core import clock, outbox, transaction
from world.records.models import Progress
from world.social import read_marks, reading


class PortalLink(Link):
    role, peer_role = "game", "portal"
    decoder = msgspec.msgpack.Decoder(list[wire.ToGame])

    def __init__(self, when_ready: Callable[[], None], begun: Begun) -> None:
        super().__init__()
        self._when_ready, self._begun = when_ready, begun
        # While a line runs, what it shows waits here to go in one piece with its `Finished`.
        self._batch: list[wire.ToPortal] | None = None
        self._is_open = False

    def opened(self) -> None:
        self._is_open = True
        evennia.EVENNIA_SERVER_SERVICE.amp_protocol = self
        outbox.deliver_through(lambda each: self.tell(wire.Show(each, clock.now().timestamp())))

    def closed(self) -> None:
        """The Portal is gone, and every connection with it."""
        self._is_open = False
        if evennia.EVENNIA_SERVER_SERVICE.running:
            self.received([wire.Left(sessid) for sessid in evennia.SESSION_HANDLER])

    def tell(self, message: wire.ToPortal) -> None:
        if self._batch is not None:
            self._batch.append(message)
        elif self._is_open:
            self.send([message])

    def hang_up(self, sessid: int) -> None:
        self.tell(wire.Close(sessid))

    def received(self, messages: list[wire.ToGame]) -> None:
        for message in messages:
            self._batch = []
            try:
                self._act_on(message)
            finally:
                batch, self._batch = self._batch, None
                if batch and self._is_open:
                    self.send(batch)

    def _act_on(self, message: wire.ToGame) -> None:
        sessions = evennia.SESSION_HANDLER
        match message:
            case wire.Typed() | wire.Signal():
                if session := sessions.get(message.sessid):
                    self._run(session, message)
            case wire.Arrived():
                session = sessions.open(message.sessid, message.protocol, message.address)
                if message.wants_welcome:
                    session.at_sync()
            case wire.Left():
                if session := sessions.get(message.sessid):
                    reading.note_shown(session, message.shown, is_leaving=True)
                    sessions.portal_disconnect(session)
            case wire.Resume():
                self._resume(message)

    def _run(self, session: Session, line: wire.Typed | wire.Signal) -> None:
        began, was_command, is_done = time.perf_counter(), True, False
        self._begun.serial = line.serial
        try:
            if isinstance(line, wire.Signal):
                transaction.serial = line.serial
                take_signal(session, line.name, line.json)
            else:
                reading.note_shown(session, line.shown)
                transaction.serial = line.serial
                was_command = session.capture is None and session.broken_paste is None
                is_done = take_line(
                    session, line.text, line.unread_length, pause=line.pause, line_id=line.line_id
                )
        except Exception as error:
            transaction.apologise(session, error)
        seconds = time.perf_counter() - began

        def finish(_: object = None) -> None:
            cost, session.deferred_seconds = seconds + session.deferred_seconds, 0
            self.tell(
                wire.Finished(session.sessid, was_command, cost, session.saved_state(), not is_done)
            )

        if session.pending:
            self.tell(wire.AtWork(session.sessid))
            session.when_free().addBoth(finish)
        else:
            finish()

    def _resume(self, resume: wire.Resume) -> None:
        transaction.serial = Progress.objects.get_or_create()[0].serial
        stored = wire.Ready(transaction.serial, self._begun.serial)
        resumed = []
        for arrived, state in resume.connections:
            session = evennia.SESSION_HANDLER.open(
                arrived.sessid, arrived.protocol, arrived.address
            )
            if state:
                resumed.append((session, state))
            elif arrived.wants_welcome:
                session.at_sync()
        resuming.take_up(resumed, resume.shown_until)
        self.tell(stored)
        self._when_ready()


class PortalLinkFactory(ReconnectingClientFactory):
    initialDelay = delay = 0.05
    factor = 1
    jitter = 0
    noisy = False

    def __init__(self, when_ready: Callable[[], None]) -> None:
        self._when_ready = when_ready
        self._begun = Begun(Launch.current().folder.path / "line.begun")
        wire.reactor.addSystemEventTrigger("after", "shutdown", self._stopped)

    def _stopped(self) -> None:
        with transaction.guarded():
            read_marks.save()
        # No line was the cause of this.
        self._begun.serial = 0

    def buildProtocol(self, addr: object) -> Any:
        return PortalLink(self._when_ready, self._begun)
