"""A bot on Dreamhall's websocket, which asks for the events behind a browser's panels."""

import json
import re
import time

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from benchmarks.bots import LOOPBACK, Bot
from benchmarks.failure import BenchmarkFailed

_PLACE = re.compile(rb'"place":"([^"]+)"')
_SECONDS_BETWEEN_MARKS = 1


class BrowserBot(Bot):
    """What it hears is the JSON of what it is shown. Events are only counted."""

    def __init__(
        self, name: str, port: int, source: str = LOOPBACK, *, marks_reading: bool = False
    ) -> None:
        super().__init__(name, port, source)
        self._marks_reading = marks_reading
        # The last place that it has yet to report: in a slow scene, and in the room.
        self._unmarked: dict[bool, str] = {}
        self._marked_at = 0.0
        self.events = self._seen = self._lines = 0
        # Its latest Map, left undecoded unless it is wanted.
        self._map = b""
        address = parse_uri(f"ws://{LOOPBACK}:{port}/play/socket")
        self._protocol = ClientProtocol(address, subprotocols=[Subprotocol("dreamhall.resume")])
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def send(self, line: str) -> None:
        self._lines += 1
        self._say("text", [line], n=self._lines)

    def signal_editor(self, name: str, /, **fields: object) -> None:
        """About the Dream in which it stands and builds."""
        self._say("signal", [name], dream=json.loads(self._map)[2]["site"]["dream"], **fields)

    def keep_up(self) -> None:
        """What the real client says by itself: how much it has had, and that someone is writing."""
        self._say("seen", [], count=self._seen)
        self._say("signal", ["Typing"], on=True)

    def read(self) -> None:
        self._protocol.receive_data(self._receive())
        if refusal := self._protocol.handshake_exc:
            raise BenchmarkFailed(f"The websocket was refused to {self.name}: {refusal}")
        for received in self._protocol.events_received():
            if not isinstance(received, Frame):
                self._say("hello", [], token=None, seen=0)
                self._say("signal", ["Events"], on=True, changes=True, marks=self._marks_reading)
                # This kind of connection is not greeted unasked.
                self.send("look")
            elif received.opcode is Opcode.TEXT:
                self._take(bytes(received.data))
        self._flush()
        if self._unmarked and time.monotonic() > self._marked_at + _SECONDS_BETWEEN_MARKS:
            self._marked_at = time.monotonic()
            while self._unmarked:
                self._say("signal", ["Read"], place=self._unmarked.popitem()[1])

    def _take(self, message: bytes) -> None:
        self._seen += not message.startswith((b'["link"', b'["pong"'))
        if message.startswith(b'["event"'):
            self.events += 1
            if b'["Map"]' in message[:20]:
                self._map = message
        elif message.startswith(b'["show"'):
            self.heard += message + b"\n"
            if self._marks_reading and (places := _PLACE.findall(message)):
                self._unmarked[b'"kind":"scene"' in message] = places[-1].decode()

    def _say(self, kind: str, arguments: list[str], /, **options: object) -> None:
        self._protocol.send_text(json.dumps([kind, arguments, options]).encode())
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self.socket.sendall(data)
