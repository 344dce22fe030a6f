"""Runs a fight on, Round by Round, until it needs a player's word."""

from world.rules.furre import health
from world.rules.furre.fight import descriptions, initiative, questions, turns, wounds
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import WHOLE_TURNS, Deed, Order, Turn
from world.text.message import Refusal


def catch_up(bout: Bout) -> None:
    """Makes the state agree with the sheets and with who is still there. It rolls nothing."""
    for one in bout.present:
        stance, body = bout.stances[one], bout.sheets[one].body
        if body.is_dead:
            wounds.put_out(bout, one)
        elif body.is_unconscious:
            wounds.collapse(bout, one)
        if stance.held_by is not None and stance.held_by not in bout.stances:
            bout.change_stance(one, held_by=None, is_pinned=False)
        if stance.is_gashed:
            bout.sheets[one] = health.with_body(bout.sheets[one], is_gashed=body.is_bleeding)
            bout.change_stance(one, is_gashed=False)
        if not body.is_bleeding and stance.rounds_bleeding:
            bout.change_stance(one, rounds_bleeding=0)
    fight = bout.fight
    bout.change(
        order=tuple(one for one in fight.order if one in bout.stances),
        undeclared=tuple(filter(bout.is_awake, fight.undeclared)),
        upcoming=tuple(slot for slot in fight.upcoming if bout.is_present(slot.fighter)),
    )
    _review_questions(bout)


def _review_questions(bout: Bout) -> None:
    if before := bout.fight.questions:
        after = tuple(filter(None, (questions.still_open(bout, one) for one in before)))
        bout.change(questions=after)
        bout.has_moved_on |= after[:1] != before[:1]


def run(bout: Bout) -> None:
    awaited = None
    while awaited is None and (bout.fight.turn or not bout.is_over):
        awaited = _advance(bout)
    if bout.is_over:
        bout.change(questions=())
    catch_up(bout)
    is_new = bout.has_moved_on or awaited != bout.fight.awaited
    bout.change(awaited=awaited, serial=bout.fight.serial + is_new)


def _advance(bout: Bout) -> int | None:
    """Takes one step, or gives the fighter without whom it cannot."""
    _review_questions(bout)
    fight = bout.fight
    if fight.questions and not bout.is_over:
        return fight.questions[0].asked
    if fight.turn:
        return _play(bout, fight.turn)
    if fight.undeclared:
        return _hear_declaration(bout, fight.undeclared[0])
    if not fight.upcoming:
        _next_round(bout)
    elif not questions.offer_to_cut_in(bout):
        _start_turn(bout)
    return None


def _next_round(bout: Bout) -> None:
    catch_up(bout)
    for one in bout.present:
        wounds.bleed_for_a_round(bout, one)
    if not bout.is_over:
        initiative.new_round(bout)
    bout.has_moved_on = True


def _hear_declaration(bout: Bout, fighter: int) -> int | None:
    if (order := bout.stances[fighter].to_declare) is None:
        return fighter
    bout.change_stance(fighter, declared=order, to_declare=None)
    bout.change(undeclared=bout.fight.undeclared[1:])
    bout.has_moved_on = True
    return None


def _start_turn(bout: Bout) -> None:
    slot, *later = bout.fight.upcoming
    stance = bout.stances[slot.fighter]
    bout.change(upcoming=tuple(later))
    bout.has_moved_on = True
    if slot.is_held and stance.held_since is None:
        return
    declared = stance.held_declared if slot.is_held else stance.declared
    bout.change(turn=Turn(slot.fighter, slot.is_held, declared))
    if slot.order and not bout.is_shielded(slot.fighter):
        _follow(bout, slot.order)


def _play(bout: Bout, turn: Turn) -> int | None:
    actor = turn.fighter
    if turns.is_spent(bout):
        turns.end(bout)
        return None
    if turn.queue and bout.is_shielded(actor) and turn.queue[0].verb != "pass":
        bout.change_turn(queue=())
    elif not turns.is_waiting(turn):
        turns.carry_on(bout)
    elif order := _order_in_hand(bout, turn):
        bout.change_stance(actor, standing_order=None, to_declare=None)
        if order[0].verb != "hold":
            bout.change_stance(actor, errands=())
        _follow(bout, order)
    else:
        return actor
    return None


def with_errands(errands: Order, order: Order) -> Order:
    """Errands give way to whatever needs the Turn whole."""
    needs_it_whole = any(deed.verb == "hold" or deed.verb in WHOLE_TURNS for deed in order)
    return order if needs_it_whole else errands + order


def _order_in_hand(bout: Bout, turn: Turn) -> Order:
    """Nobody strikes from behind a dropped link, so their order waits for them."""
    if turn.is_held or turn.is_taken:
        return ()
    stance = bout.stances[turn.fighter]
    order = stance.standing_order or ()
    if bout.is_shielded(turn.fighter):
        return order if order == (Deed("pass"),) else ()
    return with_errands(stance.errands, order)


def standing_first(bout: Bout, actor: int, order: Order) -> Order:
    """One who would attack from the ground has only one thing to do about it."""
    stance = bout.stances[actor]
    is_attack = any(deed.verb == "attack" for deed in order)
    return (Deed("stand"),) if is_attack and stance.is_fallen and stance.held_by is None else order


def _follow(bout: Bout, order: Order) -> None:
    actor = bout.turn.fighter
    order = standing_first(bout, actor, order)
    try:
        turns.rehearse(bout, order)
    except Refusal as refusal:
        bout.note(actor, f"Your plan no longer works. {descriptions.reason(refusal)}")
        bout.has_moved_on = True
    else:
        turns.take_order(bout, order)
