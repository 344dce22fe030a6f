import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.cases import each

EVERY_KIND_OF_STEP = [
    "room desc Flour.%r%rMore {flour} | 100%.",
    "room name Floor",
    "dig Loft=up,down",
    "dig Cellar=trapdoor;td",
    "dig Yard=east,west",
    "link Cellar=chute,ladder",
    "exit name chute=slide",
    "exit alias slide=sl,whee",
    "exit hide trapdoor",
    "exit lock up=Tobias,group Goldwyn",
    "exit to slide=Yard",
    "exit move slide=Loft",
    "exit delete east",
    "prop stone=Round.",
    "prop sack=Full.",
    "prop name stone=millstone",
    "prop move sack=Loft",
    "detail beam=Carved.",
    "detail nail=Bent.",
    "detail delete nail",
    "room ooc",
    "room delete Yard",
]


@pytest.fixture(autouse=True)
def mill(mira, tobias):
    mira.do("dream new Mill", "dream invite Tobias")
    tobias.do("goto Mill")


def exported(player):
    return "\n".join(player.do("dream export").split("\n")[1:-1])


def test_every_step_changes_the_dream_and_undo_takes_each_back(mira):
    states = []
    for line in EVERY_KIND_OF_STEP:
        states.append(exported(mira))
        assert mira.do(line).startswith("-- You "), line
        assert exported(mira) != states[-1], line
    while states:
        assert "Undone" in mira.do("dream undo")
        assert exported(mira) == states.pop()
    assert "no building step left" in mira.do("dream undo")


@pytest.mark.parametrize("as_one_paste", [True, False])
def test_export_then_import_gives_the_same_dream(mira, wren, as_one_paste):
    mira.do(*EVERY_KIND_OF_STEP, "compose detail note=", "One.", " . ", "dream summary A mill.")
    mira.do("detail scrawl=Before%r.%rstop%rAfter")
    file = exported(mira)
    lines = ["dream import", *file.split("\n"), "."]
    assert "Mill is yours" in wren.do(*(["\n".join(lines)] if as_one_paste else lines))
    assert exported(wren) == file
    assert "Mill 2 is yours" in mira.do(*lines)


def test_a_bad_file_names_its_line_and_changes_nothing(mira):
    file = exported(mira).split("\n")
    before = mira.do("dreams")
    assert "Line 2" in mira.do("dream import", file[0], "nmae = ", *file[2:], ".")
    refusal = mira.do("dream import", *["# " + "x" * 1_000_000] * 10, "quit")
    assert "at most 10,000,000 bytes" in refusal
    assert "Nothing was imported" in mira.do(".")
    assert mira.do("dreams") == before


def test_what_is_built_can_be_seen_and_walked(mira, tobias):
    mira.do("dig Loft=up,down", "dig Pit=hole", "prop millstone=Round.", "detail beam=Carved.")
    room = tobias.do("look")
    assert "Props:  millstone\n  Exits:  up (u), hole" in room
    assert "beam" not in room
    assert "Carved." in tobias.do("look beam")
    assert "Exits" not in tobias.do("u", "d", "hole").split("== Pit")[1]
    assert "The Foyer" in tobias.do("home")


def test_a_hidden_exit_is_known_only_by_its_whole_name(mira, tobias):
    mira.do("dig Vault=bookcase,out", "exit hide bookcase")
    seen = tobias.do("look", "exits", "dream map", "look book", "go book")
    assert "bookcase" not in seen
    assert "Vault" not in seen
    assert "Vault" in mira.do("dream map")
    tobias.do("bookcase")
    assert (tobias.room, mira.heard()) == ("Vault", "-- Tobias leaves.")


def test_a_lock_admits_those_named_or_a_groups_members(mira, tobias):
    mira.do("dig Loft=up,down", "exit lock up=me")
    assert "locked to you" in tobias.do("up")
    assert "Loft" not in tobias.do("dream map", "look up")
    mira.do("exit lock up=Tobias")
    assert "Loft" in tobias.do("up", "down")
    mira.do("exit lock up=group Goldwyn")
    assert "locked to you" in tobias.do("up")
    assert "== Loft" in tobias.do("group join Goldwyn", "yes", "up")


def test_removing_a_room_moves_its_people_and_keeps_its_log(mira, tobias):
    mira.do("dig Loft=up,down")
    tobias.do("up", ":dozes.")
    mira.do("room delete Loft")
    assert tobias.room == "Mill"
    assert "Tobias dozes." in tobias.do("scene log 1")
    assert "up" not in mira.do("exits")


def test_the_entry_room_can_move_but_not_go(mira, tobias):
    assert "room entry" in mira.do("room delete")
    mira.do("dig Porch=out,in", "room go Porch", "room entry", "room delete Mill")
    assert "== Porch" in tobias.do("home", "goto Mill")


def test_a_room_under_a_timestop_cannot_be_pulled_from_under_it(mira, tobias):
    tobias.do("timestop")
    assert "A Timestop holds" in mira.do("room ooc")
    assert "[IC]" in mira.do("look")


@each(
    ("line", "cause"),
    [
        ("dig Mill=north", "already has a room"),
        ("dig Hall=home", "would run `home`"),
        ("dig Hall=north;stop", "would run `stop`"),
        ("dig Hall=:x", "would run `pose`"),
        ("dig Hall=a,b,c", "Type it as"),
        ("dig =north", "at least one letter"),
        ("dig Hall=up", "up"),
        ("link The Tavern=door", "has no room called"),
        ("exit to up=The Foyer", "has no room called"),
        ("exit lock up=Nobodyhere", "no character called"),
        ("prop move ghost=Loft", "has no prop called"),
        ("room name " + "x" * 61, "at most 60"),
    ],
)
def test_a_bad_step_names_its_cause_and_changes_nothing(mira, line, cause):
    mira.do("dig Loft=up,down")
    before = exported(mira)
    assert cause in mira.do(line)
    assert exported(mira) == before
    assert "Undone: dig Loft" in mira.do("dream undo")


def test_the_room_quota_holds_for_digging_and_importing(mira, configure):
    mira.do("dig A1", "dig A2")
    file = exported(mira).split("\n")
    configure(rooms_per_dream=2)
    assert "may have 2 rooms" in mira.do("dig A3")
    assert "is yours" not in mira.do("dream import", *file, ".")
    assert "You describe" in mira.do("room desc Still mine to mend.")


@pytest.mark.parametrize("line", ["dream map", "dreams", "who", "where", "dream export"])
def test_queries_do_not_grow_with_size(game, mira, line):
    def queries():
        mira.do(line)
        with CaptureQueriesContext(connection) as made:
            mira.do(line)
        return len(made)

    few = queries()
    mira.do(*(f"dig Room {n}=way {n},back" for n in range(8)))
    for name in ("Ash", "Bay", "Cress"):
        game.create(
            name, f"dream new {name}", "dream open", f"group new {name}", f"dream group {name}"
        )
    assert queries() == few
