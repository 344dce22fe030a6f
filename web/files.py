"""Serves the browser client at /play/ and the stylesheets at /assets/, from the Portal."""

import gzip
import hashlib
import html
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.util import redirectTo

from web import edition
from world.core import configured

_FOLDERS = {
    "play": edition.CLIENT,
    "assets": Path(__file__).with_name("assets"),
}
_PATH = re.compile(r"/(play|assets)/((?:[\w-]{1,60}/){0,5}[\w-][\w.-]{0,60})?", re.ASCII)
_IN_AN_EDITION = re.compile(r"/play/(v-[0-9a-f]{12})/(.*)")
_PAGE = "index.html"
_FOR_EVER = "max-age=31536000, immutable"
# The Back button would use even a `no-cache` page, and the edition that it names may be gone.
_KEPT = {".html": "no-store", ".woff2": "max-age=86400, stale-while-revalidate=31536000"}
_ALREADY_PACKED = (".png", ".woff2")
_TAKES_GZIP = re.compile(rb"\bgzip\b(?! *; *q=0(?:\.0*)? *(?:,|$))")
# An operator's logo is always a PNG. Browsers go by the type that is sent, not by the address.
_BRANDED_AS = {"icon.svg": "logo.png"}
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def _file(path: bytes) -> Path | None:
    if found := _PATH.fullmatch(path.decode("latin-1")):
        file = _FOLDERS[found[1]] / (found[2] or _PAGE)
        if file.suffix in _TYPES and file.is_file():
            is_clients = file.parent == _FOLDERS["play"]
            branded = is_clients and configured.branding_file(_BRANDED_AS.get(file.name, file.name))
            return branded or file
    return None


def is_file_path(path: bytes) -> bool:
    return path == b"/play" or bool(_IN_AN_EDITION.match(path.decode("latin-1")) or _file(path))


@lru_cache(maxsize=500)
def _read(file: Path, version: int, name: str) -> bytes:
    content = file.read_bytes()
    if file.suffix == ".webmanifest":
        return content.replace(b'"{name}"', json.dumps(name).encode())
    return content


def _page(template: bytes, code: edition.Edition) -> bytes:
    game = settings.DREAMHALL
    links = (f'<link rel="modulepreload" href="{code.name}/{path}">' for path in code.modules)
    values = {
        "name": html.escape(game.name),
        "motto": html.escape(game.branding.motto),
        "edition": code.name,
        "modules": "".join(links),
    }
    return re.sub(r"\{(\w+)\}", lambda field: values[field[1]], template.decode()).encode()


@lru_cache(maxsize=500)
def _body(content: bytes, *, is_packed: bool) -> tuple[bytes, bytes]:
    """What is sent, and its ETag."""
    body = gzip.compress(content, mtime=0) if is_packed else content
    return body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'.encode()


def _send(request: Any, content: bytes, suffix: str, kept: str) -> bytes:
    takes_gzip = bool(_TAKES_GZIP.search(request.getHeader(b"Accept-Encoding") or b""))
    is_packed = takes_gzip and suffix not in _ALREADY_PACKED
    body, tag = _body(content, is_packed=is_packed)
    request.setHeader("Content-Type", _TYPES[suffix])
    request.setHeader("Cache-Control", kept)
    request.setHeader("Vary", "Accept-Encoding")
    request.setHeader("ETag", tag)
    # A proxy that compresses puts W/ before the tag.
    if tag in (request.getHeader(b"If-None-Match") or b""):
        request.setResponseCode(http.NOT_MODIFIED)
        return b""
    if is_packed:
        request.setHeader("Content-Encoding", "gzip")
    request.setHeader("Content-Length", str(len(body)))
    return b"" if request.method == b"HEAD" else body


class Files(Resource):
    isLeaf = True
    # The one that the page last named.
    _edition: edition.Edition | None = None

    def render_GET(self, request: Any) -> bytes:
        if found := _IN_AN_EDITION.match(request.path.decode("latin-1")):
            return self._from_edition(request, found[1], found[2])
        if (file := _file(request.path)) is None:
            return redirectTo(b"/play/", request)
        content = _read(file, file.stat().st_mtime_ns, settings.DREAMHALL.name)
        if file.name == _PAGE:
            self._edition = edition.on_disk()
            content = _page(content, self._edition)
        return _send(request, content, file.suffix, _KEPT.get(file.suffix, "no-cache"))

    def _from_edition(self, request: Any, name: str, path: str) -> bytes:
        self._edition = code = self._edition or edition.on_disk()
        if name == code.name and path in code.files:
            return _send(request, code.files[path], Path(path).suffix, _FOR_EVER)
        request.setResponseCode(http.NOT_FOUND)
        request.setHeader("Content-Type", _TYPES[".txt"])
        request.setHeader("Cache-Control", "no-store")
        return b"The game has no such file now. Reload the page."
