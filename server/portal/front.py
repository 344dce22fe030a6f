"""Serves the web port: files and the websocket itself, and pages by way of the game."""

from collections import Counter
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from twisted.web.server import Request, Site

from server.portal import forwarded
from web import files, gateway
from web.allowance import neighbourhood
from web.relay import Relay
from world.internals.twisted_parts import RefusingChannel

_SECONDS_IDLE = 75
_SECONDS_FOR_HEADERS = 15
_SECONDS_FOR_BODY = 60
_SECONDS_FOR_AN_UPLOAD = 300
_UPLOADS_AT_ONCE = 4
_UPLOADS = tuple(b"POST " + path for path in gateway.UPLOAD_PATHS)
# A browser opens up to six at once, and a club may share an address.
_CONNECTIONS_A_PLAYER = 3
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a form's Origin would be "null", which the CSRF check refuses.
    "Referrer-Policy": "same-origin",
    "Server": "Dreamhall",
}


class _Channel(RefusingChannel):
    """One connection. Each stage has a deadline, which trickling bytes does not put off."""

    factory: "_Front"
    _counted_as: str | None = None
    is_for_an_upload = False

    def connectionMade(self) -> None:
        super().connectionMade()
        peer = self.getPeer().host
        if settings.DREAMHALL_THROTTLE and not forwarded.is_proxy(peer):
            self._counted_as = neighbourhood(peer)
            self.factory.open[self._counted_as] += 1
            most = _CONNECTIONS_A_PLAYER * settings.DREAMHALL.limits.connections_per_address
            if self.factory.open[self._counted_as] > most:
                self.refuse("429 Too Many Requests", "Your address has too many connections open.")
                self.loseConnection()

    def release(self) -> None:
        if self._counted_as is not None:
            self.factory.open[self._counted_as] -= 1
            if not self.factory.open[self._counted_as]:
                del self.factory.open[self._counted_as]
            self._counted_as = None

    def connectionLost(self, reason: Any = None) -> None:
        self.release()
        self.factory.sending_uploads.discard(self)
        super().connectionLost(reason)

    def refuse(self, status: str, why: str) -> None:
        """The rest is read and dropped: hanging up on a sender would lose it this answer."""
        self.is_refused = True
        self.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(why)}\r\n\r\n{why}".encode()
        )
        self.setTimeout(_SECONDS_FOR_HEADERS)

    def resetTimeout(self) -> None:
        pass

    def setTimeout(self, period: float | None) -> Any:
        super().setTimeout(None)
        return super().setTimeout(period)

    def timeoutConnection(self) -> None:
        connection: Any = self.transport
        connection.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        if not self.is_refused:
            super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if line and not self.requests:
            self.setTimeout(_SECONDS_FOR_HEADERS)
            self.is_for_an_upload = line.startswith(_UPLOADS)
        super().lineReceived(line)

    def admit_upload(self) -> None:
        """A large body waits on disk, so one address may have only a few under way."""
        sending = self.factory.sending_uploads
        if self._counted_as is None or self in sending:
            return
        if sum(one._counted_as == self._counted_as for one in sending) >= _UPLOADS_AT_ONCE:
            self.refuse("429 Too Many Requests", "Your address is sending too many files.")
        else:
            sending.add(self)

    def allContentReceived(self) -> None:
        if not self.is_refused:
            super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self.factory.sending_uploads.discard(self)
        self.forget_saved_timeout()
        self.setTimeout(_SECONDS_IDLE)
        super().requestDone(request)


class _Request(Request):
    channel: Any
    content: Any

    def gotLength(self, length: int | None) -> None:
        self.content = SpooledTemporaryFile(gateway.BODY_BYTES)  # noqa: SIM115 (Twisted closes it.)
        is_slow = self.channel.is_for_an_upload
        self.channel.setTimeout(_SECONDS_FOR_AN_UPLOAD if is_slow else _SECONDS_FOR_BODY)
        # Or Twisted would parse each form here, while every player waits.
        if content_type := self.getHeader(b"Content-Type"):
            self.requestHeaders.removeHeader("Content-Type")
            self.requestHeaders.setRawHeaders(gateway.CONTENT_TYPE, [content_type])
        self._allows(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        if self._allows(self.content.tell() + len(data)):
            self.content.write(data)

    def _allows(self, size: int) -> bool:
        if size > gateway.BODY_BYTES and not self.channel.is_refused:
            if not self.channel.is_for_an_upload:
                self.channel.refuse("413 Content Too Large", gateway.TOO_LARGE)
            elif size > gateway.UPLOAD_BYTES:
                self.channel.refuse("413 Content Too Large", gateway.UPLOAD_TOO_LARGE)
            else:
                self.channel.admit_upload()
        return not self.channel.is_refused


class _Front(Site):
    protocol: Any = _Channel

    def __init__(self, websocket: Any) -> None:
        super().__init__(websocket, requestFactory=_Request, timeout=_SECONDS_IDLE)
        self.open: Counter[str] = Counter()
        self.sending_uploads: set[_Channel] = set()
        self._websocket, self._files, self._game = websocket, files.Files(), Relay(_identify)

    def getResourceFor(self, request: Any) -> Any:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        if request.path == b"/play/socket":
            # It takes the connection over, and has limits of its own.
            request.channel.release()
            return self._websocket
        return self._files if files.is_file_path(request.path) else self._game

    def log(self, request: Any) -> None:
        """Who fetched what is nobody's business."""


def _header(request: Any, name: bytes) -> str:
    return b",".join(request.requestHeaders.getRawHeaders(name, ())).decode("latin-1")


def _identify(request: Any) -> tuple[str, str]:
    peer = request.getClientAddress().host
    return (
        forwarded.client_address(peer, _header(request, b"X-Forwarded-For")),
        forwarded.scheme(peer, _header(request, b"X-Forwarded-Proto"), _header(request, b"Host")),
    )


def build_site(websocket: Any) -> Site:
    return _Front(websocket)
