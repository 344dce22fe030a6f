"""A player at the real page, in the Chromium found on PATH."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import TimeoutError as PageTimeout
from playwright.sync_api import sync_playwright

from tests.support.clients import PATIENCE, Client

_NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_BLOCKS_AFTER = "(blocks, seen) => blocks.slice(seen).map(block => block.textContent)"


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("No chromium on PATH. Install it, as with `apt-get install chromium`.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_NO_BACKGROUND_NETWORKING)
        yield browser
        browser.close()


class Tab(Client):
    """Types into the box, and reads each block of the page as a line."""

    def __init__(self, browser, port, **options):
        self.page = browser.new_context(**options).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.requests, self.errors, self._blocks_seen = [], [], 0
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note_error)
        self.page.goto(f"http://127.0.0.1:{port}/play/")
        self.box = self.page.locator("#composer :is(textarea, input)")

    def _note_error(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def send(self, line):
        self.box.fill(line)
        self.box.press("Enter")

    def _receive(self, timeout):
        story = self.page.locator("#story > *")
        try:
            story.nth(self._blocks_seen).wait_for(state="attached", timeout=timeout * 1000)
        except PageTimeout:
            return None
        blocks = story.evaluate_all(_BLOCKS_AFTER, self._blocks_seen)
        self._blocks_seen += len(blocks)
        return "".join(f"{block}\n" for block in blocks)

    def close(self):
        self.page.context.close()
