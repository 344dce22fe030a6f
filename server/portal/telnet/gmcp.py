"""GMCP: the Core package, and the browser's events and signals as the Dreamhall package."""

import msgspec
from twisted.conch.telnet import WILL

from server.portal.telnet.options import Option
from server.portal.telnet.stream import subnegotiation
from world.text.message import Post

_PACKAGE = "dreamhall"
_SIGNALS = {"dreamhall.ticket": "Ticket", "dreamhall.typing": "Typing"}
_LISTS = ("core.supports.set", "core.supports.add", "core.supports.remove")


class _Switch(msgspec.Struct):
    on: bool = True


class Gmcp(Option):
    code = bytes([201])
    asks = WILL
    carries_events = False
    _is_on = False
    # None until the client says. Many never do, and take whatever a game sends.
    _is_supported: bool | None = None

    def started(self, side: bytes) -> None:
        self._is_on = True

    def stopped(self, side: bytes) -> None:
        self._is_on, self._is_supported = False, None

    def settle(self) -> None:
        """After a whole packet, since agreement and a list without us often share one."""
        is_wanted = self._is_on and self._is_supported is not False
        if is_wanted != self.carries_events:
            self.carries_events = is_wanted
            self.connection.choose_screen()
            self.connection.signal("Events", msgspec.json.encode(_Switch(is_wanted)))

    def received(self, body: bytes) -> None:
        if not self._is_on:
            return
        head, _, json = body.partition(b" ")
        name = head.decode("latin-1").lower()
        try:
            if name == "core.ping":
                self.send(b"Core.Ping")
            elif name in _LISTS:
                self._take_list(name, msgspec.json.decode(json, type=list[str]))
            elif name == "dreamhall.events":
                self._is_supported = msgspec.json.decode(json or b"{}", type=_Switch).on
            elif name in _SIGNALS:
                self.connection.signal(_SIGNALS[name], json or b"{}")
        except (ValueError, RecursionError) as error:
            self.connection.refuse("Your client's {} is not valid: {}.", head.decode(), str(error))

    def _take_list(self, name: str, modules: list[str]) -> None:
        is_listed = any(module.lower().partition(" ")[0] == _PACKAGE for module in modules)
        if name.endswith("remove"):
            self._is_supported = False if is_listed else self._is_supported
        else:
            self._is_supported = is_listed or (name.endswith("add") and bool(self._is_supported))

    def send_event(self, name: str, json: bytes) -> None:
        if self.carries_events:
            self.send(b"Dreamhall.%b %b" % (name.encode(), json))

    def frame(self, post: Post) -> bytes:
        return subnegotiation(self.code, b"Dreamhall.Post " + msgspec.json.encode(post))

    def say_goodbye(self, reason: str) -> None:
        if self._is_on:
            self.send(b"Core.Goodbye " + msgspec.json.encode(reason or "Goodbye."))
            self._is_on = False
