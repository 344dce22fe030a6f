"""A GM and a player at a fight, by buttons."""

import re

from playwright.sync_api import expect

from tests.e2e.browser.test_browser_screens import DESKTOP
from tests.support.browser import Tab


def test_a_fight_is_begun_and_run_by_buttons_and_not_fled_by_a_slip(server, browser):
    gm = Tab(browser, server.web_port, viewport=DESKTOP).sign_up("Arbiter")
    for line in (
        *("dream new Arena", "dream open", "dig Gate=out,in", "group new Lists"),
        *("group set Lists rules=furre cool=1 fights=free", "dream group Lists", "sheet pregen"),
        *("npc new Scout 2=Guard", "npc new Soldier 2=Guard", "npc manual Scout 2"),
    ):
        gm.write(f"/{line}")
    gm.panels.get_by_text("Start a fight").click()
    gm.button("Attack Scout 2").click()
    gm.write("/npc do Soldier 2=join Scout 2")
    expect(gm.panels.locator(".token text")).to_have_count(3)
    assert sorted(gm.panels.locator(".token text").all_text_contents()) == ["A", "Sc2", "So2"]

    moves = gm.panels.get_by_role("group", name="Moves for Scout 2")
    attack = moves.get_by_role("button", name=re.compile("^Attack Arbiter"))
    expect(attack).to_have_attribute("title", "npc do Scout 2=attack Arbiter")
    assert gm.barriers("#panels") == []

    gm.choose("Map")
    gate = gm.panels.locator(".map").get_by_role("button", name=re.compile("Gate"))
    gm.page.once("dialog", lambda asked: asked.dismiss())
    gate.click()
    assert "flees" not in gm.heard()
    gm.page.once("dialog", lambda asked: asked.accept())
    gate.click()
    gm.expect("Arbiter flees the fight.")
    assert gm.errors == []
    gm.close()
