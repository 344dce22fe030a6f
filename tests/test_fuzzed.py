"""The promises in fuzz/, tried with seeded examples and with every input that once broke one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz import promises

ONE_ROOM = 'format = 1\nname = "Keep"\n[rooms.hall]\n'
FOUND = [
    (promises.cleaner, "\u202e\u200c\ufe0f"),
    (promises.dream_file, ONE_ROOM + 'name = "a\u0640\u200c\U000e0067"'),
    (promises.dream_file, ONE_ROOM + 'name = "a\u0640\u200c\u3000"'),
]

# Coverage cannot lead a fuzzer through a regular expression, so these name its special cases.
UNUSUAL = (
    *"\x1b[m]\x07\x9b\b\x7f\r\n\t\u2028\ud800 a'-%rΩم👩",
    *"\u200b\u200c\u200d\u202e\ufeff\u034f\u2800\u0301\ufe0f\u0600\u02bc\u037a\u0640\u3000\ufe70",
    *"\u200e\u200f\u061c",
    "\U0001f3f4",
    "\U000e0067\U000e0062",
    "\U000e007f",
)


def made_of(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@pytest.mark.parametrize(("promise", "typed"), FOUND, ids=range(len(FOUND)))
def test_what_once_failed(promise, typed):
    promise(typed)


@settings(max_examples=1_000)
@given(made_of(UNUSUAL, 6) | st.text())
def test_the_cleaner(typed):
    promises.cleaner(typed)


@settings(max_examples=500)
@given(st.data())
def test_the_command_parser(engine, data):
    name = data.draw(st.sampled_from(sorted(promises.every_command())))
    before, after = data.draw(made_of("+@/:“ ", 2)), data.draw(made_of("/=: \tKſıİx1é.", 4))
    spelling = data.draw(st.sampled_from([name, name.upper(), name.replace(" ", "/")]))
    promises.command_parser(before + spelling + after)


def test_every_command_is_found_by_each_of_its_spellings(engine):
    from commands.parser import find

    commands = promises.every_command()
    for name, command in commands.items():
        words = "12=“Hi.”" if name.endswith(" #") else "Zoë=“Hi.”"
        name = name.removesuffix(" #")
        for spelling in (name, name.upper(), f"+{name}", f"@{name.replace(' ', '/')}"):
            found = find(f"{spelling} {words}", commands)
            assert (found.command, found.args) == (command, words), spelling


@settings(max_examples=300)
@given(made_of(("d6", "2D10", "d%", "4dF", "kh", "dl", "!>", *"++-− 012d!xk٣"), 7))
def test_dice_expressions(typed):
    promises.dice_expression(typed)


@settings(max_examples=300)
@given(st.sampled_from(["name", "description"]), made_of(UNUSUAL, 6))
def test_dream_files(key, text):
    escaped = "".join(f"\\U{ord(letter):08x}" for letter in text)
    room = {"name": "Hall"} | {key: f"a{escaped}"}
    lines = "".join(f'{key} = "{value}"\n' for key, value in room.items())
    promises.dream_file(ONE_ROOM + lines)


@settings(max_examples=40)
@given(st.sampled_from(["name", "summary"]), made_of(UNUSUAL, 6))
def test_catalog_files(key, text):
    escaped = "".join(f"\\U{ord(letter):08x}" for letter in text)
    npc = {"name": "Thug"} | {key: f"b{escaped}"}
    lines = "".join(f'{key} = "{value}"\n' for key, value in npc.items())
    promises.catalog_file(f"format = 1\n[[npc]]\n{lines}")
