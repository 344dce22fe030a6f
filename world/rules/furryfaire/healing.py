"""Rolls Medicine and Herbalist, which save the dying, and heal sooner than rest would."""

from datetime import date

from world.rules.belongings import removed
from world.rules.dice import Dice
from world.rules.furryfaire import derived, health
from world.rules.furryfaire.sheet import Item, Sheet, with_body
from world.rules.furryfaire.tables import Word
from world.rules.parsing import find
from world.rules.results import Outcome, Treatment
from world.text.message import Refusal
from world.text.wording import series

_POULTICE = "poultice"
METHODS = (Word(("medicine", "first aid", "bandage")), Word(("herbalist", "herbs", "poultice")))


def method_for(healer: Sheet, typed: str) -> str:
    """With no words, the better Skill that the healer can use."""
    if typed.strip():
        return find(typed, METHODS, "way to heal", "rules healing").name
    is_herbalist = derived.skill(healer, "herbalist") > derived.skill(healer, "medicine")
    return "herbalist" if is_herbalist and _has_poultice(healer) else "medicine"


def _has_poultice(sheet: Sheet) -> bool:
    return any(item.key == _POULTICE for item in sheet.items)


def require_treatable(healer: Sheet, patient: Sheet, method: str, today: date) -> None:
    health.require_living(patient)
    if method == "herbalist" and not _has_poultice(healer):
        raise Refusal("Herbalist needs a Poultice: `buy Poultice`. Medicine needs nothing.")
    if health.is_dying(patient):
        return
    if not (patient.body.wounds or patient.body.minutes_out):
        raise Refusal("There is no wound to treat.")
    if patient.body.treated_on == today:
        raise Refusal("Treatment helps a patient once a day. Try again tomorrow.")


def supplied(healer: Sheet, method: str) -> Sheet:
    return removed(healer, Item(_POULTICE), 1) if method == "herbalist" else healer


def tended(patient: Sheet, successes: int, today: date) -> tuple[Sheet, str]:
    """The dying can always be saved, though Health comes back only once a day."""
    was_dying = health.is_dying(patient)
    if not successes:
        if was_dying:
            return patient, "is still dying."
        return with_body(patient, treated_on=today), "is no better."
    # One who has stayed conscious at 0 Health does not faint for being saved.
    after = with_body(patient, rounds_left=None, saves_owed=(), treated_on=today, minutes_out=0)
    after = health.healed(after, successes * (patient.body.treated_on != today))
    gain = derived.health(after) - derived.health(patient)
    news = ["is out of danger"] * was_dying + [f"regains {gain} Health"] * bool(gain)
    news += ["wakes"] * (derived.is_awake(after) and not derived.is_awake(patient))
    return after, f"{series(news) or 'is no better'}."


def treat(
    healer: Sheet, patient: Sheet | None, typed: str, today: date, dice: Dice
) -> Treatment[Sheet]:
    healer = health.rest(healer, today)
    derived.require_able(healer)
    method = method_for(healer, typed)
    sufferer = healer if patient is None else health.rest(patient, today)
    require_treatable(healer, sufferer, method, today)
    throw = derived.pool(healer, "Mental", method).roll(dice)
    healer = supplied(healer, method)
    after, sentence = tended(healer if patient is None else sufferer, throw.successes, today)
    # A failed try has used up one of the Rounds that the dying have left.
    waited = health.pass_rounds(after, 1)
    after = health.rest(waited.sheet, today)
    effort = f"tries {method.title()} ({throw.pool.sums}): {throw.fall}."
    return Treatment(
        Outcome(after if patient is None else healer, effort, details=throw.details),
        Outcome(after, waited.sentence or sentence, waited.is_fatal),
    )


def drink(sheet: Sheet, typed: str, today: date, dice: Dice) -> Outcome[Sheet]:
    raise Refusal("FurryFaire has no potions. To heal, see `rules healing`; to drink, just `pose`.")
