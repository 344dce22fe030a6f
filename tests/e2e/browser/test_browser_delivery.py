"""The client loses no words: read marks, acknowledged sending, and several tabs and devices."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Relay, Tab
from tests.support.processes import eventually
from tests.support.server import gather

NEWS = "New from here"
A_QUARTER_HOUR_ON = "{ const now = Date.now; Date.now = () => now() + 15 * 60_000; }"


def lines(tab):
    return tab.story.locator(".post .words, .new-from-here")


def expect_last(tab, *texts):
    """The conversation ends with these, and holds each once."""
    wanted = re.compile("|".join(map(re.escape, texts)))
    expect(lines(tab).filter(has_text=wanted)).to_contain_text(texts)
    expect(lines(tab).filter(has_text=wanted)).to_have_count(len(texts))
    expect(lines(tab).last).to_contain_text(texts[-1])


@pytest.fixture(scope="module")
def relay(server):
    with Relay(server.web_port) as relay:
        yield relay


@pytest.fixture(scope="module")
def tobias(server):
    return server.create("Tobias")


@pytest.fixture(scope="module")
def miras_browser(browser, relay, tobias):
    """A tab that plays nobody, which keeps the cookies and storage for those that do."""
    first = Tab(browser, relay.port).sign_up("Mira")
    gather(tobias, "Study", Mira=first)
    first.page.goto(f"http://127.0.0.1:{relay.port}/play/icon.svg")
    yield first
    first.close()


@pytest.fixture
def new_tab(browser, relay, miras_browser):
    tabs = []

    def open_one():
        tabs.append(Tab(browser, relay.port, within=miras_browser, playing="Mira"))
        return tabs[-1].until("live")

    yield open_one
    for tab in tabs:
        tab.page.close()
        assert tab.errors == []
    miras_browser.page.evaluate("localStorage.clear()")


def send_into_a_dead_link(tab, relay, text, loses="loses_requests"):
    setattr(relay, loses, True)
    tab.box.fill(text)
    tab.box.press("Enter")
    expect(tab.story.locator(".pending")).to_contain_text(text)


def test_what_came_in_a_long_drop_is_in_order_and_unread_on_every_device(
    new_tab, browser, server, relay, tobias
):
    mira = new_tab()
    tobias.do("page Mira=Before.")
    mira.open("Tobias")
    mira.expect("Before.")
    mira.open("Story")
    relay.cut()
    for line in ("page Mira=One.", "pub Chatter.", "page Mira=Two.", ":waits."):
        tobias.do(line)
    mira.until("lost")
    relay.mend(elsewhere=True)
    expect_last(mira.until("live"), NEWS, "Tobias waits.")
    phone = Tab(browser, server.web_port).log_in("Mira")
    for device in (mira, phone):
        expect(device.button("Tobias 2 unread")).to_be_visible()
        expect(device.button("Public 1 unread")).to_be_visible()

    mira.open("Tobias")
    expect_last(mira, "Before.", NEWS, "One.", "Two.")
    expect(phone.page).to_have_title(re.compile(r"^\(1\) Mira"))
    phone.open("Public")
    expect(mira.page).to_have_title(re.compile("^Mira"))
    phone.open("Tobias")
    expect_last(phone, "Before.", "One.", "Two.")
    phone.close()


def test_a_page_just_after_the_tab_closed_is_unread(new_tab, tobias):
    new_tab().page.close()
    tobias.do("page Mira=Just missed you.")
    mira = new_tab()
    mira.button("Tobias 1 unread").click()
    expect_last(mira, "Two.", NEWS, "Just missed you.")


def test_no_past_is_offered_between_an_unread_page_and_a_later_one_of_her_own(server, new_tab):
    first = new_tab()
    server.create("Quill").do("page Mira=Unopened.")
    first.do("page Quill=Crossed in the post.")
    first.page.close()
    mira = new_tab()
    mira.button("Quill 1 unread").click()
    expect_last(mira, NEWS, "Unopened.", "Crossed in the post.")
    expect(mira.button("Read earlier")).to_have_count(0)


@pytest.mark.parametrize("loses", ["loses_requests", "loses_answers"])
def test_a_post_into_a_dead_link_outlives_the_tab_and_is_sent_once(new_tab, relay, tobias, loses):
    mira, text = new_tab(), f"The link {loses}."
    send_into_a_dead_link(mira, relay, text, loses)
    heard = tobias.expect(text) if loses == "loses_answers" else ""
    mira.page.close()
    relay.cut()
    relay.mend()
    mira = new_tab()
    assert eventually(lambda: "sending/" not in mira.stored())
    assert (heard + tobias.heard()).count(text) == 1
    expect_last(mira, text)
    assert mira.box.input_value() == ""


@pytest.mark.parametrize("elsewhere", [False, True], ids=["resumed", "logged in again"])
def test_a_post_is_never_sent_by_itself_to_another_room(new_tab, server, relay, tobias, elsewhere):
    mira = new_tab()
    send_into_a_dead_link(mira, relay, "For the Study alone.")
    relay.cut()
    by_telnet = server.connect("Mira")
    by_telnet.do("goto Tavern")
    relay.mend(elsewhere=elsewhere)
    expect(mira.box).to_have_value("For the Study alone.")
    mira.expect("you are no longer where you wrote it")
    assert "Study alone" not in by_telnet.heard() + by_telnet.do("goto Study") + tobias.heard()
    by_telnet.quit()


def test_a_post_is_offered_back_long_afterwards(new_tab, relay, tobias):
    mira = new_tab()
    send_into_a_dead_link(mira, relay, "Stale by now.")
    relay.cut()
    mira.page.evaluate(A_QUARTER_HOUR_ON)
    relay.mend(elsewhere=True)
    expect(mira.box).to_have_value("Stale by now.")
    expect(mira.story.locator(".pending")).to_have_count(0)
    assert "Stale" not in tobias.heard()


def test_two_tabs_of_one_character_keep_both_drafts(new_tab):
    tabs = {"First draft.": new_tab(), "Second draft.": new_tab()}
    for draft, tab in tabs.items():
        tab.box.fill(draft)
    for draft, tab in tabs.items():
        tab.page.reload()
        assert tab.until("live").box.input_value() == draft
    for tab in tabs.values():
        tab.page.close()
    mira = new_tab()
    aside = mira.page.locator(".set-aside bdi").text_content()
    assert {mira.box.input_value(), aside} == set(tabs)


def test_a_draft_stored_without_a_tabs_id_is_taken_up(miras_browser, new_tab):
    draft = '{"text": "Kept.", "mode": "pose", "to": "", "aside": []}'
    miras_browser.page.evaluate("draft => localStorage['draft/Mira/story'] = draft", draft)
    expect(new_tab().preview).to_contain_text("Kept.")


def test_a_long_absence_opens_at_the_news_and_can_be_read_back_later(new_tab, tobias):
    def post(tab, number):
        return tab.story.get_by_text(f"counts {number}.")

    # More than the game sends at once.
    for number in range(220):
        tobias.send(f":counts {number}.")
    tobias.heard()
    mira = new_tab()
    expect(post(mira, 219)).to_be_attached()
    expect(mira.story.get_by_text(NEWS)).to_be_in_viewport()
    post(mira, 60).scroll_into_view_if_needed()
    expect(mira.button(re.compile(r"^1[45]\d new"))).to_be_visible()
    before = post(mira, 60).bounding_box()["y"]
    mira.open("Public")
    mira.open("Story")
    assert post(mira, 60).bounding_box()["y"] == pytest.approx(before, abs=2)
    mira.button(re.compile(r"\d new$")).click()
    expect(mira.page).to_have_title(re.compile("^Mira"))

    other = new_tab()
    expect(other.page).to_have_title(re.compile("^Mira"))
    other.page.close()
    mira = new_tab()
    for oldest in (170, 120, 70, 20):
        expect(post(mira, oldest)).to_be_attached()
        expect(post(mira, oldest - 1)).to_have_count(0)
        mira.button("Read earlier").click()
    expect_last(mira, *(f"counts {number}." for number in range(220)))
    expect(post(mira, 20)).to_be_in_viewport()

    assert "counts 219." not in mira.do("scene log")
    mira.button("more").click()
    assert "counts 219." in mira.heard()


def test_news_is_shown_until_it_has_been_on_the_screen(new_tab, tobias):
    for line in ("dream new Loft", "dream invite Mira", "goto Study"):
        tobias.do(line)
    first = new_tab()
    first.expect("Loft")
    first.page.reload()
    first.until("live").heard()
    assert "Loft" not in new_tab().heard()


def test_another_character_hears_nothing_of_the_last_and_logging_out_ends_every_tab(
    browser, server, tobias
):
    ash = Tab(browser, server.web_port).sign_up("Ash")
    ash.do("character new Birch")
    tobias.do("page Ash=For Ash alone.")
    tobias.do("page Birch=For Birch.")
    expect(ash.page.get_by_role("log")).to_contain_text("For Ash alone.")
    ash.write("/character play Birch")
    expect(ash.button("Tobias 1 unread")).to_be_visible()
    expect(ash.page.get_by_role("log")).to_contain_text("For Birch.")
    assert "Ash alone" not in ash.page.content()

    other = Tab(browser, server.web_port, within=ash, playing="Ash").until("live")
    other.box.fill("Half a thought")
    ash.button("Settings").click()
    with ash.page.expect_event("dialog") as warning:
        ash.button("Log out").click(no_wait_after=True)
    assert "unsent words" in warning.value.message
    warning.value.accept()
    for tab in (ash, other):
        expect(tab.button("Log in")).to_be_visible()
        assert not re.search("Ash|Birch|thought", tab.stored() + tab.page.content())
    assert not re.search("Ash|Birch", tobias.do("who"))
    ash.close()


def test_logging_out_on_the_site_ends_the_clients_tabs_too(browser, server):
    cedar = Tab(browser, server.web_port).sign_up("Cedar")
    cedar.write("Hello.")
    site = cedar.page.context.new_page()
    site.goto(f"http://127.0.0.1:{server.web_port}/account/")
    site.get_by_role("button", name="Log out").click()
    expect(cedar.button("Log in")).to_be_visible()
    assert "Cedar" not in cedar.stored()
    cedar.close()


# Last, since the restart hangs up on Tobias.
def test_a_post_made_in_a_drop_is_in_its_place_after_a_restart(new_tab, server, relay, tobias):
    mira = new_tab()
    mira.write("Before the drop.")
    relay.cut()
    tobias.do(":speaks in the drop.")
    server.stop()
    relay.target = server.start().web_port
    relay.mend()
    mira.page.evaluate("dispatchEvent(new Event('online'))")
    expect_last(mira.until("live"), "Before the drop.", NEWS, "speaks in the drop.")
