import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from world.blueprint.plan import CuePlan, DreamPlan, ExitPlan, NpcPlan, RoomPlan, Thing
from world.blueprint.reading import read
from world.blueprint.size import size_of
from world.blueprint.writing import write
from world.text.clean import clean
from world.text.names import name_key

AWKWARD = [
    *("stop", "Stop!", "stop please", ".", ".done", "\n", " ", "\t", "\\", '"', '"""', "'''"),
    *("#", "%r", "\xa0", "竜" * 30, "👩\u200d🚀", "x" * 74, " " * 80, "\nname = "),
]
texts = (
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=10)
    .map(lambda parts: clean("".join(parts)).strip())
    .filter(lambda text: clean(text) == text)
)
lines = texts.map(lambda text: " ".join(text.split()).replace("=", "")[:55]).map(
    lambda text: " ".join(clean(text).split())
)
names = st.builds("{}a{}".format, st.sampled_from(["", '"']), lines)


def distinct_names(**sizes):
    return st.lists(names, unique_by=name_key, **sizes)


@st.composite
def rooms(draw, key, name, keys):
    words = draw(distinct_names(max_size=4))
    exits = tuple(
        ExitPlan(
            words[start],
            draw(st.sampled_from(keys)),
            tuple(words[start + 1 : start + 3]),
            draw(st.booleans()),
            tuple(draw(distinct_names(max_size=2))),
            draw(st.just("") | names),
            description=draw(st.just("") | texts),
            leave=draw(st.just("") | lines),
        )
        for start in range(0, len(words), 3)
    )
    things = tuple(Thing(word, draw(texts)) for word in draw(distinct_names(max_size=3)))
    return RoomPlan(
        key,
        name,
        draw(texts),
        draw(st.booleans()),
        exits,
        things[:1],
        things[1:],
        npcs=tuple(NpcPlan(f"Npc {key}", one.description, hidden=True) for one in things[:1]),
        variants=things[2:],
    )


@st.composite
def plans(draw):
    titles = draw(distinct_names(min_size=1, max_size=3))
    keys = draw(st.permutations(["name", "1", "great-hall"]))[: len(titles)]
    built = tuple(draw(rooms(key, name, keys)) for key, name in zip(keys, titles, strict=True))
    return DreamPlan(draw(names), draw(st.sampled_from(keys)), built, draw(lines))


def pasted(text):
    """What is left of a file after a trip through a terminal."""
    kept = [clean(line).replace("\t", " ").strip() for line in text.splitlines()]
    for line in kept:
        assert not re.fullmatch(r"\.(\w.*)?|stop( please)?[.!]*", line, re.IGNORECASE)
    return "\r\n".join(kept)


def described(text):
    return DreamPlan("D", "a", (RoomPlan("a", "A", text),))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(plans())
def test_what_is_written_reads_back(plan):
    assert read(write(plan)) == plan
    assert read(pasted(write(plan))) == plan
    assert read(write(plan, ascii_only=True).encode("ascii")) == plan
    assert largest_export(plan) <= sum(map(size_of, plan.rooms))


def largest_export(plan):
    text = write(plan, ascii_only=True).replace("\n", "\r\n")
    return len(text[text.index("\r\n[rooms.") :])


@pytest.mark.parametrize(
    "piece", [*AWKWARD, "\n.", "\nstop", "\n x", "x" * 38 + " .", "\N{CANDLE}"]
)
def test_a_room_is_never_measured_as_less_than_its_export(piece):
    plan = described(f"a{piece * 200}a")
    assert largest_export(plan) <= size_of(plan.rooms[0])


HALL = RoomPlan("hall", "Hall", exits=(ExitPlan("down", "vault"),))
VAULT = RoomPlan("vault", "Vault")


@pytest.mark.parametrize(
    "more",
    [
        {"items": (Thing("lamp", "Brass."),)},
        {"npcs": (NpcPlan("Jory", "Tall.", hidden=True, sheet="Guard"),)},
        {"variants": (Thing("night", "Dark."),)},
        {"cues": (CuePlan("creak", "when someone enters\n  tell It creaks."),)},
        *(
            {"exits": (ExitPlan("down", "vault", **{key: "closed"}),)}
            for key in ("description", "leave", "arrive", "tell", "door")
        ),
    ],
)
def test_only_a_dream_with_something_new_is_format_2(more):
    assert write(DreamPlan("D", "hall", (HALL, VAULT))).startswith("format = 1\n")
    plan = DreamPlan("D", "hall", (replace(HALL, **more), VAULT))
    assert write(plan).startswith("format = 2\n")
    assert read(write(plan)) == plan


def test_a_dreams_clock_travels():
    plan = DreamPlan("D", "vault", (VAULT,), timezone="Europe/Paris", clock_speed=12)
    assert write(plan).startswith("format = 2\n")
    assert read(write(plan).replace("Paris", "paris")) == plan


@pytest.mark.parametrize(
    "line", [".", ".done", "stop", "STOP!", "stop please", " stop ", "\tx\t", "x" * 74 + " stop"]
)
def test_a_line_that_a_paste_would_harm_survives(line):
    plan = described(f"Before\n{line}\nafter")
    assert read(pasted(write(plan))) == plan


def test_long_text_is_folded_to_fit_a_terminal():
    plan = described("word " * 100 + "竜" * 200)
    assert max(len(line) + line.count("竜") for line in write(plan).split("\n")) <= 78


def test_defaults_are_left_out():
    room = RoomPlan(
        "hall",
        "Hall",
        'One "word".\n\nTwo.',
        exits=(ExitPlan("north", "hall", ("n",)),),
        props=(Thing("urn"),),
    )
    assert write(DreamPlan("Keep", "hall", (room,))).split("\n") == [
        "format = 1",
        'name = "Keep"',
        "",
        "[rooms.hall]",
        'name = "Hall"',
        'description = """',
        'One "word".',
        "",
        "Two.",
        '"""',
        "exits = [",
        '  { name = "north", aliases = ["n"], to = "hall" },',
        "]",
        "",
        "[[rooms.hall.props]]",
        'name = "urn"',
        "",
    ]
