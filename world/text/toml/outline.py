"""Scans TOML before tomllib parses it.

It notes the line of every key, folds keys to lower case, and stops at the shapes that would cost
tomllib quadratic time or its stack. Whether the text is valid is left to tomllib.
"""

import re
from collections import Counter
from dataclasses import dataclass

from world.text.message import Refusal
from world.text.toml.faults import Path, on_line

_DEEPEST = 16
_TOKEN = re.compile(
    r'''(?P<long>"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'''
    r"""|'''(?:[^']|'(?!''))*+(?:'{3,5})?)"""
    r"""|(?P<quoted>"(?:[^"\\\n]|\\[^\n])*+"?|'[^'\n]*+'?)"""
    r"|(?P<comment>#[^\n]*)"
    r"|(?P<gap>[^\S\n]+)"
    r"|(?P<bare>[\w-]+)"
    r"|.",
    re.DOTALL,
)
_OPENS_NEXT_TEXT = re.compile(r"""[\n{,] *\w+ *= *(?:"{3}|'{3})\Z""")
_LONGEST_BARE = 200


@dataclass
class _Bracket:
    """An open list, which counts its items, or an open inline table, which does not."""

    path: Path
    position: int | None
    line: int

    @property
    def closer(self) -> str:
        return "}" if self.position is None else "]"

    def refusal(self) -> Refusal:
        opened = "{" if self.position is None else "list"
        advice = "The {} that opens here needs a {} at its end."
        return on_line(self.line, Refusal(advice, opened, self.closer))


class Outline:
    def __init__(self, source: str) -> None:
        # Where a """ text opens that seems to have lost its closing quotes.
        self.unclosed_line: int | None = None
        self._lines: dict[Path, int] = {}
        self._line = 1
        self._table: Path = ()
        self._value: Path = ()
        self._repeats: Counter[Path] = Counter()
        self._brackets: list[_Bracket] = []
        self._left_open: list[_Bracket] = []
        self._key: list[str] | None = [""]  # None while a value is being read.
        self._header_depth = 0
        self.text = "".join(map(self._take, _TOKEN.finditer(source)))

    def line_of(self, path: Path) -> int:
        """The line of that key or, if it is missing, of the nearest table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def unclosed_bracket(self, line: int) -> Refusal | None:
        """For the last bracket or brace that opens by this line and is never closed."""
        earlier = (one for one in self._brackets + self._left_open if one.line <= line)
        last = max(earlier, key=lambda one: (one.line, len(one.path)), default=None)
        return last.refusal() if last else None

    def _take(self, token: re.Match[str]) -> str:
        kind, text = token.lastgroup, token[0]
        if kind == "gap":
            return " "  # Web pages and word processors put no-break spaces here.
        if kind == "comment":
            return ""
        if text == "\n":
            if not self._brackets:
                self._key, self._header_depth = [""], 0
        elif kind == "bare" and len(text) > _LONGEST_BARE:
            raise on_line(self._line, Refusal("That word or number is too long."))
        elif self._key is not None and kind in ("bare", "quoted"):
            text = text if "\\" in text else text.lower()
            self._key[-1] = text if kind == "bare" else text[1:-1]
        elif self._key is not None:
            self._take_key_mark(text, self._key)
        else:
            self._take_value(text)
        if kind == "long":
            self._note_if_unclosed(text)
        if len(self._brackets) + len(self._key or ()) > _DEEPEST:
            if self._brackets and self._brackets[0].line < self._line:
                raise self._brackets[0].refusal()
            raise on_line(self._line, Refusal("That is nested too deeply for such a file."))
        self._line += text.count("\n")
        return text

    def _take_key_mark(self, mark: str, key: list[str]) -> None:
        if mark == ".":
            key.append("")
        elif mark == "[":
            self._header_depth += 1
        elif mark == "]" and not self._brackets:
            self._open_table(key)
            self._key = None
        elif mark == "=":
            parent = self._brackets[-1].path if self._brackets else self._table
            self._value, self._key = (*parent, *key), None
            self._note(self._value)
        elif mark in ("]", "}"):
            self._take_value(mark)

    def _open_table(self, key: list[str]) -> None:
        path: Path = ()
        for depth, part in enumerate(key, 1):
            path = (*path, part)
            if depth == len(key) and self._header_depth > 1:
                self._repeats[path] += 1
            if path in self._repeats:
                path = (*path, self._repeats[path] - 1)
        self._table = path
        self._note(path)

    def _take_value(self, text: str) -> None:
        inner = self._brackets[-1] if self._brackets else None
        if text in ("]", "}"):
            self._close(text)
            self._key = None
        elif text == "," and inner:
            if inner.position is None:
                self._key = [""]
            else:
                inner.position += 1
        else:
            if inner and inner.position is not None:
                self._value = (*inner.path, inner.position)
                self._lines.setdefault(self._value, self._line)
            if text == "[":
                self._brackets.append(_Bracket(self._value, 0, self._line))
            elif text == "{":
                self._brackets.append(_Bracket(self._value, None, self._line))
                self._key = [""]

    def _close(self, closer: str) -> None:
        if any(one.closer == closer for one in self._brackets):
            while (inner := self._brackets.pop()).closer != closer:
                self._left_open.append(inner)

    def _note(self, path: Path) -> None:
        while path and path not in self._lines:
            self._lines[path] = self._line
            path = path[:-1]

    def _note_if_unclosed(self, text: str) -> None:
        runs_to_the_end = not text[3:].endswith(text[:3])
        if self.unclosed_line is None and (runs_to_the_end or _OPENS_NEXT_TEXT.search(text)):
            self.unclosed_line = self._line
