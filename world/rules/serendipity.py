"""Rolls Furre!'s Serendipity, in which the dice decide whether a prop is at hand."""

import re
from dataclasses import dataclass

from world.rules.dice import Dice, Roll, roll_2d10
from world.text.message import Refusal
from world.text.names import pick
from world.text.wording import series

BASE = 11
AVERAGE_INTL = 10
FITS = {"ubiquitous": 6, "appropriate": 3, "common": 0, "uncommon": -3, "inappropriate": -6}
USUAL_FIT = "common"

# Knives and daggers are not listed, since the book's own example is a silver dagger.
_ARMS = re.compile(
    r"\b(?:(?:long|short|broad|great)?sword|saber|sabre|rapier|scimitar|cutlass|katana|claymore|battle-?axe|warhammer|mace"
    r"|morningstar|spear|lance|halberd|pike|javelin|glaive|(?:long|short|cross)bow|pistol|rifle"
    r"|musket|gun|weapon|armou?r|chainmail|breastplate|helmet|helm|shield|buckler)s?$"
)
_AFTER_THE_NOUN = re.compile(r" (?:with|for|in|on|under|behind|from|that|to) .*")


@dataclass(frozen=True)
class Search:
    modifiers: tuple[tuple[str, int], ...]
    roll: Roll

    @property
    def target(self) -> int:
        return target(self.modifiers)

    @property
    def is_found(self) -> bool:
        return self.roll.total <= self.target

    @property
    def working(self) -> str:
        steps = " ".join(
            f"{'-' if value < 0 else '+'} {abs(value)} {name}" for name, value in self.modifiers
        )
        return f"{self.target} or less ({BASE} {steps})"


def fit_named(typed: str) -> str:
    fit = pick(typed, FITS, lambda name: [name]) if typed.strip() else USUAL_FIT
    if fit is None:
        raise Refusal("The fit is one of {}.", series(FITS, "or"))
    return fit


def check_prop(item: str) -> None:
    """Catches plain cases only. The table's assent is the real guard."""
    if _ARMS.search(_AFTER_THE_NOUN.sub("", item.lower()).rstrip(".!")):
        raise Refusal("Serendipity never finds a weapon or armor. Look for an everyday prop.")


def modifiers(
    fit: str, intl: int = AVERAGE_INTL, *, is_lucky: bool = False, stat: str = ""
) -> tuple[tuple[str, int], ...]:
    """`stat` is what the sheet has in place of INTL. The average goes unnamed: it may have none."""
    cited = stat or f"INTL {intl}"
    wits = ((f"for {cited}", intl - AVERAGE_INTL),) if intl != AVERAGE_INTL else ()
    lucky = (("Lucky", 1),) if is_lucky else ()
    return ((fit, FITS[fit]), *wits, *lucky)


def target(applied: tuple[tuple[str, int], ...]) -> int:
    return BASE + sum(value for _, value in applied)


def search(applied: tuple[tuple[str, int], ...], dice: Dice) -> Search:
    return Search(applied, roll_2d10(dice))
