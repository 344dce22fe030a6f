import math
import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.site import Visitor, share
from world.core.runtime import housekeeping
from world.records import word_index
from world.records.models import Entry, Scene
from world.scenes.history import logs, searching
from world.scenes.history.indexing import INDEX
from world.scenes.history.readers import Reader
from world.text.words import Key


@pytest.fixture(params=["indexed", "not yet indexed"])
def settle(request, game):
    """A search answers alike before the index has caught up, and after."""
    return catch_up if request.param == "indexed" else lambda: None


def catch_up():
    INDEX.catch_up(math.inf)


def finds(player, typed):
    return "Scene 1" in player.do(f"scene search {typed}")


def filed_under(word):
    every = Scene.objects.values("pk")
    return [pk for _, pk in INDEX.find([Key(word)], every, [(10**9, 0), (0, 0)])]


FOUND = [
    "BRASS key", "key brass", '"brass key"', "mira’s", "élan", "ELAN", "ПРИВЕТ", "100%", "cafe",
    "naïve", "strasse", "key bra", "灯", "灯笼", "红灯笼", "東京", "ラーメン", "ﾗｰﾒﾝ",
    "食べ", "Tokyo塔", "key OR", "NEAR (key)", "key*",
]  # fmt: skip
NOT_FOUND = [
    '"key brass"', "b%s", "b.ass", "brass lock", "bra key", "bra.", "rass", "br", "笼灯", "京東",
    "食へ", "key AND", "-lock key", "key:* | lock'", "x" * 5_000,
]  # fmt: skip


def test_what_counts_as_a_match(mira, settle):
    mira.do(
        ";'s brass key has Élan, 100% of it, near or far. Привет. A naive café on the Straße. "
        "她点亮了红灯笼。東京でラーメンを食べた。Tokyo塔"
    )
    settle()
    browser = Visitor("Mira")
    assert [typed for typed in FOUND + NOT_FOUND if finds(mira, typed)] == FOUND
    on_site = [one for one in FOUND + NOT_FOUND if "Scene 1" in browser.read("/scenes/", q=one)]
    assert on_site == FOUND
    marked = browser.get("/scenes/", q="cafe 灯笼").text
    assert "naive <mark>café</mark> on" in marked
    assert "红<mark>灯笼</mark>。" in marked


@pytest.mark.parametrize("most_named", [2, 100])
def test_the_last_word_finds_those_that_start_with_it(mira, monkeypatch, most_named):
    monkeypatch.setattr(word_index, "_MOST_NAMED", most_named)
    mira.do(*(f":has {word}." for word in ("plug", "plum", "plumb", "plumbs", "plumé", "plunder")))
    catch_up()
    found = re.findall(r"Mira has (\w+)", mira.do("scene search plum"))
    assert found == ["plumé", "plumbs", "plumb", "plum"]


def test_any_line_is_found_by_pasting_it(game, mira, tobias, settle):
    game.roll_freely(1)
    long_pose = ":counts " + " ".join(f"sheep{number}" for number in range(1_500))
    lines = ['say He said "no", twice.', "whisper Tobias=Hush.", ":waves, once.", "ooc Back soon."]
    shown = []
    for line in (*lines, "roll 2d6", long_pose):
        mira.do(line)
        shown.append(" ".join(tobias.heard().rpartition("for those here.")[2].split()))
    settle()
    assert shown[0].startswith('Mira says, "He said')
    for line in shown:
        assert tobias.do(f"scene search {line}").count("\n    - ") == 1, line


@pytest.mark.sqlite_only
def test_a_common_word_is_left_to_the_reading_and_must_still_be_there(mira, monkeypatch):
    monkeypatch.setattr(word_index, "_COMMON_ROWS", 3)
    mira.do(":eats the ripe plum.", ":wants a ripe plum.", ":shuts the door.", ":lights the lamp.")
    catch_up()
    with CaptureQueriesContext(connection) as queries:
        found = mira.do("scene search the ripe plum")
    assert "eats the ripe plum" in found
    assert "wants" not in found
    (asked,) = (query["sql"] for query in queries if "allowed" in query["sql"])
    assert '"ripe"' in asked
    assert '"the"' not in asked


def test_only_what_was_seen_is_found(mira, tobias, wren, settle):
    mira.do(":has an early plum.")
    wren.do("goto Tavern")
    mira.do("whisper Tobias=A hushed plum.", ":has a struck plum.", "retcon", ":has a ripe plum.")
    wren.do("ignore Tobias")
    tobias.do(":has an ignored plum.")
    share(mira, tobias, wren)
    settle()
    for found in (wren.do("scene search plum"), Visitor("Wren").read("/scenes/", q="plum")):
        assert "ripe" in found
        assert not [word for word in ("early", "hushed", "struck", "ignored") if word in found]


def test_a_search_tells_no_name_behind_a_mask_and_no_foreign_word(mira, tobias, settle):
    mira.do("group new Masque", "group set Masque rules=furre names=introduced")
    mira.do("dream new Ballroom", "dream group Masque", "dream open")
    mira.make_sheet("language Erish=hobby")
    mira.do("shortdesc a veiled vixen")
    tobias.do("goto Ballroom", "yes")
    mira.do(":bows.", "speak Erish=The guard is ours.")
    settle()
    for words in ("A veiled vixen bows.", "vixen says something in a foreign language"):
        assert (finds(tobias, words), finds(mira, words)) == (True, False)
    for word in ("Mira", "guard", "Erish"):
        assert "Nothing that you saw" in tobias.do(f"scene search {word}")
        assert finds(mira, word)


def test_where_a_search_stops_tells_nothing_of_what_is_hidden(mira, tobias, settle, monkeypatch):
    monkeypatch.setattr(logs, "_ENTRIES_SEARCHED", 1)
    mira.do("group new Masque", "group set Masque rules=furre names=introduced")
    mira.do("dream new Ballroom", "dream group Masque", "dream open")
    tobias.do("goto Ballroom", "yes")
    mira.do(":bows.", ":bows again.")
    settle()
    right, wrong = (tobias.do(f"scene search {name}") for name in ("Mira", "Wren"))
    assert right.replace("Mira", "Wren") == wrong


def test_a_latecomer_to_a_slow_scene_finds_its_past(mira, tobias, wren, settle):
    mira.do("scene new The Salt Road", "scene invite 1=Tobias")
    tobias.do("yes", "scene 1=:loads the mule.", "scene 1=whisper Mira=Hush.")
    settle()
    mira.do("scene invite 1=Wren")
    assert not finds(wren, "mule")
    wren.do("yes")
    assert (finds(wren, "mule"), finds(wren, "hush"), finds(mira, "hush")) == (True, False, True)


def test_an_edited_post_is_found_as_it_now_reads(mira, settle):
    mira.do(":has a plum.", "scene end")
    catch_up()
    mira.do("scene edit 1=plum=quince")
    settle()
    assert (finds(mira, "plum"), finds(mira, "Mira has a quince. (edited)")) == (False, True)


def test_struck_words_leave_the_index_and_mended_ones_enter_it(game, mira, settle):
    mira.do(":has a plum.")
    game.wait(seconds=1)
    (pose,) = filed_under("plum")
    mira.do("typo plum=quince")
    settle()
    assert (finds(mira, "plum"), finds(mira, "quince")) == (False, True)
    assert mira.do("scene search Mira has").count("\n    - ") == 1
    game.wait(seconds=1)
    assert (filed_under("plum"), filed_under("quince")) == ([], [pose])
    mira.do("retcon")
    settle()
    assert not finds(mira, "quince")
    game.wait(seconds=1)
    assert filed_under("quince") == []


def test_many_changes_are_all_followed_in_small_steps(mira, monkeypatch):
    monkeypatch.setattr(word_index, "_ROWS_A_STEP", 4)
    monkeypatch.setattr(word_index, "_KEYS_A_STEP", 5)
    mira.do(*(f":has plum {number}." for number in range(9)))
    ids = list(Entry.objects.order_by("-id").values_list("pk", flat=True))
    assert not INDEX.catch_up(0)
    assert filed_under("plum") == ids[-2:]
    Entry.objects.filter(pk=ids[0]).update(text="has a plum, still.")
    catch_up()
    assert filed_under("plum") == ids
    Entry.objects.update(text="has a quince.")
    Entry.objects.filter(pk__in=ids[2:4]).delete()
    catch_up()
    assert (filed_under("plum"), filed_under("quince")) == ([], ids[:2] + ids[4:])


def test_the_index_waits_while_the_game_is_busy(mira, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: passed, thread_time=lambda: worked)
    monkeypatch.setattr(housekeeping, "time", clock)
    passed, worked = 0, 0
    rounds = housekeeping.Rounds()
    mira.do(":has a plum.")
    passed, worked = 1, 0.9
    rounds.make_next()
    assert not filed_under("plum")
    passed, worked = 2, 1.0
    rounds.make_next()
    assert filed_under("plum")


@pytest.mark.parametrize("typed", ["%", '""', "x" * 17_001, "\0"], ids=len)
def test_a_bad_search_is_refused(mira, typed):
    assert re.search("search|limit", mira.do(f"scene search {typed}"))
    assert "Search:" not in mira.do(f"scene search {typed}")
    assert Visitor("Mira").get("/scenes/", q=typed).status_code == 200


def test_going_on_finds_each_post_once_wherever_a_search_stops(mira, monkeypatch, settle):
    for scene in range(3):
        mira.do(*(f":has plum {scene}{n}." for n in range(3)), ":plum has.", "scene end")
        if scene < 2:
            settle()
    expected = [f"Mira has plum {scene}{n}." for scene in (2, 1, 0) for n in (2, 1, 0)]
    reader = Reader.of(mira.session.character)
    monkeypatch.setattr(searching, "_RECENT_SCENES", 2)
    monkeypatch.setattr(searching, "_FEW_UNINDEXED", 5)
    for most, reach in ((1, 99), (2, 3), (99, 1), (99, 5), (99, 99)):
        found, place = [], None
        for _ in range(20):
            results = searching.search(
                reader, ["has plum"], place, most=most, reach=reach, margin=30
            )
            assert len(results.hits) <= min(most, reach)
            found += (hit.excerpt for hit in results.hits)
            if not (place := results.rest):
                break
        assert (found, place) == (expected, None)


def test_the_command_alone_looks_further_back(mira, monkeypatch):
    monkeypatch.setattr(logs, "_ENTRIES_SEARCHED", 2)
    mira.do(":has a plum.", ":waits.", ":waits on.")
    assert "further back" in mira.do("scene search plum")
    assert "Mira has a plum." in mira.do("scene search")
    assert "Give a word" in mira.do("scene search")
    catch_up()
    assert "Mira has a plum." in mira.do("scene search plum")


@pytest.mark.sqlite_only
def test_other_peoples_scenes_add_no_work(mira, tobias):
    """Counted in SQLite's own steps, which are the same on any machine."""

    def steps():
        catch_up()
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        with CaptureQueriesContext(connection) as queries:
            mira.do(
                "scene search plum", "scene search quince", "scenes", "scenes shared", "scene log"
            )
        connection.connection.set_progress_handler(None, 1)
        return len(queries), len(counted)

    mira.do(":has a plum.")
    tobias.do("dream new Loft", ":has a plum and a quince.", "scene end")
    steps()
    queries, before = steps()
    theirs = Entry.objects.filter(scene=2).values("room_id", "at", "kind", "form", "text", "is_ic")[
        0
    ]
    more = (
        Scene(room_id=theirs["room_id"], opened_at=theirs["at"], ended_at=theirs["at"])
        for _ in range(300)
    )
    Entry.objects.bulk_create(Entry(scene=one, **theirs) for one in Scene.objects.bulk_create(more))
    assert steps() == (queries, pytest.approx(before, abs=100))
