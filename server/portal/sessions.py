"""Keeps the Portal's list of connections, and hands each what the game shows it."""

import time
from collections.abc import Hashable
from contextlib import suppress
from itertools import count

import evennia
from django.conf import settings
from evennia.server.portal.portalsessionhandler import PortalSessionHandler

from server import wire
from server.datafolder import CannotStart
from server.launch import Launch
from server.link import Link
from server.portal.connection import Connection
from world.core.outbox import Delivery
from world.core.runtime import faults
from world.text.message import last_places, notice

_RESTARTING = notice("The game is restarting. Stay connected: what you type will run in a moment.")
_BACK = notice("The game is back.")


class PortalSessions(PortalSessionHandler):
    def __init__(self) -> None:
        super().__init__()
        self._link: Link | None = None
        # Until a game has taken the connections up, their lines wait.
        self.is_ready = False
        self._is_stopping = False
        self._resumed: set[int] = set()
        self._shown_until = time.time()
        self._serials = count()

    def connect(self, connection: Connection) -> None:
        """At once: stock queues arrivals at two a second, too few for a club."""
        connection.sessid = self.generate_sessid()
        self[connection.sessid] = connection
        if self._link:
            self._link.send([connection.arrival()])
        else:
            connection.show(_RESTARTING)

    def disconnect(self, connection: Connection, shown: tuple[str, ...] = ()) -> None:
        if self.pop(connection.sessid, None):
            connection.release()
            if self._link:
                self._link.send([wire.Left(connection.sessid, shown)])

    def pass_on(self, line: wire.Typed | wire.Signal) -> None:
        assert self._link
        line.serial = next(self._serials)
        self._link.send([line])

    def game_came(self, link: Link) -> None:
        if self._link:
            self.game_went(self._link)
        with suppress(CannotStart):
            settings.DREAMHALL = Launch.current().folder.read_config()
        self._link, self._is_stopping, self._resumed = link, False, set(self)
        connections = [(each.arrival(), each.saved_state) for each in self.values()]
        link.send([wire.Resume(connections, self._shown_until)])

    def game_went(self, link: Link) -> None:
        if link is not self._link:
            return
        link.transport.abortConnection()
        was_ready, self._link, self.is_ready = self.is_ready, None, False
        if was_ready and not self._is_stopping:
            self.deliver([Delivery(list(self), (_RESTARTING,))])

    def take(self, message: wire.ToPortal) -> None:
        match message:
            case wire.Show():
                self._shown_until = message.at
                self.deliver(message.deliveries)
            case wire.Finished():
                if connection := self.get(message.sessid):
                    connection.finished(message)
            case wire.AtWork():
                if connection := self.get(message.sessid):
                    connection.note_at_work()
            case wire.Close():
                if connection := self.pop(message.sessid, None):
                    connection.release()
                    connection.close()
            case wire.Stopping():
                self._is_stopping = True
            case wire.Ready():
                self._begin(message.stored_serial, message.begun_serial)

    def _begin(self, stored_serial: int, begun_serial: int) -> None:
        self.is_ready, self._serials = True, count(max(stored_serial, begun_serial) + 1)
        self.deliver([Delivery(list(self._resumed), (_BACK,))])
        for connection in list(self.values()):
            connection.go_on(stored_serial, begun_serial)
        evennia.EVENNIA_PORTAL_SERVICE.open_doors()

    def deliver(self, deliveries: list[Delivery]) -> None:
        for delivery in deliveries:
            try:
                self._deliver(delivery)
            except Exception as error:
                # It must not break the link, which every player shares.
                faults.log(error)

    def _deliver(self, delivery: Delivery) -> None:
        """A message is drawn once for each kind of screen, however many are looking."""
        drawn: dict[Hashable, bytes] = {}
        mode, event, blocks = delivery.mode, delivery.event, delivery.blocks
        places = last_places(blocks)
        for sessid in delivery.to:
            connection: Connection | None = dict.get(self, sessid)
            if connection is None:
                continue
            if delivery.is_fresh_start:
                connection.forget_shown()
            if mode:
                connection.set_mode(mode)
            if event:
                connection.send_event(event)
            if blocks:
                if (data := drawn.get(connection.screen)) is None:
                    data = drawn[connection.screen] = connection.draw(blocks)
                connection.send(data)
                connection.places.update(places)
