import pytest

from tests.support.cases import each
from world.core import lookup, membership


@pytest.fixture(autouse=True)
def millers(mira, tobias):
    mira.do(
        "dream new Mill", "dream open", "dig Loft=up,down", "group new Millers",
        "group set Millers rules=furre cool=1 play=strict", "dream group Millers",
    )  # fmt: skip


def cool_of(player):
    character = player.session.character
    return membership.cool_for(character, membership.find(character, "Millers"))


def test_the_charter_is_met_at_the_door(tobias):
    door = tobias.do("goto Mill")
    assert "Cool 1. Nobody dies." in door
    assert "Do you accept the Charter of Millers?" in door
    assert "not accepted" in tobias.do("no")
    assert tobias.room == "The Tavern"
    tobias.do("goto Mill", "yes")
    assert tobias.room == "Mill"
    assert "Charter" not in tobias.do("home", "goto Mill")


def test_only_the_last_door_knocked_at_is_answered(tobias):
    tobias.do("goto Goldwyn", "goto Mill", "yes")
    assert tobias.room == "Mill"


def test_every_term_can_be_set_and_is_explained(mira):
    mira.do(
        "group set Millers ooc=2 fights=free theft=free injury=free captivity=free judge=yes "
        'reading=The Mill Book themes="Mystery, ghosts" language=Mild kind=social '
        "continuity=Riverside text=Be kind.%rAnd 2+2=4, cool=3."
    )
    charter = mira.do("charter")
    for words in (
        "A Social Group, led by Mira, in the Riverside Continuity",
        "Be kind.\n  And 2+2=4, cool=3.",
        "Furre!", "Strict Roleplay", "Cool 1", "PG-13", "Mystery, ghosts", "Mild", "The Mill Book",
        "2 remarks each", "A GM must be present",
    ):  # fmt: skip
        assert words in charter
    assert charter.count("May happen without consent") == 4


@each(
    ("terms", "cause"),
    [
        ("cool=2 rules=dnd", "none, furre, furryfaire or custom"),
        ("cool=4", "1, 2 or 3"),
        ("cool=2 colour=red", "no setting"),
        ("cool=2 rating=R", "Only an Adult Group"),
        ("kind=adult", "not turned Adult Groups on"),
        ("admit=invited ooc=lots", "a number up to 50"),
    ],
)
def test_a_bad_term_changes_nothing(mira, terms, cause):
    before = mira.do("charter")
    assert cause in mira.do(f"group set Millers {terms}")
    assert mira.do("charter") == before


def test_a_harsher_level_binds_nobody_who_has_not_accepted_it(game, mira, tobias):
    tobias.do("goto Mill", "yes")
    mira.do("group set Millers cool=3")
    assert "Do you accept" in tobias.heard()
    game.wait(hours=1)
    assert (tobias.room, cool_of(tobias), cool_of(mira)) == ("Mill", 1, 3)
    assert "yours is Cool 1" in tobias.do("charter")
    assert "Do you accept" in tobias.do("up")
    tobias.do("yes")
    assert (tobias.room, cool_of(tobias)) == ("Loft", 3)
    mira.do("group set Millers cool=2")
    assert cool_of(tobias) == 2
    tobias.do("no")
    assert tobias.room == "The Foyer"


def test_a_yes_is_to_the_terms_last_shown(mira, tobias):
    tobias.do("goto Mill")
    mira.do("group set Millers cool=3")
    assert "Cool 3" in tobias.heard()
    tobias.do("yes")
    assert tobias.room == "Mill"


def test_invitation_and_removal(mira, tobias):
    mira.do("group set Millers admit=invited")
    assert "invites you" in tobias.do("goto Mill")
    assert "No question" in tobias.do("yes")
    mira.do("group invite Millers=Tobias", "group set Millers admit=anyone")
    tobias.do("goto Mill", "yes")
    mira.do("group remove Millers=Tobias")
    assert tobias.room == "The Foyer"
    assert "only if one of its GMs invites you" in tobias.do("group join Millers")


def test_a_seal_is_asked_for_granted_and_withdrawn(game, mira, tobias, wren):
    assert "Only its members" in tobias.do("dream new Forge", "dream open", "dream group Millers")
    wren.do("goto Forge")
    tobias.do("group join Millers", "yes", "dream group Millers")
    assert "request 1" in mira.heard()
    assert "no Group" in tobias.do("charter")
    mira.do("request approve 1=Welcome.")
    assert "approved by Mira: Welcome." in tobias.heard()
    assert "Do you accept" in wren.heard()
    game.wait(hours=1)
    assert wren.room == "The Foyer"
    mira.do("group unseal Millers=Forge")
    assert "withdrew the seal" in tobias.do("acts")
    assert "Charter" not in wren.do("goto Forge")


def test_leaving_takes_ones_dreams_along(mira, tobias):
    tobias.do("group join Millers", "yes", "dream new Forge", "dream group Millers")
    mira.do("request approve 1")
    assert "no longer part of Millers" in tobias.do("group leave Millers")
    assert tobias.room == "Forge"


def test_requests_are_private_and_answered_even_to_the_offline(game, mira, tobias, wren):
    tobias.do("group join Millers", "yes", "request concept Millers=A guild of rats.")
    tobias.do("request damage Millers=Burn it.", "request complaint Millers=Too cold.", "quit")
    assert "cannot do that" in wren.do("request 1")
    assert mira.do("requests").count(" open ") == 3
    mira.do("request deny 1=No rats.", "request answer 3=Noted.")
    assert "denied already" in mira.do("request approve 1")
    assert "denied by Mira: No rats." in game.connect("Tobias").greeting
    assert "1 request waits" in game.connect("Mira").greeting


def test_handing_a_group_over(mira, tobias):
    assert "hand it over" in mira.do("group leave Millers")
    tobias.do("group join Millers", "yes")
    mira.do("group give Millers=Tobias")
    tobias.do("yes")
    assert "Only the leader" in mira.do("group set Millers cool=2")
    assert "is saved" in tobias.do("group set Millers cool=2")


def test_a_gms_acts_are_recorded_for_those_affected(game, mira, tobias, wren):
    mira.do("group gm Millers=Tobias")
    tobias.do("goto Mill", "yes")
    mira.do(":summons a demon.", "timestop")
    game.load_dice(1, 2)
    tobias.do(
        "emit Fog.", "gm strike Mira=No demons", "timestop end", "gm time 3 days",
        "gm serendipity Mira=a lamp=appropriate",
    )  # fmt: skip
    log = mira.do("scene log")
    assert "summons a demon" not in log
    assert "[Time] Tobias lets 3 days pass." in log
    assert 'Mira looks for "a lamp"' in log
    record = mira.do("acts")
    for act in ("emitted", "struck Mira's last post (No demons)", "lifted a", "passed 3", "called"):
        assert f"Tobias (GM of Millers) {act}" in record
    assert "No GM" in wren.do("acts")


def test_a_charter_can_limit_ooc_talk_in_ic_rooms(game, mira):
    mira.do("group set Millers ooc=2", "ooc one", ">two")
    assert "page NAME=TEXT" in mira.do("ooc three")
    game.wait(minutes=10)
    assert mira.do("ooc four") == "[OOC] (Mira: four)"
    assert "no OOC talk" in mira.do("group set Millers ooc=none", "ooc five")
    assert "(Mira: six)" in mira.do("room ooc", "ooc six")


def test_consent_is_asked_recorded_and_withdrawn(game, mira, tobias):
    mira.do("consent Tobias=captivity")
    assert "OOC, Mira asks your consent" in tobias.heard()
    game.wait(minutes=5)
    assert "has not consented" in mira.heard()
    mira.do("consent Tobias=parenthood")
    tobias.do("yes")
    assert 'Tobias consents to "parenthood"' in mira.heard()
    assert "gave no consent" in mira.do("consent withdraw 2")
    tobias.do("consent withdraw 2")
    assert "withdrawn  parenthood" in mira.do("consent")


def test_a_veto_is_for_persona_play(mira, tobias):
    assert "Strict Roleplay" in mira.do("veto Tobias")
    assert "no pose" in mira.do("goto Tavern", "veto Tobias")
    tobias.do(":ties Mira up.")
    mira.do("pronouns she/her", "veto Tob")
    assert tobias.heard() == (
        "[OOC] [Veto] Mira vetoes Tobias's last pose: it presumed her cooperation, "
        "and did not happen to Mira."
    )


def test_in_a_strict_room_everyone_is_visible(game, mira, tobias):
    game.staff("Keeper", "goto Mill", "yes")
    tobias.do("goto Mill", "yes", "ignore Keeper")
    assert "Keeper, Mira, Tobias" in tobias.do("look")


def test_a_scene_belongs_to_one_continuity(mira):
    mira.do(":sits.")
    scene = mira.session.character.room.scene
    assert lookup.group(scene.group_id).name == "Millers"
    assert "Scene 1 ends" in mira.do("dream unseal")
