"""The Portal's end of the link to the game."""

import evennia
from evennia.server.portal.amp_server import AMPServerProtocol

from server import wire


class GameLink(wire.Framing, AMPServerProtocol):
    @wire.Deliver.responder
    def deliver(self, deliveries: bytes) -> dict[str, object]:
        evennia.PORTAL_SESSION_HANDLER.deliver(wire.decode_deliveries(deliveries))
        return {}
