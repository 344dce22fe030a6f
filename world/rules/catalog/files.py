"""Reads a catalog file, or refuses it with the line and the cause; and writes one."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from world.rules.catalog.catalog import Catalog
from world.rules.catalog.fields import REQUIRED
from world.rules.catalog.kinds import Entry, Kind
from world.text.message import Refusal
from world.text.names import name_key
from world.text.toml.faults import Fault, Path, at, on_line
from world.text.toml.fields import Fields
from world.text.toml.literals import Value, in_ascii, setting
from world.text.toml.outline import Outline
from world.text.toml.syntax import parse, text_of

FORMAT = 1
SIZE_LIMIT = 500_000
MOST_ENTRIES = 1000

_HEADING = "A heading is a kind of entry in double brackets, such as [[weapon]]."


@dataclass(frozen=True)
class File:
    entries: tuple[Entry, ...]
    # The positions of the entries that say whether they are hidden.
    says_hidden: frozenset[int]
    _paths: tuple[Path, ...]
    _outline: Outline

    @contextmanager
    def blaming(self, position: int) -> Iterator[None]:
        """Whatever is refused in this block is given that entry's line, or its field's."""
        with _with_lines(self._outline), at(*self._paths[position]):
            yield


@contextmanager
def _with_lines(outline: Outline) -> Iterator[None]:
    try:
        with at():
            yield
    except Fault as fault:
        raise on_line(outline.line_of(fault.path), fault) from None


def read(
    source: bytes | str, kinds: Mapping[str, Kind], rules: str = "", *, is_book: bool = False
) -> File:
    """`rules` is the key of the system that it must be for, if the file names one."""
    if len(source) > SIZE_LIMIT:
        raise Refusal("A catalog file has at most {} bytes, and that has more.", f"{SIZE_LIMIT:,}")
    # Some editors save an accent apart from its letter, which would make another name of it.
    outline = Outline(unicodedata.normalize("NFC", text_of(source)))
    document = parse(outline, _HEADING)
    entries: list[Entry] = []
    paths: list[Path] = []
    says_hidden = set()
    with _with_lines(outline):
        _check_opening(document, rules)
        Fields(document, "a catalog", [*kinds, "format", "rules"])
        for name, tables in document.items():
            if name not in kinds:
                continue
            if not isinstance(tables, list):
                with at(name):
                    raise Refusal("Head each {} with double brackets: [[{}]].", name, name)
            for position, table in enumerate(tables):
                with at(name, position):
                    if len(entries) == MOST_ENTRIES and not is_book:
                        raise Refusal("A catalog has at most {} entries.", f"{MOST_ENTRIES:,}")
                    entries.append(_entry(table, kinds[name], is_book))
                paths.append((name, position))
                if "hidden" in table:
                    says_hidden.add(len(entries) - 1)
    return File(tuple(entries), frozenset(says_hidden), tuple(paths), outline)


def _check_opening(document: dict[str, object], rules: str) -> None:
    number = document.get("format")
    with at("format"):
        if number is None:
            raise Refusal("A catalog file starts with the line `format = 1`.")
        if type(number) is not int or number != FORMAT:
            raise Refusal("This game reads only catalog files that say `format = 1`.")
    named = document.get("rules", rules)
    if rules and not (isinstance(named, str) and name_key(named).rstrip("!") == rules):
        with at("rules"):
            raise Refusal('This file is for other rules. The Group\'s are `rules = "{}"`.', rules)


def _entry(table: object, kind: Kind, is_book: bool) -> Entry:
    known = kind.by_name if is_book else kind.open_fields
    fields = Fields(table, f"each {kind.name}", ["name", *known, "hidden"])
    assert isinstance(table, dict)
    name = fields.required("name")
    values: dict[str, Value] = {}
    for field in known.values():
        if field.name in table:
            with at(field.name):
                if table[field.name] == "" and field.default is not REQUIRED:
                    values[field.name] = ""
                else:
                    values[field.name] = field.read(table[field.name])
    return Entry(kind.name, name, values, fields.switch("hidden", default=False))


def write(catalog: Catalog, rules: str = "", *, ascii_only: bool = False) -> str:
    """The Group's own entries, and its changes to the book's."""
    lines = [f"format = {FORMAT}", *(setting("rules", rules) if rules else ())]
    for place, entry in catalog.house.items():
        if entry.is_removed:
            continue
        lines += ["", f"[[{entry.kind}]]", *setting("name", entry.name)]
        for name in catalog.kind_of(entry).open_fields:
            if name in entry.values:
                lines += setting(name, entry.values[name])
        printed = catalog.book.entries.get(place)
        if entry.is_hidden or (printed and printed.is_hidden):
            lines += setting("hidden", entry.is_hidden)
    text = "\n".join(lines) + "\n"
    return in_ascii(text) if ascii_only else text
