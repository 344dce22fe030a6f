"""Describes a Group's game: as pages of rules, and as a form for the site's sheet builder."""

from collections.abc import Iterator, Sequence

from features.custom import making, rolling
from features.custom.book import ITEM_LIMIT, TEXT_LIMIT, Listing, Note, Part, Roll, Stat
from features.custom.sheet import UNDEFINED, Sheet
from world.rules import forms
from world.rules.capabilities import Options, Reference
from world.rules.catalog import Catalog, bound_to, per_catalog
from world.rules.forms import Cluster, Field, Section, SheetForm
from world.rules.parsing import Named
from world.text.message import Block, paragraph, table
from world.text.wording import series


def _sheet_page(catalog: Catalog) -> Iterator[Block]:
    yield table((one.name, making.limits(one), one.summary) for one in catalog.of(Part).offered)
    blank = bound_to(catalog, Sheet())
    for budget, _ in blank.budgets():
        names = series(stat.name for stat in blank.paid_from(budget))
        yield paragraph("On a new sheet, the total of {} is {}.", names, budget.points)


def _rolls_page(catalog: Catalog) -> Iterator[Block]:
    for roll in catalog.of(Roll).offered:
        how = roll.dice.text + f", counting each {roll.hit} or more" * (roll.hit is not None)
        how += f", against {roll.target} unless you add vs and a number" * (roll.target is not None)
        summary, example = f" {roll.summary}".rstrip(), rolling.example(roll, catalog)
        yield paragraph("{}: {}.{} Type `check {}`.", roll.name, how, summary, example)
        if roll.outcomes:
            begins = [
                f"{n}" if roll.target is None else f"the target{f'{n:+}' * bool(n)}"
                for n in roll.floors
            ]
            labels = [f"Under {begins[0]}", *(f"From {one}" for one in begins)]
            yield table(zip(labels, roll.outcomes, strict=True))
    yield paragraph("`odds` takes the same words as `check`, and `roll` throws any dice.")


def _experience_page(catalog: Catalog) -> Iterator[Block]:
    rows = [(one.name, one.xp, one.peak) for one in catalog.of(Stat).offered if one.xp]
    if rows:
        yield table(rows, ("Number", "Cost of a step", "Up to"))
        yield paragraph("Spend it like this: `raise {}`.", rows[0][0])
    else:
        yield paragraph(
            "Nothing can be raised yet. A GM can type `catalog set NUMBER xp=5 peak=4`."
        )


@per_catalog
def _pages(catalog: Catalog) -> dict[str, Sequence[Block]]:
    return {
        "Sheet": list(_sheet_page(catalog)) if catalog.of(Part).offered else [UNDEFINED],
        "Rolls": list(_rolls_page(catalog)) if catalog.of(Roll).offered else [UNDEFINED],
        "Experience": list(_experience_page(catalog)),
    }


class Pages(Reference):
    def _plain(self) -> Reference:
        reference = Reference()
        reference.name, reference.pages = self.name, _pages(self.catalog)
        return reference

    def topics(self) -> Sequence[Named]:
        return self._plain().topics()

    def rules(self, typed: str) -> Sequence[Block]:
        return self._plain().rules(typed)


def _number_field(sheet: Sheet, stat: Stat) -> Field:
    key, values = f"number-{stat.key}", range(stat.least, stat.most + 1)
    return forms.number_field(
        key, stat.name, sheet.value(stat), values, f"{stat.name}=", stat.summary
    )


def _written_field(sheet: Sheet, part: Note | Listing) -> Field:
    hint, limit = part.summary, TEXT_LIMIT
    if isinstance(part, Listing):
        hint = f"{hint} Give {making.limits(part)}, with commas between them.".strip()
        limit = part.most * (ITEM_LIMIT + 2)
    return forms.text_field(
        f"words-{part.key}", part.name, sheet.words(part), f"{part.name}=", limit, hint
    )


def form(sheet: Sheet, options: Options) -> SheetForm:
    catalog = sheet.catalog
    numbers = tuple(_number_field(sheet, stat) for stat in catalog.of(Stat).offered)
    written: list[Note | Listing] = [*sheet.parts(Note), *sheet.parts(Listing)]
    totals = (
        f"The total of {series(stat.name for stat in sheet.paid_from(budget))} is {budget.points}."
        for budget, _ in sheet.budgets()
    )
    sections = (
        Section("Numbers", " ".join(totals), (Cluster(numbers),)),
        Section(
            "Words",
            "What you write in your own words is seen only by you and the GMs.",
            (Cluster(tuple(_written_field(sheet, part) for part in written)),),
        ),
    )
    return SheetForm(
        tuple(section for section in sections if section.clusters[0].fields),
        tuple((one.name, forms.left_or_over(left, one.points)) for one, left in sheet.budgets()),
        wares={},
        owned=(),
        ready_made=tuple((one.name, one.summary) for one in making.ready_made_sheets(catalog)),
    )
