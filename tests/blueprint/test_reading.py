import codecs
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan, Thing
from world.blueprint.reading import read
from world.text.message import Refusal

CAFE = '''\
format = 1
name = "Café"
entry = "hall"

[rooms.yard]
name = "Yard"
ic = false
exits = [{ name = "in", to = "hall" }]

[rooms.hall]
name = "The Hall"
description = """
“Mind the step” — \\
it says.

Nobody does.
"""

[[rooms.hall.exits]]
name = "out"
to = "yard"
aliases = ["o"]
hidden = true
only = ["Mira"]
only_group = "Cooks"

[[rooms.hall.props]]
name = "urn"

[[rooms.hall.details]]
name = "step"
description = "Worn."
'''
CAFE_PLAN = DreamPlan(
    name="Café",
    entry="hall",
    rooms=(
        RoomPlan("yard", "Yard", ic=False, exits=(ExitPlan("in", "hall"),)),
        RoomPlan(
            "hall",
            "The Hall",
            "“Mind the step” — it says.\n\nNobody does.",
            exits=(ExitPlan("out", "yard", ("o",), True, ("Mira",), "Cooks"),),
            details=(Thing("step", "Worn."),),
            props=(Thing("urn"),),
        ),
    ),
)
FOUR_LINES = 'format = 1\nname = "D"\n[rooms.hall]\nname = "Hall"\n'


def refusal(source, **options):
    with pytest.raises(Refusal) as caught:
        read(source, **options)
    return str(caught.value)


SAVED = {
    "text": CAFE,
    "text with a BOM": "\ufeff" + CAFE,
    "UTF-8": CAFE.encode(),
    "UTF-8 with a BOM": CAFE.encode("utf-8-sig"),
    "UTF-8 and one older letter": CAFE.encode().replace("é".encode(), b"\xe9"),
    "UTF-16": CAFE.encode("utf-16"),
    "UTF-16 LE": CAFE.encode("utf-16-le"),
    "UTF-16 BE": CAFE.encode("utf-16-be"),
    "UTF-16 BE with a BOM": codecs.BOM_UTF16_BE + CAFE.encode("utf-16-be"),
    "UTF-32": CAFE.encode("utf-32"),
    "Windows-1252": CAFE.encode("cp1252"),
    "CRLF": CAFE.replace("\n", "\r\n").encode(),
    "CR": CAFE.replace("\n", "\r").encode(),
    "CRLF twice over": CAFE.replace("\n", "\r\r\n").encode(),
    "trailing spaces": CAFE.replace("\n", " \t \n"),
    "copied from a chat": f"```toml\n{CAFE}```\n",
    "no-break spaces": CAFE.replace(" = ", "\xa0=\xa0"),
    "capital keys": re.sub(r"\w+ =|\[rooms.*", lambda key: key[0].upper(), CAFE),
    "mixed headings": CAFE.replace("rooms.hall.props", 'Rooms."Hall".Props'),
    "capital references": CAFE.replace('"hall"', '"Hall"'),
}


@pytest.mark.parametrize("source", SAVED.values(), ids=SAVED)
def test_a_file_reads_the_same_however_it_was_saved(source):
    assert read(source) == CAFE_PLAN


def test_the_entry_is_the_first_room_unless_named():
    assert read(CAFE.replace('entry = "hall"', "")).entry == "yard"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"a\u001b[31mb\u0007\u202ec"', "abc"),
        ('"one%rtwo |r {x}"', "one%rtwo |r {x}"),
        ('"""\n[Rooms.X] # Not A Heading\nKey = 1"""', "[Rooms.X] # Not A Heading\nKey = 1"),
        (r"'C:\Dir'", r"C:\Dir"),
    ],
)
def test_text_is_cleaned_and_otherwise_left_alone(written, meant):
    assert read(f"{FOUR_LINES}description = {written}").rooms[0].description == meant


MISTAKES = [
    ('descripton = "x"', 5, "Did you mean description?"),
    ('colour = "red"', 5, "It can have name, description, ic"),
    ('ic = "no"', 5, "true or false"),
    ("description = 3", 5, 'text in "quotes"'),
    ('NAME = "Again"', 5, "already set"),
    ("description = “Hi”", 5, "curly"),
    ('description = "Hi', 5, "closing quote"),
    (r'description = "C:\dir"', 5, "backslash"),
    ('description = """\nHi\n', 5, "three more"),
    ('description = """\nHi\n[rooms.b]\ndescription = """\nHo\n"""', 5, "three more"),
    (f'description = "{"a" * 16_001}"', 5, "16,001 characters"),
    ("\n[rooms.HALL]", 6, 'already has the key "hall"'),
    ('[rooms."great hall"]', 5, "try great-hall"),
    ("[rooms.great hall]", 5, "[rooms.great-hall]"),
    ('[rooms.b]\n\nname = "H-áll"', 7, "already called Hall"),
    ('[rooms.b]\nname = "a=b"', 6, "= sign"),
    ('[rooms.b]\nname = "\\u001b[31m"', 6, "letter or digit"),
    ('[[rooms.hal.props]]\nname = "urn"', 5, "The room hal needs"),
    ('[rooms.hall.exits]\nname = "n"', 5, "double brackets"),
    ('exits = ["n"]', 5, "Expected an exit"),
    ('[[rooms.hall.exits]]\nname = "n"', 5, 'to = "..."'),
    ('exits = [\n{name="n", to="hall"}, # [x\n{name="s", to="hal"},\n]', 7, "Did you mean hall?"),
    ('[[rooms.hall.exits]]\nname="n"\nto="hall"\naliases = [\n"a",\n3]', 10, "list of texts"),
    (
        '[[rooms.hall.exits]]\nname="n"\nto="hall"\n'
        '[[Rooms.Hall.Exits]]\nname="s"\nto="hall"\naliases=["N"]',
        11,
        "already has an exit called N",
    ),
    (
        'description = """\na\n\nb"""\ndetails = [{name="urn"}]\nprops = [{name="Urn"}]',
        10,
        "already has a detail called Urn",
    ),
    ("x = " + "[" * 50_000, 5, "nested too deeply"),
    ("x = " + "{a=" * 50_000, 5, "nested too deeply"),
    ("a." * 50_000 + "a = 1", 5, "nested too deeply"),
    ("x = " + "9" * 50_000, 5, "too long"),
]


@pytest.mark.parametrize(("more", "line", "cause"), MISTAKES, ids=[row[2] for row in MISTAKES])
def test_a_mistake_in_a_room_is_refused_with_its_line(more, line, cause):
    text = refusal(FOUR_LINES + more)
    assert text.startswith(f"Line {line}: ")
    assert cause in text


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("", 1, "format = 1"),
        ("format = true", 1, "whole number"),
        ("# Mine\nweather = 1\nformat = 3", 3, "newer Dreamhall"),
        ("format = 1", 1, "A Dream needs a line such as name"),
        ('format = 1\nname = "D"', 1, "at least one room"),
        ('\nentry = "porch"\n' + FOUR_LINES, 2, 'No room has the key "porch"'),
        (f'summary = "{"a" * 201}"\n' + FOUR_LINES, 1, "limit is 200"),
        (b"PK\x03\x04\x14\x00\xff", 1, "Expected a setting"),
    ],
)
def test_a_mistake_in_the_dream_is_refused_with_its_line(source, line, cause):
    text = refusal(source)
    assert text.startswith(f"Line {line}: ")
    assert cause in text


def test_the_room_limit_is_the_callers():
    assert refusal(CAFE, room_limit=1) == (
        "Line 10: A Dream here has at most 1 room, and this one has 2."
    )
    assert read(CAFE, room_limit=2) == CAFE_PLAN


def test_size_is_counted_in_bytes():
    largest = (FOUR_LINES + "#").ljust(10_000_000, "x")
    assert read(largest).name == "D"
    for source in (largest.encode() + b"x", largest[:-1] + "é"):
        assert "at most 10,000,000 bytes" in refusal(source)


def test_a_refusal_repeats_no_control_code():
    assert '"ab c" is not part' in refusal(FOUR_LINES + r'"a\u001b[2Jb\nc" = 1')


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.integers(0, len(CAFE)), st.integers(0, 20), st.text("[]{}\"'=.,\\\n#a1 ") | st.text())
def test_a_damaged_file_is_read_or_refused(start, length, damage):
    with suppress(Refusal):
        read(CAFE[:start] + damage + CAFE[start + length :])


def test_the_example_in_the_manual_reads():
    page = (Path(__file__).parents[2] / "docs/builders/dream-files.md").read_text(encoding="utf-8")
    example = page.split("```toml\n")[1].split("```")[0]
    assert [room.key for room in read(example).rooms] == ["kitchen", "lamp-room", "backstage"]
    assert refusal(example.replace('to = "lamp-room"', 'to = "lamproom"')) in page
