"""Works out who could use Active Defence against a deed, what it costs, and what to ask them."""

from fractions import Fraction

from world.rules.furryfaire import derived, health
from world.rules.furryfaire.fight import stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.attack_pools import blows_for, chance_to_hit, victims
from world.rules.furryfaire.fight.parse_attacks import STYLES
from world.rules.furryfaire.fight.rolled_actions import attempt_attribute, attempt_pool
from world.rules.furryfaire.fight.state import Deed, Slot
from world.rules.furryfaire.fight.weaponry import arms_for
from world.rules.furryfaire.tables import RESISTED_BY, Resisting
from world.text.message import Refusal

WORTH_AN_ACTION = Fraction(1, 4)
_SKILLS_FOR = {
    "Defence": "Dodge or that of a weapon in hand",
    "Resolve": "Integrity, Presence or Socialize",
    "Resistance": "Meditation, Integrity or Awareness",
}


def prepared_slot(arena: Arena, who: int) -> Slot | None:
    held = stance.prepared(arena, who)
    return next((slot for slot, ready in held if ready.order.verb == "defend"), None)


def targets_of(arena: Arena, deed: Deed) -> tuple[int, ...]:
    """Those who can resist a deed."""
    if deed.order.verb == "attack":
        return victims(arena, deed, arms_for(arena.sheets[deed.actor], deed.order)[0])
    return deed.order.targets if deed.order.verb == "attempt" else ()


def trait_against(arena: Arena, deed: Deed) -> Resisting:
    if deed.order.verb == "attempt":
        return RESISTED_BY[attempt_attribute(deed.order)]
    return RESISTED_BY[arms_for(arena.sheets[deed.actor], deed.order)[0].attribute]


def obstacle(arena: Arena, who: int, trait: Resisting = "Defence") -> str:
    """Why this fighter cannot take up an Active Defence, if they cannot."""
    sheet = arena.sheets[who]
    if stance.is_helpless(arena, who):
        return "You are helpless, and cannot defend."
    if arena[who].is_guarding(trait):
        return "Your Active Defence is already up, until your next Turn."
    if not derived.active_skill(sheet, trait).value:
        return f"You have no Skill to defend with, such as {_SKILLS_FOR[trait]}."
    if prepared_slot(arena, who):
        return ""
    if not stance.instants(arena, who):
        return "You have no Action left this Round to defend with."
    return "" if derived.essence(sheet) else "An Active Defence takes 1 Essence, and you have none."


def _guard(arena: Arena, who: int, trait: Resisting) -> None:
    if trait == "Defence":
        arena.set(who, is_defending=True)
    else:
        arena.set(who, guarding=(*arena[who].guarding, trait))


def defend(arena: Arena, who: int, trait: Resisting = "Defence") -> None:
    if reason := obstacle(arena, who, trait):
        raise Refusal("{}", reason)
    if slot := prepared_slot(arena, who):
        price = "a held Action"
    else:
        slot = stance.instants(arena, who)[-1]
        arena.sheets[who] = health.drained(arena.sheets[who], 1)
        price = f"1 Essence and the Phase {slot.phase} Action"
    arena.take_action(who, slot)
    arena.keep_additional(who, slot)
    _guard(arena, who, trait)
    what = f" their {trait}" * (trait != "Defence")
    arena.tell(who, f"defends{what} actively, for {price}.", brief="defends actively.")


def _chance(arena: Arena, deed: Deed, who: int) -> Fraction:
    if deed.order.verb == "attack":
        return chance_to_hit(next(blow for blow in blows_for(arena, deed) if blow.target == who))
    results = attempt_pool(arena, deed).chances
    return sum((chance for result, chance in results.items() if result > 0), Fraction(0))


def chances(arena: Arena, deed: Deed, who: int) -> tuple[Fraction, Fraction]:
    """Of the first roll against this fighter succeeding: as they are, and if they defend."""
    guarded = arena.copy()
    _guard(guarded, who, trait_against(arena, deed))
    return _chance(arena, deed, who), _chance(guarded, deed, who)


def could_help(arena: Arena, deed: Deed, who: int) -> bool:
    if obstacle(arena, who, trait_against(arena, deed)):
        return False
    bare, defended = chances(arena, deed, who)
    return defended < bare


def is_wise(arena: Arena, deed: Deed, who: int) -> bool:
    """For those whom the game plays: worth it, and not at the cost of their only Action."""
    bare, defended = chances(arena, deed, who)
    return bare - defended >= WORTH_AN_ACTION and len(stance.instants(arena, who)) > 1


def question(arena: Arena, deed: Deed, who: int) -> str:
    bare, defended = chances(arena, deed, who)
    styles = " and ".join(style for style in STYLES if deed.order.has(style))
    slot, essence = stance.instants(arena, who)[-1], derived.essence(arena.sheets[who])
    hint = ' ("defend always" or "defend never" stops this question.)' * (arena.fight.round < 3)
    trait, is_attack = trait_against(arena, deed), deed.order.verb == "attack"
    does = "attacks you" if is_attack else f"tries {deed.order.word} against you"
    of_what = f" of your {trait}" * (trait != "Defence")
    return (
        f"{arena.name(deed.actor)} {does}{f' ({styles})' * bool(styles)}. "
        f"Use Active Defence{of_what}? "
        f"It cuts the chance of a hit from {float(bare):.0%} to {float(defended):.0%}, for 1 of "
        f"your {essence} Essence and your Phase {slot.phase} Action.{hint}"
    )
