"""A bot on Dreamhall's websocket, which asks for the events behind a browser's panels."""

import json

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.bots import LOOPBACK, Bot
from benchmarks.failure import BenchmarkFailed


class BrowserBot(Bot):
    """What it hears is the JSON of what it is shown. Events are only counted."""

    def __init__(self, name: str, port: int) -> None:
        super().__init__(name, port)
        self.events = 0
        self._protocol = ClientProtocol(parse_uri(f"ws://{LOOPBACK}:{port}/play/socket"))
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def send(self, line: str) -> None:
        self._say("text", [line])

    def signal(self, name: str, **options: object) -> None:
        self._say("signal", [name], **options)

    def read(self) -> None:
        self._protocol.receive_data(self._receive())
        if refusal := self._protocol.handshake_exc:
            raise BenchmarkFailed(f"The websocket was refused to {self.name}: {refusal}")
        for received in self._protocol.events_received():
            if not isinstance(received, Frame):
                self.signal("Events", on=True)
            elif received.opcode is Opcode.TEXT:
                self._take(bytes(received.data))
        self._flush()

    def _take(self, message: bytes) -> None:
        if message.startswith(b'["event"'):
            self.events += 1
        elif message.startswith(b'["show"'):
            self.heard += message

    def _say(self, kind: str, arguments: list[str], **options: object) -> None:
        self._protocol.send_text(json.dumps([kind, arguments, options]).encode())
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self.socket.sendall(data)
