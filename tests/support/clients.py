"""Players on real sockets."""

import codecs
import itertools
import json
import re
import socket
import struct
import time
from contextlib import ExitStack

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from world.text.message import Block
from world.text.terminal import Screen, draw

PATIENCE = 30
_TELNET_COMMAND = re.compile(rb"\xff(?:(\xff)|[\xfb-\xfe].|\xfa.*?\xff\xf0)", re.DOTALL)
_UNFINISHED_COMMAND = re.compile(rb"\xff(?:[\xfb-\xfe]|\xfa.*)?\Z", re.DOTALL)
_markers = itertools.count(900_000_000)


class Client:
    unread = ""

    def expect(self, text):
        """Read up to and including the text."""
        deadline = time.monotonic() + PATIENCE
        while text not in self.unread:
            try:
                more = self._receive(max(0.01, deadline - time.monotonic()))
            except TimeoutError:
                more = None
            assert more is not None, f"Never got {text!r}; got:\n{self.unread}"
            self.unread += more
        read, _, self.unread = self.unread.partition(text)
        return read + text

    def heard(self):
        """All that has arrived, up to a marker that the game is made to send. Needs a login."""
        marker = next(_markers)
        self.send(f"scene log {marker}")
        read = self.expect(str(marker))
        self.expect("yours.")
        self.expect("\n")
        return read.rpartition("\n")[0]

    def do(self, line):
        """What the line shows its own writer, leaving out whatever came before."""
        self.heard()
        self.send(line)
        return self.heard()

    def quit(self):
        self.send("quit")
        self.until_closed()

    def until_closed(self):
        while (more := self._receive(PATIENCE)) is not None:
            self.unread += more
        return self.unread


class Telnet(Client):
    """Negotiates nothing. `raw` keeps every byte received."""

    def __init__(self, port, *, encoding="utf-8", line_end=b"\r\n"):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.raw = self._held = b""
        self._encoding, self._line_end = encoding, line_end
        self._decode = codecs.getincrementaldecoder(encoding)().decode

    def send(self, line):
        data = line if isinstance(line, bytes) else line.encode(self._encoding)
        self.socket.sendall(data + self._line_end)

    def _receive(self, timeout):
        self.socket.settimeout(timeout)
        if not (data := self.socket.recv(1 << 20)):
            return None
        self.raw += data
        *whole, rest = _TELNET_COMMAND.split(self._held + data)
        cut = found.start() if (found := _UNFINISHED_COMMAND.search(rest)) else len(rest)
        self._held = rest[cut:]
        return self._decode(b"".join(filter(None, whole)) + rest[:cut]).replace("\r", "")

    def tell_window_width(self, columns):
        size = struct.pack(">HH", columns, 24).replace(b"\xff", b"\xff\xff")
        self.socket.sendall(b"\xff\xfb\x1f" + b"\xff\xfa\x1f" + size + b"\xff\xf0")

    def tell_terminal_type(self, name):
        self.socket.sendall(b"\xff\xfb\x18" + b"\xff\xfa\x18\0" + name.encode() + b"\xff\xf0")

    def reset(self):
        """Drop the link without a goodbye."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.close()

    def close(self):
        self.socket.close()


class WebSocket(Client):
    """Speaks the browser's protocol, and reads its messages as plain lines."""

    def __init__(self, port, *, origin=None):
        address = f"ws://127.0.0.1:{port}/play/socket"
        self._opened = ExitStack()
        self.socket = self._opened.enter_context(
            connect(address, origin=origin, max_size=None, max_queue=None, proxy=None)
        )
        self.mode = {}

    def send(self, line):
        self.socket.send(json.dumps(["text", [line], {}], ensure_ascii=False))

    def _receive(self, timeout):
        try:
            kind, blocks, options = json.loads(self.socket.recv(timeout))
        except ConnectionClosed:
            return None
        if kind == "mode":
            self.mode = options
        return "".join(f"{line}\n" for line in draw(msgspec.convert(blocks, list[Block]), Screen()))

    def close(self):
        self._opened.close()
