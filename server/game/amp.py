"""The game's end of the link to the Portal."""

from typing import Any

import evennia
from evennia.server.amp_client import AMPClientFactory, AMPServerClientProtocol

from commands.intake import take_line
from commands.signals import take_signal
from server import wire
from world.play import outbox


class PortalLink(wire.Framing, AMPServerClientProtocol):
    def connectionMade(self) -> None:
        outbox.deliver_through(self._deliver)
        super().connectionMade()

    def _deliver(self, deliveries: list[outbox.Delivery]) -> None:
        if self.transport:
            self.callRemote(wire.Deliver, deliveries=wire.encode(deliveries))

    @wire.Typed.responder
    def typed(self, sessid: int, text: bytes, unread_length: int) -> Any:
        session = evennia.SESSION_HANDLER.get(sessid)
        if session is None:
            return {"was_command": True}
        answer = {"was_command": session.capture is None}
        take_line(session, text.decode(), unread_length)
        return session.when_free().addCallback(lambda _: answer)

    @wire.Signal.responder
    def signal(self, sessid: int, name: str, json: bytes) -> dict[str, object]:
        if session := evennia.SESSION_HANDLER.get(sessid):
            take_signal(session, name, json)
        return {}

    @wire.Unsteady.responder
    def unsteady(self, sessid: int) -> dict[str, object]:
        if session := evennia.SESSION_HANDLER.get(sessid):
            session.is_unsteady = True
        return {}


class PortalLinkFactory(AMPClientFactory):
    initialDelay = delay = 0.1

    def buildProtocol(self, addr: object) -> PortalLink:
        self.resetDelay()
        self.server.amp_protocol = link = PortalLink()
        link.factory = self
        return link
