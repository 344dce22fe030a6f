"""The web port: the browser client at /play/, and its websocket."""

import html
from importlib.resources import files
from typing import Any

from django.conf import settings
from twisted.web.resource import Resource
from twisted.web.server import Request, Site
from twisted.web.static import Data
from twisted.web.util import Redirect

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Server": "Dreamhall",
}
_FILES = {"play.css": "text/css", "play.js": "text/javascript", "icon.svg": "image/svg+xml"}


class _Bodiless(Request):
    """Nothing here takes an upload. Twisted would store one of any size in a temporary file."""

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)

    def handleContentChunk(self, data: bytes) -> None:
        pass


class _QuietSite(Site):
    def getResourceFor(self, request: Request) -> Any:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        return super().getResourceFor(request)

    def log(self, request: Any) -> None:
        """Who fetched what is nobody's business."""


class _Play(Resource):
    def render_GET(self, request: Request) -> Any:
        return Redirect(b"/play/").render(request)


def _read(name: str) -> str:
    return files("web").joinpath("client", name).read_text("utf-8")


def build_site(websocket: Any) -> Site:
    page = _read("index.html").replace("{name}", html.escape(settings.DREAMHALL.name))
    children = {
        "": Data(page.encode(), "text/html; charset=utf-8"),
        "socket": websocket,
        **{
            name: Data(_read(name).encode(), f"{kind}; charset=utf-8")
            for name, kind in _FILES.items()
        },
    }
    play: Any = _Play()
    for name, child in children.items():
        play.putChild(name.encode(), child)
    root: Any = Resource()
    root.putChild(b"", Redirect(b"/play/"))
    root.putChild(b"play", play)
    return _QuietSite(root, requestFactory=_Bodiless)
