"""A telnet client that reads and writes bare bytes, numbered as the specifications have them."""

import itertools
import socket
import zlib

from tests.support.clients import PATIENCE
from tests.support.server import PASSWORD

WILL, WONT, DO, DONT = (bytes([255, verb]) for verb in (251, 252, 253, 254))
EOR, SE, NOP, AYT, GA, SB = (bytes([255, verb]) for verb in (239, 240, 241, 246, 249, 250))
BINARY, ECHO, SGA, TIMING_MARK, TTYPE, END_OF_RECORD, NAWS, CHARSET, MSSP, MCCP2, MCCP3, GMCP = (
    bytes([code]) for code in (0, 1, 3, 6, 24, 25, 31, 42, 70, 86, 87, 201)
)
_HERE = b"Yes, the game is here.\r\n"
_markers = itertools.count(800_000_000)


def sub(option, body=b""):
    return SB + option + body + SE


class Wire:
    def __init__(self, port, tls=None):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.unread, self.inflater = b"", None
        self.welcome = self.until(b"PASSWORD`\r\n")

    def send(self, data):
        self.socket.sendall(data)

    def _receive(self):
        data = self.socket.recv(1 << 20)
        self._take(data)
        return data

    def _take(self, data):
        if self.inflater and not self.inflater.eof:
            data = self.inflater.decompress(data) + self.inflater.unused_data
        self.unread += data

    def until(self, wanted):
        while wanted not in self.unread:
            assert self._receive(), f"Closed before {wanted!r}, after {self.unread!r}"
        read, _, self.unread = self.unread.partition(wanted)
        return read + wanted

    def until_closed(self):
        while self._receive():
            pass
        return self.unread

    def ask(self, data):
        """All that the Portal answers."""
        self.send(data + AYT)
        return self.until(_HERE).removesuffix(_HERE).removesuffix(b"-- ").removesuffix(b"Game: ")

    def do(self, data):
        """All that the game answers, and some of a marker after it. Needs a login."""
        marker = b"%d" % next(_markers)
        self.send(data + b"\r\nscene log " + marker + b"\r\n")
        read = self.until(marker)
        self.until(b"\n")
        return read

    def create(self, name):
        self.send(f"create {name} {PASSWORD}\r\n".encode())
        return self.until(b"Welcome") + self.do(b"")

    def compress(self):
        self.send(DO + MCCP2)
        self.until(sub(MCCP2))
        self.inflater, rest, self.unread = zlib.decompressobj(), self.unread, b""
        self._take(rest)
