"""Guides the making of a sheet, offers ready-made ones, and spends experience."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from features.custom import editing, rolling, tracks
from features.custom.book import Budget, Listing, Note, Part, Pregen, Roll, Stat, Track
from features.custom.sheet import UNDEFINED, Sheet, show
from world.rules.capabilities import GrowthRules, Options, SheetRules
from world.rules.catalog import Catalog, bound_to, per_catalog
from world.rules.forms import left_or_over
from world.rules.parsing import find
from world.rules.results import Adjustment, Change, Raise, ReadyMade
from world.text.events import Action
from world.text.message import Block, Heading, Notice, Paragraph, Refusal, notice, paragraph, table
from world.text.wording import count, series


def _problems(sheet: Sheet) -> Iterator[Paragraph]:
    if not sheet.catalog.of(Part).offered:
        yield UNDEFINED
    for budget, left in sheet.budgets():
        step, stats = (1 if left > 0 else -1), sheet.paid_from(budget)
        movable = [one for one in stats if one.least <= sheet.value(one) + step <= one.most]
        if left and movable:
            yield paragraph(
                "{} {} {} {}. Try `sheet {}={}`.",
                "Spend" if left > 0 else "Take",
                count(abs(left), "more point" if left > 0 else "point"),
                "on" if left > 0 else "off",
                series((one.name for one in stats), "or"),
                *(movable[0].name, sheet.value(movable[0]) + step),
            )
    for note in sheet.catalog.of(Note).offered:
        if note.needed and not sheet.words(note):
            yield paragraph("Write your {}. Type `sheet {}=TEXT`.", note.name, note.name)


def limits(part: Part) -> str:
    if isinstance(part, Stat):
        return f"{part.least} to {part.most}"
    if isinstance(part, Track):
        return f"a track of {part.size.text}"
    if isinstance(part, Listing):
        return f"up to {part.most}" + f" of {series(part.choices)}" * bool(part.choices)
    return "your own words"


def _made(catalog: Catalog, pregen: Pregen) -> Sheet:
    sheet = bound_to(catalog, Sheet())
    for step in pregen.steps:
        sheet = editing.changed(sheet, step)
    for problem in _problems(sheet):
        raise Refusal("The steps of {} do not finish a sheet. {}", pregen.name, problem.spans)
    return sheet


def _commoner(catalog: Catalog) -> Sheet:
    """Legal under any catalog, so that there is always a sheet to give an NPC."""
    sheet = bound_to(catalog, Sheet())
    numbers: dict[str, int] = {}
    for budget, _ in sheet.budgets():
        stats = sheet.paid_from(budget)
        numbers |= {stat.key: stat.least for stat in stats}
        left = budget.points - sum(stat.least for stat in stats)
        for done, stat in enumerate(sorted(stats, key=lambda one: one.most - one.least)):
            share = max(0, min(left // (len(stats) - done), stat.most - stat.least))
            numbers[stat.key] += share
            left -= share
    texts = {note.key: "Not yet told." for note in catalog.of(Note).offered if note.needed}
    return replace(sheet, numbers=numbers, texts=texts)


@per_catalog
def ready_made_sheets(catalog: Catalog) -> Sequence[ReadyMade[Sheet]]:
    """One that a later change has made illegal is left out."""
    if not catalog.of(Part).offered:
        return ()
    made = []
    for pregen in catalog.of(Pregen).offered:
        with suppress(Refusal):
            made.append(ReadyMade(pregen.name, pregen.summary, _made(catalog, pregen)))
    if not catalog.of(Pregen).exactly("Commoner") or not made:
        made.append(ReadyMade("Commoner", "Points spread evenly.", _commoner(catalog)))
    return made


class Sheets(SheetRules[Sheet]):
    sheet_type = Sheet

    def first_steps(self) -> Sequence[Block]:
        return () if self.catalog.of(Part).offered else [Notice(UNDEFINED.spans)]

    def show(self, sheet: Sheet, name: str) -> Sequence[Block]:
        return show(sheet, name)

    def show_public(self, sheet: Sheet, name: str) -> Sequence[Block]:
        return show(sheet, name, is_public=True)

    def actions(self, sheet: Sheet) -> Sequence[Action]:
        return [*rolling.buttons(sheet), *tracks.buttons(sheet)]

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Paragraph]:
        return list(_problems(sheet))

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        sheet.require_defined()
        rows = [(one.name, str(sheet.value(one)), limits(one)) for one in sheet.parts(Stat)]
        written: list[Note | Listing] = [*sheet.parts(Note), *sheet.parts(Listing)]
        rows += [(one.name, "", sheet.words(one) or f"({limits(one)})") for one in written]
        firsts: list[Sequence[Part]] = [sheet.parts(Stat), sheet.parts(Note), sheet.parts(Listing)]
        return [
            Heading("Your sheet so far"),
            *([table(rows)] if rows else []),
            *(
                paragraph("{} like this: `sheet {}`.", verb, editing.example(part))
                for verb, first in zip(
                    ("Set a number", "Write", "Fill a list"), firsts, strict=True
                )
                for part in first[:1]
            ),
            *_problems(sheet),
            paragraph("`rules sheet` explains each part, and `sheet done` finishes it."),
        ]

    def is_edit(self, typed: str) -> bool:
        return editing.is_edit(self.catalog, typed)

    def edit(self, sheet: Sheet, typed: str, options: Options) -> Change[Sheet]:
        after = editing.changed(sheet, typed)
        if after.is_finished:
            return Change(after, (notice("{}", _differences(sheet, after)),))
        spent = "".join(
            f" {budget.name}: {left_or_over(left, budget.points)}."
            for budget, left in after.budgets()
        )
        following = next(_problems(after), paragraph("`sheet done` finishes it."))
        said = notice("{}{} {}", _differences(sheet, after), spent, following.spans)
        return Change(after, (said,))

    def adjust(self, sheet: Sheet, typed: str) -> Adjustment[Sheet]:
        after = editing.changed(sheet, typed, is_gm=True)
        return Adjustment(after, _differences(sheet, after))

    def approval_reasons(self, sheet: Sheet) -> Sequence[str]:
        written: list[Note | Listing] = [*sheet.parts(Note), *sheet.parts(Listing)]
        return [f"it has {one.name}" for one in written if one.approval and sheet.words(one)]

    def _offered(self, options: Options) -> Sequence[ReadyMade[Sheet]]:
        self.blank(options).require_defined()
        return ready_made_sheets(self.catalog)

    def ready_made_list(self) -> Sequence[Block]:
        working = {one.name for one in self._offered({})}
        return [
            *super().ready_made_list(),
            *(
                paragraph("{} no longer fits the sheet. A GM can change its steps.", one.name)
                for one in self.catalog.of(Pregen).offered
                if one.name not in working
            ),
        ]

    def check_entry(self, thing: object) -> None:
        if isinstance(thing, Pregen):
            _made(self.catalog, thing)

    def check_catalog(self) -> None:
        for roll in self.catalog.of(Roll).values():
            rolling.check_cost(roll, self.catalog)
        for budget in self.catalog.of(Budget).offered:
            stats = self.blank({}).paid_from(budget)
            if stats and (least := sum(stat.least for stat in stats)) > budget.points:
                raise Refusal(
                    "The numbers of {} would add up to {} at the least, which is more than it has. "
                    "First type `catalog set budget {} points={}`.",
                    *(budget.name, least, budget.name, least),
                )


def _differences(before: Sheet, after: Sheet) -> str:
    said = [
        f"{stat.name} is {after.value(stat)}"
        for stat in after.parts(Stat)
        if before.numbers.get(stat.key) != after.numbers.get(stat.key)
    ]
    written: list[Note | Listing] = [*after.catalog.of(Note).values()]
    written += after.catalog.of(Listing).values()
    said += [
        f"{part.name}: {after.words(part).rstrip('.') or 'nothing'}"
        for part in written
        if before.words(part) != after.words(part)
    ]
    sentence = series(said) or "Nothing has changed"
    return sentence if sentence.endswith(("!", "?")) else f"{sentence}."


class Growth(GrowthRules[Sheet]):
    def apply_raise(self, sheet: Sheet, typed: str, unspent: Decimal) -> Raise[Sheet]:
        stat = find(typed, sheet.parts(Stat), "number", "rules experience")
        value = sheet.value(stat) + 1
        if not stat.xp or value > stat.peak:
            raise Refusal("{} can go no higher. `rules experience` says what can.", stat.name)
        if stat.xp > unspent:
            raise Refusal(
                "Raising {} takes {} experience. `xp` shows what you have.", stat.name, stat.xp
            )
        after = replace(sheet, numbers=sheet.numbers | {stat.key: value})
        return Raise(after, Decimal(stat.xp), f"{stat.name} to {value}")
