"""Places fighters at the start, and carries out the Movement part of a Turn."""

from world.rules.furre import derived
from world.rules.furre.book.combat_tables import SQUARES_WITH_AN_ACTION
from world.rules.furre.fight import grid
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Deed, Square, Stance
from world.text.message import Refusal
from world.text.wording import count

# Out of reach and past point blank, yet one step closes it.
OPENING_GAP = 2


def set_out(bout: Bout, newcomer: int) -> None:
    """Beside an ally if there is one, and a step short of any enemy."""
    taken = {one: bout.stances[one].square for one in bout.present}
    foes = [square for one, square in taken.items() if bout.are_foes(newcomer, one)]
    allies = [square for square in taken.values() if square not in foes]
    anchor = (*allies, *foes, (0, 0))[0]

    def awkwardness(square: Square) -> tuple[bool, int, int, int]:
        gap = min((grid.distance(square, foe) for foe in foes), default=OPENING_GAP)
        out_of_line = abs(square[0] - anchor[0]) if allies else 0
        return gap < OPENING_GAP, grid.distance(square, anchor), gap, out_of_line

    near = grid.routes(anchor, OPENING_GAP + len(taken))
    free = (square for square in near if square not in taken.values())
    bout.stances[newcomer] = Stance(newcomer, min(free, key=awkwardness))


def can_move(bout: Bout) -> bool:
    turn = bout.turn
    return not (turn.is_move_spent or (turn.has_acted and turn.moved_before))


def spend_movement(bout: Bout) -> None:
    if bout.turn.is_move_spent:
        raise Refusal("Tugging at a stuck weapon takes all of a Turn's Movement.")
    if not can_move(bout):
        raise Refusal(
            "You can move before you act or after, but not both. Closing in, drawing and "
            "picking up all count as moving."
        )
    bout.change_turn(**{"moved_after" if bout.turn.has_acted else "moved_before": True})


def stride(bout: Bout, actor: int) -> int:
    """The most squares that go with an Action."""
    return min(derived.move(bout.sheets[actor]), SQUARES_WITH_AN_ACTION)


def _squares_left(bout: Bout, actor: int, *, is_running: bool = False) -> int:
    is_whole_move = is_running or not bout.turn.actions
    allowed = derived.move(bout.sheets[actor]) if is_whole_move else stride(bout, actor)
    return max(0, allowed - bout.turn.walked)


def _field(bout: Bout, actor: int, limit: int) -> grid.Field:
    """Only an enemy who is up and about bars the way, but no two end on one square."""
    others = [bout.stances[one] for one in bout.present if one != actor]
    barred = frozenset(
        one.square
        for one in others
        if bout.are_foes(actor, one.id) and not one.is_fallen and not bout.is_shielded(one.id)
    )
    taken = frozenset(one.square for one in others)
    return grid.Field(bout.stances[actor].square, limit, barred, taken)


def _nearest(bout: Bout, actor: int, goal: Square, limit: int) -> tuple[Square, int]:
    return grid.nearest(_field(bout, actor, limit), goal)


def _walk(bout: Bout, actor: int, square: Square, steps: int) -> None:
    spend_movement(bout)
    bout.change_turn(walked=bout.turn.walked + steps)
    bout.change_stance(actor, square=square)


def close_in(bout: Bout, actor: int, goal: Square) -> bool:
    """Gets within reach of a square, if that can be done with what is left of the Movement."""
    if grid.distance(bout.stances[actor].square, goal) <= 1:
        return True
    if not can_move(bout):
        return False
    square, steps = _nearest(bout, actor, goal, _squares_left(bout, actor))
    if grid.distance(square, goal) > 1:
        return False
    _walk(bout, actor, square, steps)
    return True


def run_at(bout: Bout, actor: int, target: int) -> None:
    """Spends the whole Turn on getting nearer to someone too far off to act on."""
    turn, name = bout.turn, bout.name(target)
    if turn.has_acted or turn.walked or turn.is_move_spent:
        raise Refusal("{} is out of your reach this Turn.", name)
    limit = _squares_left(bout, actor, is_running=True)
    square, steps = _nearest(bout, actor, bout.stances[target].square, limit)
    if not steps:
        raise Refusal("You can get no nearer to {}: others are in the way.", name)
    _walk(bout, actor, square, steps)
    bout.change_turn(is_done=True, queue=())
    bout.tell(actor, f"runs {count(steps, 'square')} toward {name}, with no time left to act.")


def move(bout: Bout, actor: int, deed: Deed) -> None:
    start, left = bout.stances[actor].square, _squares_left(bout, actor)
    limit = min(left, deed.squares or left)
    if deed.step is not None:
        square = (start[0] + deed.step[0], start[1] + deed.step[1])
        steps, way = _steps_to(bout, actor, square, left), grid.bearing(start, square)
    else:
        square, steps, way = _relative_move(bout, actor, deed, limit)
    _walk(bout, actor, square, steps)
    bout.tell(actor, f"moves {way}.")


def _steps_to(bout: Bout, actor: int, square: Square, left: int) -> int:
    if grid.distance(bout.stances[actor].square, square) > left:
        with_action = " and still act" if bout.turn.actions else ""
        raise Refusal("You can move only {} this Turn{}.", count(left, "square"), with_action)
    found = grid.destinations(_field(bout, actor, left))
    if square not in found:
        raise Refusal("That square is taken, or the way to it is blocked. `fight` shows where.")
    return found[square]


def _relative_move(bout: Bout, actor: int, deed: Deed, limit: int) -> tuple[Square, int, str]:
    if deed.target is not None and not bout.is_present(deed.target):
        raise Refusal("They are out of the fight.")
    others = bout.foes(actor) if deed.target is None else [deed.target]
    marks = [bout.stances[one].square for one in others]
    whom = "" if deed.target is None else bout.name(deed.target)
    if deed.is_retreat:
        square, steps = grid.farthest(_field(bout, actor, limit), tuple(marks))
        way = f"away from {whom}" if whom else "away"
    else:
        (square, steps), way = _nearest(bout, actor, marks[0], limit), f"toward {whom}"
    if not steps:
        raise Refusal(
            "You cannot get any {} this Turn.", "farther" if deed.is_retreat else "nearer"
        )
    return square, steps, f"{count(steps, 'square')} {way}"
