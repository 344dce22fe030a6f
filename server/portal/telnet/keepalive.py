"""Keeps a quiet link open through routers and proxies that forget idle ones."""

from collections.abc import Callable

from twisted.conch.telnet import IAC, NOP
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

_SECONDS = 60


class KeepAlive:
    """Sends NOP after a whole minute with nothing from the client. Output is not watched, since
    that would be work for every listener to every pose."""

    def __init__(self, transmit: Callable[[bytes], None], clock: IReactorTime) -> None:
        self.has_heard = False
        self._transmit = transmit
        self._rounds = LoopingCall(self._check)
        self._rounds.clock = clock

    def start(self) -> None:
        self._rounds.start(_SECONDS, now=False)

    def stop(self) -> None:
        if self._rounds.running:
            self._rounds.stop()

    def _check(self) -> None:
        if not self.has_heard:
            self._transmit(IAC + NOP)
        self.has_heard = False
