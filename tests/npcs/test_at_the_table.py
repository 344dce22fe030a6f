"""An NPC with a sheet serves wherever a character can be named, under each rule system."""

import pytest

from tests.support.cases import each
from world.core import lookup
from world.core.transaction import transaction
from world.dreams import play_state
from world.fights import bouts
from world.npcs import acting
from world.records.models import Entry, Npc
from world.sheets import health, npc_sheets, sheets
from world.sheets.events import NpcFell


@pytest.fixture(params=["furre", "furryfaire"])
def gm(request, game, mira, tobias):
    """Owns the Arena, where Mira and Tobias have sheets and a Bandit waits."""
    game.roll_freely(7)
    gm = game.create("Arbiter", "dream new Arena", "dream open", "group new Lists")
    gm.do(f"group set Lists rules={request.param} cool=2", "dream group Lists", "npc new Bandit")
    for player in (mira, tobias):
        player.do("goto Arena", "yes", "sheet pregen")
    return gm


@pytest.fixture
def fallen(monkeypatch):
    names = []
    for module in (health, bouts):

        def publish(event, then=module.publish):
            names.extend([event.name] if isinstance(event, NpcFell) else [])
            return then(event)

        monkeypatch.setattr(module, "publish", publish)
    return names


def sheet_of(name):
    npc = Npc.objects.filter(name=name).first()
    group = lookup.character_called("Mira").room.dream.group
    return sheets.of_anyone(npc or lookup.character_called(name), group)


def wound(gm, name, until):
    """By the lightest blow that gets through its armor."""
    blow = 1
    for _ in range(60):
        if until(before := sheet_of(name)):
            return
        gm.do(f"gm harm {name}={blow}")
        blow += sheet_of(name).condition == before.condition
    pytest.fail(f"{name} is {sheet_of(name).condition.words}")


def is_badly_hurt(opened):
    return opened.system.fights.is_badly_hurt(opened.sheet)


def test_it_is_given_to_checked_harmed_and_looted(fallen, gm, mira, tobias):
    had, its = sheet_of("Mira").sheet.coins, sheet_of("Bandit").sheet.coins
    assert "gave Bandit 5 coins" in gm.do("gm give Bandit=5 coins")
    assert "Mira gives 1 coin to Bandit." in mira.do("give ban=1 coin")
    assert sheet_of("Bandit").sheet.coins == its + 6
    assert "[Check] Bandit " in gm.do("gm check Bandit=Stealth")
    assert "the opposed check" in mira.do("check Stealth vs Bandit=Stealth")
    assert "Bandit (NPC)" in gm.do("sheet Bandit")
    assert "private" in mira.do("sheet Bandit")
    assert "is awake" in mira.do("loot Bandit")
    assert "Only an NPC" in mira.do("loot Tobias")
    gm.do("gm harm Bandit=99", "gm time 1 day")
    assert sheet_of("Bandit").condition.is_dead
    assert fallen == ["Bandit"]
    assert "Mira takes" in mira.do("loot Bandit")
    assert sheet_of("Mira").sheet.coins == had + its + 5
    assert "nothing left" in tobias.do("loot Bandit")
    assert "Bandit lives again." in gm.do("gm revive Bandit")
    gm.do("gm adjust Bandit=coins=3")
    assert sheet_of("Bandit").sheet.coins == 3


def test_it_is_robbed_unasked_and_tended(gm, mira, tobias):
    assert "from Bandit" in mira.do("steal Bandit=1 coin")
    wound(gm, "Bandit", lambda opened: opened.condition.is_bleeding)
    assert "[Health] Bandit " in mira.do("heal Bandit")


def test_it_mends_with_the_days_or_at_a_reset(game, gm, mira):
    wound(gm, "Bandit", lambda opened: opened.condition.is_hurt)
    with transaction():
        play_state.reset(mira.session.character.room.dream)
    assert not sheet_of("Bandit").condition.is_hurt
    wound(gm, "Bandit", lambda opened: opened.condition.is_hurt)
    game.wait(days=20, active=[gm, mira])
    assert not sheet_of("Bandit").condition.is_hurt


def test_a_whisper_to_it_reaches_only_those_who_play_it(gm, mira, tobias):
    mira.do("whisper Bandit=Run.", "whisper =Now.")
    assert gm.heard().count("[Whisper to Bandit (NPC)] Mira whispers") == 2
    assert "Run." not in tobias.heard() + tobias.do("recall")
    for line in ("finger Bandit", "summon Bandit", "commend Bandit=Bold"):
        assert "Bandit is an NPC" in mira.do(line)
    assert "gone to staff" in mira.do("report Bandit=Its name.")


def test_a_builder_who_is_no_gm_cannot_make_coins_of_it(gm, mira):
    gm.do("dream share Mira")
    assert "Only a GM" in mira.do(
        "npc new Miser=" + npc_sheets.ready_made(sheet_of("Mira").group, "").name
    )
    assert "no sheet" in mira.do("npc new Miser", "steal Miser")
    assert "no sheet" in mira.do("attack Miser")
    gm.do("gm harm Bandit=99", "dream give Mira")
    mira.do("yes")
    gm.do("home")
    assert "needs a GM" in mira.do("loot Bandit")


def test_a_cues_attack_asks_consent_and_a_fall_in_the_fight_is_told(fallen, gm, mira):
    gm.do("npc hide Bandit")
    me = mira.session.character
    with transaction():
        acting.attack(me.room, "bandit", me)
    assert "Bandit would like to attack you" in mira.heard()
    assert "Bandit starts a fight with Mira" in mira.do("yes")
    assert "in a fight" in gm.do(
        "npc sheet Bandit=" + npc_sheets.ready_made(sheet_of("Mira").group, "").name
    )
    gm.do("gm harm Bandit=99")
    assert fallen == ["Bandit"]


@each(("helpers", "flees"), [([], False), (["Second"], True)])
def test_it_flees_only_when_badly_hurt_and_outnumbered(helpers, flees, gm):
    gm.do("npc new Reeve", "npc new Second", "npc manual Reeve", "npc manual Second")
    wound(gm, "Bandit", is_badly_hurt)
    gm.do("npc manual Bandit", "npc do Reeve=attack Bandit")
    gm.do(*(f"npc do {one}=join Reeve" for one in helpers), "npc auto Bandit")
    for _ in range(6):
        gm.do(*(f"npc do {one}={order}" for one in ("Reeve", *helpers) for order in ("no", "pass")))
    assert Entry.objects.filter(text__startswith="Bandit flees").exists() == flees


def test_a_healer_tends_a_friend_who_is_bleeding(gm):
    gm.do("npc new Reeve", "npc new Leech", "npc manual Reeve", "npc manual Bandit")
    is_furre = sheet_of("Leech").system.key == "furre"
    gm.do("gm give Leech=healing potion" if is_furre else "gm adjust Leech=Medicine=3")
    gm.do("npc manual Leech", "npc do Reeve=attack Bandit", "npc do Leech=join Bandit")
    wound(gm, "Bandit", lambda opened: opened.condition.is_bleeding)
    gm.do("npc auto Leech", "npc auto Bandit")
    gm.do(*["npc do Reeve=no", "npc do Reeve=pass"] * 4)
    cure = "administers a Healing Potion" if is_furre else "tries Medicine on Bandit"
    assert Entry.objects.filter(text__startswith=f"Leech {cure}").exists()


def test_several_are_made_from_a_saved_sheet_and_are_hurt_apart(gm):
    gm.do("gm adjust Bandit=coins=7", "npc save Bandit=Cutpurse", "npc new 2 Thug=Cutpurse")
    assert "Cutpurse" in gm.do("catalog npcs")
    gm.do("gm harm Thug 1=99")
    assert not sheet_of("Thug 1").condition.is_awake
    assert not sheet_of("Thug 2").condition.is_hurt
    assert sheet_of("Thug 2").sheet.coins == 7
