from pathlib import Path

import pytest

from world.blueprint.drawing import draw_map
from world.blueprint.reading import read

STARTER = Path(__file__).parents[2] / "world/starter"
OPPOSITES = {"n": "s", "e": "w", "ne": "sw", "nw": "se", "u": "d"}
OPPOSITES |= {back: out for out, back in OPPOSITES.items()}


def starter(stem):
    return read((STARTER / f"{stem}.toml").read_bytes())


@pytest.fixture(params=sorted(path.stem for path in STARTER.glob("*.toml")))
def plan(request):
    return starter(request.param)


@pytest.mark.parametrize(
    ("name", "size", "landmarks"),
    [
        ("Foyer", 1, {"foyer"}),
        ("Tavern", 3, {"taproom", "snug", "yard"}),
        ("Goldwyn", 10, {"gate", "market", "glaive", "pala-mestra", "practice-yard"}),
        ("Faire", 4, {"lists"}),
        ("Fogbell", 8, {"landing", "belfry"}),
    ],
)
def test_the_first_world_has_its_landmarks(name, size, landmarks):
    plan = starter(name.lower())
    assert (plan.name, len(plan.rooms)) == (name, size)
    assert landmarks <= {room.key for room in plan.rooms}
    assert {room.ic for room in plan.rooms} == {name != "Foyer"}


def test_every_room_has_something_to_look_at_in_plain_ascii(plan):
    for room in plan.rooms:
        assert room.details
        for described in (room, *room.details, *room.props):
            assert described.description
            assert described.description.isascii()


def test_every_exit_has_its_opposite(plan):
    ways = {(room.key, way.aliases[0], way.to) for room in plan.rooms for way in room.exits}
    assert ways == {(end, OPPOSITES[way], start) for start, way, end in ways}


@pytest.mark.parametrize("stem", ["tavern", "goldwyn", "faire"])
def test_a_dream_of_one_floor_fits_the_map_from_everywhere(stem):
    plan = starter(stem)
    for room in plan.rooms:
        assert "Other rooms" not in draw_map(plan, here=room.key, width=78)
