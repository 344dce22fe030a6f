"""The Portal's list of connections, and the fan-out of what the game shows them."""

from collections.abc import Hashable

import evennia
from evennia.server.portal.amp import PCONN, PDISCONN
from evennia.server.portal.portalsessionhandler import PortalSessionHandler

from server.portal.connection import Connection
from world.play.outbox import Delivery


class PortalSessions(PortalSessionHandler):
    def connect(self, connection: Connection) -> None:
        """At once: stock queues arrivals at two a second, too few for a club."""
        connection.sessid = self.generate_sessid()
        connection.server_connected = True
        self[connection.sessid] = connection
        evennia.EVENNIA_PORTAL_SERVICE.amp_protocol.send_AdminPortal2Server(
            connection, operation=PCONN, sessiondata=connection.get_sync_data()
        )

    def disconnect(self, connection: Connection) -> None:
        if self.pop(connection.sessid, None):
            evennia.EVENNIA_PORTAL_SERVICE.amp_protocol.send_AdminPortal2Server(
                connection, operation=PDISCONN
            )

    def deliver(self, deliveries: list[Delivery]) -> None:
        """Each message is drawn once for each kind of screen, however many are looking."""
        for delivery in deliveries:
            drawn: dict[Hashable, bytes] = {}
            for sessid in delivery.to:
                connection: Connection | None = dict.get(self, sessid)
                if connection is None:
                    continue
                if delivery.mode:
                    connection.set_mode(delivery.mode)
                if delivery.event:
                    connection.send_event(delivery.event)
                if delivery.blocks:
                    if (data := drawn.get(connection.screen)) is None:
                        data = drawn[connection.screen] = connection.draw(delivery.blocks)
                    connection.send(data)
