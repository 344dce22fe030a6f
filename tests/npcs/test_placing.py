"""NPCs as builders place them, and as cues and files find them."""

import pytest
from msgspec.structs import replace

from tests.support.cases import each
from world.blueprint import reading, writing
from world.blueprint.plan import NpcPlan
from world.core import lookup
from world.core.transaction import transaction
from world.dreams import build_steps, plans, play_state
from world.npcs import acting
from world.records.models import Npc
from world.text.message import Refusal
from world.text.speech import spoken


@pytest.fixture
def manor(game, mira, tobias):
    """Mira's, with no Group. Tobias is visiting."""
    mira.do("dream new Manor", "dream open", "dig Cellar=down,up", "npc new Hobbs")
    mira.do("npc desc Hobbs=Grey and stooped.")
    tobias.do("goto Manor")
    return mira.session.character.room


def test_a_builder_needs_no_group_and_the_npc_is_always_marked(manor, mira, tobias):
    mira.do("npc pose hob=bows.", "npc say Hobbs=Welcome.")
    assert '[*] Hobbs says, "Welcome." [NPC]' in tobias.heard()
    assert "[*] Hobbs bows. [NPC]" in tobias.do("recall")
    seen = tobias.do("look hobbs")
    assert "Hobbs (NPC)" in seen
    assert "Grey and stooped." in seen
    assert "Mira" not in seen
    tobias.do("set emits on")
    assert "[NPC] [by Mira]" in tobias.do("recall")
    assert "Written by Mira" in tobias.do("look Hobbs")
    assert "Only this Dream's builders" in tobias.do("npc say Hobbs=Boo.")


def test_ignoring_its_author_silences_it_and_so_does_a_mute(game, manor, mira, tobias):
    tobias.do("ignore Mira")
    mira.do("npc say Hobbs=Listen.", "npc new Cook")
    assert not {"Hobbs", "Cook."} & set(tobias.heard().split())
    assert "stooped" not in tobias.do("look Hobbs")
    game.staff("Warden", "staff mute Mira=1 hour rudeness")
    for line in ("npc say Hobbs=Hey.", "npc desc Hobbs=Rude.", "npc new Rude", "npc name Hobbs=Ru"):
        assert "muted" in mira.do(line), line


@each(
    ("name", "why"),
    [
        ("Tobias", "taken"),
        ("T\u043ebias", "taken"),
        ("Tobias draws", "too close"),
        ("hobbs", "already"),
    ],
)
def test_it_cannot_take_anyone_elses_name(name, why, manor, mira):
    mira.do("npc new Cook")
    assert why in mira.do(f"npc new {name}")
    assert why in mira.do(f"npc rename Cook={name}")


def test_every_change_is_a_step_that_can_be_undone(manor, mira, tobias):
    pk = Npc.objects.get(name="Hobbs").pk
    mira.do("npc rename Hobbs=Mr. Hobbs", "npc hide Mr. Hobbs")
    assert "Hobbs" not in tobias.do("look")
    assert "You see no" in tobias.do("look Hobbs")
    assert "hidden" in mira.do("npc")
    mira.do("npc show Hobbs", "npc move Hobbs=Cellar", "down")
    assert "Mr. Hobbs" in mira.do("look")
    assert Npc.objects.get(name="Mr. Hobbs").pk == pk
    assert "NPCs" not in mira.do("npc remove Hobbs", "look").split("==")[-1]
    mira.do(*["dream undo"] * 5)
    assert "Grey and stooped." in tobias.do("look Hobbs")
    assert plans.read_room(manor).npcs == (NpcPlan("Hobbs", "Grey and stooped."),)


def test_a_whole_plan_is_checked_and_followed_as_a_command_is(manor, mira):
    def build(*npcs):
        with transaction():
            room = replace(plans.read_room(mira.session.character.room), npcs=npcs)
            build_steps.take(mira.session.character, "edit", {room.key: room})

    with pytest.raises(Refusal):
        build(NpcPlan("Tobias"))
    build(NpcPlan("Cook", "Floury."))
    assert "Floury." in mira.do("look cook")
    assert "Hobbs" not in mira.do("look")


def test_where_a_cue_brings_it_is_play_and_not_building(manor, mira, tobias):
    mira.do("npc hide Hobbs", "down")
    with transaction():
        acting.bring_in(mira.session.character.room, "hobbs")
        acting.say_as(mira.session.character.room, "hobbs", spoken("You rang?"))
    assert '"You rang?" [NPC]' in mira.heard()
    assert "Hobbs" in mira.do("npc desc Hobbs=Dusty.", "look").split("==")[-1]
    assert plans.read_room(manor).npcs == (NpcPlan("Hobbs", "Dusty.", hidden=True),)
    with transaction():
        play_state.reset(manor.dream)
    assert "Hobbs" not in mira.do("look") + tobias.do("look")
    assert "Hobbs" in mira.do("up", "npc")


def test_several_are_numbered_up_to_the_rooms_limit(manor, mira):
    assert "Rat 1, Rat 2 and Rat 3" in mira.do("npc new 3 Rat")
    assert "Rat 2 and Rat 4" in mira.do("npc remove Rat 2", "npc new 2 Rat")
    assert "at most 20" in mira.do("npc new 16 Bat")
    assert "at most 20" in mira.do("npc new 9999 Bat")


def test_a_file_carries_those_built_and_those_that_a_gm_left(manor, mira, tobias):
    mira.do("group new Guild", "group set Guild rules=furre", "dream group Guild")
    tobias.do("goto Manor", "yes")
    mira.do("group gm Guild=Tobias")
    tobias.do("npc new Bandit=Thief")
    plan = reading.read(writing.write(plans.read_dream(manor.dream)).encode())
    assert plan.rooms[0].npcs == (
        NpcPlan("Hobbs", "Grey and stooped."),
        NpcPlan("Bandit", sheet="Thief"),
    )
    with transaction():
        copy = plans.raise_dream(replace(plan, name="Copy"), owner_id=mira.session.character.id)
    assert [one.name for one in acting.built_in(lookup.dream(copy.id))] == ["Hobbs", "Bandit"]


def test_what_is_taken_down_stays_down_through_later_building(game, manor, mira):
    game.staff("Warden", "goto Manor", "takedown npc Hobbs=No")
    assert "Hobbs" not in mira.do("room desc Cold.", "look")
    assert plans.read_room(manor).npcs[0].description == ""
