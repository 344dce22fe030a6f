"""Rolls checks outside a fight: plain and opposed ones, Death Saves, repairs and theft."""

from dataclasses import replace as changed

from world.rules.belongings import moved, take_loose
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.catalog import Catalog
from world.rules.dice import Dice
from world.rules.furryfaire import derived, health
from world.rules.furryfaire.belongings import BELONGINGS, gear_named
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.parse_checks import Task, pool_for, read_task
from world.rules.furryfaire.pool import Pool, Term, Throw
from world.rules.furryfaire.sheet import Sheet, with_body
from world.rules.furryfaire.shop import in_need_of_repair
from world.rules.furryfaire.tables import RESISTED_BY, TRAITS_BY_WORD, Resisting
from world.rules.parsing import first_word
from world.rules.results import Check, Contest, Theft
from world.text.message import Refusal
from world.text.names import name_key
from world.text.wording import count, excerpt

HANDFUL = 3
_STANCES = {"resist": "resist", "relent": "relent", "relenting": "relent"} | dict.fromkeys(
    ("active", "actively", "activedefence", "activedefense"), "active"
)


def check_wording(typed: str, catalog: Catalog = BOOK.catalog) -> str:
    """It also tidies the words of one who is answering an opposed check."""
    key, (word, rest) = name_key(typed), first_word(typed)
    if word == "repair":
        return f"repair {gear_named(rest, catalog).name}"
    return _STANCES.get(key) or TRAITS_BY_WORD.get(key) or read_task(typed, None, catalog).wording


def _told(title: str, throw: Throw, sheet: Sheet | None = None, tail: str = "") -> Check[Sheet]:
    return Check(
        f"checks {title} ({throw.pool.sums}): {throw.fall}.{tail}",
        is_success=throw.successes > 0,
        is_critical=throw.net < 0,
        details={"check": title, **throw.details},
        sheet=sheet,
    )


def _rolled(sheet: Sheet, task: Task, pool: Pool, dice: Dice) -> tuple[Check[Sheet], int]:
    throw = pool.roll(dice)
    after = health.drained(sheet, task.essence) if task.essence else None
    tail = f" That took {task.essence} Essence." * bool(task.essence)
    return _told(task.skill or task.attribute, throw, after, tail), throw.successes


def check(sheet: Sheet, typed: str, dice: Dice) -> Check[Sheet]:
    derived.require_able(sheet)
    word, rest = first_word(typed)
    if word == "repair":
        return _repair(sheet, rest, dice)
    task = read_task(typed, sheet)
    return _rolled(sheet, task, pool_for(sheet, task), dice)[0]


def _repair(sheet: Sheet, typed: str, dice: Dice) -> Check[Sheet]:
    item = in_need_of_repair(sheet, typed)
    name = item.gear.name
    if sheet.body.has_failed_repair:
        raise Refusal("You have failed a repair today. Try tomorrow, or `buy repair {}`.", name)
    pool = derived.pool(sheet, "Mental", "craft").against(Term("Hardness", item.gear.hardness))
    throw = pool.roll(dice)
    if not throw.successes:
        after = with_body(sheet, has_failed_repair=True)
        return _told("Craft", throw, after, f" The {name} is no better.")
    tail = f" The {name} will be whole in {count(item.damage, 'day')}."
    return _told("Craft", throw, moved(sheet, item, "mending"), tail)


def contest(
    first: Sheet, first_typed: str, second: Sheet, second_typed: str, dice: Dice
) -> Contest[Sheet]:
    """The second resists with a trait, and rolls only if they name a Skill or an Attribute."""
    derived.require_able(first)
    require_theirs_finished(second)
    task = read_task(first_typed, first)
    pool = pool_for(first, task)
    key = name_key(second_typed) or "resist"
    if key in _STANCES or key in TRAITS_BY_WORD:
        trait = TRAITS_BY_WORD.get(key, RESISTED_BY[task.attribute])
        terms, answer = _resistance(second, trait, _STANCES.get(key, "resist"))
        ours, successes = _rolled(first, task, pool.against(*terms), dice)
        answer = changed(answer, is_success=not successes)
        return Contest(ours, answer, "first" if successes else "second")
    if not derived.is_awake(second):
        raise Refusal("They are in no state to try {}. Leave it off.", excerpt(second_typed))
    rival = read_task(second_typed, second)
    # Either side may be refused, and that must come before any die falls.
    rival_pool = pool_for(second, rival)
    ours, our_count = _rolled(first, task, pool, dice)
    theirs, their_count = _rolled(second, rival, rival_pool, dice)
    if our_count == their_count:
        return Contest(ours, theirs, "neither")
    return Contest(ours, theirs, "first" if our_count > their_count else "second")


def _resistance(sheet: Sheet, trait: Resisting, stance: str) -> tuple[list[Term], Check[Sheet]]:
    is_awake = derived.is_awake(sheet)
    if stance == "relent":
        return [], Check("relents.", False, False, {"stance": stance})
    if trait == "Defence" and not is_awake:
        return [], Check("is helpless.", False, False, {"stance": "helpless"})
    terms = [Term(trait, derived.resisting(sheet, trait))]
    sentence, after = f"resists with {trait} {terms[0].value}", None
    if stance == "active":
        terms.append(skill := derived.active_skill(sheet, trait))
        if not (is_awake and skill.value and derived.essence(sheet)):
            raise Refusal(
                "An Active Defence takes 1 Essence and a fitting Skill. See `rules opposed`."
            )
        sentence += f", and spends 1 Essence to add {skill.name} {skill.value}"
        after = health.drained(sheet, 1)
    return terms, Check(f"{sentence}.", False, False, {"stance": stance, "trait": trait}, after)


def theft_wording(thief: Sheet, typed: str) -> str:
    return BELONGINGS.coveted(thief, typed, HANDFUL).label


def steal(thief: Sheet, victim: Sheet, typed: str, dice: Dice) -> Theft[Sheet]:
    wanted = BELONGINGS.coveted(thief, typed, HANDFUL)
    require_theirs_finished(victim)
    is_awake = derived.is_awake(victim)
    defence = Term("Defence", derived.resisting(victim, "Defence") * is_awake)
    attempt = derived.pool(thief, "Physical", "subterfuge").against(defence).roll(dice)
    watch = derived.pool(victim, "Mental", "awareness").roll(dice) if is_awake else None
    victim, taken = take_loose(victim, wanted) if attempt.successes else (victim, None)
    return Theft(
        BELONGINGS.put_in(thief, taken) if taken else thief,
        victim,
        taken,
        is_noticed=watch is not None and watch.successes > attempt.successes,
        attempt=_told("Subterfuge", attempt),
        watch=_told("Awareness", watch) if watch else None,
    )
