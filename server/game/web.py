"""Serves the site's pages to the Portal, from a few threads beside the game's own."""

import logging
import sys
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from twisted.internet.address import IPv4Address
from twisted.python.threadpool import ThreadPool
from twisted.web.server import Request, Site
from twisted.web.wsgi import WSGIResource

from server.wire import reactor
from web import gateway, handover

_THREADS = 4
# How long a page may keep the interpreter from the game, which gives it up at every query.
_SECONDS_A_THREAD_RUNS = 0.0002


class _Request(Request):
    """WSGI wants a host and port at each end, and a Unix socket has neither."""

    def getClientAddress(self) -> Any:
        return IPv4Address("TCP", self.getHeader(gateway.ADDRESS) or "", 0)

    def getHost(self) -> Any:
        return IPv4Address("TCP", "localhost", 0)

    def isSecure(self) -> bool:
        return self.getHeader(gateway.SCHEME) == "https"

    def connectionLost(self, reason: Any) -> None:
        """Twisted would close the body, which the view's thread may yet read."""
        self.content = None
        super().connectionLost(reason)


class _QuietSite(Site):
    noisy = False

    def log(self, request: Any) -> None:
        """Who fetched what is nobody's business."""


def _serve(
    django: WSGIHandler, environ: dict[str, Any], start: Callable[..., Any]
) -> Iterable[bytes]:
    began = handover.seconds_used()
    hidden = f"HTTP_{gateway.CONTENT_TYPE.upper().replace('-', '_')}"
    environ["CONTENT_TYPE"] = environ.pop(hidden, "")

    def start_with_cost(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        return start(
            status, [*headers, (gateway.COST, f"{handover.seconds_used() - began:.4f}")], *error
        )

    return django(environ, start_with_cost)


def listen() -> None:
    sys.setswitchinterval(_SECONDS_A_THREAD_RUNS)
    # Django would log the address of each refused request. `views.errors` logs real faults.
    logging.getLogger("django").handlers = [logging.NullHandler()]
    logging.getLogger("django").propagate = False
    pool: Any = ThreadPool(0, _THREADS, "site")
    # A thread that waits for the game must not keep the game from stopping.
    pool.threadFactory = partial(threading.Thread, daemon=True)
    pool.start()
    pages = WSGIResource(reactor, pool, partial(_serve, WSGIHandler()))
    Path(gateway.SOCKET).unlink(missing_ok=True)
    reactor.listenUNIX(gateway.SOCKET, _QuietSite(pages, requestFactory=_Request), mode=0o600)
