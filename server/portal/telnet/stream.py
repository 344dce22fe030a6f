"""Parts a telnet stream (RFC 854 and 855) into text and commands.

Twisted's reader takes a byte at a time, keeps a subnegotiation of any length, and holds back a
lone CR.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twisted.conch.telnet import IAC, SB, SE

SUBNEGOTIATION_BYTES = 8_192

# IAC before a byte that is no command is text: a Latin-1 client did not double its letter 255.
_TEXT = re.compile(rb"(?:[^\xff]++|\xff[\x00-\xee\xf0\xff])++")
_COMMAND = re.compile(rb"\xff(?:([\xfb-\xfe])(.)|([\xef\xf1-\xfa]))", re.DOTALL)
_BODY = re.compile(rb"(?:[^\xff]++|\xff[^\xf0])*+")


class Command(NamedTuple):
    verb: bytes
    option: bytes = b""


class Subnegotiation(NamedTuple):
    option: bytes
    body: bytes


class Excess(NamedTuple):
    """A part of a subnegotiation that has passed the limit, and so is not kept."""

    length: int
    is_first: bool


def escaped(data: bytes) -> bytes:
    return data.replace(IAC, IAC + IAC)


def subnegotiation(option: bytes, body: bytes = b"") -> bytes:
    return IAC + SB + option + escaped(body) + IAC + SE


class StreamReader:
    def __init__(self) -> None:
        self._unfinished_command = b""
        self._body: bytearray | None = None
        self._body_length = 0

    def feed(self, data: bytes) -> Iterator[bytes | Command | Subnegotiation | Excess]:
        data, position = self._unfinished_command + data, 0
        while position < len(data):
            if self._body is not None:
                part = _BODY.match(data, position)
                assert part
                position = part.end()
                is_ended = data.startswith(IAC + SE, position)
                yield from self._gather(self._body, part[0], is_ended)
                if not is_ended:
                    break
                position += 2
            elif text := _TEXT.match(data, position):
                position = text.end()
                yield text[0].replace(IAC + IAC, IAC)
            elif command := _COMMAND.match(data, position):
                position = command.end()
                if command[3] == SB:
                    self._body, self._body_length = bytearray(), 0
                else:
                    yield Command(command[1] or command[3], command[2] or b"")
            else:
                break
        self._unfinished_command = data[position:]

    def _gather(
        self, body: bytearray, part: bytes, is_ended: bool
    ) -> Iterator[Subnegotiation | Excess]:
        had_room = self._body_length <= SUBNEGOTIATION_BYTES
        self._body_length += len(part)
        if is_ended:
            self._body = None
        if self._body_length > SUBNEGOTIATION_BYTES:
            body.clear()
            yield Excess(len(part), is_first=had_room)
            return
        body += part.replace(IAC + IAC, IAC)
        if is_ended:
            yield Subnegotiation(bytes(body[:1]), bytes(body[1:]))
