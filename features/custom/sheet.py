"""Defines a sheet, and reads it by the Group's catalog as that now stands.

A sheet stores only what was chosen, by key. Whatever it lacks has its starting value, and whatever
is out of range counts as the nearest that is in it, so no change to the catalog can break it.
"""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from features.custom.book import BOOK, Budget, Listing, Note, Part, Stat, Track
from features.custom.formulas import Addend
from world.rules.capabilities import BaseSheet
from world.text.message import Block, Heading, Refusal, paragraph, table

UNDEFINED = paragraph(
    "This Group has not defined its game yet. In one of its Dreams, a GM can type "
    "`catalog preset 2d6`, `catalog preset fudge` or `catalog preset d20`. "
    "`help custom` shows how to write another."
)


class Sheet(BaseSheet, frozen=True):
    book: ClassVar = BOOK

    numbers: dict[str, int] = {}
    marks: dict[str, int] = {}
    lists: dict[str, tuple[str, ...]] = {}
    texts: dict[str, str] = {}

    def parts[P: Part](self, kind: type[P]) -> list[P]:
        """Those on offer, and any other that this sheet has."""
        entries, held = (
            self.catalog.of(kind),
            {*self.numbers, *self.marks, *self.lists, *self.texts},
        )
        return [part for key, part in entries.items() if key in held or entries.is_offered(key)]

    def value(self, stat: Stat) -> int:
        highest = stat.peak if self.is_finished else stat.most
        return max(stat.least, min(self.numbers.get(stat.key, stat.start), highest))

    def worth(self, addend: Addend) -> int:
        if not addend.name:
            return addend.times
        stat = self.catalog.of(Stat).get(addend.key)
        return addend.times * self.value(stat) if stat else 0

    def size(self, track: Track) -> int:
        return max(1, sum(map(self.worth, track.size.addends)))

    def marked(self, track: Track) -> int:
        return max(0, min(self.marks.get(track.key, 0), self.size(track)))

    def level(self, track: Track) -> int:
        return self.marked(track) if track.counts == "up" else self.size(track) - self.marked(track)

    def reading(self, track: Track) -> str:
        return f"{self.level(track)} of {self.size(track)}"

    def words(self, part: Listing | Note) -> str:
        if isinstance(part, Note):
            return self.texts.get(part.key, "")
        return ", ".join(self.lists.get(part.key, ()))

    def paid_from(self, budget: Budget) -> list[Stat]:
        return [stat for stat in self.catalog.of(Stat).offered if stat.budget == budget.key]

    def budgets(self) -> Iterator[tuple[Budget, int]]:
        """Each that pays for any number, with the points that are left of it."""
        for budget in self.catalog.of(Budget).offered:
            if stats := self.paid_from(budget):
                yield budget, budget.points - sum(map(self.value, stats))

    def require_defined(self) -> None:
        if not self.catalog.of(Part).offered:
            raise Refusal("{}", UNDEFINED.spans)


def show(sheet: Sheet, name: str, *, is_public: bool = False) -> list[Block]:
    """A player's own words are for them and the GMs, so nothing here needs moderating."""
    written: Iterable[Listing | Note] = (
        [part for part in sheet.parts(Listing) if part.choices]
        if is_public
        else [*sheet.parts(Note), *sheet.parts(Listing)]
    )
    tables = (
        [(stat.name, str(sheet.value(stat))) for stat in sheet.parts(Stat)],
        [(track.name, sheet.reading(track)) for track in sheet.parts(Track)],
        [(part.name, words) for part in written if (words := _shown(sheet, part, is_public))],
    )
    rows = [row for rows in tables for row in rows]
    return [Heading(name), table(rows) if rows else paragraph("There is nothing on it.")]


def _shown(sheet: Sheet, part: Listing | Note, is_public: bool) -> str:
    if is_public and isinstance(part, Listing):
        return ", ".join(item for item in sheet.lists.get(part.key, ()) if item in part.choices)
    return sheet.words(part)
