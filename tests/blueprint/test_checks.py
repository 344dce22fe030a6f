import pytest

from world.blueprint.checks import check_room
from world.blueprint.keys import room_key
from world.blueprint.plan import ExitPlan, RoomPlan, Thing
from world.text.message import Refusal


def numbered(stem, count):
    return tuple(f"{stem}{number}" for number in range(count))


def hall(**contents):
    return RoomPlan("hall", "Hall", **contents)


def things(stem, count):
    return tuple(map(Thing, numbered(stem, count)))


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (30, lambda n: hall(exits=tuple(ExitPlan(name, "hall") for name in numbered("e", n)))),
        (8, lambda n: hall(exits=(ExitPlan("out", "hall", numbered("a", n)),))),
        (30, lambda n: hall(exits=(ExitPlan("out", "hall", only=numbered("Mira", n)),))),
        (50, lambda n: hall(details=things("d", 25), props=things("p", n - 25))),
        (60, lambda n: hall(props=(Thing("x" * n),))),
        (16_000, lambda n: hall(description="x" * n)),
        (16_000, lambda n: hall(props=(Thing("urn", "x" * n),))),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(limit, build):
    check_room(build(limit))
    with pytest.raises(Refusal, match=f"{limit:,}"):
        check_room(build(limit + 1))


def test_a_clash_with_an_alias_names_the_exit_that_has_it():
    with pytest.raises(Refusal) as caught:
        check_room(hall(exits=(ExitPlan("north", "a", ("n",)), ExitPlan("N", "b"))))
    assert str(caught.value) == (
        "Hall already has an exit called N (an alias of north). Choose another name."
    )


@pytest.mark.parametrize(
    ("name", "taken", "key"),
    [
        ("The Smiths’ Café", (), "the-smiths-cafe"),
        ("Таверна", (), "taverna"),
        ("Hall", ("hall", "hall-2"), "hall-3"),
        ("?!", (), "room"),
        ("x" * 60, (), "x" * 40),
    ],
)
def test_a_room_key_is_free_and_recalls_the_name(name, taken, key):
    assert room_key(name, taken) == key
