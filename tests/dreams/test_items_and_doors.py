import pytest

from world.blueprint.doorways import check_dream
from world.blueprint.plan import ExitPlan, RoomPlan, Thing
from world.core import lookup, transaction
from world.dreams import play_state, ways
from world.text.message import Refusal


@pytest.fixture
def manor(mira, tobias):
    mira.do(
        "dream new Manor",
        "room name Hall",
        "dream open",
        "dig Study=north,south",
        "item brass key=Green at the teeth.",
        "exit key north=brass key",
    )
    tobias.do("goto Manor")
    mira.heard()


def exported(player):
    return "\n".join(player.do("dream export").split("\n")[1:-1])


def in_play(player, act):
    with transaction.transaction():
        act(lookup.character_called(player).room)


@pytest.mark.usefixtures("manor")
class TestItems:
    def test_one_is_carried_given_and_dropped_with_no_rules(self, mira, tobias):
        before = exported(mira)
        assert "Tobias picks up the brass key." in tobias.do("get key")
        assert "brass key" not in mira.do("look")
        assert "Green at the teeth." in tobias.do("look key")
        assert "You see no" in mira.do("look key")
        assert "nothing happens" in tobias.do("use key")
        assert "gives the brass key to Mira." in tobias.do("give the brass key to mi")
        assert "carrying nothing" in tobias.do("i")
        mira.do("room go Study", "drop key")
        assert "brass key" in mira.do("look")
        assert exported(mira) == before

    def test_it_waits_for_its_carrier_but_not_for_ever(self, game, mira, tobias):
        tobias.do("get key", "goto Tavern")
        assert "brass key" not in tobias.do("inventory")
        game.restart()
        mira, tobias = game.connect("Mira"), game.connect("Tobias")
        assert "brass key" in tobias.do("goto Manor", "inventory")
        tobias.do("home")
        assert "to pick up here" in mira.do("get key")
        game.wait(hours=25, active=[mira, tobias])
        assert "picks up" in mira.do("get key")
        tobias.do("goto Manor")
        assert "carrying nothing" in tobias.do("inventory")

    def test_a_builder_or_a_reset_sends_it_home(self, mira, tobias):
        tobias.do("get key")
        assert "brass key" in tobias.do("item return key", "i")
        mira.do("item return key")
        assert "called back" in tobias.heard()
        tobias.do("get key", "lock north")
        in_play("Mira", lambda room: play_state.reset(room.dream))
        seen = tobias.do("look")
        assert "brass key" in seen
        assert "north (n, closed)" in seen

    def test_building_keeps_names_and_keys_whole(self, mira, tobias):
        tobias.do("get key")
        mira.do("item name brass key=iron key")
        assert exported(mira).count('key = "iron key"') == 2
        assert "You lock" in tobias.do("lock north")
        assert "is the key of the exit" in mira.do("item delete iron key")
        assert "already has an item called" in mira.do("room go Study", "item Iron Key=Another.")
        mira.do("room go Hall", "exit door north=none", "item delete iron key")
        assert "carrying" not in tobias.do("i").lower()

    def test_one_dropped_in_a_room_that_is_deleted_goes_home(self, mira):
        mira.do("get key", "room go Study", "drop key", "room go Hall", "room delete Study")
        assert "brass key" in mira.do("look")

    def test_an_npc_declines_one_and_so_does_someone_who_ignores_you(self, mira, tobias):
        mira.do("npc new Butler", "ignore Tobias")
        tobias.do("get key")
        assert "picks up" not in mira.heard()
        assert "you keep it" in tobias.do("give Butler=key")
        assert "cannot take it" in tobias.do("give Mira=key")


def test_items_and_gear_share_their_commands(keeper, guards, mira):
    keeper.do("item swan feather=White.")
    mira.do("get feather")
    carried = mira.do("inventory")
    assert "swan feather" in carried
    assert "Sword" in carried
    assert "Which do you mean" in mira.do("drop sw")
    assert "Sword" in mira.do("drop sword")
    assert "drops the swan feather" in mira.do("drop swan")
    assert "Sword" in mira.do("get sword")


@pytest.mark.usefixtures("manor")
class TestDoors:
    def test_both_sides_agree_and_hear(self, mira, tobias):
        mira.do("room go Study")
        assert "Type `open north` first" in tobias.do("north")
        tobias.do("knock on the door")
        assert "Someone knocks at the south door from the other side." in mira.heard()
        assert "not carrying the key" in tobias.do("lock north")
        tobias.do("get key", "lock north with key")
        assert "south (s, locked)" in mira.do("look")
        assert "It is locked." in mira.do("open south")
        assert "Study" not in tobias.do("dream map")
        assert "A locked door" in mira.do("summon Tobias")
        assert "You unlock" in tobias.do("use key")
        mira.do("open")
        assert "== Study" in tobias.do("n")

    def test_nobody_is_trapped_or_put_out(self, game, tobias):
        tobias.do("get key", "open north", "north", "lock south", "quit")
        tobias = game.connect("Tobias")
        assert "== Study" in tobias.do("look")
        assert "[OOC]" in tobias.do("home")

    def test_sides_agree_after_any_step_and_its_undo(self, mira):
        mira.do("get key", "lock north", "exit name north=arch")
        assert "locked" in mira.do("look arch")
        mira.do("dream undo")
        assert "locked" in mira.do("look north")
        mira.do("room go Study", "exit delete south", "link Hall=back")
        assert "back (locked)" in mira.do("look")
        assert exported(mira).count('door = "closed"') == 2
        mira.do("exit door back=none")
        assert "door =" not in exported(mira)
        assert "== Study" in mira.do("back", "north")

    def test_a_second_way_between_two_rooms_has_no_part_in_the_door(self, mira):
        mira.do("link Study=window,window")
        assert "== Study" in mira.do("window")
        assert "That way is closed" in mira.do("south")

    def test_a_hidden_door_is_not_given_away(self, mira, tobias):
        mira.do("exit hide north", "open north")
        assert "north" not in tobias.heard() + tobias.do("close door", "close nor", "look")

    def test_an_exit_may_be_called_open(self, mira):
        mira.do("dig Crypt=open,lock gate")
        assert "== Crypt" in mira.do("open")
        assert "== Hall" in mira.do("lock gate")

    def test_play_can_bar_and_point_an_exit_that_has_no_door(self, mira, tobias):
        mira.do("dig Deck=plank")
        in_play("Mira", lambda room: ways.work(room, "plank", "lock"))
        assert "That way is locked." in tobias.do("plank")
        assert "no door" in tobias.do("unlock plank")
        mira.do("room go Study")
        hall = lookup.character_called("Tobias").room
        in_play("Mira", lambda room: ways.point(hall, "plank", room))
        in_play("Tobias", lambda room: ways.work(room, "plank", "unlock"))
        assert "Deck" not in tobias.do("dream map")
        assert "== Study" in tobias.do("plank")

    def test_an_exit_has_its_own_words(self, mira, tobias):
        mira.do(
            "exit door north=open",
            "exit desc north=Low, and of oak.",
            "exit leave north=ducks {their} head, and is gone!",
            "exit arrive north='s shadow comes first",
            "exit tell north=Mind the step, {name}.",
        )
        assert "Low, and of oak." in tobias.do("look north")
        assert "Mind the step, Tobias." in tobias.do("north")
        assert mira.heard() == "-- Tobias ducks their head, and is gone!"
        mira.do("north")
        assert tobias.heard() == "-- Mira's shadow comes first."


def test_a_variant_is_shown_until_it_is_deleted(manor, mira, tobias):
    mira.do("room desc Sunlit.", "room variant night=Dark.")
    assert "Sunlit." in tobias.do("look")
    mira.do("room variant night")
    assert "Dark." in tobias.do("look")
    mira.do("room variant delete night")
    assert "Sunlit." in tobias.do("look")


def test_the_panels_follow_play(game, manor, mira, tobias):
    tobias.subscribe()
    for line in ("get key", "lock north", "unlock north", "open north", "give Mira=key"):
        tobias.do(line)
        game.check_panels()
    for line in ("drop key", "room variant night=Dark.", "room variant night", "item name key=pin"):
        mira.do(line)
        game.check_panels()


@pytest.mark.parametrize(
    ("items", "back", "cause"),
    [
        ((Thing("Key"),), ExitPlan("out", "a", door="locked", key="key"), "already has an item"),
        ((), ExitPlan("out", "a", door="locked", key="pin"), "no item has that name"),
        ((), ExitPlan("out", "a"), "two sides of one door"),
    ],
)
def test_a_whole_plan_is_checked(items, back, cause):
    way = ExitPlan("in", "b", door="locked", key="key")
    first = RoomPlan("a", "A", exits=(way,), items=(Thing("key"),))
    with pytest.raises(Refusal, match=cause):
        check_dream([first, RoomPlan("b", "B", exits=(back,), items=items)])
