"""Refuses a fighter's command, or queues it for the engine. No dice are rolled here."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from world.rules.furryfaire import derived, equipment
from world.rules.furryfaire.fight import deeds, defending, engine, simple_actions, stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.parse_attacks import opens_with_name
from world.rules.furryfaire.fight.parse_orders import read_order, require_no_words
from world.rules.furryfaire.fight.state import Cue, Deed, Order, Ready, Slot, Waiting
from world.rules.furryfaire.tables import GROUNDS, TRAITS_BY_WORD
from world.rules.parsing import first_word, number
from world.text.message import Refusal
from world.text.wording import excerpt, series

_CUES: tuple[Cue, ...] = ("attacks", "moves", "acts")
_WHEN = re.compile(r"(?i)\s(?:when|if)\s")


def is_their_move(arena: Arena, who: int) -> bool:
    return arena.fight.waiting == Waiting(who) and bool(arena[who].actions)


def _not_yet(arena: Arena, actor: int, advice: str = "") -> Refusal:
    waiting = arena.fight.waiting
    if waiting == Waiting(actor, is_question=True):
        return Refusal("First answer whether you defend: `yes` or `no`.")
    whom = arena.name(waiting.fighter) if waiting else "another"
    if advice:
        return Refusal("We are waiting on {}. `declare {}` will do it on your Phase.", whom, advice)
    return Refusal("It is not your move. We are waiting on {}.", whom)


def _current_slot(arena: Arena, actor: int) -> Slot:
    if not is_their_move(arena, actor):
        raise _not_yet(arena, actor)
    return arena[actor].actions[0]


def obey(arena: Arena, actor: int, verb: str, typed: str) -> None:
    if not arena.is_able(actor):
        raise Refusal("You are down, and cannot act. You can still pose, or `yield`.")
    if verb in _COMMANDS:
        _COMMANDS[verb](arena, actor, " ".join(typed.split()))
        return
    order = read_order(arena, actor, verb, typed)
    if verb == "move":
        _current_slot(arena, actor)
        deed = Deed(actor, order, "free")
    elif order.is_soak:
        deed = Deed(actor, order, "free")
    elif is_their_move(arena, actor):
        deed = deeds.on_phase(arena, actor, order)
    else:
        _use_held(arena, actor, order, excerpt(f"{verb} {typed}"))
        return
    deeds.vet(arena, deed)
    arena.update(agenda=(deed, *arena.fight.agenda))


def _use_held(arena: Arena, actor: int, order: Order, typed: str) -> None:
    held = [slot for slot in arena[actor].actions if slot.kind == "held"]
    uncalled = (slot for slot in held if not (slot.ready and slot.ready.cue == "called"))
    # One that was prepared for something is used last.
    slot = min(uncalled, key=lambda slot: slot.ready is not None, default=next(iter(held), None))
    if slot is None:
        raise _not_yet(arena, actor, typed)
    deeds.vet(arena, replace(deeds.on_phase(arena, actor, order), slot=slot))
    arena.take_action(actor, slot)
    # Whoever is being waited on has been asked nothing new.
    arena.has_moved_on = False
    arena.give_action(actor, replace(slot, phase=arena.fight.phase, ready=Ready(order, "called")))
    arena.whisper(actor, f"Your held Action comes after the others on Phase {arena.fight.phase}.")


def _read_later(arena: Arena, actor: int, typed: str) -> Order:
    verb, rest = first_word(typed)
    if verb == "move":
        raise Refusal("Moving is free on your own Phase, and an attack closes in by itself.")
    order = read_order(arena, actor, verb, rest)
    deeds.vet(arena, Deed(actor, order, "later"))
    return order


def _declare(arena: Arena, actor: int, typed: str) -> None:
    if not typed:
        raise Refusal("Declare an Action for your next Phase: `declare attack`, or `declare none`.")
    if typed.lower() in ("none", "nothing", "cancel"):
        arena.set(actor, order=None)
        arena.whisper(actor, "You have nothing declared.")
        return
    order = _read_later(arena, actor, typed)
    if is_their_move(arena, actor):
        deeds.vet(arena, deeds.on_phase(arena, actor, order))
    else:
        arena.whisper(actor, f"Declared for your next Phase: {deeds.described(arena, order)}.")
    arena.set(actor, order=order)


def give_up_action(arena: Arena, actor: int) -> None:
    slot = arena[actor].actions[0]
    arena.take_action(actor, slot)
    if slot.kind == "additional" and arena[actor].actions:
        arena.set(actor, additional=arena[actor].additional + 1)
    arena.keep_additional(actor, slot)
    arena.tell(actor, "passes.")


def _pass(arena: Arena, actor: int, typed: str) -> None:
    require_no_words("pass", typed)
    _current_slot(arena, actor)
    give_up_action(arena, actor)


def _hold(arena: Arena, actor: int, typed: str) -> None:
    slot = _current_slot(arena, actor)
    if not slot.phase:
        raise Refusal("The Round is ending. Use your held Action now, or `pass`.")
    word, rest = first_word(typed)
    phase, ready, purpose = 0, None, ""
    if word == "until":
        phase = number(rest.lower().removeprefix("phase"), "The Phase", 0, slot.phase - 1)
        purpose = f" until Phase {phase}"
    elif word == "defend" and not rest:
        ready, purpose = Ready(Order("defend"), "attacked"), " for an Active Defence"
    elif word:
        ready, purpose = _read_ready(arena, actor, typed)
    arena.take_action(actor, slot)
    arena.give_action(actor, Slot(phase, slot.base, "held", ready))
    arena.tell(actor, f"holds an Action{purpose}.")
    if ready and ready.cue == "told":
        told = len(awaiting_word(arena, actor))
        arena.whisper(actor, f'Type "spring{f" {told}" * (told > 1)}" when the moment comes.')
    elif not word:
        arena.whisper(actor, "Type any Action when you want it, before the Round ends.")


def _read_ready(arena: Arena, actor: int, typed: str) -> tuple[Ready, str]:
    action, *trigger = _WHEN.split(typed, maxsplit=1)
    if action.lower().split() == ["attack"] and len(arena.foes(actor)) > 1:
        raise Refusal("Say whom you would attack: `hold attack NAME when ...`.")
    order = _read_later(arena, actor, action)
    if not trigger:
        return Ready(order, "told"), f" for {deeds.described(arena, order)}"
    purpose, words = f" for {deeds.described(arena, order)}, when", trigger[0].split()
    if trigger[0].lower() == "attacked":
        return Ready(order, "attacked"), f"{purpose} attacked"
    if opens_with_name(arena, words):
        fighter, rest = arena.table.split_name(trigger[0])
        for cue in _CUES:
            if cue == rest.lower() and fighter.id != actor:
                return Ready(order, cue, fighter.id), f"{purpose} {fighter.name} {cue}"
    return Ready(order, "told"), f'{purpose} "{excerpt(trigger[0])}"'


def awaiting_word(arena: Arena, actor: int) -> list[tuple[Slot, Ready]]:
    return [(slot, ready) for slot, ready in stance.prepared(arena, actor) if ready.cue == "told"]


def _spring(arena: Arena, actor: int, typed: str) -> None:
    told = [ready for _, ready in awaiting_word(arena, actor)]
    if not told:
        raise Refusal("You hold no Action that waits on your word. See `rules held actions`.")
    if len(told) > 1 and not typed:
        listed = (f"{n} for {deeds.described(arena, one.order)}" for n, one in enumerate(told, 1))
        raise Refusal("Say which, as in `spring 1`: {}.", series(listed, "or"))
    chosen = told[number(typed or "1", "The held Action", 1, len(told)) - 1]
    deed = engine.prepared_deed(arena, actor, chosen)
    deeds.vet(arena, deed)
    engine.interrupt(arena, deed)


def _defend(arena: Arena, actor: int, typed: str) -> None:
    told = {
        "always": "You will use Active Defence whenever it would help and you can pay.",
        "never": "You will not be asked about Active Defence.",
        "ask": "You will be asked about Active Defence whenever it would help.",
    }
    if trait := TRAITS_BY_WORD.get(typed.lower() or "defence"):
        defending.defend(arena, actor, trait)
    elif (answer := typed.lower()) in told:
        arena.set(actor, answer=answer)
        arena.whisper(actor, told[answer])
    else:
        raise Refusal(
            "Type `defend`, `defend Resolve` or `defend Resistance` to do it now, or "
            "`defend always`, `never` or `ask`."
        )


def _relent(arena: Arena, actor: int, typed: str) -> None:
    if typed.lower() == "off":
        arena.set(actor, relents_to=())
        arena.tell(actor, "resists again.")
        return
    if not typed:
        arena.set(actor, relents_to=tuple(who for who in arena.standings if who != actor))
        arena.tell(actor, "relents, and will not resist the next roll against them.")
        return
    other = arena.table.named(typed).id
    if other == actor:
        raise Refusal("Relent to someone else, or to anyone with `relent`.")
    arena.set(actor, relents_to=(other,))
    arena.tell(actor, f"relents, and will not resist {arena.name(other)}'s next roll against them.")


def _release(arena: Arena, actor: int, typed: str) -> None:
    require_no_words("release", typed)
    if not (grip := arena[actor].grip):
        raise Refusal("You are not holding anyone.")
    arena.set(actor, grip=None)
    arena.tell(actor, f"lets go of {arena.name(grip.victim)}.")
    arena.has_moved_on = is_their_move(arena, actor)


def _squeeze(arena: Arena, actor: int, typed: str) -> None:
    if not (grip := arena[actor].grip):
        raise Refusal("You are not holding anyone. `attack grapple` takes hold.")
    if typed.lower() not in ("", "on", "off"):
        raise Refusal("Type `squeeze` to hurt them each Round, or `squeeze off` only to hold.")
    is_on = typed.lower() != "off"
    arena.set(actor, grip=replace(grip, is_squeezing=is_on))
    arena.tell(actor, f"{'tightens' if is_on else 'eases'} the hold on {arena.name(grip.victim)}.")


def _remove(arena: Arena, actor: int, typed: str) -> None:
    simple_actions.require_unstuck(arena, actor)
    sheet = arena.sheets[actor]
    change = equipment.remove(sheet, typed)
    if derived.held(change.sheet) == derived.held(sheet):
        raise Refusal("In a fight, there is time only to put away what is in your hands.")
    arena.sheets[actor] = change.sheet
    arena.tell(actor, change.sentence)


def _ground(arena: Arena, actor: int, typed: str) -> None:
    if typed.lower() not in GROUNDS:
        raise Refusal("Say what is underfoot: `ground normal`, `ground paved` or `ground brick`.")
    if arena.fight.ground or arena.fight.round > 1:
        raise Refusal("The ground is named once, in the first Round.")
    arena.update(ground=typed.lower())
    arena.tell(actor, f"notes that the ground is {typed.lower()}, for falls.")


_COMMANDS: dict[str, Callable[[Arena, int, str], None]] = {
    "declare": _declare,
    "pass": _pass,
    "hold": _hold,
    "spring": _spring,
    "defend": _defend,
    "relent": _relent,
    "release": _release,
    "squeeze": _squeeze,
    "remove": _remove,
    "ground": _ground,
}
