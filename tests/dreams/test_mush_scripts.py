import pytest

from world.core import lookup
from world.dreams import plans

SCRIPT = """\
@@ The farm
@dig/teleport Barn=north;n,Out;o;exit;s
@desc here=%chHay%cn to the rafters.%r%rA cat.
@succ out=You duck under the lintel.
@osucc out=goes out, brushing %p sleeves.
@odrop out=comes out of the barn.
@desc out=A half door.
@create lantern
@desc lantern=Dented.
@dig Loft==loft
@open ladder;up
@link ladder=$loft
@set ladder=dark
@tel me=$loft
drop lantern
@open down=Barn
@desc here={eval:{list:look}}
lsedit here=look
.del 1 $
"Mind your head," says a sign.

quit
.end
down
@name here=Old Barn"""


@pytest.fixture
def mira(game):
    return game.create("Mira", "dream new Yard")


def built():
    plan = plans.read_dream(lookup.someone("Mira").room.dream)
    return {room.name: room for room in plan.rooms}


def by_lines(player, script):
    return player.paste(*script.split("\n"))


def at_once(player, script):
    return player.do(script)


either_way = pytest.mark.parametrize("paste", [by_lines, at_once])


@either_way
def test_a_script_builds_what_it_says(mira, paste):
    answer = paste(mira, SCRIPT)
    assert "will not answer to exit" in answer
    assert "skipped" not in answer
    yard, barn, loft = (built()[name] for name in ("Yard", "Old Barn", "Loft"))
    assert [(way.name, way.aliases, way.to) for way in yard.exits] == [("north", ("n",), "barn")]
    assert barn.description == "Hay to the rafters.\n\nA cat."
    out, ladder = barn.exits
    assert (out.aliases, out.to, out.description) == (("o", "s"), "yard", "A half door.")
    assert (out.tell, out.leave, out.arrive) == (
        "You duck under the lintel.",
        "goes out, brushing {their} sleeves.",
        "comes out of the barn.",
    )
    assert (ladder.to, ladder.hidden) == ("loft", True)
    assert loft.description == '"Mind your head," says a sign.\n\nquit'
    assert [(one.name, one.description) for one in loft.items] == [("lantern", "Dented.")]
    assert not barn.items


@either_way
@pytest.mark.parametrize(
    "move",
    [
        "@tel #123",
        "@tel Nowhere",
        "@dig/teleport Barn=north,south",
        "@dig/tel =x,y",
        "east",
        "@open gate=#9\ngate",
        "@open gate\ngo gate",
        "@dig Pond\n@tel Pond",
    ],
)
def test_after_a_failed_move_nothing_lands_in_the_wrong_room(mira, paste, move):
    mira.do("room desc Cobbles.", "dig Pond=north,south")
    rest = "@desc here=Wrong.\n@create pail\n@dig/tel Loft=up,down\nlsedit here=desc\nWrong.\n.end"
    answer = paste(mira, f"@@ Start\n{move}\n{rest}\nroom desc Wrong.\n@tel Yard\n@create rake")
    assert answer.count("An earlier move failed") == 5
    rooms = built()
    assert {name: room.description for name, room in rooms.items()} == {
        "Yard": "Cobbles.",
        "Pond": "",
    }
    assert [one.name for room in rooms.values() for one in room.items] == ["rake"]


def test_a_person_who_has_read_the_refusal_goes_on(mira):
    assert "only on the game" in mira.do("@tel #123")
    assert "You describe Yard" in mira.do("@desc here=Cobbles.", pause=5)


def test_an_exit_that_was_not_made_does_not_lend_its_description_to_a_room(mira):
    mira.do("dig Barn")
    assert "was not made" in mira.paste("@open Barn=#12", "@desc Barn=A red door.")
    assert built()["Barn"].description == ""


def test_rooms_of_one_name_are_numbered(mira):
    mira.paste("@dig/tel Path=east,west", "@dig/tel Path=east,west", "@desc here=Deeper.")
    assert built()["Path 2"].description == "Deeper."


def test_what_cannot_be_done_is_named_by_its_line(game, mira):
    tobias = game.create("Tobias")
    mira.do("dream open")
    tobias.do("goto Yard")
    answer = mira.do(
        "@dig Barn=north,south\n@lock north=me\n@fail north=No.\n&MOOD here=grim\nsay Done!\n"
        "@desc here=It is [time()]."
    )
    for words in (
        "Line 2: That lock was skipped",
        "Line 3: `@fail`",
        "Line 4: `&ATTRIBUTE`",
        "Line 5: That builds nothing",
        "kept as text",
    ):
        assert words.replace("`", "") in answer.replace("`", "")
    assert "Done" not in tobias.heard()


def test_a_list_pasted_where_one_may_not_build_is_not_spoken(game):
    mira, tobias = game.create("Mira"), game.create("Tobias")
    assert "may not build" in mira.paste("lsedit here=desc", '"A secret."', ".end")
    assert "secret" not in tobias.heard()


def test_our_own_commands_still_take_an_at_sign(mira):
    mira.do("@dig Barn", "@link Barn=north,south", "@desc me=Tall.")
    assert [way.to for way in built()["Yard"].exits] == ["barn"]
    assert "Tall." in mira.do("look me")


def test_one_line_digs_describes_and_steps_in(mira):
    assert "Sacks, where 1=1." in mira.do("dig Loft=up,down=Sacks, where 1=1.")
    mira.do("dig/go Roof=hatch,down")
    assert "Roof" in mira.room
    assert [way.to for way in built()["Loft"].exits] == ["yard", "roof"]


def test_a_veterans_habits_are_understood(mira):
    told = by_lines(
        mira,
        """@dig Glade==glade
@open [G]lade;g=$glade
@osucc [G]lade=goes, dragging %p feet. %S sighs.
@action climb;up=here
@link climb=$glade
@drop climb=You made it.
@name climb=ladder;rungs
@create Mug=10
@create Jug==jug
@desc $jug=Chipped.
@action wave=me""",
    )
    assert "softcode" not in told
    assert "`@drop` is not a command here" in told
    assert "only from `here`" in told
    yard = built()["Yard"]
    assert [(way.name, way.to) for way in yard.exits] == [("[G]lade", "glade"), ("ladder", "glade")]
    assert yard.exits[0].leave == "goes, dragging {their} feet. {They} sighs."
    assert [(one.name, one.description) for one in yard.items] == [("Mug", ""), ("Jug", "Chipped.")]
