"""A Group's rules and its GM's powers, in a scene whose cast are elsewhere or offline."""

import pytest

from commands import parser
from commands.slow.scenes import _fighting
from tests.slow.test_table import has_turn, is_fight_on
from world.core import lookup
from world.records.models import Entry, Fight

WORDS = ("", "x", "1", "=", "Tobias", "Tobias=1", "Tobias=:x", "Ogre=attack Tobias", "9" * 5_000)


@pytest.fixture
def begin(game, mira, tobias, wren):
    """Mira is the GM. All three have sheets and are in scene 1, and stand in the Tavern."""

    def begin(terms):
        game.roll_freely(3)
        mira.do("dream new Arena", "dream open", "group new Lists")
        assert "saved" in mira.do(f"group set Lists {terms}")
        mira.do("dream group Lists", "sheet pregen", "scene new Duel", "scene invite 1=Tobias,Wren")
        for player in (tobias, wren):
            player.do("yes", "yes", "scene 1=sheet pregen", "goto Tavern")
        mira.do("goto Tavern")

    return begin


@pytest.mark.parametrize("rules", ["furre", "furryfaire"])
@pytest.mark.parametrize("is_fighting", [False, True])
def test_no_table_command_faults_stays_silent_or_touches_the_live_room(
    game, begin, mira, tobias, wren, rules, is_fighting
):
    begin(f"rules={rules} fights=free theft=free")
    onlooker = game.create("Onlooker", "goto Tavern")
    for player in (tobias, wren):
        player.do("quit")
    mira.do("scene 1=npc new Ogre", "scene 1=:arrives.")
    commands = set(parser.available(mira.session).values())
    if is_fighting:
        mira.do("scene 1=attack Tobias")
        assert is_fight_on()
        commands = {one for one in commands if one.help_category.lower() == "fights"}
        commands |= set(parser.merged((_fighting(rules),)).values())
    keys = sorted({one.key for one in commands if one.is_for_the_table})
    assert len(keys) > 10
    live = Entry.objects.filter(room_id=lookup.someone("Onlooker").room.id)
    for key in keys:
        for words in WORDS:
            line = f"scene 1={key} {words}"
            with game.undone():
                assert mira.do(line), line[:60]
                assert (game.faults, onlooker.heard(), live.count()) == ([], "", 0), line[:60]


def test_strangers_and_languages_hold_for_one_who_reads_later(game, begin, mira, tobias, wren):
    begin("rules=furre names=introduced")
    wren.do("quit")
    mira.do("scene 1=gm adjust Tobias=language Erish=hobby")
    tobias.do("scene 1=shortdesc a grey wolf")
    tobias.do("scene 1=:growls.", "scene 1=speak Erish=Tonight.")
    assert "Tonight" in tobias.do("scene log 1")
    read = game.connect("Wren").do("scene read 1")
    assert "A grey wolf growls.\nA grey wolf " in read
    assert "Tonight" not in read


def test_death_at_cool_2_waits_for_its_player_and_lapses_to_no(game, begin, mira, tobias):
    begin("rules=furre cool=2")
    tobias.do("quit")
    mira.do("scene 1=gm harm Tobias=99")
    game.wait(days=2)
    tobias = game.connect("Tobias")
    assert "Does Tobias die?" in tobias.greeting
    game.wait(days=2)
    assert "No question" in tobias.do("yes")
    assert "nobody" in mira.do("scene 1=gm harm Tobias=1").lower()
    assert "unconscious and stable, spared by Cool 2" in tobias.do("scene read 1")


def test_nobody_bleeds_or_is_robbed_once_they_are_not_waited_for(game, begin, mira, tobias, wren):
    begin("rules=furre cool=3 theft=free")
    wren.do("quit")
    mira.do("scene 1=gm harm Wren=20", "scene 1=:kneels.")
    assert "Wren loses 1 hit point to bleeding" in tobias.do("scene 1=:runs for help.")
    game.wait(days=3)
    game.wait(days=3)
    assert "bleeding" not in mira.do("scene 1=:waits.") + tobias.do("scene 1=:returns.")
    assert "away from this scene" in tobias.do("scene 1=steal Wren=coins")
    assert "gives 2 coins to Wren" in tobias.do("scene 1=give Wren=2 coins")


def test_a_judge_must_be_in_the_cast_but_need_not_be_online(begin, mira, tobias):
    begin("rules=furre theft=free judge=yes")
    mira.do("quit")
    assert "[Theft]" in tobias.do("scene 1=steal Wren=coins")
    mira.game.connect("Mira").do("scene leave 1")
    assert "[Theft]" not in tobias.do("scene 1=steal Wren=coins")


def test_a_gm_who_lets_an_npcs_turn_lapse_is_still_told_of_the_next(game, begin, mira, tobias):
    begin("rules=furre fights=free")
    mira.do("scene 1=npc new Ogre", "scene 1=npc manual Ogre", "scene 1=npc do Ogre=attack Tobias")
    tobias.do("scene 1=pass", "scene 1=pass")
    game.wait(days=3)
    assert "The fight moves on past Ogre." in tobias.do("scene read 1", "scene 1=pass")
    assert (has_turn(mira), has_turn(tobias)) == (True, False)
    assert "Not waited for" not in mira.do("scene 1=npc do Ogre=pass", "scene 1")


def test_a_new_rule_system_breaks_off_the_fight_and_not_the_scene(begin, mira, tobias):
    begin("rules=furre fights=free")
    tobias.do("scene 1=attack Wren")
    mira.do("group set Lists rules=furryfaire")
    assert not is_fight_on()
    assert "no sheet here" in tobias.do("scene 1=check Stealth")
    assert "Tobias goes on." in tobias.do("scene 1=:goes on.")


def test_a_fight_waits_its_pace_for_a_pose_and_is_read_in_brief(game, begin, mira, tobias, wren):
    def whose_turn():
        return [one for one in (tobias, wren) if "your turn" in one.do("scene slow list")]

    begin("rules=furre fights=free outcomes=awaited")
    tobias.do("set fights brief", "scene 1=attack Wren")
    while not (owed := Fight.objects.get().poses_owed):
        whose_turn()[0].do("scene 1=attack")
    game.wait(days=2)
    assert (
        [one.session.puid for one in whose_turn()]
        == owed
        == [tobias.session.puid, wren.session.puid]
    )
    assert "[Fight] Round 2.\n" in tobias.do("scene read 1")
    assert "unread" not in tobias.do("scene slow list")
    tobias.do("scene 1=:reels.")
    assert whose_turn() == [wren]
    game.wait(days=3)
    assert Fight.objects.get().poses_owed == []
    assert whose_turn() == [tobias]
