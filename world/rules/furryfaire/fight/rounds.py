"""Rolls Initiative, orders the Phases, and ends one Round and begins the next."""

from world.rules.dice import Dice
from world.rules.fighting import Event
from world.rules.furryfaire import derived, health
from world.rules.furryfaire.fight.arena import Arena, slot_order
from world.rules.furryfaire.fight.attack_pools import Harm, grapple_damage
from world.rules.furryfaire.fight.deeds import kind_of
from world.rules.furryfaire.fight.state import Slot
from world.rules.furryfaire.fight.wounding import inflict, roll_saves
from world.rules.furryfaire.pool import SIDES
from world.rules.furryfaire.tables import TIE_ORDER
from world.rules.results import Details
from world.text.wording import series


def roll_initiative(arena: Arena, who: int, dice: Dice) -> tuple[str, Details]:
    """Deals out a fighter's Actions for the Round, and gives the working."""
    sheet = arena.sheets[who]
    own, face = max(0, derived.initiative(sheet) - arena[who].stun), dice(SIDES)
    bases = [own + face - 10 * place for place in range(derived.actions_for(own + face))]
    faces = [dice(SIDES) for _ in bases]
    slots = [Slot(base + rolled, base) for base, rolled in zip(bases, faces, strict=True)]
    sums = ", ".join(f"{slot.base} + [{slot.phase - slot.base}]" for slot in slots)
    slots.sort(key=slot_order)
    arena.set(
        who,
        actions=tuple(slots),
        turn_at=slots[0],
        additional=derived.additional_actions(sheet),
        yards_moved=0,
    )
    working = f"{arena.name(who)}: Initiative {own} + [{face}] = {own + face}; Phases {sums}."
    return working, {str(who): [face, *faces]}


def phases_text(arena: Arena, who: int) -> str:
    return series(str(slot.phase) for slot in arena[who].actions)


def end_round(arena: Arena) -> None:
    for who, standing in list(arena.standings.items()):
        if standing.stunned_through <= arena.fight.round:
            arena.set(who, stun=0)
        if standing.is_out or arena.is_shielded(who):
            continue
        outcome = health.pass_rounds(arena.sheets[who], 1)
        arena.sheets[who] = outcome.sheet
        if outcome.is_fatal:
            arena.set(who, is_out=True)
            arena.fatal.append(who)
            arena.tell(who, outcome.sentence)


def begin_round(arena: Arena, dice: Dice) -> None:
    arena.update(round=arena.fight.round + 1)
    rolls = [roll_initiative(arena, who, dice) for who in arena.able()]
    order = sorted(arena.able(), key=lambda who: place_in_line(arena, who, arena[who].actions[0]))
    arena.update(phase=arena[order[0]].actions[0].phase)
    phases = "; ".join(f"{arena.name(who)} {phases_text(arena, who)}" for who in order)
    faces: Details = {who: rolled for _, details in rolls for who, rolled in details.items()}
    working = " ".join(working for working, _ in rolls)
    sentence = f"Round {arena.fight.round}. Phases, highest first: {phases}."
    arena.events.append(
        Event(None, sentence, working, {"initiative": faces}, brief=f"Round {arena.fight.round}.")
    )
    arena.has_moved_on = True
    for who in order:
        _squeeze(arena, who, dice)


def _squeeze(arena: Arena, who: int, dice: Dice) -> None:
    grip = arena[who].grip
    if not (grip and grip.is_squeezing and arena.is_able(grip.victim)):
        return
    if arena.is_shielded(who) or arena.is_shielded(grip.victim):
        return
    soak = derived.soak_pool(arena.sheets[grip.victim], grip.successes)
    words, throw = inflict(arena, grip.victim, Harm(grapple_damage(arena.sheets[who]), soak), dice)
    sentence = f"squeezes {arena.name(grip.victim)}: {words}."
    arena.tell(who, sentence, defender=grip.victim, soak=throw)
    roll_saves(arena, grip.victim, dice)


def place_in_line(arena: Arena, who: int, slot: Slot) -> tuple[int, ...]:
    """The lowest goes first. Where all else is equal, it is whoever entered the fight first."""
    standing = arena[who]
    kind = kind_of(arena, who, standing.pending.order if standing.pending else standing.order)
    strength = derived.attribute(arena.sheets[who], kind)
    return *slot_order(slot), TIE_ORDER.index(kind), -strength, -slot.base, who


def next_up(arena: Arena) -> tuple[int, Slot] | None:
    """The next start of a Turn or Action of this Round."""
    due = [
        (who, slot)
        for who in arena.able()
        if (slot := arena[who].turn_at or next(iter(arena[who].actions), None))
    ]
    return min(due, key=lambda entry: place_in_line(arena, *entry), default=None)
