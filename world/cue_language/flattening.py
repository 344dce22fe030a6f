"""Lays a cue's nested steps flat, as code that only ever jumps forward.

Each test of a condition becomes a branch of its own. So a cue that stops to ask a question goes on
from there, and never rolls again the dice that came before it.
"""

from world.cue_language.tree import (
    Branch,
    Condition,
    If,
    Instruction,
    Joined,
    Jump,
    Not,
    OneOf,
    Pick,
    Step,
)


def flatten(steps: list[Step]) -> tuple[Instruction, ...]:
    code: list[Instruction] = []
    _lay(steps, code)
    return tuple(code)


def _lay(steps: list[Step], code: list[Instruction]) -> None:
    for step in steps:
        # Where each way through a block ends, to be filled in with a jump past the rest.
        ends: list[int] = []
        if isinstance(step, If):
            for condition, body in step.branches:
                failures = _lay_condition(condition, True, code) if condition else []
                _lay(body, code)
                ends.append(_gap(code))
                _land(failures, code)
        elif isinstance(step, OneOf):
            pick, places = _gap(code), []
            for choice in step.steps:
                places.append(len(code))
                _lay([choice], code)
                ends.append(_gap(code))
            code[pick] = Pick(step.line, tuple(places))
        else:
            code.append(step)
        for end in ends:
            code[end] = Jump(len(code))


def _gap(code: list[Instruction]) -> int:
    code.append(Jump(0))
    return len(code) - 1


# A branch, and the answer on which it leaves for a place that is not yet known.
type _Leap = tuple[Branch, bool]


def _lay_condition(condition: Condition, wanted: bool, code: list[Instruction]) -> list[_Leap]:
    """Goes straight on if the condition is as wanted, and otherwise by the leaps returned."""
    if isinstance(condition, Not):
        return _lay_condition(condition.condition, not wanted, code)
    if not isinstance(condition, Joined):
        code.append(branch := Branch(condition, len(code) + 1, len(code) + 1))
        return [(branch, not wanted)]
    *firsts, last = condition.conditions
    undecided = condition.by == "and"
    decided = [leap for one in firsts for leap in _lay_condition(one, undecided, code)]
    leaps = _lay_condition(last, wanted, code)
    if undecided == wanted:
        return decided + leaps
    _land(decided, code)
    return leaps


def _land(leaps: list[_Leap], code: list[Instruction]) -> None:
    for branch, answer in leaps:
        setattr(branch, "if_so" if answer else "if_not", len(code))
