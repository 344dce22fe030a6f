"""Turns the texts of a MUSH or MUCK into ours. None of their code is ever run."""

import re
from collections.abc import Callable

_LIST = re.compile(
    r"\{eval:\{list:([^{},]{1,60})(?:,this)?\}\}|\{(?:list|lexec):([^{},]{1,60})(?:,this)?\}"
    r"|\A@[$\w/-]{1,60} +%list\[([^\[\]]{1,60})\]\Z",
    re.IGNORECASE,
)
_NEW_LINE = re.compile(r"\{nl\}", re.IGNORECASE)
_MPI = re.compile(r"\{[a-z&]\w*+[:}]|\A@[$\d]", re.IGNORECASE)
_SOFTCODE = re.compile(r"\[[a-z]\w*+\(", re.IGNORECASE)
_COLOUR = re.compile(r"%[cx][hnuifxrgybmcw]", re.IGNORECASE)
_PRONOUN = re.compile(r"%([sopn])(?![a-z])", re.IGNORECASE)
_PRONOUNS = {"s": "they", "o": "them", "p": "their", "n": "name"}


def lists_in(text: str) -> list[str]:
    """The names of the lists whose lines belong in a description."""
    return [_list_name(found) for found in _LIST.finditer(text)]


def _list_name(found: re.Match[str]) -> str:
    return "".join(found.groups("")).strip().removesuffix("#").lower()


def with_lists(text: str, lines_of: Callable[[str], str]) -> str:
    return _NEW_LINE.sub("\n", _LIST.sub(lambda found: lines_of(_list_name(found)), text))


def has_code(text: str) -> bool:
    """Whether it holds MPI or softcode, or calls a program."""
    return bool(_MPI.search(text) or _SOFTCODE.search(text))


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)


def exit_line(text: str) -> str:
    """What an exit says of the mover, on one line, with our blanks for their pronouns."""
    return " ".join(_PRONOUN.sub(_blank_for, text).split())


def _blank_for(code: re.Match[str]) -> str:
    word = _PRONOUNS[code[1].lower()]
    return f"{{{word.capitalize() if code[1] in 'SOP' else word}}}"
