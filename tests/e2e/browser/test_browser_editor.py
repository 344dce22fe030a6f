"""An evening's building in the editor, with a second builder on telnet."""

import re

from playwright.sync_api import expect

from tests.support.browser import Relay, Tab

SIDEWAYS = """[...document.querySelectorAll(".editor, .inspector")]
    .some(box => box.scrollWidth > box.clientWidth)"""
# As long as a description may be, in letters of three bytes.
LONGEST = "\N{HIRAGANA LETTER A}" * 16_000


class Keys:
    """A keyboard that waits for the page's next frame, as any hand is slow enough to."""

    def __init__(self, page):
        self._page = page

    def __getattr__(self, name):
        self._page.evaluate("new Promise(requestAnimationFrame)")
        return getattr(self._page.keyboard, name)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_building_by_mouse_keyboard_and_touch(server, browser):
    with Relay(server.web_port) as relay:
        tab = Tab(browser, relay.port, viewport={"width": 1280, "height": 800}, has_touch=True)
        build(server, tab.sign_up("Wren"), relay)
        tab.close()
    assert tab.errors == []


def build(server, tab, relay):
    page, keys = tab.page, Keys(tab.page)
    news, heading = page.locator(".tidings"), page.locator(".inspector h3")

    def field(label):
        return page.locator(".inspector").get_by_label(label, exact=True)

    def room(name):
        return page.locator(".board").get_by_role("button", name=name, exact=True)

    def save(told="Saved."):
        keys.press("Control+Enter")
        expect(news).to_have_text(told)

    finn = server.create("Finn")
    expect(tab.button("Build")).to_have_count(0)
    for line in ("/dream new Mill", "/dream share Finn"):
        tab.box.fill(line)
        tab.box.press("Control+Enter")
    finn.expect("Mill")
    finn.do("goto Mill")
    assert not [url for url in tab.requests if "/editor/" in url]
    tab.button("Build").click()

    # By mouse: a room is dug, and then joined by a drag.
    tab.button("Add a room to the east").click()
    keys.type("Yard")
    save("Yard is on the map.")
    tab.button("Add a room to the south").click()
    keys.type("Race")
    save("Race is on the map.")
    room("Race").drag_to(room("Mill"))
    expect(field("The way there")).to_have_value("northwest")
    save("Joined.")
    assert "southeast" in finn.do("exits")

    # By keyboard.
    room("Race").focus()
    keys.press("ArrowUp")
    keys.press("Enter")
    expect(heading).to_have_text("Yard")
    expect(field("Name")).to_have_value("Yard")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("Mud, mostly.")
    assert tab.barriers(".editor") == []

    # The words outlast another's change, a dropped link and a reload.
    finn.do("east")
    finn.do("room desc Cobbles.")
    expect(page.get_by_role("alert")).to_contain_text("Cobbles.")
    relay.cut()
    expect(news).to_contain_text("not connected")
    keys.type(" And geese.")
    relay.mend(elsewhere=True)
    tab.until("live")
    page.reload()
    tab.until("live").button("Build").click()
    page.locator(".unsaved").get_by_role("button", name="Yard").click()
    expect(field("Description")).to_have_value("Mud, mostly. And geese.")
    tab.button("Keep mine").click()
    field("Description").focus()
    save()
    assert "Mud, mostly. And geese." in finn.do("look")
    assert "geese" not in page.evaluate("JSON.stringify(localStorage)")
    for text in (LONGEST, LONGEST[1:] + "."):
        field("Description").fill(text)
        expect(tab.button("Discard")).to_be_visible()
        save()
    for text in (LONGEST, "Mud, mostly. And geese."):
        tab.button(re.compile("^Undo")).click()
        expect(field("Description")).to_have_value(text)

    # A cue's mistakes show as it is typed.
    tab.button("Add a cue").click()
    keys.type("geese")
    tab.button("A creaking floor").click()
    expect(page.locator("#mistakes")).to_have_text("No mistakes.")
    field("Its lines").fill("when someone enters\ntell The geese hiss.\nhide exit wets")
    expect(page.locator("#mistakes")).to_contain_text("Line 3: Yard has no exit")
    expect(page.locator(".script .wrong")).to_have_text("hide exit wets")
    assert tab.barriers(".editor") == []
    field("Its lines").fill("when someone enters\ntell The geese hiss.")
    save()
    keys.press("Escape")

    # By touch, on a phone.
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme="dark")
    room("Race").tap()
    expect(heading).to_have_text("Race")
    expect(room("Yard")).to_be_in_viewport(ratio=0.9)
    finger = page.context.new_cdp_session(page)
    ends = [middle(room("Race"))], [middle(room("Yard"))], []
    for phase, points in zip(("touchStart", "touchMove", "touchEnd"), ends, strict=True):
        finger.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
    expect(field("The way there")).to_have_value("north")
    save("Race already has an exit called north. Choose another name.")
    keys.press("Escape")
    tab.button("north to Yard").click()
    field("Door").select_option("closed")
    field("Description").fill("A wicket.")
    save()
    assert tab.barriers(".editor") == []
    assert not page.evaluate(SIDEWAYS)
    keys.press("Escape")
    keys.press("Escape")
    expect(page.locator(".editor")).to_have_count(0)
    tab.expect("You change the exit north in Race.")
