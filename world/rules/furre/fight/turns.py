"""Runs one fighter's Turn: takes an order, and carries it out deed by deed."""

from collections.abc import Callable

from world.rules.dice import roll_2d10
from world.rules.furre import checks
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.fight import attacks, descriptions, item_actions, movement, to_hit, wounds
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import (
    ACTIONS,
    STRUGGLES,
    WHOLE_TURNS,
    Deed,
    DeedVerb,
    Order,
    Turn,
)
from world.text.message import Refusal

_ROLLED = frozenset({"attack", "assist", "heal", "check"})
_WHILE_FALLEN = frozenset(
    {"stand", "escape", "wield", "remove", "drop", "drink", "check", "hold", "pass"}
)
_WHILE_HELD = frozenset({"escape", "counter", "squeeze", "release", "drop", "hold", "pass"})
_WHILE_HOLDING = _WHILE_HELD | {"defend"}


def actions_in(order: Order) -> int:
    """Two weapons together are one Action."""
    return sum(deed.verb in ACTIONS and deed.hand != "off" for deed in order)


def is_departure(bout: Bout, order: Order, declared: Order | None) -> bool:
    if not any(deed.verb in _ROLLED for deed in order):
        return False
    if declared is None or all(deed.verb in STRUGGLES for deed in declared):
        return False
    meant = {(deed.verb, deed.target) for deed in declared if deed.verb in ACTIONS}
    if any(target is not None and not _is_at_the_table(bout, target) for _, target in meant):
        return False
    return any((deed.verb, deed.target) not in meant for deed in order if deed.verb in ACTIONS)


def _is_at_the_table(bout: Bout, fighter: int) -> bool:
    return fighter in bout.stances and not bout.is_shielded(fighter)


def take_order(bout: Bout, order: Order) -> None:
    """Fixes the penalties, which fall on every Action of the Turn alike."""
    turn, actions = bout.turn, actions_in(order)
    if turn.extra_actions:
        _take_extra(bout, order)
        return
    if actions > rules.MOST_ACTIONS:
        raise Refusal("A Turn has room for {} Actions at most.", rules.MOST_ACTIONS)
    if actions > 1 and any(deed.verb == "defend" for deed in order):
        raise Refusal("Full Defense takes your full Action, so it goes with no other.")
    is_departing = is_departure(bout, order, turn.declared)
    bout.change_turn(queue=order, actions=actions, is_departing=is_departing)


def _take_extra(bout: Bout, order: Order) -> None:
    turn = bout.turn
    if order[0].verb == "pass":
        bout.change_turn(extra_actions=0)
        return
    if actions_in(order) != 1:
        raise Refusal("You have one extra Action: `attack`, say, or `pass` it up.")
    bout.change_turn(queue=order + turn.queue, extra_actions=turn.extra_actions - 1)


def rehearse(bout: Bout, order: Order) -> Bout:
    """Refuses an order that could not be carried out on the Turn in hand."""
    twin = bout.rehearsal()
    twin.change_turn(queue=())
    take_order(twin, order)
    while twin.turn.queue:
        _do_next(twin)
    return twin


def is_waiting(turn: Turn) -> bool:
    """An extra Action must be used before any Movement that was to follow."""
    return not turn.queue or bool(turn.extra_actions and turn.queue[0].verb not in ACTIONS)


def carry_on(bout: Bout) -> None:
    """Does the next deed, unless what has happened since it was ordered rules it out."""
    turn = bout.turn
    bout.has_moved_on = True
    try:
        # The first deed of a Turn was rehearsed a moment ago, with the whole order.
        if turn.is_taken:
            _do_next(bout.rehearsal())
    except Refusal as refusal:
        bout.change_turn(queue=turn.queue[1:])
        bout.note(
            turn.fighter,
            f"You cannot go on to {turn.queue[0].verb}. {descriptions.reason(refusal)}",
        )
    else:
        _do_next(bout)


def _do_next(bout: Bout) -> None:
    turn = bout.turn
    actor, deed = turn.fighter, turn.queue[0]
    bout.change_turn(queue=turn.queue[1:])
    if turn.is_done:
        raise Refusal("Your Turn would be over before you could {}.", deed.verb)
    _require_free_to(bout, actor, deed)
    if deed.verb != "hold" and not turn.is_taken:
        _take_turn(bout, actor)
    if deed.verb in WHOLE_TURNS:
        if turn.has_acted or turn.moved_before:
            raise Refusal("To {} takes a whole Turn, with nothing else in it.", deed.verb)
        bout.change_turn(is_done=True)
    _DEEDS[deed.verb](bout, actor, deed)


def _require_free_to(bout: Bout, actor: int, deed: Deed) -> None:
    stance, victim = bout.stances[actor], bout.victim_of(actor)
    if stance.held_by is not None and deed.verb not in _WHILE_HELD:
        raise Refusal("{} has you in a hold. Try to `escape` first.", bout.name(stance.held_by))
    if stance.is_fallen and deed.verb not in _WHILE_FALLEN:
        raise Refusal("You are on the ground. `stand` takes a whole Turn.")
    is_bite = deed.verb == "attack" and deed.thing == "bite" and deed.target == victim
    if victim is not None and deed.verb not in _WHILE_HOLDING and not is_bite:
        raise Refusal(
            "You are holding {}: `squeeze`, `attack with bite`, or `release` them first.",
            bout.name(victim),
        )


def _take_turn(bout: Bout, actor: int) -> None:
    """Ends whatever lasted until their next Turn."""
    bout.change_turn(is_taken=True)
    bout.change_stance(actor, is_defending=False, off_balance=0)
    if bout.stances[actor].desperate_in_round != bout.fight.round:
        bout.change_stance(actor, desperate_in_round=None)
    if bout.turn.is_held:
        bout.change_stance(actor, held_since=None, held_declared=None)


def is_spent(bout: Bout) -> bool:
    turn = bout.turn
    if not bout.is_awake(turn.fighter) or bout.is_over:
        return True
    if turn.queue or turn.extra_actions:
        return False
    if turn.is_done or turn.has_acted:
        return True
    if not turn.walked:
        return False
    only_meant_to_move = turn.declared is not None and any(d.verb == "move" for d in turn.declared)
    if only_meant_to_move and not actions_in(turn.declared or ()):
        return True
    return turn.walked > movement.stride(bout, turn.fighter)


def end(bout: Bout) -> None:
    turn = bout.turn
    bout.change(turn=None)
    for sleeper in dict.fromkeys((*turn.felled, turn.fighter)):
        wounds.try_to_wake(bout, sleeper, is_news=sleeper in turn.felled)


def _defend(bout: Bout, actor: int, deed: Deed) -> None:
    if bout.turn.has_acted:
        raise Refusal("Full Defense takes your full Action, and you have already acted.")
    attacks.spend_action(bout, actor)
    bout.change_stance(actor, is_defending=True)
    bout.tell(actor, f"goes on Full Defense: +{rules.FULL_DEFENSE_BONUS} until their next Turn.")


def _check(bout: Bout, actor: int, deed: Deed) -> None:
    sheet = bout.sheets[actor]
    task = checks.read_task(deed.thing, sheet.catalog)
    modifiers = checks.modifiers_in_a_fight(sheet, task)
    attacks.spend_action(bout, actor)
    if not bout.is_rehearsal:
        modifiers += (*to_hit.turn_penalties(bout), *to_hit.desperation(bout, actor))
        result = checks.Attempt(task.title, modifiers, roll_2d10(bout.dice)).result()
        bout.tell(actor, result.sentence, details=result.details)


def _stand(bout: Bout, actor: int, deed: Deed) -> None:
    if not bout.stances[actor].is_fallen:
        raise Refusal("You are already on your feet.")
    bout.change_stance(actor, is_fallen=False)
    bout.tell(actor, "stands up.")


def _hold(bout: Bout, actor: int, deed: Deed) -> None:
    turn = bout.turn
    if turn.is_taken:
        raise Refusal("Only a whole Turn can be held. `pass` ends this one.")
    if not turn.is_held:
        if bout.stances[actor].held_since is not None:
            raise Refusal("You already hold a Turn, and cannot save two. `pass` keeps that one.")
        was_meant = turn.declared is not None and turn.declared[0].verb == "hold"
        bout.change(turns_held=bout.fight.turns_held + 1)
        bout.change_stance(
            actor,
            held_since=bout.fight.turns_held,
            held_declared=None if was_meant else turn.declared,
        )
    bout.change_turn(is_done=True)
    bout.tell(actor, "holds their Turn, ready to cut in.")


def _pass(bout: Bout, actor: int, deed: Deed) -> None:
    turn = bout.turn
    if not (turn.moved_before or turn.has_acted or turn.has_struggled):
        bout.tell(actor, "lets their Turn pass.")
    bout.change_turn(is_done=True)


_DEEDS: dict[DeedVerb, Callable[[Bout, int, Deed], None]] = {
    "attack": attacks.attack,
    "assist": attacks.attack,
    "squeeze": attacks.squeeze,
    "release": attacks.release,
    "escape": attacks.escape,
    "counter": attacks.counter,
    "wield": item_actions.wield,
    "remove": item_actions.remove,
    "drop": item_actions.drop,
    "get": item_actions.get,
    "reload": item_actions.reload,
    "unjam": item_actions.unjam,
    "heal": item_actions.heal,
    "drink": item_actions.heal,
    "check": _check,
    "move": movement.move,
    "defend": _defend,
    "stand": _stand,
    "hold": _hold,
    "pass": _pass,
}
