"""Decides the order of Turns in each Round."""

from itertools import groupby

from world.rules.furre import derived
from world.rules.furre.book.tables import SIDES
from world.rules.furre.fight import wounds
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Slot


def _roll(bout: Bout, fighter: int) -> str:
    result, working = wounds.roll_on(bout, derived.initiative(bout.sheets[fighter]))
    bout.change_stance(fighter, initiative=result, declared=None)
    return f"{bout.name(fighter)} {working}"


def _speed(bout: Bout, fighter: int) -> tuple[int, int]:
    return bout.stances[fighter].initiative or 0, derived.usable_deft(bout.sheets[fighter])


def _roll_off(bout: Bout, tied: list[int], working: list[str]) -> list[int]:
    if len(tied) < 2:
        return tied
    faces = {one: bout.dice(SIDES) for one in tied}
    working.append("tie: " + ", ".join(f"{bout.name(one)} [{faces[one]}]" for one in tied))
    groups = groupby(sorted(tied, key=lambda one: -faces[one]), faces.get)
    return [one for _, group in groups for one in _roll_off(bout, list(group), working)]


def _set_order(bout: Bout, order: list[int]) -> None:
    undeclared = (one for one in reversed(order) if bout.is_awake(one))
    bout.change(
        order=tuple(order),
        upcoming=tuple(map(Slot, order)),
        undeclared=tuple(one for one in undeclared if bout.stances[one].declared is None),
    )


def new_round(bout: Bout) -> None:
    earlier = bout.fight.quiet_rolls
    bout.change(round=bout.fight.round + 1, assists=(), quiet_rolls=())
    working = [_roll(bout, one) for one in bout.present]
    speeds = {one: _speed(bout, one) for one in bout.present}
    ranked = sorted(speeds, key=speeds.__getitem__, reverse=True)
    groups = groupby(ranked, speeds.get)
    order = [one for _, group in groups for one in _roll_off(bout, list(group), working)]
    _set_order(bout, order)
    names = ", then ".join(bout.name(one) for one in order if bout.is_awake(one))
    heading = f"Round {bout.fight.round}"
    sums = " ".join((f"Initiative: {'; '.join(working)}.", *earlier))
    bout.tell(None, f"{heading}: {names}.", sums, brief=f"{heading}.")


def slot_in(bout: Bout, newcomer: int) -> str:
    """Into a Round whose Turns have not begun. Gives the working."""
    working = [_roll(bout, newcomer)]
    order, speed = list(bout.fight.order), _speed(bout, newcomer)

    def beats(other: int) -> bool:
        if speed != _speed(bout, other):
            return speed > _speed(bout, other)
        return _roll_off(bout, [other, newcomer], working)[0] == newcomer

    place = next((place for place, other in enumerate(order) if beats(other)), len(order))
    _set_order(bout, [*order[:place], newcomer, *order[place:]])
    return f"Initiative: {'; '.join(working)}."
