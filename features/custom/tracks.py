"""Marks and clears a sheet's tracks. A full track is only words: nobody faints or dies of it."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from features.custom.book import Track
from features.custom.sheet import Sheet
from world.rules.capabilities import HealthRules
from world.rules.dice import Dice
from world.rules.parsing import find, split_amount
from world.rules.results import Condition, Outcome, Treatment
from world.text.events import Action, Gauge
from world.text.message import Refusal

# Before the words of a mark, it clears instead.
CLEAR = "clear "


def mark(sheet: Sheet, typed: str) -> Outcome[Sheet]:
    """Such as "Stress 2" or "clear Stress all". With no track it is the first, and by 1."""
    if not (tracks := sheet.parts(Track)):
        raise Refusal("This Group has no tracks. A GM can type `catalog new track Harm size=6`.")
    words = typed.lower().split()
    is_clearing, is_all = words[:1] == [CLEAR.strip()], "all" in words
    amount, name = split_amount(" ".join(word for word in words[is_clearing:] if word != "all"))
    track = find(name, tracks, "track", "catalog tracks") if name else tracks[0]
    amount = sheet.size(track) if is_all else amount or 1
    outcome = _moved(sheet, track, -amount if is_clearing else amount)
    if not outcome.sentence:
        raise Refusal(
            "{} is at {} already. To go the other way, type `{} {}`.",
            *(track.name, sheet.reading(track), "mark" if is_clearing else "unmark", track.name),
        )
    return outcome


def buttons(sheet: Sheet) -> Iterator[Action]:
    for track in sheet.parts(Track):
        marking, clearing = ("+1", "-1") if track.counts == "up" else ("-1", "+1")
        yield Action(f"{track.name} {marking}", f"mark {track.name} 1")
        yield Action(f"{track.name} {clearing}", f"unmark {track.name} 1")


def _moved(sheet: Sheet, track: Track, amount: int) -> Outcome[Sheet]:
    before, size = sheet.marked(track), sheet.size(track)
    if (marked := max(0, min(before + amount, size))) == before:
        return Outcome(sheet)
    after = replace(
        sheet, marks={k: n for k, n in (sheet.marks | {track.key: marked}).items() if n}
    )
    verbs = ("clears", "marks") if track.counts == "up" else ("regains", "loses")
    told = f"{verbs[amount > 0]} {abs(marked - before)} {track.name} (now {after.reading(track)})"
    return Outcome(
        after, told + f", and is {track.full}" * bool(track.full and marked == size) + "."
    )


class Tracks(HealthRules[Sheet]):
    def condition(self, sheet: Sheet) -> Condition:
        tracks = sheet.parts(Track)
        full = [one.full for one in tracks if one.full and sheet.marked(one) == sheet.size(one)]
        return Condition(
            ", ".join(full),
            ", ".join(f"{one.name} {sheet.reading(one)}" for one in tracks),
            is_hurt=bool(full),
            is_bleeding=False,
            is_awake=True,
            is_dead=False,
            gauges=tuple(Gauge(one.name, sheet.level(one), sheet.size(one)) for one in tracks),
        )

    def harm(self, sheet: Sheet, typed: str, today: date, dice: Dice) -> Outcome[Sheet]:
        return mark(sheet, typed)

    def cure(self, sheet: Sheet, points: int) -> Outcome[Sheet]:
        tracks = sheet.parts(Track)
        return _moved(sheet, tracks[0], -points) if tracks else Outcome(sheet)

    def treat(
        self, healer: Sheet, patient: Sheet | None, typed: str, today: date, dice: Dice
    ) -> Treatment[Sheet]:
        raise Refusal("Here, each player clears their own tracks with `unmark`. See `help mark`.")
