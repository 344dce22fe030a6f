"""The browser client in Chromium, with a phone's screen, a slowed processor and a slow link."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from playwright.sync_api import BrowserContext, Error, sync_playwright

from benchmarks.bots import LOOPBACK, Bot
from benchmarks.failure import BenchmarkFailed
from benchmarks.poses import pose_text
from benchmarks.results import Figures, Row, summary
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.slow_link import SlowLink
from benchmarks.stage import Stage, progress
from benchmarks.worlds.plan import PASSWORD, World, name

_SLOWDOWN = 4
_CAST, _SHORT, _OTHER_SCENES = 4, 50, (20,) * 8
_READER, _PARTNER = name(_CAST), name(_CAST + 1)
# A hard flick, of about 40 posts.
_STROKE_PIXELS, _PIXELS_A_SECOND = 12_000, 5_000
_SENTENCE, _MS_BETWEEN_KEYS = "the lamp gutters, and ", 80
_PATIENCE_MS = 120_000
_WATCHES = Path(__file__).parents[1] / "phone.js"
_LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]


class _Phone:
    """A new tab, with the browser's cookies and cache, and none of its connections."""

    def __init__(self, browser: BrowserContext, link: SlowLink) -> None:
        link.hang_up()
        self.link, self.page = link, browser.new_page()
        self.devtools = browser.new_cdp_session(self.page)
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))

    def slow_down(self, is_slow: bool) -> None:
        self.link.is_slow = is_slow
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN if is_slow else 1})

    def log_in(self) -> None:
        self.slow_down(False)
        self.page.goto(f"http://{LOOPBACK}:{self.link.port}/play/")
        self.page.get_by_label("Character name").fill(_READER)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_label("Password").press("Enter")
        self.page.locator(".tray .row .count").first.wait_for()

    def visit(self) -> Figures:
        """Until the inbox is painted, with its counts."""
        self.slow_down(True)
        before = self.link.bytes_down
        address = f"http://{LOOPBACK}:{self.link.port}/play/?as={_READER}"
        self.page.goto(address, wait_until="commit")
        milliseconds = self.page.evaluate("watches.inbox")
        kilobytes = (self.link.bytes_down - before) / 1000
        self.page.evaluate("document.fonts.ready.then(() => {})")
        return {"ms": milliseconds, "kilobytes": kilobytes}

    def scroll(self, directions: list[int]) -> list[float]:
        """The seconds from each frame to the next. A direction of 1 is onward."""
        frames: list[float] = []
        for direction in directions:
            before = self.page.evaluate("watches.topPost()")
            self.page.evaluate("watches.startFrames()")
            stroke = {"yDistance": -direction * _STROKE_PIXELS, "speed": _PIXELS_A_SECOND}
            place = {"x": 180, "y": 300, "gestureSourceType": "mouse"}
            self.devtools.send("Input.synthesizeScrollGesture", stroke | place)
            frames += self.page.evaluate("watches.takeFrames()")
            if self.page.evaluate("watches.topPost()") == before:
                raise BenchmarkFailed("The scene did not scroll.")
        return [one / 1000 for one in frames]

    def write(self, sentences: int, partner: Bot, scene: int) -> list[float]:
        """The seconds from each key to its paint. The partner posts during each sentence."""
        self.page.locator("#line").focus()
        for number in range(sentences):
            partner.send(f"scene {scene}=pose {pose_text(number)}")
            self.page.keyboard.type(_SENTENCE, delay=_MS_BETWEEN_KEYS)
        keys: list[float] = self.page.evaluate("watches.takeKeys()")
        self.page.locator("#story").get_by_text(pose_text(sentences - 1)).wait_for()
        if self.page.locator("#line").input_value() != _SENTENCE * sentences:
            raise BenchmarkFailed("The composer lost some keys.")
        return [one / 1000 for one in keys]

    def close(self) -> None:
        self.page.close()
        if self.faults:
            raise BenchmarkFailed(f"The page had a fault: {self.faults[0]}")


@contextmanager
def _chromium(profile: str) -> Iterator[BrowserContext]:
    """With a profile on disk, as a private window's cache is not a returning player's."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise BenchmarkFailed("No chromium on PATH. To have it: apt-get install chromium")
    with sync_playwright() as playwright:
        try:
            with playwright.chromium.launch_persistent_context(
                profile,
                executable_path=path,
                args=_LOOPBACK_ONLY,
                viewport={"width": 360, "height": 640},
                is_mobile=True,
                has_touch=True,
            ) as browser:
                browser.set_default_timeout(_PATIENCE_MS)
                browser.add_init_script(path=_WATCHES)
                yield browser
        except Error as error:
            raise BenchmarkFailed(error.message) from None


def _visits(browser: BrowserContext, link: SlowLink, count: int, *, is_cached: bool) -> Figures:
    visits = []
    for _ in range(count):
        with closing(_Phone(browser, link)) as phone:
            if not is_cached:
                phone.devtools.send("Network.clearBrowserCache")
            # A new tab's own start is no part of a visit.
            time.sleep(0.5)
            visits.append(phone.visit())
    kilobytes = median(one["kilobytes"] for one in visits)
    return summary([one["ms"] / 1000 for one in visits]) | {"kilobytes": kilobytes}


def _scene(stage: Stage, phone: _Phone, partner: Bot, number: int, posts: int) -> Figures:
    strokes = stage.size(4, 1)
    # A short scene has room for only one stroke each way.
    onward = [(-1) ** one if posts == _SHORT else 1 for one in range(strokes)]
    opening = phone.page.evaluate("title => watches.open(title)", f"Tale {name(number - 1)}")
    time.sleep(1)
    frames = phone.scroll(onward)
    phone.slow_down(False)
    phone.page.evaluate("watches.readToTheEnd()")
    phone.slow_down(True)
    keys = phone.write(stage.size(5, 1), partner, number)
    frames += phone.scroll([-one for one in onward])
    return {
        "posts": posts,
        "opening_ms": opening,
        "frames": summary(frames),
        "keys": summary(keys),
        "elements": phone.page.locator("*").count(),
    }


def measure(stage: Stage) -> Row:
    posts = {"short": _SHORT, "long": stage.size(5_000, 300)}
    scenes = (*posts.values(), *_OTHER_SCENES)
    with (
        stage.game(Dreamhall, World(2 * _CAST, _CAST, slow_scenes=scenes, slow_cast=_CAST)) as game,
        closing(SlowLink(game.server.web_port)) as link,
        _chromium(mkdtemp(dir=stage.scratch)) as browser,
    ):
        (partner,) = game.seat([_PARTNER])
        with closing(_Phone(browser, link)) as phone:
            phone.log_in()
        game.settle()
        with stage.measuring("the phone", game.server):
            row = {
                "uncached": _visits(browser, link, stage.size(3, 1), is_cached=False),
                "returning": _visits(browser, link, stage.size(7, 1), is_cached=True),
            }
            for number, (size, count) in enumerate(posts.items(), 1):
                progress(f"A scene of {count:,} posts")
                with closing(_Phone(browser, link)) as phone:
                    phone.visit()
                    row[size] = _scene(stage, phone, partner, number, count)
    return row
