"""Extends Evennia's Server service with our link to the Portal and our housekeeping."""

import signal
from typing import Any

import evennia
from evennia.server.service import EvenniaServerService
from twisted.application.internet import UNIXClient
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall, deferLater

from server import child, vitals, wire
from server.game import web
from server.game.amp import PortalLinkFactory
from server.game.reindexing import Reindexing
from server.launch import AMP_SOCKET, READY, RELOAD_SIGNAL, Pulse
from server.wire import reactor
from world.accounts import presence
from world.core import online
from world.core.runtime import background, housekeeping, outages
from world.core.transaction import guarded
from world.cues import shares
from world.notices import courier

_SECONDS_BETWEEN_ROUNDS = 1
_SECONDS_TO_FLUSH = 0.2


class GameService(EvenniaServerService):
    """Stock's start-up hooks and maintenance serve scripts and tickers, and we have none."""

    amp_protocol: Any
    _rounds: LoopingCall | None = None
    _is_reloading = False

    def register_amp(self) -> None:
        self._linker = PortalLinkFactory(self._linked)
        self.amp_service = UNIXClient(AMP_SOCKET, self._linker)
        self.amp_service.setServiceParent(self)

    def _linked(self) -> None:
        """Called again for each new Portal."""
        if self._rounds is None:
            outages.set_patience()
            Reindexing(child.report).begin()
            web.listen()
            vitals.watch(_queues)
            rounds = housekeeping.Rounds()
            self._rounds = LoopingCall(lambda: Deferred.fromCoroutine(self._make_rounds(rounds)))
            self._rounds.start(_SECONDS_BETWEEN_ROUNDS)
            signal.signal(RELOAD_SIGNAL, lambda *_: reactor.callFromThread(self._reload))
            reactor.addSystemEventTrigger("before", "shutdown", self._close)
        child.report(READY)

    async def _make_rounds(self, rounds: housekeeping.Rounds) -> None:
        for _ in rounds.next_slices():
            # The reactor reads its sockets before it comes back.
            await deferLater(reactor, 0)
        child.report(Pulse(len(evennia.SESSION_HANDLER), online.count(), outages.cause).as_line())

    def _reload(self) -> None:
        self._is_reloading = True
        reactor.stop()

    def _close(self) -> Any:
        self._linker.stopTrying()
        if not self._is_reloading:
            with guarded():
                presence.close_down(evennia.SESSION_HANDLER.values())
            self.amp_protocol.tell(wire.Stopping())
        return deferLater(reactor, _SECONDS_TO_FLUSH)


def _queues() -> dict[str, int]:
    return {
        "slow_work": background.queued(),
        "cues": shares.queued(),
        "notices": len(courier.under_way),
    }
