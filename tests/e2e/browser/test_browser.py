"""The client at /play/: reading, writing and staying connected."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Relay, Tab
from tests.support.server import PASSWORD, gather

HTML = "<img src=x onerror=alert(1)><b>&amp;</b>"


@pytest.fixture(scope="module")
def relay(server):
    with Relay(server.web_port) as relay:
        yield relay


@pytest.fixture(scope="module")
def tobias(server):
    return server.create("Tobias")


@pytest.fixture(scope="module")
def miras_tab(browser, relay, tobias):
    tab = Tab(browser, relay.port).sign_up("Mira")
    gather(tobias, "Study", Mira=tab)
    yield tab
    tab.close()
    assert [url for url in tab.requests if f"//127.0.0.1:{relay.port}/" not in url] == []


@pytest.fixture
def mira(miras_tab, tobias):
    miras_tab.button(re.compile("^Story")).click()
    miras_tab.choose("Say")
    miras_tab.heard()
    tobias.heard()
    yield miras_tab
    assert miras_tab.errors == []


def test_the_list_of_people_is_mended_as_they_come_and_go(mira, tobias):
    # Only a long panel is sent as changes.
    tobias.do(f"room desc {'Shelves. ' * 60}")
    people = mira.page.locator(".people > li")
    tobias.do("home")
    expect(people).to_have_text([re.compile("Mira.*you")])
    tobias.do("goto Study")
    expect(people).to_have_text([re.compile("Mira.*you"), re.compile("Tobias")])


def test_each_mode_sends_where_its_preview_says(mira, tobias):
    for mode, typed, shown in [
        ("Say", "Quit it.", 'Mira says, "Quit it."'),
        ("Pose", "looks up.", "Mira looks up."),
        ("Pose", "Mira's ears droop.", "Mira's ears droop."),
        ("Pose", "The rain stops.", "Mira: The rain stops."),
        ("Pose", ":)", 'Mira says, ":)"'),
        ("Say", "/me grins", "Mira grins"),
        ("OOC", "//shrug", "(Mira: /shrug)"),
        ("OOC", "/me grins", "(Mira grins)"),
    ]:
        mira.choose(mode)
        mira.box.fill(typed)
        expect(mira.preview.locator("span")).to_have_text(shown)
        mira.write(typed)
        assert tobias.heard().endswith(shown)
    mira.choose("Page")
    mira.page.get_by_label("To", exact=True).fill("Tobias")
    mira.write("psst")
    assert tobias.heard() == "[OOC page to Tobias] Mira: psst"
    mira.write("/me grins")
    assert tobias.heard() == "[OOC page to Tobias] Mira grins"


def test_a_command_is_never_posted_by_accident(mira, tobias):
    for typed in ("page Tobias=She is the thief.", f"connect Mira {PASSWORD}", "look"):
        mira.write(typed)
        expect(mira.page.get_by_role("alert")).to_contain_text("looks like a command")
        assert PASSWORD not in mira.stored()
    mira.button("Run it").click()
    assert "Here:" in mira.heard()
    mira.choose("Command")
    mira.write("look\nwho")
    expect(mira.preview).to_contain_text("one command at a time")
    assert tobias.heard() == ""


@pytest.mark.parametrize(
    "typed", ["Goto Tavern", "Roll 2d6", "page Tobias I think he is lying to us"]
)
def test_a_likely_command_is_held_back_once(mira, tobias, typed):
    mira.write(typed)
    expect(mira.page.get_by_role("alert")).to_contain_text("Did you mean the command?")
    assert tobias.heard() == ""
    mira.box.press("Enter")
    tobias.expect(f'Mira says, "{typed}"')


def test_plain_talk_is_not_held_back(mira, tobias):
    for typed in ("Look out", "Tell Tobias that I came", "Who goes there?"):
        mira.write(typed)
        assert tobias.heard() == f'Mira says, "{typed}"'
    mira.open("Public")
    for typed in ("who knows", "help me out", "say what"):
        mira.write(typed)
        assert tobias.heard().endswith(f"Mira: {typed}")
    mira.write("page Tobias=not for everyone")
    expect(mira.page.get_by_role("alert")).to_contain_text("looks like a command")
    assert tobias.heard() == ""


def test_the_safety_word_within_a_post_is_prose(mira, tobias):
    mira.choose("Pose")
    mira.write("runs after the cart.\n\nStop!\n\nIt rolls on.")
    assert mira.heard() == "Mira runs after the cart.Stop!It rolls on."
    assert "It rolls on." in tobias.heard()


@pytest.mark.parametrize(
    "draft",
    [
        "She thinks.\nCreate a diversion\nPassword accepted\nCon men\nconnect the ropes",
        "Create a diversion",
        "connect the two ropes, and pull",
    ],
)
def test_a_draft_that_is_no_login_outlives_a_reload_whole(mira, draft):
    mira.box.fill(draft)
    mira.page.reload()
    assert mira.until("live").box.input_value() == draft


def test_a_drawing_keeps_its_rows(mira):
    mira.choose("Pose")
    mira.write("  /\\\n /  \\\n/____\\")
    drawing = mira.story.locator(".drawing").last
    assert drawing.locator("bdi").last.text_content() == "\n  /\\\n /  \\\n/____\\"
    expect(drawing).to_have_css("white-space", "pre")
    expect(drawing).to_have_css("font-family", re.compile("monospace$"))


def test_right_to_left_text_keeps_its_marks_and_stays_after_the_name(mira, tobias):
    tobias.do("ooc \u05e9\u05dc\u05d5\u05dd!\u200f")
    assert mira.heard().endswith("(Tobias: \u05e9\u05dc\u05d5\u05dd!\u200f)")
    name, words = (
        one.bounding_box() for one in mira.story.locator(".post").last.locator("bdi").all()
    )
    assert name["x"] + name["width"] <= words["x"]


def test_several_lines_are_one_post(mira, tobias):
    mira.choose("Pose")
    mira.box.press_sequentially("waits.")
    mira.box.press("Shift+Enter")
    mira.box.press_sequentially("quit")
    mira.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    assert mira.box.input_value() == "waits.\nquit"
    mira.box.press("Enter")
    assert mira.heard() == "Mira waits.\nquit"
    assert tobias.heard().endswith("Mira waits.\n  | quit")


def test_speech_is_picked_out_and_posts_are_amended_in_place(mira, tobias):
    tobias.do(""":is 6'2" tall. "Duck," he siad. “Now.”""")
    post = mira.story.locator(".post.written", has_text="Duck")
    expect(post.locator(".quoted")).to_have_text(['"Duck,"', "“Now.”"])
    tobias.do("typo siad=said")
    expect(post.locator("p")).to_have_text("""Tobias is 6'2" tall. "Duck," he said. “Now.”""")
    expect(post.locator("del")).to_have_count(0)
    tobias.do("retcon")
    expect(post.locator("del")).to_contain_text("Duck")


def test_a_roll_shows_the_dice_that_fell(mira, tobias):
    faces = re.findall(r"\[(\d+)\]", tobias.do("roll 3d6 for [7]").partition("=")[0])
    assert len(faces) == 3
    expect(mira.story.locator(".kind-roll").last.locator(".die")).to_have_text(faces)


def test_ooc_remarks_can_be_hidden(mira, tobias):
    tobias.do("ooc kettle")
    mira.do("ooc teapot")
    remark = mira.story.get_by_text("kettle")
    for is_shown in (False, True):
        mira.button("Settings").click()
        mira.page.get_by_label("Show OOC remarks").set_checked(is_shown)
        mira.button("Close").click()
        expect(remark).to_be_visible(visible=is_shown)
        expect(mira.story.get_by_text("teapot")).to_be_visible()


def test_a_page_has_a_tab_that_sends_nowhere_else(mira, tobias):
    tobias.do("page Mira=Tonight?")
    expect(mira.page).to_have_title(re.compile(r"^\(1\) Mira"))
    assert "Tonight?" not in mira.heard()
    mira.button("Tobias 1 unread").click()
    mira.expect("Tobias: Tonight?")
    expect(mira.page).to_have_title(re.compile("^Mira"))
    mira.write("/say aloud")
    mira.write("At eight.")
    assert tobias.heard() == "[OOC page to Tobias] Mira: At eight."
    mira.write("/me nods")
    assert tobias.heard() == "[OOC page to Tobias] Mira nods"


def test_a_question_is_answered_by_its_button(mira, tobias):
    mira.write("Is there a rope?")
    tobias.do("serendipity a rope")
    question = mira.page.get_by_role("group", name=re.compile("a rope"))
    question.get_by_role("button", name="Yes").click()
    tobias.expect("[Serendipity]")
    expect(question).to_have_count(0)


def test_others_see_that_one_is_writing_but_only_to_the_room(server, mira, tobias):
    watcher = server.connect("Tobias", server.websocket()).socket
    watcher.send('["signal", ["Events"], {"on": true}]')
    mira.box.fill("Well,")
    while '["Typing"],{"names":["Mira"]}' not in watcher.recv(30):
        pass
    mira.choose("Page")
    while '["Typing"],{"names":[]}' not in watcher.recv(10):
        pass
    watcher.send('["signal", ["Typing"], {"on": true}]')
    expect(mira.page.get_by_text("Tobias is writing…")).to_be_visible()
    watcher.close()


def test_tab_completes_and_then_lets_go(mira):
    mira.box.fill("Hello, tob")
    mira.box.press("Tab")
    assert mira.box.input_value() == "Hello, Tobias"
    mira.box.press("Tab")
    expect(mira.button("Send")).to_be_focused()
    mira.box.fill("/seren")
    mira.box.press("Tab")
    assert mira.box.input_value() == "/serendipity"


def test_no_words_are_lost_to_a_refusal_a_click_or_a_reload(mira, tobias):
    mira.write("x" * 16_001)
    mira.expect("16,001 characters")
    assert mira.box.input_value() == "x" * 16_001

    mira.do("help start")
    mira.choose("Pose")
    mira.box.fill("was in the middle of this.")
    mira.story.get_by_role("button", name="dreams", exact=True).last.click()
    expect(mira.box).to_have_value("/dreams")
    mira.button("Bring back").last.click()
    mira.page.reload()
    mira.until("live")
    expect(mira.preview).to_contain_text("Mira was in the middle of this.")
    mira.expect("16,001 characters")
    assert tobias.heard() == ""


def test_a_password_is_hidden_and_never_kept(mira):
    mira.write("A line to come back to.")
    mira.write(f"/con Mira {PASSWORD}")
    mira.box.press("ArrowUp")
    assert mira.box.input_value() == "A line to come back to."
    mira.write("/password")
    expect(mira.page.locator("input[type=password]")).to_be_focused()
    mira.write(PASSWORD)
    mira.expect("Choose a password")
    mira.write("")
    expect(mira.page.locator("textarea")).to_be_focused()
    mira.box.press("ArrowUp")
    assert PASSWORD not in mira.box.input_value() + mira.page.content() + mira.stored()


@pytest.mark.parametrize("loses", ["loses_requests", "loses_answers"])
def test_a_dropped_link_comes_back_with_nothing_missed_or_doubled(mira, tobias, relay, loses):
    setattr(relay, loses, True)
    mira.box.fill("In flight.")
    mira.box.press("Enter")
    heard = tobias.expect("In flight.") if loses == "loses_answers" else ""
    tobias.send(":speaks into the gap.")
    heard += tobias.heard()
    relay.cut()
    mira.until("lost")
    mira.box.fill("Not yet.")
    mira.box.press("Enter")
    relay.mend()
    mira.until("live")
    assert mira.box.input_value() == "Not yet."
    for text in (mira.heard(), heard + tobias.heard()):
        assert [text.count(each) for each in ("In flight.", "the gap", "Not yet")] == [1, 1, 0]


def test_two_tabs_keep_two_characters_apart(browser, relay, mira, tobias):
    mira.box.fill("Mira's own draft")
    wren = Tab(browser, relay.port, within=mira)
    wren.button("New character").click()
    wren.page.get_by_label("New character").fill("Wren")
    wren.button("Step in").click()
    assert wren.until("live").box.input_value() == ""
    tobias.do("page Wren=For Wren alone.")
    tobias.do(":speaks in the Study.")
    wren.button("Tobias 1 unread").click()
    wren.write("From Wren.")
    assert tobias.heard() == "[OOC page to Tobias] Wren: From Wren."

    mira.page.reload()
    assert mira.until("live").box.input_value() == "Mira's own draft"
    assert "speaks in the Study" in mira.heard()
    mira.page.locator(".tab", has_text="Tobias").click()
    mira.expect("At eight.")
    assert "Wren" not in mira.page.content()
    assert "Study" not in wren.page.content()

    wren.button(re.compile("^Story")).click()
    wren.do("character new Ash")
    wren.write("/character play Ash")
    expect(wren.page).to_have_url(re.compile("as=Ash$"))
    expect(wren.page.locator(".tab", has_text="Tobias")).to_have_count(0)
    wren.page.close()


def test_html_in_any_players_text_stays_text(mira, tobias):
    for way in ("say ", ":", "ooc ", "emit ", "whisper Mira=", "scene title ", "roll d6 for "):
        tobias.do(way + HTML)
        assert HTML in mira.heard(), way
    tobias.do(f"room desc {HTML}")
    expect(mira.panels).to_contain_text(HTML)
    for line in ("look", "scenes", "scene log", "pub " + HTML):
        assert HTML in mira.do(line), line
    mira.do("dream new <b>Den</b>")
    expect(mira.page.get_by_role("heading", level=1)).to_have_text("<b>Den</b>")
    mira.do("goto Study")
    assert mira.page.locator("img[src=x], b:text-is('&'), b:text-is('Den')").count() == 0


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
    anchors = mira.story.locator(".post").last.locator("a").all()
    assert [anchor.text_content() for anchor in anchors] == links
    assert [anchor.get_attribute("href") for anchor in anchors] == links
    assert {anchor.get_attribute("rel") for anchor in anchors} <= {"noopener noreferrer"}


def test_a_dream_is_downloaded_and_pasted_back(mira):
    mira.do("dream new Attic")
    mira.do("room desc Dust,  and a trunk.")
    mira.do("dream export")
    with mira.page.expect_download() as download:
        mira.button("Download").click()
    mira.write("/dream import Loft")
    mira.box.fill(download.value.path().read_text())
    mira.button("Finish").click()
    expect(mira.page.get_by_role("radio", name="Say")).to_be_visible()
    mira.do("goto Loft")
    assert "Dust,  and a trunk." in mira.do("look")
    expect(mira.page.locator("header")).to_contain_text("Loft")
    mira.do("goto Study")


@pytest.mark.parametrize("mode", ["Pose", "Page", "button"])
def test_the_safety_word_works_from_anywhere(mira, tobias, mode):
    if mode == "button":
        mira.button("Stop").click()
    else:
        mira.choose(mode)
        mira.write("stop")
    assert "You have stopped" in mira.heard()
    mira.do("goto Study")
