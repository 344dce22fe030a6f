"""Slow scenes in the browser: tabs, the inbox, and a fight, with no command typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.test_browser_delivery import NEWS, expect_last, lines, send_into_a_dead_link
from tests.e2e.browser.test_browser_screens import DESKTOP, MOST_MOVES, inspect
from tests.support.browser import Relay, Tab

ROAD = "The Salt Road"
# At the end of a scene, its earlier posts leave the page.
GATHER_POSTS = """story => {
    window.gathered = new Set();
    const gather = () => story.querySelectorAll(".post .words").forEach(one => gathered.add(one));
    new MutationObserver(gather).observe(story, { childList: true, subtree: true });
    gather();
}"""


def start(tab, title):
    """Gives the scene's number."""
    tab.page.get_by_label("Title").fill(title)
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(title)
    return re.search(r"\d+", tab.page.locator(".title p").inner_text())[0]


def invite(tab, name):
    tab.page.get_by_label("Invite by name").fill(name)
    tab.button("Invite").click()
    tab.expect(f"You invite {name}")


def scroll_to(tab, text, top):
    """By scrolling alone."""
    wanted = tab.story.get_by_text(text)
    for _ in range(100):
        if wanted.count():
            break
        tab.story.evaluate("(story, top) => story.scrollTo(0, top)", top)
        tab.page.wait_for_timeout(100)
    expect(wanted).to_have_count(1)


def test_a_scene_from_its_start_to_its_end(server, browser):
    tobias = server.create("Tobias")
    with Relay(server.web_port) as relay:
        mira = Tab(browser, relay.port, viewport=DESKTOP).sign_up("Mira")
        expect(mira.button("Inbox")).to_have_count(0)
        mira.button("Slow scenes").click()
        road = start(mira, ROAD)
        invite(mira, "Tobias")
        tobias.do("yes")
        mira.page.get_by_text("Change the setting").click()
        mira.page.get_by_label("Setting", exact=True).fill("White flats.\n\nNo shade.")
        for name in ("Story", ROAD):
            mira.open(name)
        mira.button("Set the scene").click()
        mira.expect("sets the scene: White flats.")
        mira.page.get_by_text("Change the pace").click()
        mira.page.get_by_label("A turn waits").select_option("1 day")
        mira.button("Set the pace").click()
        expect(mira.panels).to_contain_text("A turn waits 1 day")

        # All that is typed there, and its answers, stay in its tab.
        mira.choose("Pose")
        mira.write("checks the mule's laod.\n\nIt will hold.")
        mira.write("/typo laod=load")
        mira.expect("Mira checks the mule's load.")
        mira.write("roll 2d6")
        mira.button("Run it").click()
        mira.expect("Mira rolls 2d6")
        mira.write("/roll nonsense")
        expect(mira.box).to_have_value("/roll nonsense")
        mira.box.fill("half a thought")
        tobias.do(f'scene {road}=:squints at the horizon. "Two days, if the well holds."')
        expect(mira.button(f"{ROAD} your turn")).to_be_visible()
        inspect(mira)
        inspect(mira, in_panels=True)
        mira.open("Story")
        expect(mira.box).to_have_value("")
        expect(mira.story).not_to_contain_text(re.compile("mule|Roll|nonsense|invite Tobias"))
        expect(mira.panels).to_contain_text("Ways out")
        tobias.do(f"scene {road}=:waits.")
        mira.button(f"{ROAD} your turn 1 unread").click()
        expect_last(mira, NEWS, "Tobias waits.")
        mira.page.reload()
        expect(mira.until("live").box).to_have_value("half a thought")

        # A post into a dead link is sent once, and what came meanwhile is there once.
        send_into_a_dead_link(mira, relay, "drinks.")
        relay.cut()
        tobias.do(f"scene {road}=:counts the skins.")
        mira.until("lost")
        relay.mend(elsewhere=True)
        expect_last(mira.until("live"), "Tobias waits.", "Tobias counts the skins.", "Mira drinks.")
        mira.open("Story")
        mira.write(f"/scene go {road}")
        expect(mira.story).to_have_attribute("aria-label", ROAD)
        mira.write("sits.")
        expect_last(mira, "Mira drinks.", "Mira sits.")
        mira.open("Story")
        mira.button("Step back").click()
        expect(mira.panels).to_contain_text("Ways out")
        assert mira.errors == []
        mira.close()

    # She comes back on another device, to more than one page of posts.
    for number in range(260):
        tobias.send(f"scene {road}=:takes step {number}.")
    tobias.do("scene new Night Ferry")
    ferry = int(road) + 1
    tobias.do(f"scene invite {ferry}=Mira")
    mira = Tab(browser, server.web_port, viewport=DESKTOP).log_in("Mira")
    waiting = mira.story.get_by_role("button", name=re.compile(f"{ROAD}.*Your turn 260 unread"))
    expect(waiting).to_be_visible()
    inspect(mira)
    waiting.click()
    expect(mira.story.get_by_text("takes step 0.")).to_be_in_viewport()
    tobias.do(f"scene {road}=:arrives.")
    mira.story.evaluate(GATHER_POSTS)
    scroll_to(mira, "Tobias arrives.", 10**6)
    drawn = mira.page.evaluate("[...gathered].map(post => post.textContent).join()")
    assert re.findall(r"takes step (\d+)", drawn) == [str(number) for number in range(260)]
    expect_last(mira, "takes step 259.", "Tobias arrives.")
    mira.story.evaluate("story => story.scrollTo(0, 1e6)")
    expect(mira.button(f"{ROAD} your turn")).to_be_visible()
    scroll_to(mira, "Tobias joins the scene.", 0)
    mira.write("/recall 100")
    expect(mira.story.get_by_role("heading", name="Recall")).to_be_in_viewport()
    expect(mira.story.get_by_text("End of recall.")).not_to_be_in_viewport()
    expect(mira.story.get_by_text("Tobias arrives.")).to_have_count(2)

    # Stop is for that scene alone, and an ending loses no draft.
    mira.button("Yes").click()
    expect(mira.story).to_have_attribute("aria-label", "Night Ferry")
    mira.button("Stop").click()
    mira.expect(f"You have stopped, and left scene {ferry}.")
    mira.button("Close this tab").click()
    mira.open(ROAD)
    mira.box.fill("One last word")
    mira.page.get_by_text("Leave or end it").click()
    mira.button("End the scene").click()
    expect(mira.page.get_by_label("What you had not sent")).to_have_value("One last word")
    inspect(mira)

    tobias.do(f"scene open {ferry}")
    tobias.do(f"scene share {road}")
    mira.button("Read it first").click()
    expect(mira.story.get_by_text("takes step 0.")).to_be_attached()
    mira.button("No").click()
    mira.open("Inbox")
    mira.button("Read along").wait_for()
    inspect(mira)
    mira.button("Read along").click()
    tobias.do(f"scene {ferry}=:casts off.")
    expect_last(mira, "Tobias casts off.")
    expect(mira.box).to_have_count(0)
    mira.button("Ask to join").click()
    mira.expect("You ask Tobias")
    tobias.do("yes")
    mira.write("Wait for me.")
    mira.expect('Mira says, "Wait for me."')

    # A live scene is carried on by a button, and its posts are in the new tab.
    mira.open("Story")
    for line in ("/dream new Attic", "/:dusts a shelf."):
        mira.write(line)
    mira.button("Carry it on slowly").click()
    expect(mira.page.locator(".title p")).to_contain_text("Slow scene")
    expect_last(mira, "Mira dusts a shelf.", "Mira carries the scene on slowly.")

    # Posting from far behind goes to the end, with no hole before it.
    mira.page.reload()
    for number in range(205):
        tobias.send(f"scene {ferry}=:rows {number}.")
    mira.button("Night Ferry your turn 205 unread").click()
    expect(mira.story.get_by_text("rows 0.")).to_be_in_viewport()
    mira.write("Land!")
    expect_last(mira, "rows 199.", "rows 200.", "rows 204.", "Land!")
    assert mira.errors == []
    mira.close()


@pytest.mark.parametrize(
    ("dream", "hero", "foe"), [("Goldwyn", "Oda", "Finn"), ("Faire", "Ash", "Bay")]
)
def test_a_slow_fight_is_fought_by_buttons_from_afar(server, browser, dream, hero, foe):
    other, tab = server.create(foe), Tab(browser, server.web_port, viewport=DESKTOP).sign_up(hero)
    for line in (f"goto {dream}", "yes", "sheet pregen"):
        tab.write(f"/{line}")
        other.do(line)
    tab.button("Slow scenes").click()
    duel = start(tab, "Duel")
    invite(tab, foe)
    other.do("yes")
    tab.open("Story")
    tab.write("/home")
    tab.open("Duel")
    tab.page.get_by_text("Start a fight").click()
    tab.button(f"Attack {foe}").click()
    tab.expect("to consent to a fight")
    other.do("yes")
    expect(tab.panels).to_contain_text("Round 1")
    tab.open("Story")
    expect(tab.panels).to_contain_text("Ways out")
    expect(tab.story).not_to_contain_text("[Fight]")
    tab.open("Duel")
    moves = tab.panels.get_by_role("group", name="Moves")
    attack = moves.get_by_role("button", name=re.compile(rf"^Attack {foe}.*\d%")).first
    decline = moves.get_by_role("button", name="No", exact=True)
    expect(moves).to_be_visible()
    story = ""
    for _ in range(MOST_MOVES):
        for button in (attack, decline, moves.get_by_role("button").first):
            if button.count():
                button.click()
                break
        other.send(f"scene {duel}=no")
        other.do(f"scene {duel}=pass")
        tab.write("/asks")
        story = "\n".join(lines(tab).all_text_contents())
        if re.search("Round 3|The fight is over", story):
            break
    assert re.search("Round 3|The fight is over", story)
    assert re.search(rf"\[Fight\] {hero}.* {foe}", story)
    assert tab.errors == []
    tab.close()
