import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from world.blueprint.drawing import draw_map, list_map
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan
from world.text.wrapping import width_of


def dream(**rooms):
    """Each room is named by its key, and has exits such as "e>B s>C"."""
    built = tuple(
        RoomPlan(key, key, exits=tuple(ExitPlan(*way.split(">")) for way in exits.split()))
        for key, exits in rooms.items()
    )
    return DreamPlan("D", built[0].key, built)


def drawn(plan, here="A", width=78):
    return [line[2:] for line in draw_map(plan, here=here, width=width).split("\n")]


def test_compass_exits_make_a_grid():
    assert drawn(dream(A="east>B s>C se>D", B="West>A sw>C", C="ne>B", D="nw>A w>C")) == [
        "#####   +---+",
        "# A #---| B |",
        "#####   +---+",
        "  v   X",
        "+---+   +---+",
        "| C |<--| D |",
        "+---+   +---+",
        "",
        "North is up. You are in the box of # signs. Arrows run one way.",
    ]


def test_what_the_grid_cannot_hold_is_listed():
    assert drawn(dream(A="e>B up>C", B="w>A", C="", D="w>A"), here="B")[5:] == [
        "",
        "Other rooms and exits:",
        "* A",
        "    up -> C (one way)",
        "* C",
        "    no exits",
        "* D",
        "    w -> A (one way)",
    ]


def test_a_dream_with_no_compass_is_a_list_that_starts_here():
    assert drawn(dream(B="in>A", A="out>B gone>Z")) == [
        "* A (you are here)",
        "    out -> B",
        "* B",
        "    in -> A",
    ]


def test_an_exit_with_a_compass_alias_is_drawn_and_named():
    door = ExitPlan("oak door", "b", ("e",), hidden=True, only=("Mira",))
    plan = DreamPlan("D", "a", (RoomPlan("a", "竜", exits=(door,)), RoomPlan("b", "B")))
    lines = drawn(plan, here="a")
    assert lines[:2] == ["######   +---+", "# 竜 #-->| B |"]
    assert lines[-1] == "    oak door -> B (one way, hidden, locked)"


def test_a_screen_reader_gets_sentences():
    assert list_map(dream(A="north>B up>C", B="south>A", C=""), here="B") == [
        "  The map has 3 rooms.",
        "  B, where you are, has 1 exit: south to A.",
        "  A has 2 exits: north to B; up to C (one way).",
        "  C has no exits.",
    ]


KEYS = ["A", "竜の巣", "Q of the long name", "Z" * 60, "K", "J"]
WAYS = ["n", "north", "ne", "e", "se", "s", "sw", "w", "nw", "up"]
tangles = st.fixed_dictionaries(
    {key: st.dictionaries(st.sampled_from(WAYS), st.sampled_from(KEYS)) for key in KEYS}
)


@settings(derandomize=True, database=None, deadline=None)
@given(tangles, st.integers(20, 100))
def test_any_tangle_shows_every_room_within_the_width(tangle, width):
    rooms = tuple(
        RoomPlan(key, key, exits=tuple(ExitPlan(*way) for way in ways.items()))
        for key, ways in tangle.items()
    )
    picture = draw_map(DreamPlan("D", "A", rooms), here="A", width=width)
    assert all(key[0] in picture for key in KEYS)
    for line in picture.split("\n"):
        assert line.startswith("  ")
        assert width_of(line) <= width


@pytest.mark.parametrize("way", ["e", "s", "in"])
def test_five_thousand_rooms_in_a_row(way):
    plan = dream(**{f"R{number}": f"{way}>R{number + 1}" for number in range(5_000)})
    words = set(draw_map(plan, here="R0", width=78).split())
    assert words >= {f"R{number}" for number in range(5_000)}
