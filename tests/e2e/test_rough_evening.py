"""Two players write and page through random mishaps, and every line must still find its reader.

Mira is on telnet, and Tobias in a browser at a phone's size. Wren stands by in their room, and
Odile elsewhere. Set DREAMHALL_SEED to play another evening.
"""

import json
import os
import random
import re
import signal

from playwright.sync_api import expect

from tests.support.browser import Relay, Tab
from tests.support.processes import eventually
from tests.support.server import Server, dreamhall, gather

SEED = int(os.environ.get("DREAMHALL_SEED", 1))
PHONE = {"width": 360, "height": 640}
_LINE = re.compile(r"(?:pose|whisper|page)-(?:mira|tobias)-\d+")


def lines_in(text, *kinds):
    return [line for line in _LINE.findall(text) if line.startswith(kinds or "")]


class Terminal:
    """A telnet player, who keeps all that they have read, and notes what they then answered."""

    def __init__(self, server, name):
        self.server, self.name, self.client = server, name, server.create(name)
        self.read, self._unanswered, self._answered = [], [], set()

    def _take(self, text):
        for line in lines_in(text):
            # Only after a lost link may a line come again, and only if they had not typed since.
            assert line not in self._answered, f"{self.name} was shown {line} again."
            assert line not in self._unanswered, f"{self.name} was shown {line} twice."
            self._unanswered.append(line)
            if line not in self.read:
                self.read.append(line)

    def type(self, line):
        self.come_back()
        self.client.send(line)
        self._take(self.client.heard())

    def look_up(self):
        """Read all that has come, and then type something."""
        self.type("")
        answered = self._unanswered.copy()
        self._take(self.client.heard())
        self._answered.update(answered)

    def lose_link(self, *, is_noticed):
        """Whatever they had not read is gone."""
        if self.client and is_noticed:
            self.client.reset()
        self.client = None

    def come_back(self):
        if not self.client:
            self.client, self._unanswered = self.server.connect(self.name), []
            self._take(self.client.greeting)


class Evening:
    def __init__(self, server, browser, relay):
        self.server, self.browser, self.relay = server, browser, relay
        self.chance, self.sent = random.Random(SEED), []
        self.mira, self.wren, self.odile = (Terminal(server, n) for n in ("Mira", "Wren", "Odile"))
        self.tab = Tab(browser, relay.port, viewport=PHONE).sign_up("Tobias")
        gather(self.mira.client, "Mill", Tobias=self.tab, Wren=self.wren.client)

    def _new_line(self, kinds, writer):
        self.sent.append(f"{self.chance.choice(kinds)}-{writer}-{len(self.sent)}")
        return self.sent[-1]

    def mira_writes(self):
        line = self._new_line(("pose", "page", "whisper"), "mira")
        kind = line.partition("-")[0]
        self.mira.type(f":{line}" if kind == "pose" else f"{kind} Tobias={line}")

    def tobias_writes(self):
        """Whether or not he has a link."""
        line = self._new_line(("pose", "page"), "tobias")
        self.tab.choose("Pose" if line.startswith("pose") else "Page")
        if line.startswith("page"):
            self.tab.page.get_by_label("To", exact=True).fill("Mira")
        self.tab.box.fill(line)
        self.tab.box.press("Enter")
        expect(self.tab.box).to_have_value("")

    def mira_looks_up(self):
        self.mira.look_up()

    def miras_link_drops(self):
        self.mira.lose_link(is_noticed=True)

    def miras_link_dies_unnoticed(self):
        self.mira.lose_link(is_noticed=False)

    def tobias_stops_receiving(self):
        self.relay.loses_answers = True

    def tobias_link_dies_unnoticed(self):
        self.relay.loses_requests = self.relay.loses_answers = True

    def tobias_link_comes_back(self):
        self.relay.cut()
        self.tab.page.locator(".hall:not([data-status=live])").wait_for()
        self.relay.mend(elsewhere=self.chance.random() < 0.5)
        self.tab.page.evaluate("dispatchEvent(new Event('online'))")
        self.tab.until("live")

    def tobias_closes_the_tab(self):
        self.tab.page.close()
        self.relay.cut()
        self.relay.mend()
        self.tab = Tab(self.browser, self.relay.port, within=self.tab, playing="Tobias")
        self.tab.until("live")

    def the_game_is_killed(self):
        self.tobias_settles()
        status = json.loads(dreamhall("status", "--json", "--data", self.server.data).stdout)
        os.kill(status["game"]["pid"], signal.SIGKILL)
        self.odile.type("")
        # Marks are saved each second, so the last few may be lost. That only repeats posts.
        for each in (self.mira, self.wren):
            each._answered.clear()

    def the_server_restarts(self):
        self.server.stop()
        self.relay.target = self.server.start().web_port
        for each in (self.mira, self.wren, self.odile):
            each.lose_link(is_noticed=False)
        self.tobias_link_dies_unnoticed()
        self.tobias_closes_the_tab()

    def tobias_settles(self):
        self.tobias_closes_the_tab()
        self.tab.write("/idle")
        stored = "JSON.stringify({...localStorage})"
        assert eventually(lambda: "-tobias-" not in self.tab.page.evaluate(stored))

    def play(self):
        steps = [
            *[self.mira_writes, self.tobias_writes] * 16,
            *[self.mira_looks_up, self.miras_link_drops, self.miras_link_dies_unnoticed] * 3,
            *[self.tobias_stops_receiving, self.tobias_link_dies_unnoticed] * 3,
            *[self.tobias_link_comes_back, self.tobias_closes_the_tab] * 3,
            self.the_game_is_killed,
            self.the_server_restarts,
        ]
        self.chance.shuffle(steps)
        for step in steps:
            print(step.__name__)
            step()


def test_every_line_reaches_whom_it_was_meant_for_once_in_order_and_nobody_else(new_data, browser):
    with Server(new_data(), "--no-throttle") as server, Relay(server.web_port) as relay:
        evening = Evening(server, browser, relay)
        evening.play()
        evening.tobias_settles()
        mira, wren, odile, tab = evening.mira, evening.wren, evening.odile, evening.tab
        for each in (mira, wren, odile):
            each.look_up()

        story = lines_in(mira.client.do("recall 100"))
        pages = lines_in(mira.client.do("pages 100"))
        assert sorted(story + pages) == sorted(evening.sent)
        for stored in (story, pages):
            for writer in ("-mira-", "-tobias-"):
                theirs = [line for line in stored if writer in line]
                assert theirs == [line for line in evening.sent if line in theirs]

        assert [line for line in mira.read if line in story] == story
        assert [line for line in mira.read if line in pages and "tobias" in line] == [
            line for line in pages if "tobias" in line
        ]
        assert wren.read == [line for line in story if line.startswith("pose")]
        assert odile.read == []

        assert lines_in(tab.story.inner_text(), "pose", "whisper") == story
        # He never opened the tab of her pages, so every one of them is still unread.
        unread = sum(line.startswith("page-mira") for line in pages)
        expect(tab.page.locator(".tab", has_text="Mira")).to_contain_text(f"{unread} unread")
        tab.open("Mira")
        assert lines_in(tab.story.inner_text()) == pages
        assert tab.errors == []
