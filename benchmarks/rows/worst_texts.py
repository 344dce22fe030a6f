"""Cases of the `worst` row: boards, lore, events, announcements, stories, calls and pictures."""

import re
from functools import partial
from io import BytesIO

from PIL import Image

from benchmarks.cast import LONG_POST, Cases, Cast
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.site import Visit
from benchmarks.stage import Stage
from benchmarks.worlds.plan import BOARD_GROUP, COMMON_WORD, World, name, word

LEADER, PARTY = 2, 20
_HOME = f"/groups/{BOARD_GROUP.lower()}"


def world(stage: Stage) -> World:
    """After the bystanders: the leader, who was in the one long scene, and a party."""
    return World(
        LEADER + 1 + PARTY,
        2,
        long_scenes=(stage.size(5_000, 30),),
        neighbours=stage.size(2_000, 10),
        fullness=stage.size(1, 0.002),
    )


def _number(pattern: str, answer: str) -> str:
    found = re.search(pattern, answer)
    assert found, answer[:600]
    return found[1]


def _boards(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    leader, group = cast.enter(LEADER), BOARD_GROUP
    members = f"{cast.game.world.neighbours:,} members"

    def each(*lines: tuple[str, str]) -> None:
        for line, expected in lines:
            leader.do(line, expected, to_the_end=False)

    thread = _number(r"(\d+) .*Talk 1\b", leader.do(f"board {group}"))
    yield (
        "`board next`, to a thread of 2,000 long replies",
        partial(
            each,
            (f"board {group}", "Talk 1"),
            (f"board read {thread}", "Talk 1"),
            ("board next", ""),
        ),
    )
    yield (
        f"A long post and a long reply on a full board, for {members}",
        partial(
            each,
            (f"board post {group}/Long={LONG_POST}", "Long"),
            (f"board reply {thread}={LONG_POST}", "Talk 1"),
        ),
    )
    yield (
        "`board search` there, for a word in all and in none; `board catchup`",
        partial(
            each,
            (f"board search {group}/{word(3)}", word(3)),
            (f"board search {group}/{word(3)} quince", "Nothing"),
            ("board catchup", ""),
        ),
    )
    yield (
        "`lore` of 1,000 long pages, and one with 500 links",
        partial(each, (f"lore {group}/", "Page 1"), (f"lore {group}/Page 1", "Page 1")),
    )
    yield (
        "Its 2,000 revisions: `lore history`, a new one and `lore undo`",
        partial(
            each,
            (f"lore history {group}/Page 1", "Page 1"),
            (f"lore write {group}/Page 1={LONG_POST}", "Page 1"),
            (f"lore undo {group}/Page 1", "Page 1"),
        ),
    )
    yield (
        "A full calendar: `events`, `event new`",
        partial(
            each, (f"events {group}", "Feast"), (f"event new {group}/Supper=friday 7pm", "Supper")
        ),
    )
    yield (
        f"`announce` to {members}, and 5,000 `announcements`",
        partial(
            each, (f"announce {group}={LONG_POST[:2_000]}", ""), (f"announcements {group}", "Word")
        ),
    )
    yield "`group roster` of those members", partial(leader.do, f"group roster {group}", name(3))
    yield "`wanted`, with 200 long calls", partial(leader.do, "wanted", "Answer one")
    cast.leave(leader)


def _stories(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    leader, chapters = cast.enter(LEADER), stage.size(200, 5)
    leader.do("story new Saga")
    add = f"story add Saga={','.join(map(str, range(1, chapters + 1)))}"
    yield f"`story add` of {chapters} chapters", partial(leader.do, add, "Saga")
    yield "`story` of those", partial(leader.do, "story Saga", "Saga")
    read = partial(leader.do, "story read Saga", "Saga", to_the_end=False)
    yield "`story read` of a long one", read

    def search() -> None:
        leader.do(f"scene search {COMMON_WORD}", COMMON_WORD, to_the_end=False)
        leader.do(f"scene search {LONG_POST}")

    yield "`scene search` for a common word, and for a long post", search
    cast.leave(leader)


def _site(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    visit = Visit(cast.game.server.web_port, name(LEADER))

    def get(*paths: str) -> None:
        for path in paths:
            visit.get(path)

    thread = _number(r'href="([^"]+/board/\d+/)', visit.get(f"{_HOME}/board/"))
    pages = thread, f"{_HOME}/lore/", f"{_HOME}/lore/Page_1/", f"{_HOME}/events.ics", "/wanted/"
    yield "On the site: that thread, lore, calendar and calls", partial(get, *pages)
    yield "Downloading that story as a book", partial(get, "/stories/1/book.epub")
    side, picture = stage.size(7_000, 300), BytesIO()
    Image.linear_gradient("L").resize((side, side)).save(picture, "PNG", compress_level=1)
    leader = cast.enter(LEADER)
    form = _number(r"(/pictures/portrait/\d+/)", leader.do("portrait"))
    cast.leave(leader)
    upload = partial(visit.post, form, "is saved", file=picture.getvalue(), description="Grey")
    yield f"Uploading a portrait of {side:,} pixels square", upload


PARTS = [_boards, _stories, _site]
