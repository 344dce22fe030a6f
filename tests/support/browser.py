"""A player at the real page, in the Chromium found on PATH."""

import shutil
import socket
import threading
from contextlib import contextmanager, suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.clients import PATIENCE
from tests.support.server import PASSWORD

_NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_NEW_ENTRIES = """entries => entries.filter(entry => !entry.wasRead).map(entry => {
    entry.wasRead = true;
    return (entry.querySelector(".words") ?? entry).textContent;
})"""
# Preloading copies the style sheets inline, which the content security policy forbids.
_RUN_AXE = """within => axe.run(within, {preload: false, resultTypes: ["violations"]})
    .then(results => results.violations)"""
_SERIOUS = ("serious", "critical")
expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("No chromium on PATH. Install it, as with `apt-get install chromium`.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_NO_BACKGROUND_NETWORKING)
        yield browser
        browser.close()


class Tab:
    """One page of the client. `within` is another Tab, whose cookies and storage it shares."""

    def __init__(self, browser, port, *, within=None, playing=None, **options):
        context = within.page.context if within else browser.new_context(**options)
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note_error)
        self.page.goto(f"http://127.0.0.1:{port}/play/" + (f"?as={playing}" if playing else ""))
        self.box, self.story = self.page.locator("#line"), self.page.locator("#story")
        self.panels, self.preview = self.page.locator("#panels"), self.page.locator("#preview")

    def _note_error(self, message):
        is_network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_network:
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def sign_up(self, name):
        self.button("Make a character").click()
        return self.log_in(name)

    def log_in(self, name):
        self.page.get_by_label("Character name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_label("Password").press("Enter")
        return self.until("live")

    def until(self, status):
        expect(self.page.locator(".hall")).to_have_attribute("data-status", status)
        return self

    def write(self, text):
        """Send it in the composer's present mode, and wait for the game's answer."""
        self.box.fill(text)
        self.box.press("Enter")
        self.page.locator("#composer[data-sending=false]").wait_for()

    def heard(self):
        """The entries that are new in the story, after a line that does nothing has come back."""
        self.write("/idle")
        expect(self.story).not_to_have_attribute("data-filling", "true")
        return "\n".join(self.story.locator(".entry").evaluate_all(_NEW_ENTRIES))

    def do(self, command):
        self.heard()
        self.write(f"/{command}")
        return self.heard()

    def expect(self, text):
        expect(self.story).to_contain_text(text)

    def open(self, conversation):
        self.page.locator(".tab", has_text=conversation).click()
        expect(self.story).to_have_attribute("aria-label", conversation)

    def stored(self):
        return self.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")

    def barriers(self, within="html"):
        """What axe-core finds serious or critical on the page as it is."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(_RUN_AXE, within)
        serious = (each for each in found if each["impact"] in _SERIOUS)
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]

    def close(self):
        self.page.context.close()


class Relay:
    """Carries TCP to a port on loopback, and can fail as a network does."""

    def __init__(self, port):
        self.target, self._source = port, "127.0.0.1"
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self.loses_requests = self.loses_answers = self.is_cut = False
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self.is_cut:
                    near.close()
                    continue
                try:
                    far = socket.create_connection(
                        ("127.0.0.1", self.target), source_address=(self._source, 0)
                    )
                except ConnectionRefusedError:
                    near.close()
                    continue
                self._sockets += near, far
                for way in ((near, far, "loses_requests"), (far, near, "loses_answers")):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, loses):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if not getattr(self, loses):
                    sink.sendall(data)
        # After a reset too, which is how the Portal ends an idle connection.
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        self.is_cut = True
        while self._sockets:
            with self._sockets.pop() as each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def mend(self, *, elsewhere=False):
        """From elsewhere, as after a long drop, the game does not resume the old session."""
        if elsewhere:
            self._source = "127.0.0.2" if self._source == "127.0.0.1" else "127.0.0.1"
        self.loses_requests = self.loses_answers = self.is_cut = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
