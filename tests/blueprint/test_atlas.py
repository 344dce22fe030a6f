from hypothesis import given
from hypothesis import strategies as st

from world.blueprint.atlas import place_all
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan


def dream(size, ways):
    exits = [[ExitPlan(name, str(to)) for at, name, to in ways if at == key] for key in range(size)]
    rooms = (RoomPlan(str(key), "Room", exits=tuple(exits[key])) for key in range(size))
    return DreamPlan("Keep", "0", tuple(rooms))


def test_compass_exits_are_kept_true_and_other_rooms_go_next_door():
    plan = dream(5, [(0, "north", 1), (0, "west", 2), (0, "cellar", 3)])
    assert place_all(plan) == {"0": (1, 1), "1": (1, 0), "2": (0, 1), "3": (1, 2), "4": (1, 4)}


def test_up_is_drawn_above_and_down_below_but_neither_as_north_or_south():
    plan = dream(3, [(0, "up", 1), (2, "Upstairs", 0)])
    assert place_all(plan) == {"0": (1, 1), "1": (2, 0), "2": (0, 2)}


ROOMS = st.integers(0, 11)


@given(st.lists(st.tuples(ROOMS, st.sampled_from(["n", "e", "sw", "door"]), ROOMS), max_size=30))
def test_every_room_gets_a_square_of_its_own(ways):
    squares = set(place_all(dream(12, ways)).values())
    assert len(squares) == 12
    assert min(x for x, _ in squares) == min(y for _, y in squares) == 0
