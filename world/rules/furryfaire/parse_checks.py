"""Parses the words of a check, such as "Mental+Stealth routine 3 essence"."""

import re
from dataclasses import dataclass, field

from world.rules.catalog import Catalog, bound_to
from world.rules.furryfaire import derived, rulings
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.health import require_essence
from world.rules.furryfaire.pool import Pool, Term, gear_dice
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import (
    AMOUNTS,
    ATTRIBUTE_NAMES,
    DICE_PER_ESSENCE,
    ROUTINE_LEVELS,
    Attribute,
    AttributeName,
    Skill,
    routine_difficulty,
)
from world.rules.parsing import find, key_of, match, number
from world.text.message import Refusal
from world.text.wording import count

_SIGNS = {"+": "bonus", "-": "difficulty"}
_SOAK = Skill("Soak", "Physical", "C", "")
_TOKEN = re.compile(r"[+-](?=\s*\d)|[^\s+,=-]+")
SKILL_NAME = re.compile(r"[A-Za-z]{3,20}")


@dataclass(frozen=True)
class Task:
    attribute: Attribute
    skill: str = ""
    amounts: dict[str, int] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return "+".join(filter(None, (self.attribute, self.skill)))

    @property
    def wording(self) -> str:
        return self.title + "".join(f" {word} {value}" for word, value in self.amounts.items())

    @property
    def essence(self) -> int:
        return self.amounts.get("essence", 0)


def read_task(typed: str, sheet: Sheet | None = None, catalog: Catalog = BOOK.catalog) -> Task:
    """With no sheet, a Group's own Skill is taken on trust if it follows an Attribute."""
    words = _TOKEN.findall(typed.replace("−", "-"))
    names: list[str] = []
    amounts: dict[str, int] = {}
    while words:
        written = words.pop(0)
        word = _SIGNS.get(written, written.lower())
        if word in ROUTINE_LEVELS:
            amounts["routine"] = ROUTINE_LEVELS[word]
        elif word in AMOUNTS:
            is_bare = word in ("essence", "aided") and not (words and words[0][0] in "-0123456789")
            amount = "1" if is_bare else words.pop(0) if words else ""
            least = 0 if word == "difficulty" else 1
            value = number(amount, f"The number after {word}", least, AMOUNTS[word])
            amounts[word] = number(str(amounts.get(word, 0) + value), word, least, AMOUNTS[word])
        elif word not in ("with", "at", "and"):
            names.append(written)
    known = sheet or bound_to(catalog, Sheet())
    if whole := _whole_subject(names, known.catalog):
        return Task(*whole, amounts)
    if not 1 <= len(names) <= 2:
        raise Refusal(
            "Name a Skill, an Attribute or one of each: `check Stealth`, "
            "or `check Mental+Stealth difficulty 4`. See `rules checks`."
        )
    return Task(*_subject(names, known, is_on_trust=sheet is None), amounts)


def _whole_subject(names: list[str], catalog: Catalog) -> tuple[Attribute, str] | None:
    """A Skill by its whole name, which may be of several words, and any Attribute beside it."""
    skills = catalog.of(Skill)
    if skill := skills.exactly(" ".join(names)):
        return skill.attribute, skill.name
    for word, rest in ((names[0], names[1:]), (names[-1], names[:-1])) if names else ():
        if (skill := skills.exactly(" ".join(rest))) and (named := match(word, ATTRIBUTE_NAMES)):
            return named.name, skill.name
    return None


def _subject(names: list[str], sheet: Sheet, *, is_on_trust: bool) -> tuple[Attribute, str]:
    skills = (*derived.known_skills(sheet).values(), _SOAK)
    subjects: tuple[Skill | AttributeName, ...] = (*ATTRIBUTE_NAMES, *skills)
    first = find(names[0], subjects, "Skill or Attribute", "rules skills")
    if len(names) == 1:
        return (first.attribute, first.name) if isinstance(first, Skill) else (first.name, "")
    if isinstance(first, Skill):
        return find(names[1], ATTRIBUTE_NAMES, "Attribute", "rules attributes").name, first.name
    if is_on_trust and SKILL_NAME.fullmatch(names[1]) and not match(names[1], subjects):
        return first.name, names[1].title()
    return first.name, find(names[1], skills, "Skill", "rules skills").name


def pool_for(sheet: Sheet, task: Task) -> Pool:
    """Refuses what the character cannot pay for. The caller takes the Essence."""
    require_essence(sheet, task.essence)
    if task.skill == _SOAK.name:
        trained = Term("Soak", derived.soak_dice(sheet))
    else:
        trained = Term(task.skill, derived.skill(sheet, key_of(task.skill)))
    amount = dict.fromkeys(AMOUNTS, 0) | task.amounts
    if amount["aided"] > trained.value:
        most = count(trained.value, "assistant")
        raise Refusal("You can use {} here: one for each rank of the Skill.", most)
    pool = Pool(
        Term(task.attribute, derived.attribute(sheet, task.attribute)),
        (trained,) if task.skill else (),
        additional=amount["additional"],
        minimum=amount["minimum"],
        reduced=amount["reduced"],
    )
    routine = routine_difficulty(amount["routine"] or 1, rulings.routine_at_ten(sheet))
    return pool.plus(
        *derived.trait_dice(sheet, key_of(task.skill)),
        Term("bonus", amount["bonus"]),
        Term("aid", gear_dice(amount["aided"])),
        Term("Essence", DICE_PER_ESSENCE * task.essence),
    ).against(Term("Difficulty", amount["difficulty"] + routine))
