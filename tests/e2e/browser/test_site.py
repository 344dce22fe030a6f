"""The site through a real nginx, and in a real browser. Visitors differ by loopback address."""

import http.client
import json
import os
import signal
import socket
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.browser import Tab
from tests.support.nginx import nginx
from tests.support.processes import eventually
from tests.support.server import PASSWORD, Server, dreamhall


@pytest.fixture(scope="module")
def server(new_data):
    data = new_data(wrong_passwords=1)
    settings = data / "dreamhall.toml"
    settings.write_text(settings.read_text().replace("# trusted_proxies", "trusted_proxies"))
    with Server(data) as server:
        mira = server.create("Mira")
        for line in (
            *("goto Goldwyn", "yes", "goto Faire", "yes", "sheet pregen", "desc A tall hare."),
            *("profile on", "dream new Mill", ':waves a key. "Hello."', "ooc brb", "roll 2d6"),
            *(f"character new {'W' * 40}", f"scene title {'W' * 40}", "scene end", "scene share"),
            *(f"scene summary 1={'W' * 60}", f"scene notes 1={'W' * 60}"),
            f"wanted {'W' * 60}",
            *(f"group new {'M' * 40}", f"announce {'M' * 40}={'W' * 60}"),
            *(f"event new {'M' * 40}/{'W' * 60}=tomorrow 7pm", f"board reply 1={'W' * 60}"),
            *(
                f"lore write Faire/{'W' * 60}=[[Nowhere]]",
                f"lore write Faire/{'W' * 60}=# {'W' * 60}",
            ),
            *(f"story new {'W' * 40}", "story add 1=1", "story share 1"),
        ):
            mira.send(line)
        mira.expect("under your name")
        yield server


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("nginx"), server.web_port) as port:
        yield port


class Caller:
    def __init__(self, port, address, **headers):
        self._port, self._address, self._cookies = port, address, SimpleCookie()
        self._headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def ask(self, path, body=None, **headers):
        cookies = "; ".join(f"{name}={one.value}" for name, one in self._cookies.items())
        link = http.client.HTTPConnection("127.0.0.1", self._port, 60, (self._address, 0))
        with closing(link):
            headers |= self._headers | {"Cookie": cookies}
            link.request("GET" if body is None else "POST", path, body, headers)
            answer = link.getresponse()
            answer.text = answer.read().decode()
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            self._cookies.load(cookie)
        return answer

    def post(self, path, **fields):
        headers = {
            "X-CSRFToken": json.loads(self.ask("/api/me").text)["csrf"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return json.loads(self.ask(path, urlencode(fields), **headers).text)


def over_websocket(port, address, message, until, origin=None):
    """All that the game says, as far as the one of these words that comes."""
    link = socket.create_connection(("127.0.0.1", port), source_address=(address, 0))
    here = f"127.0.0.1:{port}"
    with (
        link,
        connect(f"ws://{here}/play/socket", sock=link, origin=origin or f"http://{here}") as ws,
    ):
        ws.send(json.dumps(message))
        said = ""
        while not any(word in said for word in until):
            said += ws.recv(30, decode=True)
        return said


def test_pages_a_login_and_the_websocket_share_one_port(server, proxy):
    caller = Caller(proxy, "127.0.0.2")
    front = caller.ask("/")
    assert f"<code>{server.telnet_port}</code>" in front.text
    for answer in (front, caller.ask("/play/"), caller.ask("/admin/")):
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert caller.post("/api/signup", name="Wren", password=PASSWORD)["characters"] == ["Wren"]
    signal_ = ["signal", ["Ticket"], caller.post("/api/ticket", character="Wren")]
    assert "Wren" in over_websocket(proxy, "127.0.0.2", signal_, ["Welcome"])
    with pytest.raises(InvalidStatus, match="403"):
        over_websocket(proxy, "127.0.0.2", signal_, [], origin="http://elsewhere.example")


def test_a_forwarded_address_is_believed_only_from_the_named_proxy(server, proxy):
    def guess(port, address, claimed):
        caller = Caller(port, address, X_Forwarded_For=claimed, Dreamhall_Address=claimed)
        return caller.post("/api/login", name="Mira", password="not-the-password")["error"]

    assert "wrong password for" in guess(proxy, "127.0.0.3", "192.0.2.1")
    assert "Too many" in guess(proxy, "127.0.0.3", "192.0.2.2")
    assert "Too many" in guess(server.web_port, "127.0.0.3", "192.0.2.3")
    line = ["text", [f"connect Mira {PASSWORD}"], {}]
    assert "Too many" in over_websocket(proxy, "127.0.0.3", line, ["Too many", "Welcome back"])
    assert "wrong password for" in guess(proxy, "127.0.0.4", "127.0.0.3")


@pytest.mark.parametrize(("address", "is_believed"), [("127.0.0.1", True), ("127.0.0.5", False)])
def test_so_is_word_that_the_visitor_used_https(server, address, is_believed):
    answer = Caller(server.web_port, address, X_Forwarded_Proto="https").ask("/api/me")
    assert ("Secure" in answer.headers["Set-Cookie"]) == is_believed


def test_a_sender_of_too_much_is_told_so(server):
    answer = Caller(server.web_port, "127.0.0.6").ask("/account/profile", bytes(3_000_000))
    assert (answer.status, "2,000,000 bytes" in answer.text) == (413, True)


def test_forms_work_with_no_javascript(browser, proxy):
    with closing(browser.new_context(java_script_enabled=False)) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{proxy}/account/")
        page.get_by_label("names").fill("Mira")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download Mill").click()
        page.get_by_label("A file of").set_input_files(download.value.path())
        page.get_by_role("button", name="Upload").click()
        assert "Mill 2 is Mira's" in page.get_by_role("status").inner_text()
        page.get_by_role("link", name="Sheet for Goldwyn").click()
        page.get_by_label("Physique").select_option("11")
        page.get_by_role("button", name="Save Attributes").click()
        page.wait_for_url("**#attributes")
        assert "7 of 10 left" in page.get_by_label("What is left").inner_text()


# Preloading would have axe itself add a style, against the policy.
AXE = {"resultTypes": ["violations"], "preload": False}
PAGES = (
    *("/", "/dreams/", "/groups/", "/groups/goldwyn/", "/characters/", "/characters/mira/"),
    *("/shared/", "/help/", "/help/scene/", "/rules/furryfaire/", "/rules/furre/armor-table/"),
    *("/scenes/", "/scenes/?q=key", "/scenes/1/?ooc=1", "/account/", "/sheets/mira/goldwyn/"),
    *("/sheets/mira/faire/", "/missing/", "/help/?q=log", "/scenes/1/?preview=1"),
    f"/scenes/?as={'w' * 40}",
    *("/scenes/1/?edit=1", "/scenes/1/about"),
    *("/stories/", "/stories/1/", "/stories/1/1/", "/stories/1/edit"),
    *("/wanted/", f"/wanted/?as={'w' * 40}"),
    *(f"/groups/goldwyn/{page}" for page in ("board/", "board/1/", "board/new", "search?q=town")),
    *(f"/groups/faire/lore/{page}" for page in ("", "the-grounds/", "10/history", "10/edit")),
    *(f"/groups/{'m' * 40}/{page}" for page in ("", "events/", "events/1/", "announcements/1/")),
    "/game/",
)


def test_each_kind_of_page_is_accessible_fits_a_phone_and_keeps_to_the_policy(browser, proxy):
    axe, faults = Axe(), []

    def check(page):
        found = axe.run(page, options=AXE).response["violations"]
        faults.extend((page.url, one["id"], one["nodes"][0]["html"]) for one in found)
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((page.url, "too wide"))

    with closing(browser.new_context(viewport={"width": 360, "height": 700})) as context:
        page = context.new_page()
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.goto(f"http://127.0.0.1:{proxy}/login/")
        check(page)
        page.get_by_label("names").fill("Mira")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url("**/scenes/")
        for number, path in enumerate(PAGES):
            page.emulate_media(color_scheme="dark" if number % 2 else "light")
            page.goto(f"http://127.0.0.1:{proxy}{path}")
            check(page)
    assert not faults, "\n".join(map(str, faults))


def test_while_the_game_restarts_a_page_says_so(server, proxy):
    caller = Caller(proxy, "127.0.0.7")
    status = json.loads(dreamhall("status", "--json", "--data", server.data).stdout)
    os.kill(status["game"]["pid"], signal.SIGKILL)
    answer = caller.ask("/")
    assert (answer.status, "The game is restarting" in answer.text) == (503, True)
    assert caller.ask("/assets/site.css").status == 200
    assert eventually(lambda: caller.ask("/robots.txt").status == 200)


def test_logging_out_of_the_site_ends_play_in_another_tab(browser, server):
    tab = Tab(browser, server.web_port).sign_up("Moth")
    with closing(tab):
        page = tab.page.context.new_page()
        # Without its script, which would end the tab by itself.
        page.route("**/site-logout.js", lambda route: route.abort())
        page.goto(f"http://127.0.0.1:{server.web_port}/account/")
        page.get_by_role("button", name="Log out").click()
        tab.until("ended").expect("You have logged out.")


def test_deleting_an_account_in_the_browser_ends_on_a_farewell(browser, server):
    tab = Tab(browser, server.web_port).sign_up("Leaver")
    with closing(tab):
        tab.write("/account delete")
        tab.expect("Your password, or")
        tab.page.locator("#composer input[type=password]").fill(PASSWORD)
        tab.page.keyboard.press("Enter")
        tab.expect("To go on")
        tab.button("Cancel").wait_for()
        tab.box.fill("delete my account")
        tab.box.press("Enter")
        last = tab.until("ended").story.locator(".entry").last
        assert "Your account is deleted. Thank you for the stories." in last.inner_text()
        assert tab.box.input_value() == ""
