"""Parses TOML, and explains what is wrong with it to someone who has never heard of TOML."""

import re
import tomllib

from world.text.decoding import decode, unify
from world.text.message import Refusal
from world.text.toml.faults import on_line, quoted
from world.text.toml.outline import Outline

_POSITION = re.compile(r" \(at (?:line (?P<line>\d+), column (?P<column>\d+)|end of document)\)$")
_SECOND_ROOM = re.compile(r"Cannot declare \('rooms', '([^']*)'\) twice")
_CURLY_QUOTES = frozenset("“”„‘’«»")
_ADVICE = {
    "Cannot overwrite": "That is already set above. Keep one of the two.",
    "Duplicate inline": "The same key is set twice between { and }. Keep one of the two.",
    "Cannot ": "That is already set above. Keep one of the two, in one place.",
    "Illegal character '\\n'": "The closing quote is missing. "
    'Text of several lines goes between """ and """.',
    "Found invalid character '\\n'": "The closing quote is missing.",
    "Illegal character": "There is an invisible control character here. Type the line again.",
    "Found invalid": "There is an invisible control character here. Type the line again.",
    "Unescaped": "A backslash in text has to be doubled: \\\\.",
    "Invalid hex": "A backslash in text has to be doubled: \\\\.",
    "Escaped character": "That \\u code is not a character.",
    "Invalid value": 'Text goes in "quotes", a list in [brackets], and a switch is true or false.',
    "Expected newline": 'There is more after the end of the value. A quote inside text is \\".',
    "Unclosed array": "A list needs a comma after each item, and a ] at its end.",
    "Unclosed inline": "Keys between { and } need commas between them, all on one line.",
    "Expected \"'": "The closing quote is missing.",
    "Unterminated": "The closing quote is missing.",
}
# What tomllib says when it reads on past the place where a bracket should have closed.
_OVERRUNS = ("Unclosed", "Invalid value", "Invalid initial character")
_ROOM_HEADING = (
    "A heading looks like [rooms.great-hall] or [[rooms.great-hall.props]]: "
    "the key has only a to z, digits and hyphens."
)
_OTHERWISE = 'Expected a setting such as name = "Hall", or a heading. A note starts with #.'


def text_of(source: bytes | str) -> str:
    """Without the ``` lines around a file copied from a chat. Line numbers still hold."""
    text = decode(source) if isinstance(source, bytes) else unify(source)
    lines = [line.rstrip() for line in text.split("\n")]
    filled = [number for number, line in enumerate(lines) if line]
    for number in filled[:1] + filled[-1:]:
        if lines[number].lstrip().lower() in ("```", "```toml"):
            lines[number] = ""
    return "\n".join(lines) + "\n"


def parse(outline: Outline, heading: str = _ROOM_HEADING) -> dict[str, object]:
    """`heading` is the advice for a heading that is malformed."""
    try:
        return tomllib.loads(outline.text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), outline, heading) from None


def _explain(complaint: str, outline: Outline, heading: str) -> Refusal:
    lines = outline.text.rstrip().split("\n")
    number, found = len(lines), ""
    position = _POSITION.search(complaint)
    if position and position["line"] and int(position["line"]) <= len(lines):
        number = int(position["line"])
        found = lines[number - 1][int(position["column"]) - 1 :][:1]
    advice = next((text for key, text in _ADVICE.items() if complaint.startswith(key)), _OTHERWISE)
    if outline.unclosed_line and outline.unclosed_line <= number:
        number = outline.unclosed_line
        advice = "The text that opens here with three quotes needs three more at its end."
    elif complaint.startswith("Expected ']") and found not in _CURLY_QUOTES:
        advice = heading
    elif found in _CURLY_QUOTES:
        advice = 'Text goes between straight "quotes", and those are curly ones.'
    elif complaint.startswith(_OVERRUNS) and (
        unclosed := outline.unclosed_bracket(number - 1 if found else number)
    ):
        return unclosed
    elif second := _SECOND_ROOM.match(complaint):
        advice = f"Another room already has the key {quoted(second[1])}. Give each its own."
    elif not found and position and not position["line"] and advice.startswith("Text goes"):
        advice = "The file ends in the middle of a value. Is some of it missing?"
    return on_line(number, Refusal("{}", advice))
