"""Tells a writer why a line could not be read, and how such a line goes."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from world.cue_language.mistakes import Mistake, nearest
from world.text.toml.faults import quoted

_STEPS = {
    "when": "when someone enters",
    "if": 'if gate is "open"',
    "else": "else",
    "end": "end",
    "one": "one of",
    "tell": "tell The floor is cold.",
    "emit": "emit A bell rings.",
    "ambient": "ambient Rain ticks on the glass.",
    "set": 'set gate to "open"',
    "add": "add 1 to their visits",
    "subtract": "subtract 1 from candles",
    **{verb: f"{verb} exit north" for verb in ("open", "close", "lock", "unlock", "hide", "show")},
    "point": "point exit ashore to Far Bank",
    "give": "give brass key",
    "take": "take brass key",
    "move": "move them to Cellar",
    "bring": "bring in Old Tom",
    "send": "send away Old Tom",
    "describe": "describe as moonlit",
    **{verb: f"{verb} 3" for verb in ("harm", "heal", "pay", "charge")},
    "refuse": "refuse The way is barred.",
    "wait": "wait 30 seconds",
    "run": "run chime",
    "done": "done",
}
_HAPPENINGS = {
    "enters": "someone enters",
    "leaves": "someone leaves",
    "types": 'someone types "ring bell"',
    "says": 'someone says "mellon"',
    "takes": "someone takes exit north",
    "looks": "someone looks at portrait",
    **{verb: f"someone {verb} brass key" for verb in ("gets", "drops", "uses")},
    "gives": "someone gives coin to Old Tom",
    "scene": "a scene begins",
    "falls": "Old Tom falls",
    "every": "every 10 minutes",
    "time": "the time is 18:00",
    "called": "called",
}
_TESTS = {
    "carry": "they carry brass key",
    "have": "they have rank Captain",
    "pass": "they pass Stealth-2",
    "agree": 'they agree to "Drink it?"',
    "are": "they are in Night Watch",
    "chance": "chance 30%",
    "it": "it is night",
    "exit": "exit north is locked",
    "their": "their visits > 3",
}
# What people bring from other languages, or from plain English.
_HABITS = {
    "say": "emit", "print": "tell", "echo": "emit", "pose": "emit", "teleport": "move",
    "sleep": "wait", "pause": "wait", "stop": "done", "return": "done", "call": "run",
    "random": "one", "otherwise": "else", "elif": "else", "elseif": "else", "endif": "end",
    "let": "set", "on": "when", "remove": "take", "reveal": "show", "unless": "if",
}  # fmt: skip


def misread(number: int, line: str, error: UnexpectedInput) -> Mistake:
    first, *others = line.lower().split()
    if first not in _STEPS:
        if meant := _HABITS.get(first) or nearest(first, _STEPS, 0.7):
            return Mistake(
                number,
                "No step starts with {}. Did you mean `{}`? It goes like this: `{}`",
                *(quoted(first), meant, _STEPS[meant]),
            )
        if others and others[-1] in ("says", "poses"):
            return Mistake(number, "Something is missing after {}.", quoted(others[-1]))
        return Mistake(
            number,
            "No step starts with {}. To show text, put `tell`, `emit` or `NPC says` before it. "
            "`help cuewords` lists the steps.",
            quoted(first),
        )
    stuck = _unread(line, error)
    model = _model(first, others, stuck)
    if line.count('"') % 2:
        return Mistake(number, "A quote is opened and not closed. Write it like this: `{}`", model)
    if not stuck:
        return Mistake(number, "The line stops too soon. Write it like this: `{}`", model)
    return Mistake(number, "{} does not fit here. Write it like this: `{}`", quoted(stuck), model)


def _unread(line: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type != "$END":
        return line[error.token.start_pos :]
    return line[error.pos_in_stream :] if isinstance(error, UnexpectedCharacters) else ""


def _model(first: str, others: list[str], stuck: str) -> str:
    """A right line that is like the wrong one."""
    if first == "when":
        forms, opening = _HAPPENINGS, "when"
        others = [word for word in others if not nearest(word, ["someone", "somebody"])]
    elif first == "if" or (first == "else" and others):
        forms, opening = _TESTS, "if" if first == "if" else "else if"
        read = " ".join(others).removesuffix(" ".join(stuck.lower().split()))
        others = re.split(r"\b(?:and|or)\b", read)[-1].split() + stuck.lower().split()
    else:
        return _STEPS[first]
    for word in others[:3]:
        if meant := nearest(word, forms, 0.65 if first == "when" else 0.85):
            return f"{opening} {forms[meant]}"
    if first == "when":
        return _STEPS[first]
    return f"{opening} {_TESTS['carry']}" if "they" in others[:2] else f'{opening} gate is "open"'
