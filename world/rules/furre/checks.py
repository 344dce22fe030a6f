"""Rolls checks: 2d10, equal to or under an Attribute or a skill, alone or against someone."""

import re
from dataclasses import dataclass

from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.catalog import Catalog, Entries, per_catalog
from world.rules.dice import Dice, Roll, roll_2d10
from world.rules.furre import build, derived
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.skills import Factor, Skill
from world.rules.furre.book.tables import ATTRIBUTE_ENTRIES, SIDES, Attribute
from world.rules.furre.derived import Modifier
from world.rules.furre.sheet import Sheet, require_able
from world.rules.parsing import number
from world.rules.results import Check, Contest
from world.rules.throws import dice_details
from world.text.message import Refusal

LARGEST_MODIFIER = 20
_MOST_MODIFIERS = 5
_UNNAMED = "modifier"
_FIRST_MODIFIER = re.compile(r"(?=\+|-(?![a-zA-Z]))")
_MODIFIER = re.compile(r"([+-]) ?([0-9]+)(?: ([a-zA-Z][a-zA-Z' ]{0,23}))?")
_WITH_FACTOR = re.compile(r"(?i) (?:with|using) (balance|handwork|looks|perception)\b")


@dataclass(frozen=True)
class Aptitude:
    """An Attribute, by itself or turned to one kind of use."""

    names: tuple[str, ...]
    attribute: Attribute
    factor: Factor | None = None


PERCEPTION = Aptitude(("Perception", "Notice"), "INTL", "perception")
FACTOR_APTITUDES = (
    PERCEPTION,
    Aptitude(("Balance",), "DEFT", "balance"),
    Aptitude(("Handwork",), "DEFT", "handwork"),
    Aptitude(("Looks",), "WILL", "looks"),
)
APTITUDES = (*(Aptitude(entry.names, entry.key) for entry in ATTRIBUTE_ENTRIES), *FACTOR_APTITUDES)


@per_catalog
def _subjects(catalog: Catalog) -> Entries[Skill | Aptitude]:
    skills = catalog.of(Skill)
    return Entries((*APTITUDES, *skills.values()), (*APTITUDES, *skills.offered))


@dataclass(frozen=True)
class Task:
    subject: Skill | Aptitude
    factor: Factor | None = None
    modifiers: tuple[Modifier, ...] = ()

    @property
    def title(self) -> str:
        return self.subject.names[0] + (f" with {self.factor}" if self.factor else "")

    @property
    def wording(self) -> str:
        return self.title + "".join(
            f"{value:+}" if name == _UNNAMED else f" {value:+} {name}"
            for name, value in self.modifiers
        )


@dataclass(frozen=True)
class Attempt:
    title: str
    modifiers: tuple[Modifier, ...]
    roll: Roll

    @property
    def target(self) -> int:
        return derived.total(self.modifiers)

    @property
    def margin(self) -> int:
        return self.target - self.roll.total

    @property
    def is_success(self) -> bool:
        return self.margin >= 0

    @property
    def standing(self) -> tuple[int, int]:
        """Greater is better: criticals outrank any margin."""
        return self.roll.is_double * (1 if self.is_success else -1), self.margin

    @property
    def verdict(self) -> str:
        outcome = "success" if self.is_success else "failure"
        if self.roll.is_double:
            return f"Doubles: a critical {outcome}!"
        return f"A {outcome} by {abs(self.margin)}." if self.margin else "A success, just."

    def result(self) -> Check[Sheet]:
        (attribute, value), *others = self.modifiers
        steps = "".join(f", {name} {amount:+}" for name, amount in others)
        return Check(
            f"checks {self.title}, needing {self.target} or less ({attribute} {value}{steps}): "
            f"{self.roll.working}. {self.verdict}",
            self.is_success,
            self.roll.is_double,
            {
                "check": self.title,
                **dice_details(SIDES, self.roll.parts),
                "modifiers": [[name, amount] for name, amount in self.modifiers],
                "target": self.target,
                "margin": self.margin,
            },
        )


def read_task(typed: str, catalog: Catalog = PRINTED) -> Task:
    """Reads "Stealth", "WILL with looks" or "Climber -2 rain +1 rope"."""
    text = " ".join(typed.replace("−", "-").replace(",", " ").split())
    if not text:
        raise Refusal("Check what? Name a skill or Attribute: `check Stealth`, or `check PHYS-2`.")
    factor = None
    if using := _WITH_FACTOR.search(text):
        factor = next(a.factor for a in FACTOR_APTITUDES if a.factor == using[1].lower())
        text = text[: using.start()] + text[using.end() :]
    name, *written = _FIRST_MODIFIER.split(text)
    if len(written) > _MOST_MODIFIERS:
        raise Refusal("A check takes at most {} modifiers. Add some together.", _MOST_MODIFIERS)
    subject = _subjects(catalog).find_any(name, "skill or Attribute", "rules skills")
    factor = None if factor == subject.factor else factor
    return Task(subject, factor, tuple(map(_read_modifier, written)))


def _read_modifier(written: str) -> Modifier:
    found = _MODIFIER.fullmatch(written.strip())
    if not found:
        raise Refusal(
            "A modifier is a whole number, with a short name if you like: "
            "`check Stealth-2`, or `check Stealth -2 gravel +1 fog`."
        )
    value = number(found[1] + found[2], "A modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Modifier(found[3] or _UNNAMED, value)


def modifiers_for(sheet: Sheet, task: Task) -> tuple[Modifier, ...]:
    subject = task.subject
    if isinstance(subject, Aptitude):
        own = derived.attribute_modifiers(sheet, subject.attribute)
        own += derived.factor_modifiers(sheet, subject.factor)
    elif bar := build.bar_to(sheet, subject):
        raise Refusal("{}", bar)
    elif subject.untrained is None and subject.key not in build.levels(sheet):
        raise Refusal("{} cannot be tried without learning it first.", subject.name)
    else:
        own = derived.skill_modifiers(sheet, subject) + derived.weakness(sheet, subject)
    # Clever Fingers and Graceful never help with a weapon, and All Thumbs is already counted.
    is_armed = subject.factor == "weapons" and task.factor in ("handwork", "balance")
    asked = () if is_armed else derived.factor_modifiers(sheet, task.factor)
    return (*own, *asked, *derived.injury(sheet), *task.modifiers)


def modifiers_in_a_fight(sheet: Sheet, task: Task) -> tuple[Modifier, ...]:
    """No trait helps with balance or handwork there, but in a Dodge."""
    idle = ("handwork",) if task.subject.names[0] == "Dodge" else ("handwork", "balance")
    no_help = [
        (trait.name, bonus)
        for trait in build.traits(sheet)
        for factor, bonus in trait.bonuses
        if factor in idle and bonus > 0
    ]
    return tuple(one for one in modifiers_for(sheet, task) if one not in no_help)


def attempt(sheet: Sheet, task: Task, dice: Dice) -> Attempt:
    return Attempt(task.title, modifiers_for(sheet, task), roll_2d10(dice))


def check(sheet: Sheet, typed: str, dice: Dice) -> Check[Sheet]:
    require_able(sheet)
    return attempt(sheet, read_task(typed, sheet.catalog), dice).result()


def contest(
    first: Sheet, first_typed: str, second: Sheet, second_typed: str, dice: Dice
) -> Contest[Sheet]:
    require_able(first)
    require_theirs_finished(second)
    if second.body.is_unconscious or second.body.is_dead:
        raise Refusal("They are in no state to resist. Make a plain `check` instead.")
    task = read_task(first_typed, first.catalog)
    answer = (
        read_task(second_typed, first.catalog)
        if second_typed.strip()
        else Task(task.subject, task.factor)
    )
    # Either side may yet be refused, and that must come before any die falls.
    sides = [(t.title, modifiers_for(sheet, t)) for sheet, t in ((first, task), (second, answer))]
    ours, theirs = (Attempt(title, modifiers, roll_2d10(dice)) for title, modifiers in sides)
    if ours.standing == theirs.standing:
        return Contest(ours.result(), theirs.result(), "neither")
    is_ours = ours.standing > theirs.standing
    return Contest(ours.result(), theirs.result(), "first" if is_ours else "second")
