import pytest
from hypothesis import given
from hypothesis import strategies as st

from world.rules.dice import parse, roll
from world.text.message import Refusal


def rolled(expression, *faces):
    falling = iter(faces)
    return roll(parse(expression), lambda sides: next(falling))


@pytest.mark.parametrize(
    ("typed", "faces", "expression", "working"),
    [
        ("2d10+1", (4, 6), "2d10+1", "[4] + [6] + 1 = 11"),
        ("D6", (5,), "1d6", "[5] = 5"),
        (" 3d6 - 2 ", (1, 2, 3), "3d6-2", "[1] + [2] + [3] - 2 = 4"),
        ("1d20-1d4", (3, 4), "1d20-1d4", "[3] - [4] = -1"),
        ("d%", (100,), "1d100", "[100] = 100"),
        ("2+d4", (1,), "2+1d4", "2 + [1] = 3"),
    ],
)
def test_a_roll_shows_every_die(typed, faces, expression, working):
    result = rolled(typed, *faces)
    assert (result.expression, result.working) == (expression, working)


@pytest.mark.parametrize(
    ("typed", "faces", "is_double"),
    [("2d10+3", (3, 3), True), ("2d10", (3, 4), False), ("d6+3", (3,), False)],
)
def test_doubles(typed, faces, is_double):
    assert rolled(typed, *faces).is_double is is_double


@pytest.mark.parametrize(
    "typed",
    ["", "5", "0d6", "2d1", "2d0", "101d6", "60d6+60d6", "1d1001", "999999d999999", "d6+10001",
     "d6+", "2d6 3", "over", "٢d٦", "9" * 5000 + "d6"],
)  # fmt: skip
def test_absurd_rolls_are_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


@given(st.text("0123456789dD+-% ", max_size=14))
def test_whatever_parses_is_small(typed):
    try:
        terms = parse(typed)
    except Refusal:
        return
    assert 1 <= sum(map(len, roll(terms, lambda sides: sides).faces)) <= 100
