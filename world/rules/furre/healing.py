"""Heals wounds by first aid, spells, psychic healing and potions."""

from dataclasses import dataclass
from datetime import date

from world.rules.belongings import removed
from world.rules.dice import Dice
from world.rules.furre import checks, health
from world.rules.furre.book.gear import POTION_KEY, Gear
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.tables import MAGICAL_HEALING, PSYCHIC_HEALING, SIDES
from world.rules.furre.derived import Modifier
from world.rules.furre.sheet import Sheet, require_able
from world.rules.parsing import find, match
from world.rules.results import Details, Outcome, Treatment
from world.rules.throws import dice_details
from world.text.message import Refusal


@dataclass(frozen=True)
class Method:
    names: tuple[str, ...]
    trait: str = ""


FIRST_AID = Method(("physicker", "first aid", "bandage"))
SPELL = Method(("magic", "spell", "magical"), "mage")
PSYCHIC = Method(("psychic", "psi", "psionic"), "psion")
DRAFT = Method(("potion", "healing potion"))
METHODS = (FIRST_AID, SPELL, PSYCHIC, DRAFT)


def method_named(typed: str) -> Method:
    return find(typed, METHODS, "way to heal", "rules healing") if typed.strip() else FIRST_AID


def treat(
    healer: Sheet,
    patient: Sheet | None,
    typed: str,
    today: date,
    dice: Dice,
    penalties: tuple[Modifier, ...] = (),
) -> Treatment[Sheet]:
    method = method_named(typed)
    healer = health.rest(healer, today)
    require_able(healer)
    if method.trait and method.trait not in healer.traits:
        raise Refusal("Only a {} can heal that way. See `rules healing`.", method.trait.title())
    if method is DRAFT:
        healer = _less_a_potion(healer)
    sufferer = healer if patient is None else health.rest(patient, today)
    health.require_living(sufferer)
    strain = 0
    if method is FIRST_AID:
        action, cure = _first_aid(healer, sufferer, dice, penalties)
    else:
        action, cure = _mend(sufferer, method, today, dice, is_own=patient is None)
        strain = (sufferer.body.wounds - cure.sheet.body.wounds) // 2 if method is PSYCHIC else 0
    tended = health.rest(cure.sheet, today)
    healer = health.rest(health.wounded(tended if patient is None else healer, strain), today)
    effort = Outcome(healer, action, details=cure.details)
    if strain:
        words = f"{action.removesuffix('.')}, loses {strain} hit point by it"
        effort = health.decline(healer, words, cure.details | {"strain": strain})
    return Treatment(effort, Outcome(healer if patient is None else tended, cure.sentence))


def drink(sheet: Sheet, typed: str, today: date, dice: Dice) -> Outcome[Sheet]:
    if typed.strip() and not match(typed, [sheet.catalog.of(Gear)[POTION_KEY]]):
        raise Refusal("The rules know only one drink: `drink potion`. For any other, just `pose`.")
    done = treat(sheet, None, "potion", today, dice)
    sentence = f"{done.healer.sentence.removesuffix('.')}, {done.patient.sentence}"
    return Outcome(done.patient.sheet, sentence, details=done.healer.details)


def _less_a_potion(sheet: Sheet) -> Sheet:
    for stack in sheet.items:
        if stack.key == POTION_KEY:
            return removed(sheet, stack, 1)
    raise Refusal("You have no Healing Potion. `shop potions` has them.")


def _first_aid(
    healer: Sheet, patient: Sheet, dice: Dice, penalties: tuple[Modifier, ...]
) -> tuple[str, Outcome[Sheet]]:
    if not patient.body.is_bleeding:
        raise Refusal("First aid stops bleeding, and there is none. See `rules healing`.")
    if patient.body.tended_this_minute:
        raise Refusal("First aid has just failed. Try again after a minute: one round of poses.")
    result = checks.attempt(
        healer, checks.Task(healer.catalog.of(Skill)["physicker"], None, penalties), dice
    ).result()
    if result.is_success:
        after, sentence = health.stop_bleeding(patient), "stops bleeding."
    else:
        after, sentence = health.with_body(patient, tended_this_minute=True), "is still bleeding."
    return result.sentence, Outcome(after, sentence, details=result.details)


def _mend(
    patient: Sheet, method: Method, today: date, dice: Dice, *, is_own: bool
) -> tuple[str, Outcome[Sheet]]:
    if not patient.body.wounds:
        raise Refusal("There is no wound to heal.")
    if method is PSYCHIC:
        if patient.body.psychic_healed_on == today:
            raise Refusal("Psychic healing helps a patient once a day. Try again tomorrow.")
        row, marked = PSYCHIC_HEALING, health.with_body(patient, psychic_healed_on=today)
        action = "works a psychic healing"
    else:
        if patient.body.magic_healed_on == today:
            raise Refusal("Magic heals a patient once a day, by spell or potion. Try tomorrow.")
        row, marked = MAGICAL_HEALING, health.with_body(patient, magic_healed_on=today)
        potion = f"{'drinks' if is_own else 'administers'} a Healing Potion"
        action = "casts a healing spell" if method is SPELL else potion
    face = dice(SIDES)
    after = health.healed(marked, row.at(face))
    regained = patient.body.wounds - after.body.wounds
    details: Details = {"healing": method.names[0], "regained": regained}
    details |= dice_details(SIDES, [face])
    cure = Outcome(after, health.recovery(patient, after), details=details)
    return f"{action} ([{face}] on {row}).", cure
