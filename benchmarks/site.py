"""A player's requests to Dreamhall's site."""

import time
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.bots import LOOPBACK
from benchmarks.failure import BenchmarkFailed
from benchmarks.worlds.plan import PASSWORD

_SECONDS_TO_ANSWER = 120
_BOUNDARY = "between-the-fields"


def _form(fields: dict[str, str | bytes]) -> bytes:
    filename = '; filename="upload"'
    parts = (
        f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{field}"'
        f"{filename * (field == 'file')}\r\n\r\n".encode()
        + (value if isinstance(value, bytes) else value.encode())
        + b"\r\n"
        for field, value in fields.items()
    )
    return b"".join(parts) + f"--{_BOUNDARY}--\r\n".encode()


def time_page(port: int, path: str, expected: str) -> float:
    """As a visitor who has not logged in."""
    browser, began = build_opener(ProxyHandler({})), time.perf_counter()
    with browser.open(f"http://{LOOPBACK}:{port}{path}", timeout=_SECONDS_TO_ANSWER) as response:
        page = response.read().decode()
    if expected not in page:
        raise BenchmarkFailed(f"{path} lacks {expected!r}:\n{page[:2000]}")
    return time.perf_counter() - began


class Visit:
    """A player who has logged in to the site."""

    def __init__(self, port: int, name: str) -> None:
        self._site, self._cookies = f"http://{LOOPBACK}:{port}", CookieJar()
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        self.get("/login/")
        self.post("/login/", "", name=name, password=PASSWORD)

    def get(self, path: str, expected: str = "") -> str:
        return self._fetch(Request(self._site + path), expected)

    def post(self, path: str, expected: str, /, **fields: str | bytes) -> str:
        (token,) = (one.value or "" for one in self._cookies if one.name == "dreamhall-csrf")
        headers = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        form = _form(fields | {"csrfmiddlewaretoken": token})
        return self._fetch(Request(self._site + path, form, headers), expected)

    def _fetch(self, request: Request, expected: str) -> str:
        with self._browser.open(request, timeout=_SECONDS_TO_ANSWER) as response:
            page: str = response.read().decode(errors="replace")
        if expected not in page:
            raise BenchmarkFailed(f"{request.selector} lacks {expected!r}:\n{page[:2000]}")
        return page


def upload_dream(port: int, name: str, file: str, expected: str) -> None:
    Visit(port, name).post("/account/dreams", expected, character=name, file=file)
