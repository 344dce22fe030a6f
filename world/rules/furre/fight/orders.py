"""Decides whether a typed order is done now, declared for this Round, or kept as a plan."""

from world.rules.furre import derived
from world.rules.furre.book.combat_tables import DEPARTURE_PENALTY
from world.rules.furre.fight import descriptions, parse_orders, questions, rounds, turns
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import ERRANDS, CutIn, Deed, Order, Turn
from world.text.message import Refusal
from world.text.names import pick
from world.text.wording import series

MOST_ERRANDS = 4
_PASS = (Deed("pass"),)


def require_able(bout: Bout, actor: int) -> None:
    if not bout.is_present(actor):
        raise Refusal("You are out of this fight.")
    if not bout.is_awake(actor):
        raise Refusal("You are unconscious. The game rolls for you to wake: see `rules waking`.")


def _is_asked(bout: Bout, actor: int) -> bool:
    return bool(bout.fight.questions) and bout.fight.questions[0].asked == actor


def _is_to_act_now(bout: Bout, actor: int) -> bool:
    if not bout.is_turn_of(actor):
        return False
    return not bout.fight.questions or not bout.turn.is_taken


def _has_turn_to_come(bout: Bout, actor: int) -> bool:
    return any(slot.fighter == actor and not slot.is_held for slot in bout.fight.upcoming)


def _is_committed(bout: Bout, actor: int) -> bool:
    """Their declaration has been heard, and its Turn is still to come."""
    return actor not in bout.fight.undeclared and _has_turn_to_come(bout, actor)


def try_out(bout: Bout, actor: int, order: Order) -> Bout:
    """Rehearses an order on the Turn that it would be for, as things stand now."""
    if _is_to_act_now(bout, actor):
        return turns.rehearse(bout, order)
    stance, twin = bout.stances[actor], bout.rehearsal()
    if _is_asked(bout, actor) and isinstance(bout.fight.questions[0], CutIn):
        twin.change(turn=Turn(actor, is_held=True, declared=stance.held_declared))
        return turns.rehearse(twin, order)
    if not _has_turn_to_come(bout, actor):
        twin.change(round=bout.fight.round + 1, assists=())
    twin.change(turn=Turn(actor, declared=stance.declared if _is_committed(bout, actor) else None))
    errands = stance.errands if stance.errands and _still_works(twin, stance.errands) else ()
    return turns.rehearse(twin, rounds.with_errands(errands, order))


def _still_works(bout: Bout, order: Order) -> bool:
    try:
        turns.rehearse(bout, order)
    except Refusal:
        return False
    return True


def rehearsed(bout: Bout, actor: int, verb: str, typed: str) -> tuple[Order, Bout]:
    """The order, if it is legal, and its rehearsal."""
    order = rounds.standing_first(bout, actor, parse_orders.read(bout, actor, verb, typed))
    if bout.is_shielded(actor) and order != _PASS:
        raise Refusal("Nothing can be done while your link is down.")
    return order, bout if order == _PASS else try_out(bout, actor, order)


def checked(bout: Bout, actor: int, verb: str, typed: str) -> Order:
    return rehearsed(bout, actor, verb, typed)[0]


def give(bout: Bout, actor: int, verb: str, typed: str) -> None:
    require_able(bout, actor)
    if bout.is_over:
        raise Refusal("The fight is over.")
    if verb == "guard":
        _choose_guard(bout, actor, typed)
    elif _is_asked(bout, actor):
        _instead_of_answering(bout, actor, verb, typed)
    elif verb == "declare":
        _declare(bout, actor, typed)
    elif _is_to_act_now(bout, actor):
        turns.take_order(bout, checked(bout, actor, verb, typed))
        bout.has_moved_on = True
        if not bout.turn.is_held and not bout.turn.is_taken:
            bout.change_stance(actor, standing_order=None, errands=())
    else:
        _plan(bout, actor, checked(bout, actor, verb, typed))


def _instead_of_answering(bout: Bout, actor: int, verb: str, typed: str) -> None:
    """A holder who is offered the chance to cut in may simply act."""
    if not isinstance(bout.fight.questions[0], CutIn) or verb == "declare":
        raise Refusal(
            "First answer `yes` or `no`: {}", questions.wording(bout, bout.fight.questions[0])
        )
    order = checked(bout, actor, verb, typed)
    questions.answer(bout, is_yes=False)
    if order[0].verb not in ("pass", "hold"):
        questions.cut_in(bout, actor, order)


def _declare(bout: Bout, actor: int, typed: str) -> None:
    if _is_committed(bout, actor) or _is_to_act_now(bout, actor):
        raise Refusal("It is too late to declare this Round. Type what you do, such as `attack`.")
    order = checked(bout, actor, *parse_orders.verb_and_words(typed))
    bout.change_stance(actor, to_declare=order, standing_order=None)
    bout.note(actor, f"You declare that you will {descriptions.gist(bout, order, actor)}.")


def _plan(bout: Bout, actor: int, order: Order) -> None:
    stance = bout.stances[actor]
    if all(deed.verb in ERRANDS for deed in order):
        if len(stance.errands + order) > MOST_ERRANDS:
            raise Refusal("That is more than you can do with your hands in one Turn.")
        bout.change_stance(actor, errands=stance.errands + order)
        bout.note(actor, "You will do that as your Turn starts, and can still act.")
        bout.has_moved_on |= bout.fight.awaited == actor
        return
    bout.change_stance(actor, standing_order=order)
    if not _is_committed(bout, actor):
        bout.change_stance(actor, to_declare=order)


def acknowledge(bout: Bout, actor: int, before: Order | None) -> None:
    """Says that a new order was heard, if it is still waiting for its Turn."""
    order = bout.stances[actor].standing_order
    if not order or order is before or bout.is_over:
        return
    when = "on your Turn" if _has_turn_to_come(bout, actor) else "next Round"
    declared = bout.stances[actor].declared if _is_committed(bout, actor) else None
    cost = (
        f" It is not what you declared: {DEPARTURE_PENALTY}."
        if turns.is_departure(bout, order, declared)
        else ""
    )
    heard = f"You will {descriptions.gist(bout, order, actor)} {when}.{cost}"
    bout.note(actor, heard, brief=None if cost else "")


def _choose_guard(bout: Bout, actor: int, typed: str) -> None:
    names = [
        "best",
        *dict.fromkeys(one.source for one in derived.defenses(bout.sheets[actor], "melee")),
    ]
    chosen = pick(typed.strip().removeprefix("with "), names, lambda name: [name])
    if chosen is None:
        raise Refusal("Choose your Defense from {}, as in `guard Dodge`.", series(names, "or"))
    bout.change_stance(actor, guard="" if chosen == "best" else chosen)
    source = "whatever is best" if chosen == "best" else f"{chosen}, wherever that is allowed"
    bout.note(actor, f"Your Defense now comes from {source}.")


def skip(bout: Bout, absent: int) -> None:
    """A question is answered no. A declaration is skipped along with its Turn."""
    fight = bout.fight
    if fight.questions:
        if _is_asked(bout, absent):
            questions.answer(bout, is_yes=False)
    elif bout.is_turn_of(absent):
        if bout.is_awake(absent):
            bout.change_stance(absent, standing_order=None, errands=())
            bout.change_turn(queue=_PASS, extra_actions=0)
    elif absent in fight.undeclared:
        bout.change_stance(absent, to_declare=_PASS, standing_order=_PASS, errands=())
