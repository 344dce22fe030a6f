"""Shows a Group's catalog. Players see what is on offer, and its GMs see the rest too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from world.core import membership, rule_systems
from world.records.models import Group
from world.rules.catalog import files
from world.rules.catalog.catalog import HOUSE_MARK
from world.rules.catalog.fields import REQUIRED, Choice, Field, Number
from world.rules.catalog.kinds import Entry, Kind, NpcSheet
from world.rules.catalog.npc_sheets import sheet_of
from world.rules.parsing import find, key_of
from world.text.message import Block, Heading, Refusal, notice, paragraph, table, written
from world.text.names import name_key
from world.text.verbatim import in_parts
from world.text.wording import opening, series

if TYPE_CHECKING:
    from world.core.protocols import Character

_BRIEF = 40
_EXPORTED_AT_ONCE = 40_000


def typed_value(field: Field, entry: Entry) -> str:
    value = entry.values.get(field.name, "")
    return "" if value == "" else field.typed(value)


def brief(field: Field, entry: Entry) -> str:
    text = typed_value(field, entry)
    return text if len(text) <= _BRIEF else f"{text[: _BRIEF - 3]}..."


def advice(field: Field) -> str:
    """What to give for a field."""
    form = opening(f"{field.hint}: {field.form}" if field.hint else field.form)
    if field.default is REQUIRED:
        return f"Needed. {form}."
    is_plain = isinstance(field, Number | Choice) and field.default not in (None, "")
    return f"{form}." + f" Left out, it is {field.default}." * is_plain


def may_read(viewer: Character, group: Group) -> bool:
    """From afar, the catalog of a Group that admits by invitation is for its members."""
    is_open = not group.is_by_invitation or viewer.room.dream.group == group
    return membership.can_see(viewer, group) and (is_open or membership.is_insider(viewer, group))


class View:
    """A catalog as one character may see it."""

    def __init__(self, viewer: Character, group: Group) -> None:
        self.system = rule_systems.of(group)
        self.catalog = self.system.catalog
        self.is_gm = membership.is_gm(viewer, group)
        self._group_name = group.name
        kinds = self.catalog.book.kinds.values()
        self.kinds = [kind for kind in kinds if self.is_gm or not kind.is_secret]

    def entries(self, *kinds: Kind) -> list[Entry]:
        names = {kind.name for kind in kinds or self.kinds}
        return [
            entry
            for entry in self.catalog.entries.values()
            if entry.kind in names and not entry.is_removed and (self.is_gm or not entry.is_hidden)
        ]

    def is_house(self, entry: Entry) -> bool:
        return self.catalog.is_house(self.catalog.thing_at(self.catalog.book.place_of(entry)))

    def label(self, entry: Entry) -> str:
        return entry.name + HOUSE_MARK * self.is_house(entry) + " (hidden)" * entry.is_hidden

    def kinds_called(self, typed: str) -> list[Kind]:
        """One kind, or a family of them."""
        key = name_key(typed)
        named = [kind for kind in self.kinds if key in (kind.name, name_key(kind.plural))]
        return named or [kind for kind in self.kinds if key in (kind.family, f"{kind.family}s")]

    def kind(self, typed: str) -> Kind:
        if len(found := self.kinds_called(typed)) != 1:
            kinds = series((kind.name for kind in found or self.kinds), "or")
            raise Refusal("Begin with the kind of entry: {}.", kinds)
        return found[0]

    def entry(self, typed: str) -> Entry:
        """Its kind may stand first, to tell two of one name apart."""
        among, key = self.entries(), key_of(typed)
        first, _, rest = typed.partition(" ")
        if rest and (kinds := self.kinds_called(first)) and all(e.key != key for e in among):
            among, typed, key = self.entries(*kinds), rest, key_of(rest)
        exact = [entry for entry in among if entry.key == key]
        if len(exact) > 1:
            raise Refusal("Which: {}?", series((f"{e.kind} {e.name}" for e in exact), "or"))
        return exact[0] if exact else find(typed, among, "entry", "catalog")

    def overview(self) -> Iterator[Block]:
        yield Heading(f"The catalog of {self._group_name}")
        by_kind = [(kind, self.entries(kind)) for kind in self.kinds]
        rows = [
            (kind.plural, len(entries), sum(map(self.is_house, entries)) or "")
            for kind, entries in by_kind
            if entries or self.is_gm
        ]
        if rows:
            yield table(rows, ("Kind", "Entries", "House"))
            yield paragraph(
                "House entries are this Group's additions and changes to {}. "
                "`catalog {}` lists a kind, and `catalog NAME` shows an entry.",
                self.system.name,
                rows[0][0],
            )
        else:
            yield paragraph("It has no entries.")
        if self.is_gm:
            presets = series(self.catalog.book.presets, "or")
            if presets:
                yield paragraph("To start from a preset, type `catalog preset` and {}.", presets)
            yield paragraph("To change it, see `help catalog`.")

    def figures(self, entry: Entry) -> str:
        fields = self.catalog.kind_of(entry).fields
        shown = ((field.name, brief(field, entry)) for field in fields if field.name != "saved")
        return "; ".join(f"{name} {text}" for name, text in shown if text)

    def listing(self, kinds: list[Kind]) -> Iterator[Block]:
        for kind in kinds:
            yield Heading(kind.title)
            rows = [(self.label(entry), self.figures(entry)) for entry in self.entries(kind)]
            yield table(rows) if rows else paragraph("There are none.")
        if self.is_gm:
            yield paragraph("`catalog new {}` says how to add one.", kinds[0].name)

    def page(self, entry: Entry) -> Iterator[Block]:
        kind, place = self.catalog.kind_of(entry), self.catalog.book.place_of(entry)
        printed = self.catalog.book.entries.get(place)
        yield Heading(self.label(entry))
        rows = [("kind", kind.name)]
        for field in kind.fields:
            text, was = typed_value(field, entry), typed_value(field, printed or entry)
            if text != was:
                rows.append((field.name, f"{text or 'none'} (the book has {was or 'none'})"))
            elif text and field.name != "saved":
                rows.append((field.name, text))
        yield table(rows)
        if isinstance(npc := self.catalog.thing_at(place), NpcSheet):
            try:
                yield from self.system.sheets.show(sheet_of(self.system, npc), "Its sheet")
            except Refusal as refusal:
                yield paragraph("Its sheet cannot be made now. {}", written(str(refusal)))

    def show(self, typed: str) -> list[Block]:
        if not typed:
            return list(self.overview())
        kinds = self.kinds_called(typed)
        return list(self.listing(kinds) if kinds else self.page(self.entry(typed)))


def how_to_add(kind: Kind) -> list[Block]:
    needed = "".join(f" {f.name}=..." for f in kind.fields if f.default is REQUIRED)
    return [
        Heading(f"A new {kind.name}"),
        table((field.name, advice(field)) for field in kind.open_fields.values()),
        paragraph(
            "Type `catalog new {} NAME{}`, or start from another with `catalog copy OLD=NEW`.",
            kind.name,
            needed,
        ),
    ]


def as_file(group: Group, *, ascii_only: bool = False) -> str:
    """It holds the GMs' secrets. Any thread may ask."""
    system = rule_systems.of(group)
    return files.write(system.catalog, system.key, ascii_only=ascii_only)


def as_shown(file: str) -> list[Block]:
    return [
        notice("Copy everything between this line and the next one that the game marks."),
        *in_parts(file.rstrip("\n"), _EXPORTED_AT_ONCE),
        notice("End of the catalog file. `catalog import` reads it back, under the same rules."),
    ]
