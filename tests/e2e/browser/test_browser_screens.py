"""Each screen of the client: fights by buttons, a phone's width, barriers, and a long night."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Relay, Tab
from tests.support.server import PASSWORD

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}
SIDEWAYS = """[...document.querySelectorAll("html, .hall, #story, .panel, dialog")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.id || box.className)"""
MOST_MOVES = 40


def inspect(tab, *, in_panels=False):
    """Light on a desktop, then dark on a phone."""
    within = "#panels" if in_panels else "html"
    assert tab.barriers(within) == []
    tab.page.set_viewport_size(PHONE)
    tab.page.emulate_media(color_scheme="dark")
    if in_panels:
        tab.button("Panels").click()
    assert tab.barriers(within) == []
    assert tab.page.evaluate(SIDEWAYS) == []
    if in_panels:
        tab.page.keyboard.press("Escape")
    tab.page.set_viewport_size(DESKTOP)
    tab.page.emulate_media(color_scheme="light")


@pytest.fixture(scope="module")
def relay(server):
    with Relay(server.web_port) as relay:
        yield relay


@pytest.fixture(scope="module")
def finn(server):
    return server.create("Finn")


@pytest.fixture(scope="module")
def oda(browser, relay):
    tab = Tab(browser, relay.port, viewport=DESKTOP).sign_up("Oda ti'Carthamine_of_the_Long_Road")
    yield tab
    tab.close()
    assert tab.errors == []


def test_the_way_in_and_out(server, browser):
    server.create("Ash").quit()
    tab = Tab(browser, server.web_port, viewport=DESKTOP)
    tab.button("Make a character").click()
    expect(tab.page.get_by_label("Password")).to_have_attribute("autocomplete", "new-password")
    inspect(tab)
    tab.button("Log in").click()
    expect(tab.page.get_by_label("Character name")).to_be_focused()
    tab.page.keyboard.type("Ash")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type("wrong\n")
    expect(tab.page.get_by_role("alert")).to_contain_text("password")
    inspect(tab)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.page.keyboard.press("Enter")
    tab.until("live").box.fill("/quit")
    tab.box.press("Enter")
    assert "quit" not in tab.until("ended").stored()
    tab.button("Come back").click()
    tab.until("live").button("Settings").click()
    tab.button("Change character").click()
    expect(tab.page.get_by_role("link", name="Ash")).to_be_visible()
    inspect(tab)
    tab.button("Log out").click()
    expect(tab.button("Log in")).to_be_visible()
    tab.close()


def test_the_story_pages_and_settings(oda, finn, relay):
    for player in (oda, finn):
        player.do("goto Tavern")
    for line in (":" + "a" * 300, "help compose", "who", "dream map"):
        oda.write(f"/{line}")
    for line in ("say Oh.", "retcon", "ooc https://example.com", "roll 2d10", "serendipity rope"):
        finn.do(line)
    finn.do("page Oda ti'Carthamine_of_the_Long_Road=Hello.")
    oda.button("Yes").wait_for()
    inspect(oda)
    oda.button("No").click()
    oda.button("Finn 1 unread").click()
    relay.cut()
    inspect(oda.until("lost"))
    relay.mend()
    oda.until("live").button(re.compile("^Story")).click()
    oda.button("Settings").click()
    inspect(oda)
    oda.choose("Dark")
    oda.page.reload()
    expect(oda.page.locator("html")).to_have_css("color-scheme", "dark")
    oda.until("live").button("Settings").click()
    oda.choose("Auto")
    oda.button("Close").click()


def test_the_map_and_the_sheet(oda):
    oda.do("goto Goldwyn")
    oda.button("Yes").click()
    oda.choose("Map")
    oda.button("Ostrix Stables").click()
    expect(oda.page.get_by_role("heading", level=1)).to_have_text("Ostrix Stables")
    oda.page.get_by_text("As a list").click()
    expect(oda.panels).to_contain_text("Ostrix Stables (you are here): north to Smiths' Row")
    inspect(oda, in_panels=True)
    oda.choose("Sheet")
    oda.do("sheet pregen")
    expect(oda.panels.locator(".gauge").first).to_have_text("Hit points 15 of 15")
    inspect(oda, in_panels=True)


@pytest.mark.parametrize("dream", ["Goldwyn", "Faire"])
def test_a_round_is_fought_by_buttons(oda, finn, dream):
    for line in ("stop", f"goto {dream}", "yes", "sheet pregen"):
        oda.write(f"/{line}")
        finn.do(line)
    oda.heard()
    finn.do("attack Oda")
    oda.button("Yes").click()
    moves = oda.panels.get_by_role("group", name="Moves")
    expect(oda.panels).to_contain_text("Round 1")
    attack = moves.get_by_role("button", name=re.compile(r"^Attack Finn.*\d%")).first
    # If Finn's blow comes first, Oda is asked about a defence.
    decline = moves.get_by_role("button", name="No", exact=True)
    expect(attack.or_(decline)).to_be_visible()
    inspect(oda, in_panels=True)
    assert oda.barriers("#story .post:nth-last-child(-n + 6)") == []
    story = ""
    for _ in range(MOST_MOVES):
        for button in (attack, decline, moves.get_by_role("button").first):
            if button.count():
                button.click()
                break
        finn.send("no")
        finn.do("pass")
        story += oda.heard()
        if re.search("Round 2|The fight is over", story):
            break
    assert re.search("Round 2|The fight is over", story)
    assert re.search(r"\[Fight\] Oda.* Finn", story)


def test_a_double_click_presses_once_and_the_focus_stays_near(oda):
    for line in ("stop", "dream new Cellar"):
        oda.do(line)
    oda.choose("Here")
    timestop = oda.panels.locator(".part", has_text="Timestop")
    timestop.get_by_role("button").hover(position={"x": 15, "y": 10})
    for count in (1, 2):
        oda.page.mouse.down(click_count=count)
        oda.page.mouse.up(click_count=count)
        # The first click is answered, and another button lies under the second.
        oda.button("Renew").hover(position={"x": 15, "y": 10})
        expect(timestop if count == 1 else oda.button("Renew")).to_be_focused()
    assert oda.heard().count("[Timestop]") == 1


def test_on_a_phone_unread_counts_and_questions_always_show(server, browser, finn):
    tab = Tab(browser, server.web_port, viewport=PHONE, has_touch=True, is_mobile=True)
    tab.sign_up("Dove").button("Panels").tap()
    for line in ("stop", "goto Tavern", "summon Dove", "page Dove=Come.", "newbie Anyone?"):
        finn.do(line)
    for always_shown in (tab.button("Yes"), tab.button("2 unread in all")):
        expect(always_shown).to_be_in_viewport(ratio=1)
    expect(tab.panels).to_be_visible()
    tab.button("Yes").tap(trial=True)
    tab.button("2 unread in all").tap()
    tab.expect("Come.")
    expect(tab.button("1 unread in all")).to_be_in_viewport(ratio=1)
    tab.close()


def test_on_a_phone_enter_makes_a_line_and_the_button_sends(server, browser):
    tab = Tab(browser, server.web_port, viewport=PHONE, has_touch=True, is_mobile=True)
    tab.sign_up("Bay").box.press_sequentially("One.\nTwo.")
    tab.button("Send").tap()
    tab.expect('Bay says, "One.\nTwo."')
    tab.close()


def test_ten_thousand_entries_leave_the_page_small_and_the_reader_in_place(server, browser):
    tab, sockets = Tab(browser, server.web_port, viewport=DESKTOP), []

    def tap(socket):
        socket.connect_to_server().on_message(socket.send)
        sockets.append(socket)

    def arrive(numbers):
        posts = [
            {"type": "post", "kind": "speech", "id": f"{n}", "spans": [[f"Post {n}.", "prose"]]}
            for n in numbers
        ]
        sockets[-1].send(json.dumps(["show", posts, {}]))

    def place_of(number):
        return tab.story.get_by_text(f"Post {number}.").bounding_box()["y"]

    tab.page.route_web_socket(re.compile("/play/socket"), tap)
    tab.sign_up("Cress")
    arrive(range(10_000))
    expect(tab.story.get_by_text("Post 9999.")).to_be_in_viewport()
    expect(tab.story.get_by_text("Post 9850.")).to_be_attached()

    tab.story.evaluate("story => story.scrollTo(0, 0)")
    tab.button("Latest").wait_for()
    before = place_of(9850)
    tab.button("Read earlier").click()
    expect(tab.story.get_by_text("Post 9700.")).to_be_attached()
    arrive(range(10_000, 11_000))
    tab.button("1,000 new").wait_for()
    assert place_of(9850) == pytest.approx(before, abs=2)
    assert tab.page.locator("*").count() < 2_500
    tab.button("1,000 new").click()
    expect(tab.story.get_by_text("Post 10999.")).to_be_in_viewport()
    tab.close()


def test_a_gm_acts_for_those_who_are_ticked(server, browser):
    gm, player = (
        Tab(browser, server.web_port, viewport=DESKTOP).sign_up("Arbiter"),
        server.create("Pike"),
    )
    for line in (
        "dream new Lists", "dream open", "group new Tilters", "group set Tilters rules=furre",
        "dream group Tilters", "npc new 2 Bandit",
    ):  # fmt: skip
        gm.write(f"/{line}")
    for line in ("goto Lists", "yes", "sheet pregen"):
        player.do(line)
    gm.choose("GM")
    gm.page.get_by_role("checkbox", name="Bandit 2").check()
    gm.button("Hide").click()
    expect(gm.panels).to_contain_text("Bandit 2 unhurt, hidden")
    inspect(gm, in_panels=True)
    gm.button("Clear").click()
    gm.page.get_by_role("checkbox", name="Pike").press("Space")
    gm.button("Tell privately…").press("Enter")
    expect(gm.box).to_be_focused()
    gm.page.keyboard.type("A cold wind.\n")
    player.expect("[Only for Pike] A cold wind.")
    gm.close()
    assert gm.errors == []
