"""Reporting, taking down and putting back, for every kind of published thing."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection

from tests.support.cases import each
from tests.support.game import PASSWORD
from tests.support.site import Visitor, share
from world.records.models import Call, DreamRecord, Request, Takedown
from world.social import publications

RECORD_KEEPING = ("act", "keptnotice", "request", "readmark", "progress")


def flat(text):
    return " ".join(text.split())


def stored():
    tables = connection.introspection.table_names()
    ours = [name for name in tables if name.startswith("records_")]
    with connection.cursor() as cursor:
        return {
            name: sorted(map(repr, cursor.execute(f"SELECT * FROM {name}").fetchall()))
            for name in ours
            if name.split("_")[1] not in RECORD_KEEPING
        }


@pytest.fixture
def staff(game):
    return game.staff("Keeper")


@pytest.fixture
def gm(game, mira, wren):
    """Leads the Millers. Mira and Wren are members, and all three stand in Mira's Mill."""
    gm = game.create("Gale", "group new Millers", "group set Millers rules=furre")
    mira.do("group join Millers", "yes", "dream new Mill", "dream open", "dream group Millers")
    gm.do("request approve 1")
    for player in (gm, wren):
        player.do("goto Mill", "yes")
    return gm


# Who publishes it and how; what it is called; how Wren reads it; and whether a GM has charge of it.
THINGS = {
    "description": ("mira: desc Vile.", "description Mira", "look Mira", False),
    "profile": ("mira: finger me=Vile.", "profile Mira", "finger Mira", False),
    "status": ("mira: lfrp Vile.", "status Mira", "who", False),
    "line": ("mira: channel Millers=Vile.", "line vile", "channel history Millers", True),
    "channel": ("gm: channel new Millers=Vile", "channel Vile", "channel", True),
    "post": ("mira: :is Vile.", "post is vile", "recall", True),
    "title": ("mira: :sits.; scene title Vile", "title 1", "look", True),
    "summary": ("mira: :sits.; scene summary 1=Vile.", "summary 1", "scene log 1", True),
    "notes": ("mira: :sits.; scene notes 1=Vile.", "notes 1", "scene log 1", True),
    "setting": (
        "mira: scene new Dusk; scene setting 1=Vile.; scene open 1",
        *("setting 1", "scene watch 1; scene 1", True),
    ),
    "room": ("mira: room desc Vile.", "room here", "look", True),
    "npc": ("gm: npc new Vile", "npc Vile", "look", True),
    "dream": ("mira: dream new Vile; dream open", "dream Vile", "dreams", False),
    "group": ("mira: group new Vile", "group Vile", "groups", False),
    "charter": ("gm: group set Millers themes=Vile", "charter Millers", "charter Millers", False),
    "call": ("mira: wanted Vile.", "call {call}", "wanted", True),
    "story": (
        "mira: :sits.; story new Vile; story add Vile=1; story share Vile",
        *("story 1", "stories shared", False),
    ),
}


def test_no_kind_is_left_out(game):
    tested_below = {"log", "name", "shortdesc", "longname"}
    assert {*THINGS, *tested_below} <= set(publications.kinds())


@each("kind", THINGS)
def test_it_is_reported_hidden_and_put_back_exactly(kind, staff, gm, mira, wren):
    publishing, what, reading, is_the_groups = THINGS[kind]
    who, _, lines = publishing.partition(": ")
    author = {"mira": mira, "gm": gm}[who]
    author.do(*lines.split("; "))
    what = what.format(call=Call.objects.values_list("pk", flat=True).first())
    *first, reading = reading.split("; ")
    wren.do(*first)
    assert "Vile" in wren.do(reading)
    assert "has gone to staff" in flat(wren.do(f"report {what}=Look at this."))
    assert "Vile" in staff.do("request 2")
    assert "Only staff" in wren.do(f"takedown {what}=I dislike it")
    before = stored()

    assert "You have taken down" in staff.do("takedown request 2=Not PG-13")
    if kind not in ("channel", "npc"):
        assert "Not PG-13" in flat(author.heard())
    assert "Vile" not in wren.do(reading)
    assert "down already" in staff.do("takedown request 2=Again")
    assert "Only staff" in gm.do("putback 1")

    assert "You have put back" in staff.do("putback 1")
    assert stored() == before
    assert "Vile" in wren.do(reading)
    assert "put back" in staff.do("acts")
    assert ("You have taken down" in gm.do(f"takedown {what}=No")) == is_the_groups


def test_a_gm_acts_within_the_group_and_staff_have_the_last_word(game, staff, gm, mira, wren):
    mira.do("channel Millers=Vile one.", "pub Vile two.")
    assert "More than one" in gm.do("takedown line vile=No")
    assert "Only staff" in gm.do("takedown line vile two=No")
    assert "GMs of Millers" in flat(wren.do("report group line vile one=Rude."))
    assert "no report of yours" in staff.do("takedown request 2=No")
    gm.do("takedown request 2=Rude")
    assert "Gale, a GM of Millers, took down a line by Mira" in flat(mira.heard())
    assert "Gale (GM of Millers)" in mira.do("acts")
    assert "Vile one." in mira.do("takedown 1")
    assert "no take-down 1" in wren.do("takedown 1")
    gm.do("group gm Millers=Mira")
    assert "your own" in mira.do("putback 1")
    assert "You have put back" in gm.do("putback 1")
    mira.do("room desc Vile.")
    wren.do("report room here=Rude.")
    gm.do("takedown room here=Rude")
    staff.do("takedown request 3=Very rude")
    assert "Only staff" in gm.do("putback 2")


def test_new_words_are_never_written_over_and_old_ones_never_lost(staff, mira):
    mira.do("desc Vile.", "finger me=Worse.")
    staff.do("takedown profile Mira=No")
    mira.do("desc Mended.")
    assert "but for what has been written anew" in flat(staff.do("putback 1"))
    assert "Mended." in mira.do("look me")
    assert "Worse." in mira.do("finger me")
    assert "the new words stay" in flat(staff.do("putback 1"))
    assert "Vile." in mira.do("takedown 1")
    assert "nothing in" in staff.do("takedown description Keeper=No")


def test_a_shared_log_goes_from_the_site_and_stays_with_its_players(staff, mira, tobias):
    mira.do(":eats a quince.")
    share(mira, tobias)
    staff.do("takedown log 1=Not PG-13")
    assert "Not PG-13" in flat(tobias.heard())
    mira.do("scene unshare 1", "scene share 1")
    assert Visitor().status("/scenes/1/") == 404
    assert "/scenes/1/" not in Visitor().page("/shared/").links
    assert "It has been taken down" in Visitor("Mira").read("/scenes/1/")
    staff.do("putback 1")
    assert "quince" in Visitor().read("/scenes/1/")


def test_a_post_that_is_down_is_redrawn_and_not_found_by_search(staff, mira):
    staff.do("goto Tavern")
    mira.subscribe().do(":eats a quince.")
    staff.do("takedown post 1/quince=No")
    assert "Mended" in mira.event_names
    assert "eats" not in mira.do("scene search quince")
    staff.do("putback 1")
    assert "eats" in mira.do("scene search quince")


def test_a_group_that_is_down_is_closed_to_all(staff, gm, mira, wren):
    mira.do(":sits.", "scene end")
    share(mira, gm, wren)
    assert Visitor().status("/scenes/1/") == Visitor().status("/groups/millers/") == 200
    staff.do("takedown group Millers=Hateful")
    assert "Hateful" in flat(wren.heard())
    assert {one.room for one in (gm, mira, wren)} == {"The Foyer"}
    assert Visitor().status("/scenes/1/") == Visitor().status("/groups/millers/") == 404
    assert "Mill" not in wren.do("groups", "dreams", "channel") + Visitor().read("/dreams/")
    assert "sits" in mira.do("scene log 1")
    staff.do("putback 1")
    assert "== Mill" in wren.do("goto Mill")


def test_a_report_unmasks_nobody(staff, gm, mira, wren):
    gm.do("group set Millers names=introduced")
    for player in (mira, wren):
        player.do("yes")
    mira.do("shortdesc a vile hare", "desc Long ears.", "longname Vile of Vale", "emit Fog rolls.")
    for what in ("shortdesc Mira", "description Mira", "longname Mira"):
        assert "There is no" in wren.do(f"report {what}=Hm."), what
    things = ("shortdesc a vile hare", "description a vile hare", "post fog rolls")
    told = wren.do(*(f"report {what}=Hm." for what in things), *(f"request {n}" for n in (2, 3, 4)))
    assert told.count("has gone") == 3
    assert "Mira" not in told + json.dumps(exported("Wren")["requests"])
    assert "by Mira" in staff.do("request 2")
    mira.do("longname public")
    gm.do("takedown shortdesc a vile hare=No", "takedown longname Mira=No")
    assert "vile" not in wren.do("look")
    assert "no Longname" in mira.do("longname")
    gm.do("putback 1", "putback 2")
    assert "a vile hare" in wren.do("look")
    assert "Vile of Vale" in mira.do("longname")


def test_what_cannot_be_seen_cannot_be_reported(game, staff, mira, tobias, wren):
    mira.do(":hides a quince.", "whisper Tobias=A medlar.", "scene title Secret", "desc Tall.")
    mira.do("group new Cabal", "channel Cabal=Plots.")
    things = ("post 1/quince", "post quince", "title 1", "log 1", "line plots", "description Mira")
    for what in things:
        assert "There is no" in wren.do(f"report {what}=Hm."), what
    assert "There is no" in tobias.do("report post medlar=Hm.")
    assert "There is no" in staff.do("takedown post 1/quince=Hm")
    assert "your own" in mira.do("report line plots=Hm.")
    assert not Request.objects.exists()
    game.create("Story Teller")
    assert "Story Teller is not told" in flat(wren.do("report Story Teller=Rude."))


def test_a_dream_taken_down_by_an_older_release_is_restored(staff, mira, wren):
    mira.do("dream new Mill", "dream open")
    staff.do("staff takedown Mill=No")
    Takedown.objects.all().delete()
    staff.do("staff restore Mill")
    assert not DreamRecord.objects.get(name="Mill").is_taken_down


def exported(name):
    files = ZipFile(BytesIO(Visitor(name).post("/account/export").getvalue()))
    [path] = [one for one in files.namelist() if one.endswith("character.json")]
    return json.loads(files.read(path))


def test_what_is_down_is_exported_and_erased(staff, mira, wren):
    mira.do("desc Vile.", "pub Worse.")
    staff.do("takedown description Mira=No", "takedown line worse=No")
    assert [one["texts"] for one in exported("Mira")["taken_down"]] == [["Vile."], ["Worse."]]
    mira.do("account delete", PASSWORD, "delete my account")
    assert not mira.is_connected
    assert "Vile" not in str(stored())
    assert "Worse" not in str(stored())


def test_on_the_site_from_the_report_link_to_putting_back(staff, mira, wren):
    mira.do("desc <b>Vile</b>.", "profile on")
    reader, keeper = Visitor("Wren"), Visitor("Keeper")
    link = next(one for one in reader.page("/characters/mira/").links if "what=profile" in one)
    assert "Take it down" not in reader.read(link)
    assert "Only staff" in reader.submit(link, character="Wren", do="takedown", reason="No")
    assert "Say what is wrong" in reader.submit(link, character="Wren", text=" ")
    assert "has gone to staff" in reader.submit(link, character="Wren", text="Rude.")
    assert reader.status("/staff/reports/1") == 404
    assert "Report 1, on the profile of Mira" in keeper.read("/staff/")
    assert "<b>Vile</b>." in keeper.read("/staff/reports/1")
    assert "Give a reason" in keeper.submit("/staff/reports/1", do="takedown", reason="")
    keeper.submit("/staff/reports/1", do="takedown", reason="Not PG-13")
    assert Visitor().status("/characters/mira/") == 404
    keeper.submit("/staff/reports/1", text="Thank you.")
    assert "Thank you." in wren.do("request 1")
    assert "You have put back" in keeper.submit("/staff/", putback="1")
    assert "You have taken down" in keeper.submit(
        link, character="Keeper", do="takedown", reason="Again"
    )


def test_each_desk_has_only_its_own_reports(staff, gm, mira, wren):
    wren.do("report group Mira=To the GMs.", "report Mira=To staff.", "report Keeper=On staff.")
    for name, expected in {"Gale": [200, 404, 404], "Keeper": [404, 200, 404]}.items():
        visitor = Visitor(name)
        assert [visitor.status(f"/staff/reports/{n}") for n in (2, 3, 4)] == expected
        assert "On staff" not in visitor.read("/staff/")
    assert "Sign-ups" not in Visitor("Gale").read("/staff/")
    assert "Only staff" in Visitor("Gale").submit("/staff/", signups="closed")
    assert Visitor("Gale").status("/staff/account?name=mira") == 404


def test_every_report_link_opens_its_form(mira, wren):
    mira.do(":sits.")
    share(mira)
    mira.do("story new Tale", "story add Tale=1", "story share Tale", "profile on", "wanted Tea.")
    mira.do("group new Salt & Ash", "dream new Mill", "dream open")
    reader = Visitor("Wren")
    group = next(one for one in reader.page("/groups/").links if "salt" in one)
    for path in ("/dreams/", group, "/scenes/1/", "/stories/1/", "/characters/mira/", "/wanted/"):
        links = [one for one in reader.page(path).links if one.startswith("/report/")]
        assert links, path
        for link in links:
            assert "What is wrong with it?" in reader.read(link), link


def test_a_room_goes_down_with_the_texts_of_all_that_is_in_it(game, staff, mira, wren):
    mira.do("dream new Mill", "dream open", "dig Yard=gate,back", "npc new Tom")
    sights = ("lamp", "pot", "crack", "Tom", "gate")
    for verb, name in zip(("item", "prop", "detail", "npc desc", "exit desc"), sights, strict=True):
        mira.do(f"{verb} {name}=Vile {name}.")
    mira.do(*(f"exit {line} gate=vile {line}." for line in ("tell", "leave", "arrive")))
    mira.do("room desc Vile room.", "room variant dusk=Vile dusk.", "prop last=A step to undo.")
    staff.do("goto Mill")
    ahead = game.create("Tobias", "goto Mill", "gate")
    wren.do("goto Mill", "report room here=Rude.")
    copy = wren.do("request 1")
    quoted = [name for name in (*sights, "dusk") if f"Vile {name}" in copy]
    assert quoted == ["lamp", "pot", "Tom", "gate"]

    def met():
        told = [wren.do(line) for line in ("look", *(f"look {one}" for one in sights), "gate")]
        told += [staff.heard(), ahead.heard()]
        wren.do("back")
        return "".join(told).lower()

    assert met().count("vile") == 9
    staff.do("takedown request 1=Rude")
    mira.do("dream undo", "room variant dusk", "item pen=Mine.")
    assert "vile" not in met()
    mira.do("item lamp=Mended.")
    assert "mended" in met()
    assert "You have put back" in staff.do("putback 1")
    assert met().count("vile") == 8
