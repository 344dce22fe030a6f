"""Runs a fight on until it needs a player's word, or is over."""

from msgspec.structs import replace

from world.rules.dice import Dice
from world.rules.fighting import Step
from world.rules.furryfaire import derived
from world.rules.furryfaire.fight import deeds, defending, rounds, stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Deed, Fight, Ready, Standing, Waiting
from world.rules.furryfaire.fight.weaponry import arms_for
from world.rules.furryfaire.fight.wounding import roll_saves
from world.rules.furryfaire.sheet import Sheet


def run(arena: Arena, dice: Dice) -> Step[Sheet, Fight]:
    """Every Round deals each fighter an Action, so this always comes to rest."""
    waiting = None
    while waiting is None:
        _tidy(arena, dice)
        if arena.is_over:
            arena.update(agenda=())
            break
        waiting = _work_on_agenda(arena, dice) if arena.fight.agenda else _go_on(arena, dice)
    is_new = arena.has_moved_on or waiting != arena.fight.waiting
    arena.update(waiting=waiting, serial=arena.fight.serial + is_new)
    return arena.step()


def _tidy(arena: Arena, dice: Dice) -> None:
    """Undoes whatever rested on someone who has fallen or left."""
    for who in arena.standings:
        if not arena.is_shielded(who):
            roll_saves(arena, who, dice)
    able = set(arena.able())
    for who, standing in list(arena.standings.items()):
        if who not in able:
            arena.standings[who] = Standing(
                standing.position,
                answer=standing.answer,
                is_prone=True,
                stun=standing.stun,
                stunned_through=standing.stunned_through,
                is_out=standing.is_out,
            )
            continue
        if standing.grip and standing.grip.victim not in able:
            arena.set(who, grip=None)
        if standing.stuck_in is not None:
            in_hand = [item.key for item in derived.held(arena.sheets[who])]
            if standing.stuck_in not in arena.standings or standing.stuck_weapon not in in_hand:
                arena.set(who, stuck_in=None, stuck_weapon="")


def _go_on(arena: Arena, dice: Dice) -> Waiting | None:
    due = rounds.next_up(arena)
    if due is None:
        if arena.fight.round:
            rounds.end_round(arena)
        if not arena.is_over:
            rounds.begin_round(arena, dice)
        return None
    who, slot = due
    standing = arena[who]
    arena.update(phase=slot.phase)
    if standing.turn_at:
        arena.set(who, turn_at=None, is_defending=False, guarding=(), is_exposed=False)
        if standing.pending:
            arena.update(agenda=(standing.pending,))
    elif slot.ready and slot.ready.cue == "called":
        arena.prepare(who, slot, None)
        arena.update(agenda=(deeds.on_phase(arena, who, slot.ready.order),))
    elif standing.order:
        arena.set(who, order=None)
        arena.update(agenda=(deeds.on_phase(arena, who, standing.order),))
    else:
        return Waiting(who)
    return None


def _work_on_agenda(arena: Arena, dice: Dice) -> Waiting | None:
    deed, *rest = arena.fight.agenda
    reason = deeds.objection(arena, deed)
    if not reason:
        if _is_interrupted(arena, deed):
            return None
        if (defender := _next_defender(arena, deed)) is not None:
            return _consult(arena, deed, defender)
    arena.update(agenda=tuple(rest))
    arena.has_moved_on = True
    if deed.timing == "landing" and deed.actor in arena.standings:
        arena.set(deed.actor, pending=None)
    if not reason:
        deeds.carry_out(arena, deed, dice)
    elif arena.is_able(deed.actor):
        if deed.timing == "landing":
            arena.tell(deed.actor, f"cannot go through with {deeds.described(arena, deed.order)}.")
        arena.whisper(deed.actor, f"What you meant to do no longer stands. {reason}")
    return None


def _next_defender(arena: Arena, deed: Deed) -> int | None:
    if deeds.is_commitment(deed):
        return None
    unasked = (who for who in defending.targets_of(arena, deed) if who not in deed.asked)
    return next((who for who in unasked if defending.could_help(arena, deed, who)), None)


def _consult(arena: Arena, deed: Deed, who: int) -> Waiting | None:
    answer = arena[who].answer
    if defending.prepared_slot(arena, who) or answer != "ask":
        settle_defence(arena, who, bool(defending.prepared_slot(arena, who)) or answer == "always")
    elif arena.fighters[who].is_automatic:
        settle_defence(arena, who, defending.is_wise(arena, deed, who))
    else:
        return Waiting(who, is_question=True)
    return None


def settle_defence(arena: Arena, who: int, is_yes: bool) -> None:
    deed, *rest = arena.fight.agenda
    trait = defending.trait_against(arena, deed)
    if is_yes and not defending.obstacle(arena, who, trait):
        defending.defend(arena, who, trait)
    arena.update(agenda=(replace(deed, asked=(*deed.asked, who)), *rest))
    arena.has_moved_on = True


def prepared_deed(arena: Arena, who: int, ready: Ready) -> Deed:
    slot = next(slot for slot in arena[who].actions if slot.ready == ready)
    sacrificed = stance.actions_left(arena, who) * ready.order.is_full_round
    return Deed(who, ready.order, "prepared", slot, sacrificed)


def interrupt(arena: Arena, deed: Deed) -> None:
    assert deed.slot, "prepared"
    sprung = replace(deed, slot=arena.prepare(deed.actor, deed.slot, None))
    arena.update(agenda=(sprung, *arena.fight.agenda))
    arena.tell(deed.actor, "springs a held Action.")


def _is_interrupted(arena: Arena, deed: Deed) -> bool:
    for who in arena.standings:
        for _, ready in stance.prepared(arena, who):
            if who != deed.actor and _is_cue(arena, who, ready, deed):
                reaction = prepared_deed(arena, who, ready)
                if not deeds.objection(arena, reaction):
                    interrupt(arena, reaction)
                    return True
    return False


def _is_cue(arena: Arena, who: int, ready: Ready, deed: Deed) -> bool:
    order = deed.order
    is_attack = order.verb == "attack" and not deeds.is_commitment(deed)
    if ready.order.verb == "defend" or ready.cue in ("told", "called"):
        return False
    if ready.cue == "attacked":
        return is_attack and who in defending.targets_of(arena, deed)
    if ready.watched != deed.actor:
        return False
    if ready.cue == "moves" and is_attack:
        arm = arms_for(arena.sheets[deed.actor], order)[0]
        run_up = stance.shortfall(arena, deed.actor, arena[order.targets[0]].position, arm.reach)
        return not arm.range and run_up > 0
    return {"attacks": is_attack, "moves": order.verb == "move", "acts": True}[ready.cue]
