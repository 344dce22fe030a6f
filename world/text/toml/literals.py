"""Writes TOML's settings so that they survive being copied from a terminal and pasted back."""

import re
from collections.abc import Iterator

from world.text.terminal import USUAL_WIDTH
from world.text.wrapping import width_of

type Value = str | int | tuple[Value, ...]

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n"}

_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_EDGE_SPACE = re.compile(r"^ | $")
_WORD_AND_GAP = re.compile(r"[^ ]+ *")
_UNBREAKABLE = re.compile(r"\\u.{4}|\\U.{8}|\\?.")
_ENDS_A_PASTE = re.compile(r"\..*|\W*(?:please\W+)?stop(?:\W+please)?\W*", re.IGNORECASE)
_DOT_OR_S = re.compile(r"^\.|[sSſ]")


def in_ascii(text: str) -> str:
    return _BEYOND_ASCII.sub(_coded_match, text)


def lines_of(*settings: tuple[str, Value]) -> Iterator[str]:
    """Each setting that is not empty, on one line if it fits there."""
    for key, value in settings:
        if value:
            yield from setting(key, value)


def setting(key: str, value: Value) -> Iterator[str]:
    line = f"{key} = {literal(value)}"
    if isinstance(value, str) and ("\n" in value or not fits(line)):
        yield from (f'{key} = """', *_paragraphs(value), '"""')
    elif isinstance(value, tuple) and not fits(line):
        yield from (f"{key} = [", *(f"  {literal(item)}," for item in value), "]")
    else:
        yield line


def fits(line: str) -> bool:
    return width_of(line) <= USUAL_WIDTH


def literal(value: Value) -> str:
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return '"' + _escaped(value).replace('"', '\\"') + '"'


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in text.split("\n"):
        escaped = _EDGE_SPACE.sub(_coded_match, _escaped(paragraph).replace('"""', '""\\"'))
        for line in _folded(escaped):
            if _ENDS_A_PASTE.fullmatch(line):
                line = _DOT_OR_S.sub(_coded_match, line, count=1)
            yield line


def _folded(paragraph: str) -> Iterator[str]:
    """Short lines, joined by TOML's backslash, so that no terminal has to break them."""
    line = ""
    for word in _WORD_AND_GAP.findall(paragraph):
        for piece in [word] if fits(f"{word}\\") else _UNBREAKABLE.findall(word):
            if line and not fits(f"{line}{piece}\\"):
                yield f"{line}\\"
                # TOML skips the spaces that follow a fold.
                line, piece = "", _coded(piece) if piece == " " else piece
            line += piece
    yield line


def _escaped(text: str) -> str:
    return "".join(
        _ESCAPES.get(character) or (character if character.isprintable() else _coded(character))
        for character in text
    )


def _coded(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _coded_match(match: re.Match[str]) -> str:
    return _coded(match[0])
