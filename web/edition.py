"""Holds the client's scripts and styles as they were at one moment, under a name for their content.

A page loads them all by that name. So a browser may keep them for ever, and never mixes two.
"""

import hashlib
import os
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from world.core import configured

CLIENT = Path(__file__).with_name("client")
_ENTRY, _BRANDED = "play.js", "theme.css"
_IMPORT = re.compile(rb"""(?:\bfrom|^import) ?["'](\.[\w./-]+\.js)["']""", re.MULTILINE)
_STYLE_IMPORT = re.compile(rb'^@import "([\w/-]+\.css)";$', re.MULTILINE)


class Edition:
    def __init__(self, sources: dict[str, bytes]) -> None:
        """By their paths within the client's folder."""
        self.files = dict(sources)
        for path in (one for one in sources if one.endswith(".css") and "/" not in one):
            # Each import would be one more request before the first paint.
            self.files[path] = _STYLE_IMPORT.sub(lambda m: sources[m[1].decode()], sources[path])
        self.name = (
            "v-" + hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()[:12]
        )
        # All that the page needs at once, which a browser would otherwise find a layer at a time.
        self.modules: list[str] = []
        self._need(_ENTRY)

    def _need(self, path: str) -> None:
        if path in self.files and path not in self.modules:
            self.modules.append(path)
            for named in _IMPORT.findall(self.files[path]):
                self._need(posixpath.normpath(posixpath.join(path, "..", named.decode())))


def _sources() -> Iterator[tuple[str, str]]:
    for folder, _, names in os.walk(CLIENT):
        for file in (f"{folder}/{one}" for one in names if one.endswith((".js", ".css"))):
            path = file.removeprefix(f"{CLIENT}/")
            yield path, str(configured.branding_file(path) or file) if path == _BRANDED else file


def _stamp(file: str) -> tuple[int, int]:
    status = os.stat(file)  # noqa: PTH116 (Path would double the cost of a page.)
    return status.st_ctime_ns, status.st_size


@lru_cache(maxsize=1)
def _read(stamped: tuple[tuple[str, str, object], ...]) -> Edition:
    return Edition({path: Path(file).read_bytes() for path, file, _ in stamped})


def on_disk() -> Edition:
    """`dreamhall reload` leaves the Portal running, so the files can change under it."""
    return _read(tuple((path, file, _stamp(file)) for path, file in _sources()))
