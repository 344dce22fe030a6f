"""Bots, as plain sockets under one selector so that they add little to what they time."""

import selectors
import socket
import time
from collections.abc import Iterable

from benchmarks.failure import BenchmarkFailed

LOOPBACK = "127.0.0.1"
_READ_BYTES = 65_536


class NeverHeard(BenchmarkFailed):
    """A bot waited in vain."""


class Bot:
    """A telnet client that negotiates nothing."""

    def __init__(self, name: str, port: int, source: str = LOOPBACK) -> None:
        self.name = name
        self.heard = b""
        self.socket = socket.create_connection((LOOPBACK, port), 10, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.setblocking(False)

    def send(self, line: str) -> None:
        self.socket.sendall(line.encode() + b"\r\n")

    def read(self) -> None:
        self.heard += self._receive()

    def _receive(self) -> bytes:
        if not (data := self.socket.recv(_READ_BYTES)):
            raise BenchmarkFailed(f"The server hung up on {self.name}.")
        return data


class Crowd:
    """The bots on one server."""

    def __init__(self, port: int, patience_seconds: float = 120) -> None:
        self.bots: list[Bot] = []
        self.patience_seconds = patience_seconds
        self.port = port
        self._selector = selectors.DefaultSelector()

    def add(self, name: str) -> Bot:
        return self.admit(Bot(name, self.port))

    def admit[B: Bot](self, bot: B) -> B:
        self.bots.append(bot)
        self._selector.register(bot.socket, selectors.EVENT_READ, bot)
        return bot

    def remove(self, bot: Bot) -> None:
        self.bots.remove(bot)
        self._selector.unregister(bot.socket)
        bot.socket.close()

    def with_news(self, seconds: float) -> list[Bot]:
        """Those with something to read, as soon as there are any."""
        return [key.data for key, _ in self._selector.select(seconds)]

    def wait_for(self, text: str, listeners: Iterable[Bot]) -> None:
        """Return as soon as every listener has the whole text."""
        wanted = text.encode()
        waiting = {bot for bot in listeners if wanted not in bot.heard}
        deadline = time.monotonic() + self.patience_seconds
        while waiting:
            if (seconds_left := deadline - time.monotonic()) <= 0:
                bot = waiting.pop()
                raise NeverHeard(
                    f"{bot.name} never heard {text[:40]!r}. It last heard {bot.heard[-300:]!r}."
                )
            for bot in self.with_news(seconds_left):
                bot.read()
                if wanted in bot.heard:
                    waiting.discard(bot)

    def forget(self) -> None:
        """Drop all that has arrived so far."""
        while unread := self.with_news(0):
            for bot in unread:
                bot.read()
        for bot in self.bots:
            bot.heard = b""

    def close(self) -> None:
        self._selector.close()
        for bot in self.bots:
            bot.socket.close()
