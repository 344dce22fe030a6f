"""A player that writes down all that it is shown, and carries on after a crash."""

import itertools
import time
from contextlib import suppress
from typing import NamedTuple

import requests
from websockets.exceptions import WebSocketException

from tests.support.clients import Telnet, WebSocket
from tests.support.server import PASSWORD

PATIENCE = 120
# Stands in a transcript where a connection ended.
BREAK = "\0"
_UNSURE = "The restart came in the middle"
_markers = itertools.count(800_000_000)


class Crashed(Exception):
    """The server has been killed, so whatever the bot was doing is over."""


class Deed(NamedTuple):
    """A line that should store `value` in `place`, if the game gives it this answer."""

    place: str
    value: str
    answer: str
    # Where it falls in the transcript.
    start: int


class Bot:
    def __init__(self, name, server, killed, *, is_browser=False):
        self.name, self.shown, self.deeds = name, [], []
        # Lines that the game has got past with no word of doubt, and those still on their way.
        self.taken, self._sent = [], []
        self._server, self._killed, self._is_browser = server, killed, is_browser
        self._client, self._unfinished, self._is_logged_in = None, "", False
        self._browser = requests.Session()
        self._browser.trust_env, self._browser.headers["Connection"] = False, "close"

    def arrive(self):
        """Log in, unless the connection has outlived the crash. Then hear what it is owed."""
        if not self._is_logged_in:
            self._log_in()
        self.do()

    def _log_in(self):
        self.hang_up()
        try:
            server = self._server
            self._client = (
                WebSocket(server.web_port) if self._is_browser else Telnet(server.telnet_port)
            )
        except (OSError, EOFError, WebSocketException):
            self._lost()
        self._send(f"connect {self.name} {PASSWORD}")
        self._read_to(f", {self.name}.")
        self._is_logged_in = True

    def do(self, *lines):
        """What is shown until the game has run these lines."""
        marker = str(next(_markers))
        for line in (*lines, f"scene log {marker}"):
            self._send(line)
        shown = self._read_to(marker)
        self.taken += self._sent
        self._sent = []
        return shown

    def store(self, place, value, line, answer):
        """What is shown, if the answer is in it. Each {} stands for the value."""
        self.deeds.append(deed := Deed(place, value, answer.replace("{}", value), len(self.shown)))
        shown = self.do(line.replace("{}", value))
        return shown if deed.answer in shown else ""

    def upload(self, place, value, form, image):
        """Whether the site saved it. One login there has to outlast every crash."""
        self.deeds.append(deed := Deed(place, value, f"Uploaded {value}", len(self.shown)))
        site, browser = f"http://127.0.0.1:{self._server.web_port}", self._browser

        def post(path, fields, **options):
            headers = {"X-CSRFToken": browser.cookies["dreamhall-csrf"]}
            options |= {"headers": headers, "allow_redirects": False, "timeout": PATIENCE}
            return browser.post(site + path, fields, **options)

        try:
            if not browser.cookies:
                browser.get(f"{site}/api/me", timeout=PATIENCE)
                post("/api/login", {"name": self.name, "password": PASSWORD})
            answer = post(form, {"description": value}, files={"file": image})
        except requests.RequestException:
            self._lost()
        if answer.status_code != 302 or "login" in answer.headers["Location"]:
            self.shown.append(f"The site answered {answer.status_code}.")
            self._lost()
        self.shown.append(deed.answer)
        return True

    def deeds_and_answers(self):
        """Each deed, and whether it was acknowledged, however soon afterwards the kill came."""
        ends = [*(deed.start for deed in self.deeds), None][1:]
        for deed, end in zip(self.deeds, ends, strict=True):
            yield deed, any(deed.answer in line for line in self.shown[deed.start : end])

    def _send(self, line):
        if self._killed.is_set():
            raise Crashed
        try:
            self._client.send(line)
            self._sent.append(line)
        except (OSError, WebSocketException):
            self._lost()

    def _read_to(self, text):
        start = searched = len(self.shown)
        deadline = time.monotonic() + PATIENCE
        while not any(text in line for line in self.shown[searched:]):
            searched = len(self.shown)
            if self._killed.is_set():
                raise Crashed
            assert time.monotonic() < deadline, f"{self.name} got no answer: {self.shown[-9:]}"
            if not self._read():
                self._lost()
        return "\n".join(self.shown[start:])

    def _read(self):
        """False once the connection has closed."""
        try:
            more = self._client._receive(0.05)
        except TimeoutError:
            return True
        except OSError:
            return False
        *lines, self._unfinished = (self._unfinished + (more or "")).split("\n")
        self.shown += lines
        if any(_UNSURE in line for line in lines):
            self._sent = []
        return more is not None

    def _lost(self):
        assert self._killed.is_set(), f"{self.name} was cut off for no reason: {self.shown[-9:]}"
        raise Crashed

    def read_the_rest(self):
        """After the Portal's death: what it had already sent was shown too."""
        # One that was still in the listener's backlog has gone to the next Portal, and stays open.
        deadline = time.monotonic() + (PATIENCE if self._is_logged_in else 0.2)
        while self._client and self._read() and time.monotonic() < deadline:
            pass
        self.hang_up()

    def hang_up(self):
        if self._client:
            with suppress(OSError):
                self._client.close()
        self._client, self._unfinished, self._is_logged_in = None, "", False
        self._sent = []
        self.shown.append(BREAK)
