"""Reads a check such as "Move with Might+1 vs 12", and rolls it or gives its exact odds."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from features.custom import chances
from features.custom.book import HIGHEST, LOWEST, Roll, Stat
from features.custom.formulas import CHOSEN, Addend, Handful
from features.custom.sheet import Sheet
from world.rules import dice
from world.rules.capabilities import CheckRules
from world.rules.catalog import Catalog
from world.rules.dice import Dice, Term
from world.rules.parsing import find, match, number
from world.rules.results import Check, Contest, Details
from world.text.events import Action
from world.text.message import Block, Heading, Refusal, paragraph, table
from world.text.wording import count, series

MOST_EXTRA_DICE = 10
LARGEST_MODIFIER = 100
_LONGEST_CHECK = 200
_MOST_ROWS = 25
_MOST_BUTTONS = 12
_OPPOSED = re.compile(r"\b(?:vs\.?|versus|against) ", re.IGNORECASE)
_TARGET = re.compile(r" (?:vs\.?|versus|against) ([-+−]?[0-9]+)$", re.IGNORECASE)
_MODIFIER = re.compile(r"([-+−]) ?([0-9]+)")
_BETWEEN = re.compile(r"[+,]|\bwith\b", re.IGNORECASE)


@dataclass(frozen=True)
class Call:
    """A roll, with what the player chose for it."""

    roll: Roll
    stats: tuple[Stat, ...]
    modifier: int
    target: int | None

    @property
    def title(self) -> str:
        chosen = "+".join(stat.name for stat in self.stats)
        modifier = f"{self.modifier:+}" * bool(self.modifier)
        return self.roll.name + f" with {chosen}" * bool(chosen) + modifier

    @property
    def wording(self) -> str:
        return self.title + f" vs {self.target}" * (self.target is not None)

    def filled_in(self, sheet: Sheet) -> tuple[tuple[Term, ...], list[tuple[int, str]]]:
        """The dice, and each number to add to them, with its name."""
        chosen, formula = iter(self.stats), self.roll.dice

        def named(addend: Addend) -> tuple[int, str]:
            stat = next(chosen) if addend.key == CHOSEN else sheet.catalog.of(Stat).get(addend.key)
            name = stat.name if stat else addend.name
            return sheet.worth(Addend(addend.times, name)), name

        terms = _terms(formula.handfuls, lambda addend: named(addend)[0], self.modifier)
        added = [named(addend) for addend in formula.addends]
        if self.modifier and not _has_pool(self.roll):
            added.append((self.modifier, ""))
        return terms, added

    def band(self, total: int) -> tuple[int, str]:
        """Its place from the worst, and its words, which a bare number has none of."""
        outcomes, floors = self.roll.outcomes, self.roll.floors
        if not outcomes and self.target is not None:
            outcomes, floors = ("failure", "success"), (0,)
        place = bisect_right(floors, total - (self.target or 0))
        return place, outcomes[place] if outcomes else ""

    def amount(self, total: int) -> str:
        return str(total) if self.roll.hit is None else count(total, "success", "successes")


def _has_pool(roll: Roll) -> bool:
    return any(handful.pool for handful in roll.dice.handfuls)


def _terms(
    handfuls: Sequence[Handful], worth: Callable[[Addend], int], extra: int
) -> tuple[Term, ...]:
    """The first pool takes the extra dice. One with none left is left out."""
    terms = []
    for handful in handfuls:
        term = handful.term
        if handful.pool:
            term, extra = replace(term, count=sum(map(worth, handful.pool)) + extra), 0
        if term.count > 0:
            terms.append(replace(term, selected=min(term.selected, term.count)))
    return tuple(terms)


def _open_to(roll: Roll, catalog: Catalog) -> list[Stat]:
    return [one for one in catalog.of(Stat).values() if not roll.stats or one.key in roll.stats]


def check_cost(roll: Roll, catalog: Catalog) -> None:
    """Tries the most dice that any sheet could bring to it."""
    stats = catalog.of(Stat)

    def most(addend: Addend) -> int:
        if not addend.name:
            return addend.times
        named = _open_to(roll, catalog) if addend.key == CHOSEN else [stats.get(addend.key)]
        ends = (end for stat in named if stat for end in (stat.least, stat.peak))
        return max((addend.times * end for end in ends), default=0)

    terms = _terms(roll.dice.handfuls, most, MOST_EXTRA_DICE)
    too_many = sum(term.count for term in terms) > dice.MOST_DICE
    if too_many or chances.steps(terms, roll.hit) > chances.MOST_STEPS:
        raise Refusal(
            "The roll {} could come to {}, which is too much to work out exact odds for. "
            "Give it fewer or smaller dice, or give its numbers a lower peak.",
            roll.name,
            "".join(map(str, terms)).removeprefix("+"),
        )


def example(roll: Roll, catalog: Catalog) -> str:
    offered = [s for s in _open_to(roll, catalog) if catalog.of(Stat).is_offered(s.key)]
    return Call(roll, tuple((offered * roll.dice.choices)[: roll.dice.choices]), 0, None).title


def buttons(sheet: Sheet) -> list[Action]:
    """For each number that some roll takes, and each roll that takes none."""
    rolls = sheet.catalog.of(Roll).offered
    taking = [roll for roll in rolls if roll.dice.choices == 1]
    taken = {stat.key for roll in taking for stat in _open_to(roll, sheet.catalog)}
    names = [
        *(stat.name for stat in sheet.parts(Stat) if stat.key in taken),
        *(roll.name for roll in rolls if not roll.dice.choices),
    ]
    return [
        Action(f"Check {name}", f"check {name}") for name in dict.fromkeys(names[:_MOST_BUTTONS])
    ]


def read(catalog: Catalog, typed: str) -> Call:
    rolls = catalog.of(Roll).offered
    if not rolls:
        raise Refusal(
            "This Group has no rolls yet. A GM can type `catalog preset` for some, or "
            "`catalog new roll Move dice=2d6+stat`. Meanwhile there is `roll 2d6`."
        )
    typed = " ".join(typed.split())
    if not typed or len(typed) > _LONGEST_CHECK:
        raise Refusal(
            "Name a roll, such as {}. `rules rolls` lists them.", example(rolls[0], catalog)
        )
    typed, *target = _TARGET.split(typed)
    if _OPPOSED.search(typed):
        raise Refusal("Put a number after vs. Odds against someone would give away their sheet.")
    modifier = sum(number("".join(m), "A modifier", -999, 999) for m in _MODIFIER.findall(typed))
    roll, stats = _roll_and_stats(catalog, _MODIFIER.sub("+", typed))
    if len(stats) != roll.dice.choices:
        raise Refusal(
            "{} takes {}, as in `check {}`.",
            *(roll.name, count(roll.dice.choices, "number"), example(roll, catalog)),
        )
    allowed = _open_to(roll, catalog)
    if any(stat not in allowed for stat in stats):
        raise Refusal("Roll {} with {}.", roll.name, series((one.name for one in allowed), "or"))
    limit = MOST_EXTRA_DICE if _has_pool(roll) else LARGEST_MODIFIER
    modifier = number(str(modifier), "A modifier", -limit, limit)
    if target and roll.outcomes and roll.target is None:
        raise Refusal(
            "{} has no number to reach. Make it harder with a modifier, such as -1.", roll.name
        )
    to_reach = number(target[0], "The number to reach", LOWEST, HIGHEST) if target else roll.target
    return Call(roll, stats, modifier, to_reach)


def _roll_and_stats(catalog: Catalog, typed: str) -> tuple[Roll, tuple[Stat, ...]]:
    """Numbers alone mean the first roll that takes them."""
    rolls, numbers = catalog.of(Roll), catalog.of(Stat)
    first, *others = [name.strip() for name in _BETWEEN.split(typed) if name.strip()] or [""]
    stats = tuple(numbers.find_any(name, "number", "rules sheet") for name in others)
    words = first.split()
    for length in range(len(words), 0, -1):
        roll, rest = rolls.exactly(" ".join(words[:length])), " ".join(words[length:])
        if roll and rolls.is_offered(roll.key) and not (rest and numbers.exactly(first)):
            named = [numbers.find_any(rest, "number", "rules sheet")] if rest else []
            return roll, (*named, *stats)
    either: list[Roll | Stat] = [*rolls.offered, *numbers.offered]
    found = (
        numbers.exactly(first) or match(first, either) or find(first, either, "roll", "rules rolls")
    )
    if isinstance(found, Roll):
        return found, stats
    stats = (found, *stats)
    taking = [r for r in rolls.offered if r.dice.choices and found in _open_to(r, catalog)]
    if not taking:
        raise Refusal("No roll takes {}. `rules rolls` lists them.", found.name)
    return min(taking, key=lambda one: one.dice.choices != len(stats)), stats


def _signed(value: int, name: str) -> str:
    return f"{'-' if value < 0 else '+'} {abs(value)}" + f" ({name})" * bool(name)


def _working(rolled: dice.Roll, hit: int | None) -> Iterator[str]:
    for term, kept, dropped in rolled.by_term():
        sign = "+" if term.sign > 0 else "-"
        if hit is None:
            yield from (f"{sign} [{face}]" for face in kept)
        else:
            yield f"{sign} {' '.join(f'[{face}]' for face in kept)} (each needs {hit})"
        if dropped:
            yield f"(dropped {', '.join(map(str, dropped))})"


def throw(
    sheet: Sheet, call: Call, source: Dice, *, is_bare: bool = False
) -> tuple[int, Check[Sheet]]:
    """The total, and the check. A bare one is only compared with others, and has no outcome."""
    terms, added = call.filled_in(sheet)
    rolled, hit = dice.roll(terms, source), call.roll.hit
    total = sum(value for value, _ in added) + sum(
        term.sign * chances.score(face, hit) for term, kept, _ in rolled.by_term() for face in kept
    )
    steps = [*(_working(rolled, hit) if terms else ["no dice"]), *(_signed(*one) for one in added)]
    sentence = f"checks {call.title}: {' '.join(steps).removeprefix('+ ')} = {call.amount(total)}"
    place, outcome = call.band(total)
    if not is_bare:
        sentence += f", against {call.target}" * (call.target is not None)
        sentence += f": {outcome.rstrip('.')}" * bool(outcome)
    details: Details = {}
    if terms:
        details = {"expression": rolled.expression, "faces": [list(f) for f in rolled.faces]}
    stop = "" if sentence.endswith(("!", "?")) else "."
    return total, Check(sentence + stop, place > 0 if outcome else total > 0, False, details)


def _percent(chance: Fraction) -> str:
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1 and shown in ("0.0%", "100.0%"):
        return "under 0.1%" if shown == "0.0%" else "over 99.9%"
    return shown


def _chance_row(label: str, chance: Fraction) -> tuple[str, str, str]:
    is_short = 1 < chance.denominator < 1_000_000
    return label, _percent(chance), f"{chance.numerator:,} in {chance.denominator:,}" * is_short


class Checks(CheckRules[Sheet]):
    def check_wording(self, typed: str) -> str:
        return read(self.catalog, typed).wording

    def check(self, sheet: Sheet, typed: str, dice: Dice) -> Check[Sheet]:
        return throw(sheet, read(sheet.catalog, typed), dice)[1]

    def contest(
        self, first: Sheet, first_typed: str, second: Sheet, second_typed: str, dice: Dice
    ) -> Contest[Sheet]:
        """The higher total wins."""
        calls = read(first.catalog, first_typed), read(second.catalog, second_typed or first_typed)
        our_total, ours = throw(first, calls[0], dice, is_bare=True)
        their_total, theirs = throw(second, calls[1], dice, is_bare=True)
        if our_total == their_total:
            return Contest(ours, theirs, "neither")
        return Contest(ours, theirs, "first" if our_total > their_total else "second")

    def odds(self, sheet: Sheet, typed: str) -> Sequence[Block]:
        call = read(sheet.catalog, typed)
        terms, added = call.filled_in(sheet)
        bonus = sum(value for value, _ in added)
        ways = {total + bonus: n for total, n in chances.ways(terms, call.roll.hit).items() if n}
        every = sum(ways.values())
        if call.band(0)[1]:
            by_band: Counter[tuple[int, str]] = Counter()
            for total, n in ways.items():
                by_band[call.band(total)] += n
            rows = [(words, n) for (_, words), n in sorted(by_band.items(), reverse=True)]
        else:
            totals = sorted(ways)
            rows = [
                (f"{call.amount(least)} or more", sum(n for t, n in ways.items() if t >= least))
                for least in totals[:: -(-len(totals) // _MOST_ROWS)]
            ]
        thrown = "".join(map(str, terms)).removeprefix("+") or "no dice"
        return [
            Heading(f"Odds of {call.wording}"),
            paragraph("You roll {}.", " ".join([thrown, *(_signed(*one) for one in added)])),
            table(_chance_row(label, Fraction(n, every)) for label, n in rows),
        ]
