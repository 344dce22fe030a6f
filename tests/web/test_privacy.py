"""Every address, against everyone who might ask for it."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.support.pictures import form_in, put_up
from tests.support.site import Document, Visitor, share
from web import urls
from world.core import public_ids
from world.records.models import DreamRecord, Entry

SECRETS = ("quince", "medlar", "Hideaway", "Velvet", "Tobias's note")


@pytest.fixture
def played(game, configure, mira, tobias, wren):
    """Scene 1 is shared, scene 2 is private, and Wren was in neither.

    Both are in Mira's two stories, of which the first is shared.
    """
    configure(adult_groups=True)
    mira.do(":eats an apple.", "whisper Tobias=A medlar.")
    share(mira, tobias)
    mira.do(":hides a quince.", "profile on", "goto Goldwyn", "yes", "dream new Hideaway")
    mira.do("adult me", "adult character", "group new Velvet=adult", "dream new Velvet Room")
    mira.do("dream group Velvet", "dream open")
    mira.do("scene summary 2=Of a quince.", "story new Fruit", "story add Fruit=2,1")
    mira.do("story share Fruit", "story new Hideaway", "story add Hideaway=1,2")
    mira.do("wanted continuity Velvet=Someone to share a quince.")
    mira.do("group new Millers", "lore secret Millers/Crypt=A quince.", "lore write Millers/Weir=x")
    mira.do("board post Millers/Oats=A medlar.", "event new Millers/Hideaway [for GMs]=friday 7pm")
    tobias.do("finger me=Tobias's note")
    mira.do("outfit save Plain=A quince.")
    return {
        "portrait": put_up(mira),
        "picture": put_up(mira, "picture"),
        "upload": form_in(mira.do("picture")),
        "dream": DreamRecord.objects.get(name="Hideaway").pk,
        "post": public_ids.of_entry(Entry.objects.get(text="eats an apple.").pk),
    }


# The status for a stranger, for Wren and for Mira. 302 is to the login page.
PAGES = {
    **dict.fromkeys(
        (
            *("/", "/robots.txt", "/dreams/", "/groups/", "/groups/goldwyn/", "/shared/"),
            *("/characters/", "/characters/mira/", "/help/", "/help/say/", "/rules/furre/"),
            *("/rules/furryfaire/dice/", "/api/me", "/scenes/1/", "/scenes/1/?as=mira&ooc=1"),
            *("/scenes/1/log.html", "/scenes/1/log.md?as=mira", "/scenes/1/log.txt"),
            *("/stories/", "/stories/1/", "/stories/1/?as=mira", "/stories/1/1/?as=mira"),
            "/stories/1/book.epub",
            "{portrait}",
        ),
        (200, 200, 200),
    ),
    **dict.fromkeys(
        (
            *("/scenes/2/", "/scenes/2/?as=mira", "/scenes/2/log.html", "/scenes/2/log.md"),
            *("/scenes/2/log.txt", "/groups/velvet/"),
            *("/stories/1/2/", "/stories/2/", "/stories/2/1/", "/stories/2/book.epub"),
            "{picture}",
        ),
        (404, 404, 200),
    ),
    **dict.fromkeys(
        (
            *("/groups/velvet/join/", "/groups/velvet/roster/", "/groups/velvet/manage/"),
            *("/discord/velvet/", "/groups/goldwyn/roster/", "/groups/goldwyn/join/?as=mira"),
        ),
        (302, 404, 200),
    ),
    **dict.fromkeys(("/groups/goldwyn/manage/", "/discord/goldwyn/"), (302, 404, 404)),
    **{f"/groups/goldwyn/{page}": (302, 200, 200) for page in ("join/", "catalog/")},
    **{f"/groups/goldwyn/{page}": (302, 404, 404) for page in ("catalog/npc/", "catalog.toml")},
    **{f"/groups/goldwyn/{page}": (200, 200, 200) for page in ("rules/", "rules/skills/")},
    **dict.fromkeys(("/scenes/", "/scenes/?q=hides", "/account/", "/notices/"), (302, 200, 200)),
    "/wanted/": (302, 200, 200),
    "/wanted/?as=mira": (302, 404, 200),
    **dict.fromkeys((f"/notices/{verb}/{'0' * 40}" for verb in ("confirm", "stop")), (200,) * 3),
    **dict.fromkeys(
        (
            *("/scenes/?as=mira", "/sheets/mira/goldwyn/", "/account/dreams/{dream}.toml"),
            *("/scenes/1/about", "/scenes/1/posts/{post}", "/stories/1/edit"),
        ),
        (302, 404, 200),
    ),
    **dict.fromkeys(
        ("/characters/tobias/", "/scenes/3/", "/groups/%00/", "/shared/?before=x", "/help/nil/"),
        (404, 404, 404),
    ),
    **{
        f"/groups/millers/{page}": (200, 200, 200)
        for page in (
            *("", "board/", "board/?as=mira", "announcements/", "lore/", "lore/weir/"),
            *("events/", "events.ics", "search?q=a"),
        )
    },
    **{
        f"/groups/millers/{page}": (404, 404, 200)
        for page in ("board/3/", "lore/crypt/", "lore/10/history", "events/1/")
    },
    **{f"/groups/millers/{page}": (302, 404, 200) for page in ("lore/new", "lore/11/edit")},
    "/groups/millers/export.zip": (302, 200, 200),
    "/game/": (200, 200, 200),
    **dict.fromkeys(("/rules/", "/favicon.ico"), (302, 302, 302)),
    **dict.fromkeys(("/characters/mira/edit", "{upload}"), (302, 404, 200)),
    "/pictures/": (302, 200, 200),
    "/login/": (200, 302, 302),
    "/password/": (200, 200, 200),
    f"/password/1/a-{'0' * 32}": (404, 404, 404),
    "/report/?what=log+1": (302, 200, 200),
    **dict.fromkeys(
        (
            *("/report/?what=summary+2", "/report/?what=post+2/hides", "/staff/"),
            *("/report/?what=dream+Hideaway", "/report/?what=group+Velvet"),
        ),
        (302, 404, 200),
    ),
    **dict.fromkeys(
        ("/report/?what=story+2", "/report/", "/staff/account?name=mira", "/staff/reports/1"),
        (302, 404, 404),
    ),
}
# Each is sent Mira's name, wherever it takes one.
FORMS = {
    "/scenes/1/unshare?as=mira": (302, 404, 302),
    "/scenes/2/share": (302, 404, 302),
    "/scenes/1/about": (302, 404, 302),
    "/wanted/?as=mira": (302, 404, 400),
    "/stories/new": (302, 404, 302),
    **{
        f"/groups/millers/board/{form}?as=mira": (302, 404, 400)
        for form in ("new", "3/edit", "3/change")
    },
    "/stories/1/edit": (302, 404, 400),
    "/sheets/mira/goldwyn/": (302, 404, 302),
    "/characters/mira/edit": (302, 404, 302),
    "/pictures/": (302, 404, 404),
    "/account/profile": (302, 404, 302),
    "/account/dreams": (302, 404, 302),
    "/account/export": (302, 200, 200),
    **{f"/notices/{form}": (302,) * 3 for form in ("subscribe", "email", "remove", "choices")},
    "/report/?what=name+tobias": (302, 404, 400),
    "/staff/": (302, 404, 200),
    "/staff/account?name=wren": (302, 404, 404),
    "/password/": (400, 400, 400),
    "/api/ticket": (401, 400, 200),
    "/api/character": (401, 400, 400),
    "/api/signup": (400, 400, 400),
    "/api/login": (400, 400, 400),
    "/login/": (400, 400, 400),
    "/logout": (302, 302, 302),
    "/api/logout": (200, 200, 200),
}
STOCK = (
    *("/admin/", "/admin/login/", "/admin/doc/", "/webclient/", "/webclientdata", "/api/"),
    *("/api/accounts/", "/api/characters/", "/api/objects/1/", "/api/redoc/", "/api/openapi"),
    *("/auth/login/", "/auth/register", "/auth/password_reset/", "/tbi/", "/channels/"),
    *("/channels/public/", "/characters/create/", "/characters/manage/", "/objects/mira/1/"),
    *("/characters/detail/mira/1/", "/help/general/say/", "/static/admin/css/base.css", "/media/"),
)


def words_of(answer):
    if not answer.streaming:
        return answer.text
    book = ZipFile(BytesIO(answer.getvalue()))
    return "".join(book.read(name).decode() for name in book.namelist())


def writes(queries):
    return [one["sql"] for one in queries if re.match("INSERT|UPDATE|DELETE", one["sql"])]


def test_no_address_is_left_out_of_these_tests():
    image = f"/pictures/{'0' * 32}.webp"
    pictures = {"portrait": image, "picture": image, "upload": "/pictures/room/1/"}
    paths = [path.format(dream=1, post="0" * 16, **pictures) for path in [*PAGES, *FORMS]]
    tried = {resolve(path.partition("?")[0]).func for path in paths}
    assert tried == {pattern.callback for pattern in urls.urlpatterns}


def test_who_may_read_each_page(played):
    visitors = Visitor(), Visitor("Wren"), Visitor("Mira")
    with CaptureQueriesContext(connection) as queries:
        for path, expected in PAGES.items():
            answers = [visitor.get(path.format(**played)) for visitor in visitors]
            assert tuple(answer.status_code for answer in answers) == expected, path
            for answer in () if path == "{portrait}" else answers[:2]:
                words = words_of(answer)
                assert not [secret for secret in SECRETS if secret in words], path
                assert answer["Cache-Control"] == "no-store"
    assert not writes(queries)


def test_who_may_send_each_form(played):
    for place, name in enumerate((None, "Wren", "Mira")):
        visitor = Visitor(name)
        with CaptureQueriesContext(connection) as queries:
            for path, expected in FORMS.items():
                answer = visitor.post(path, name="Mira", character="Mira")
                assert answer.status_code == expected[place], (name, path)
        assert bool(writes(queries)) == bool(name)
        assert Visitor().status("/scenes/1/") == (404 if name == "Mira" else 200)


def test_no_form_is_taken_from_another_site(played):
    mira = Visitor("Mira")
    token = mira.get("/api/me").json()["csrf"]
    foreign = {"X-CSRFToken": token, "Origin": "http://elsewhere.example"}
    with CaptureQueriesContext(connection) as queries:
        for path in FORMS:
            for headers in ({}, foreign):
                answer = mira.client.post(path, {"character": "Mira"}, headers=headers)
                assert answer.status_code == 403, path
            mira.get(path)
    assert not writes(queries)


def test_a_private_thing_looks_just_like_a_missing_one(played):
    wren = Visitor("Wren")
    for private, missing in {
        "/scenes/2/": "/scenes/9/",
        "/groups/velvet/": "/groups/no/",
        "/stories/2/": "/stories/9/",
        "/groups/millers/lore/crypt/": "/groups/millers/lore/attic/",
    }.items():
        assert wren.get(private).text == wren.get(missing).text


def test_nothing_of_stock_evennia_is_served(game):
    game.staff("Keeper")
    for visitor in (Visitor(), Visitor("Keeper")):
        assert {path: visitor.status(path) for path in STOCK} == dict.fromkeys(STOCK, 404)


def test_an_invitation_only_group_is_for_players_eyes(mira, wren):
    mira.do("group new Cabal", "group set Cabal admit=invited", "dream new Cabal Hall")
    mira.do("dream group Cabal", "dream open")
    for path in ("/", "/groups/", "/dreams/", "/groups/cabal/"):
        assert "Cabal" not in Visitor().get(path).text
        assert "Cabal" in Visitor("Wren").read(path)


def test_an_adult_groups_shared_scene_is_for_declared_adults(played, mira, wren):
    mira.do(":sighs.")
    share(mira)
    assert Visitor().status("/scenes/3/") == Visitor("Wren").status("/scenes/3/") == 404
    assert "Velvet" not in Visitor().read("/shared/")
    wren.do("adult me")
    assert "Mira sighs." in Visitor("Wren").read("/scenes/3/")


def test_a_profile_is_opt_in_and_names_no_other_character(mira):
    mira.do("desc A tall hare.", "finger me=Evenings.", "character new Ash")
    assert "no page" in mira.do("profile")
    assert "/characters/mira/" in mira.do("profile on")
    page = Visitor().read("/characters/Mira/")
    assert "A tall hare." in page
    assert "Evenings." in page
    assert "Ash" not in page + Visitor().read("/characters/")
    mira.do("profile off")
    assert Visitor().status("/characters/mira/") == 404
    Visitor("Mira").post("/account/profile", character="Ash", profile="on")
    assert Visitor().status("/characters/ash/") == 200


def test_a_fault_shows_a_reference_and_no_more(game, monkeypatch):
    monkeypatch.setattr("world.scenes.history.log_access.shared_with", lambda *_: 1 / 0)
    visitor = Visitor()
    visitor.client.raise_request_exception = False
    answer = visitor.get("/shared/")
    assert answer.status_code == 500
    assert re.search("log as [0-9a-f]{6}", Document(answer.text).text)
    assert "ZeroDivision" not in answer.text
    assert "ZeroDivision" in game.faults.pop()
