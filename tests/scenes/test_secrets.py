"""Private emits and secret rolls, and every place where someone else might learn of them."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.accounts.test_leaving import export
from tests.support.site import Visitor
from world.core import inbox
from world.records.models import Scene

SECRETS = ("shadow", "Only for", "Secret", "lantern", "privately", "secret check")


def leaks(text):
    return [word for word in SECRETS if word in text]


def keep_secrets(game, keeper, mira, prefix=""):
    game.load_dice(3, 4, 5, 6)
    yield keeper.do(f"{prefix}pemit Mira=His shadow points the wrong way.")
    yield keeper.do(f"{prefix}typo points=falls")
    yield mira.do(f"{prefix}roll secret 2d10 for the lantern")
    yield keeper.do(f"{prefix}gm check Mira=secret PHYS")
    yield mira.do("yes")


def test_nobody_else_is_shown_them_then_or_later(game, keeper, mira, tobias, guards):
    tobias.subscribe().do(":waits.")
    shown = []
    for line in keep_secrets(game, keeper, mira):
        shown.append(line)
        assert (tobias.blocks, tobias.events) == ([], [])
    assert shown[0] == "[*] [Only for Mira] His shadow points the wrong way."
    assert shown[2] == "[Roll] [Secret] Mira rolls 2d10: [3] + [4] = 7. (for the lantern)"
    assert "[Check] [Secret] Mira" in keeper.heard()
    tobias.drop()
    list(keep_secrets(game, keeper, mira))
    tobias = game.connect("Tobias")
    assert not leaks(tobias.greeting)
    keeper.do("scene end", "scene share")
    for player in (mira, tobias):
        player.do("yes")
    assert Scene.objects.get().is_shared
    game.wait(minutes=1)
    for line in ("recall", "scene log 1 ooc all", "scene search shadow", "acts"):
        assert leaks(mira.do(line).replace("Search: shadow", "")), line
        assert not leaks(tobias.do(line).replace("Search: shadow", "")), line
    for path in ("/scenes/1/", "/scenes/1/log.txt"):
        assert leaks(Visitor("Mira").get(path).getvalue().decode())
        for reader in ("Tobias", None):
            page = Visitor(reader).get(path).getvalue().decode()
            assert "waits" in page
            assert not leaks(page)
    for story, (name, player) in enumerate({"Mira": mira, "Tobias": tobias}.items(), 1):
        player.do("story new Tale", f"story add {story}=1")
        book = ZipFile(BytesIO(Visitor(name).get(f"/stories/{story}/book.epub").getvalue()))
        chapters = [book.read(one).decode() for one in book.namelist() if one.endswith("html")]
        assert bool(leaks("".join(chapters))) == (player is mira)
    assert leaks(str(export("Mira")))
    assert not leaks(str(export("Tobias")))


def test_a_slow_scene_does_not_stir_for_the_rest_of_its_cast(game, keeper, mira, tobias, guards):
    keeper.do("scene new Road=Goldwyn", "scene invite 1=Mira,Tobias", "scene 1=emit Rain.")
    for player in (mira, tobias):
        player.do("yes")
    keeper.do("scene 1=emit More rain.")
    tobias.subscribe()
    before = [inbox.items(one.session.character)[0] for one in (mira, tobias)]
    game.wait(minutes=2)
    for _ in keep_secrets(game, keeper, mira, "scene 1="):
        assert (tobias.blocks, tobias.events) == ([], [])
    after = [inbox.items(one.session.character)[0] for one in (mira, tobias)]
    assert after[0].at > before[0].at
    assert (after[1].at, after[1].unread) == (before[1].at, before[1].unread)
    assert not leaks(tobias.do("scene read 1", "scene log 1") + after[1].excerpt())
    assert "His shadow falls" in mira.do("scene log 1")


def test_they_obey_ignore_and_mute_and_can_be_reported(game, keeper, mira, tobias, guards):
    tobias.do("ignore Keeper")
    assert "Only for Mira and Tobias" in keeper.do("pemit Mira,Tobias=A cruel word.")
    assert "cruel" in mira.heard()
    assert not tobias.heard()
    mira.do("report Keeper=Unkind.")
    assert "A cruel word. [by Keeper]" in game.staff("Warden").do("request 1")
    keeper.do("staff mute Mira=1h")
    game.load_dice(1)
    assert "muted" in mira.do("roll secret d6 for spite")
    assert not keeper.heard()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("pemit Mira,Wren=Psst.", "Wren is not here"),
        ("pemit Mir=Psst.", "Mir"),
        ("pemit Mira Psst.", "sent to nobody"),
        ("roll secret", "roll secret 2d10"),
        ("check secret PHYS vs Mira", "Nothing was rolled"),
    ],
)
def test_a_slip_reaches_nobody(keeper, mira, guards, wren, line, why):
    assert why in keeper.do(line)
    assert not mira.heard()


def test_a_secret_roll_with_no_gm_says_so(game, mira, tobias):
    game.load_dice(2)
    assert "only you saw that" in mira.do("roll secret d6")
    assert not tobias.heard()
