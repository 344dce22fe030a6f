"""A mobile network between a browser and a port on loopback."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from benchmarks.bots import LOOPBACK

# Lighthouse's "slow 4G".
ROUND_TRIP_SECONDS, BITS_DOWN, BITS_UP = 0.15, 1_600_000, 750_000
_CHUNK_BYTES = 4_096

type _InFlight = SimpleQueue[tuple[float, bytes]]


class _Way:
    """One direction, which all connections share."""

    def __init__(self, bits_a_second: int) -> None:
        self.carried = 0
        self._seconds_a_byte = 8 / bits_a_second
        self._free_at = 0.0
        self._lock = threading.Lock()

    def arrival(self, size: int, sent_at: float) -> float:
        with self._lock:
            self.carried += size
            self._free_at = max(self._free_at, time.monotonic()) + size * self._seconds_a_byte
            return max(self._free_at, sent_at) + ROUND_TRIP_SECONDS / 2


class SlowLink:
    """Chromium's own throttling delays a websocket's opening, but not its messages."""

    def __init__(self, port: int) -> None:
        self.is_slow = True
        self._target = port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port: int = self._listener.getsockname()[1]
        self._up, self._down = _Way(BITS_UP), _Way(BITS_DOWN)
        self._sockets: list[socket.socket] = []
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def bytes_down(self) -> int:
        return self._down.carried

    def hang_up(self) -> None:
        while self._sockets:
            with self._sockets.pop() as each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self.hang_up()

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                # A hang-up may close it at any moment, and the next must still be taken.
                with suppress(OSError):
                    self._carry(near)

    def _carry(self, near: socket.socket) -> None:
        open_at = time.monotonic() + ROUND_TRIP_SECONDS
        far = socket.create_connection((LOOPBACK, self._target))
        self._sockets += near, far
        for source, sink, way in ((near, far, self._up), (far, near, self._down)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            queue: _InFlight = SimpleQueue()
            taking = (source, queue, way, open_at)
            threading.Thread(target=self._take, args=taking, daemon=True).start()
            threading.Thread(target=_deliver, args=(queue, sink), daemon=True).start()

    def _take(self, source: socket.socket, queue: _InFlight, way: _Way, open_at: float) -> None:
        with suppress(OSError):
            while data := source.recv(_CHUNK_BYTES):
                queue.put((way.arrival(len(data), open_at) if self.is_slow else 0, data))
        queue.put((0, b""))


def _deliver(queue: _InFlight, sink: socket.socket) -> None:
    with suppress(OSError):
        for due, data in iter(queue.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
