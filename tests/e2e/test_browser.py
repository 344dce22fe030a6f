"""The page at /play/, and the rest of the web port."""

import http.client

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from tests.support.browser import Tab
from tests.support.clients import PATIENCE
from tests.support.server import PASSWORD, gather

HTML = "<img src=x onerror=alert(1)><b>&amp;</b>"
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visitor(server, browser):
    tab = Tab(browser, server.web_port)
    yield tab
    tab.close()
    assert tab.errors == []


@pytest.fixture(scope="module")
def tobias(server):
    return server.create("Tobias")


@pytest.fixture(scope="module")
def mira(server, browser, tobias):
    tab = Tab(browser, server.web_port, permissions=["clipboard-read", "clipboard-write"])
    gather(tobias, "Study", Mira=server.create("Mira", tab))
    tobias.do(":sits.")
    yield tab
    tab.close()
    assert tab.errors == []


def test_the_page_loads_nothing_from_another_host(server, visitor):
    server.create("Wren", visitor).do("help start")
    here = f"//127.0.0.1:{server.web_port}/play/"
    assert {f"http:{here}play.js", f"http:{here}play.css", f"ws:{here}socket"} < {*visitor.requests}
    assert [url for url in visitor.requests if here not in url] == []


def test_html_in_any_players_text_stays_text(mira, tobias):
    ways = ["say ", ":", "ooc ", "emit ", "page Mira=", "whisper Mira=", "scene title "]
    for way in [*ways, "roll d6 for "]:
        tobias.do(way + HTML)
        assert HTML in mira.heard(), way
    tobias.do(f"desc {HTML}")
    for line in ("look Tobias", "look", "scenes", "scene log", "recall", f"look {HTML}"):
        assert HTML in mira.do(line), line
    assert "<b>Den</b>" in mira.do("dream new <b>Den</b>")
    mira.do("goto Study")
    assert mira.page.locator("#story :is(img, b)").count() == 0


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        ("https://example.com/a?x=1&y=2", ["https://example.com/a?x=1&y=2"]),
        ("see (http://example.com/a_(b)), then", ["http://example.com/a_(b)"]),
        (
            "https://example.com/é|x%2F#y. https://example.org!",
            ["https://example.com/é|x%2F#y", "https://example.org"],
        ),
        ('https://example.com/"onclick="alert(1)', ["https://example.com/"]),
        (
            "https://example.com/" + "a" * 3_000 + ")" * 9_000,
            ["https://example.com/" + "a" * 3_000],
        ),
        ("javascript:alert(1) data:text/html,x", []),
    ],
    ids=["query", "brackets", "punctuation", "quote", "long", "other schemes"],
)
def test_all_of_a_link_is_the_link(mira, tobias, typed, links):
    tobias.do(f"ooc {typed}")
    assert mira.heard().endswith(f"(Tobias: {typed})")
    anchors = mira.page.locator(".post").last.locator("a").all()
    assert [anchor.text_content() for anchor in anchors] == links
    assert [anchor.get_attribute("href") for anchor in anchors] == links


def test_shift_enter_makes_one_post_of_several_lines(mira, tobias):
    tobias.heard()
    mira.box.press_sequentially(":waits.")
    mira.box.press("Shift+Enter")
    mira.box.press_sequentially("quit")
    mira.box.press("Enter")
    mira.heard()
    assert tobias.heard() == "Mira waits.\n  | quit"
    assert mira.page.locator(".post").last.inner_text() == "Mira waits.\nquit"


def test_a_paste_is_one_post(mira, tobias):
    tobias.heard()
    pasted = "Home is far, she thinks.\r\nhome\r\n\r\nquit\r\n"
    mira.page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    mira.box.press("ControlOrMeta+V")
    mira.box.press("Enter")
    mira.heard()
    assert tobias.heard() == "Mira: Home is far, she thinks.\n  | home\n  |\n  | quit"


def test_up_brings_back_a_refused_post_but_never_a_password(mira):
    too_long = ":" + "x" * 16_001
    for line in (too_long, f"con Mira {PASSWORD}", f"login Mira {PASSWORD}"):
        mira.send(line)
    mira.expect("16,001 characters")
    mira.box.press("ArrowUp")
    assert mira.box.input_value() == too_long
    mira.box.clear()


def test_a_password_is_typed_into_a_hidden_box(server, visitor):
    server.create("Ash").quit()
    visitor.expect("connect NAME PASSWORD")
    visitor.send("connect Ash")
    visitor.expect("Password:")
    expect(visitor.page.locator("input[type=password]")).to_be_focused()
    visitor.page.keyboard.type(f"{PASSWORD}\n")
    visitor.expect("Welcome back, Ash.")
    expect(visitor.page.locator("textarea")).to_be_focused()
    visitor.box.press("ArrowUp")
    assert PASSWORD not in visitor.box.input_value() + visitor.page.content()


def test_a_closed_connection_can_be_reopened_without_losing_a_draft(visitor):
    visitor.expect("connect NAME PASSWORD")
    visitor.send("quit")
    visitor.expect("The connection has closed")
    visitor.box.fill(":was in the middle of this.")
    visitor.page.get_by_role("button", name="Reconnect").click()
    visitor.expect("connect NAME PASSWORD")
    assert visitor.box.input_value() == ":was in the middle of this."


def test_nothing_runs_off_the_side_of_a_phone(server, browser):
    tab = Tab(browser, server.web_port, viewport={"width": 360, "height": 640})
    server.create("Dragar ti'Carthamine_of_the_Long_Road", tab)
    for line in ("help", "help compose", "set", "who", "look", ":" + "a" * 300):
        tab.do(line)
    overflow = tab.page.locator("#story").evaluate("story => story.scrollWidth - story.clientWidth")
    tab.close()
    assert overflow == 0


@pytest.mark.parametrize("origin", ["https://example.com", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_open_the_socket(server, origin):
    with pytest.raises(InvalidStatus):
        server.websocket(origin=origin)


@pytest.mark.parametrize("message", ["look", "[]", '["text", [1], {}]', "[" * 5_000, b"\xff"])
def test_a_malformed_message_is_explained(server, message):
    client = server.websocket()
    client.socket.send(message)
    client.expect("A message has the form")
    client.send("who")
    client.expect("online")


def fetch(server, path, method="GET", body=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=PATIENCE)
    connection.request(method, path, body)
    with connection.getresponse() as response:
        connection.close()
        return response


def test_the_front_door_leads_to_the_page(server):
    for path in ("/", "/play"):
        assert fetch(server, path).getheader("Location") == "/play/"
    assert "default-src 'self'" in fetch(server, "/play/").getheader("Content-Security-Policy")


def test_other_addresses_give_nothing(server):
    stock = ["/admin/", "/webclient/", "/webclientdata", "/api/", "/characters/", "/channels/"]
    files = ["/static/", "/secret.key", "/play/../secret.key", "/play/%2e%2e/site.py", "/play/x"]
    assert {fetch(server, path).status for path in stock + files} == {404}
    assert fetch(server, "/play/", "POST", b"x" * 200_000).status == 405
