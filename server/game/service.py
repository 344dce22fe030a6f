"""Evennia's Server service, with our link to the Portal and our housekeeping."""

from typing import Any

import evennia
from evennia.server.service import EvenniaServerService
from twisted.application.internet import UNIXClient
from twisted.internet.task import LoopingCall, deferLater

from server import child
from server.game import web
from server.game.amp import PortalLinkFactory
from server.launch import AMP_SOCKET, READY
from server.wire import reactor
from world.play import housekeeping, presence
from world.play.transaction import transaction

_SECONDS_BETWEEN_ROUNDS = 1
_SECONDS_TO_FLUSH = 0.2


class GameService(EvenniaServerService):
    def register_amp(self) -> None:
        self.amp_service = UNIXClient(AMP_SOCKET, PortalLinkFactory(self))
        self.amp_service.setServiceParent(self)

    def run_initial_setup(self) -> None:
        """Stock wants a superuser, a Limbo and a restart. `prepare` has done what we need."""

    def create_default_channels(self) -> None:
        """Stock's belong to the superuser, and we have none."""

    def at_post_portal_sync(self, mode: str) -> None:
        super().at_post_portal_sync(mode)
        LoopingCall(housekeeping.make_rounds).start(_SECONDS_BETWEEN_ROUNDS)
        reactor.addSystemEventTrigger("before", "shutdown", self._close)
        web.listen()
        child.report(READY)

    def _close(self) -> Any:
        with transaction():
            presence.close_down(evennia.SESSION_HANDLER.values())
        return deferLater(reactor, _SECONDS_TO_FLUSH)
