"""Runs a cue on a stage, within a budget, until it ends or has to wait."""

import operator
import re
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from world.cue_language import limits, tree
from world.cue_language.matching import holds_phrase, plain_words
from world.cue_language.mistakes import Mistake
from world.cue_language.stage import Stage
from world.cue_language.tree import Cue, Value
from world.text.message import Refusal

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_ORDERS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}


@dataclass
class Budget:
    """What is left to one event. Every cue that it sets off draws on the same."""

    steps: int = limits.STEPS_PER_EVENT
    output: int = limits.OUTPUT_PER_EVENT


class Place(Struct, frozen=True):
    """Where a cue stopped: the fingerprint and position of it, then of each cue it was running."""

    frames: tuple[tuple[str, int], ...]
    words: str = ""


class Outcome(Struct, frozen=True):
    # "stale" is for a cue that was edited while it waited, and so did nothing more.
    kind: Literal["done", "refused", "waiting", "asking", "stale"]
    # The refusal or the question.
    text: str = ""
    seconds: int = 0
    place: Place | None = None


def run(cue: Cue, stage: Stage, budget: Budget, words: str = "") -> Outcome:
    """Raises a `Mistake` if it overruns or fails. Undoing what it did is the game's work."""
    return _Run([_Frame(cue, stage, 0)], budget, words[: limits.VALUE_LIMIT]).finish()


def resume(cue: Cue, stage: Stage, budget: Budget, place: Place, agreed: bool = False) -> Outcome:
    """Go on after a wait or an answer. The cue and the stage are those given to `run`."""
    frames: list[_Frame] = []
    found: tuple[Cue, Stage] | None = cue, stage
    for fingerprint, position in place.frames:
        if not found or found[0].fingerprint != fingerprint:
            return Outcome("stale")
        frames.append(frame := _Frame(*found, position))
        step = frame.cue.code[position]
        found = frame.stage.called(step.cue) if isinstance(step, tree.Run) else None
    if isinstance(step, tree.Branch):
        frame.stage.trace(step.test.line, "They agree." if agreed else "They do not agree.")
        frame.position = step.if_so if agreed else step.if_not
    else:
        frame.position += 1
    return _Run(frames, budget, place.words).finish()


@dataclass
class _Frame:
    cue: Cue
    stage: Stage
    position: int


@dataclass
class _Run:
    frames: list[_Frame]
    budget: Budget
    words: str

    @property
    def stage(self) -> Stage:
        return self.frames[-1].stage

    def finish(self) -> Outcome:
        while self.frames:
            frame = self.frames[-1]
            if frame.position >= len(frame.cue.code):
                self.frames.pop()
                if self.frames:
                    self.frames[-1].position += 1
            elif isinstance(step := frame.cue.code[frame.position], tree.Jump):
                frame.position = step.place
            else:
                line = step.test.line if isinstance(step, tree.Branch) else step.line
                try:
                    if outcome := self._take(frame, step, line):
                        return outcome
                except Refusal as refusal:
                    raise self._failure(line, refusal) from None
        return Outcome("done")

    def _failure(self, line: int, refusal: Refusal) -> Mistake:
        first, spans = self.frames[0], refusal.notice.spans
        if len(self.frames) == 1:
            return Mistake(line, "{}", spans)
        outer, inner = first.cue.code[first.position], self.frames[-2]
        call = inner.cue.code[inner.position]
        assert isinstance(outer, tree.Run)
        assert isinstance(call, tree.Run)
        return Mistake(outer.line, "In the cue {}, at its line {}: {}", call.cue.text, line, spans)

    def _take(
        self, frame: _Frame, step: tree.Simple | tree.Branch | tree.Pick, line: int
    ) -> Outcome | None:
        if self.budget.steps <= 0:
            raise Refusal("One event may set off only {} steps.", limits.STEPS_PER_EVENT)
        self.budget.steps -= 1
        stage, following = frame.stage, frame.position + 1
        if not isinstance(step, tree.Branch):
            stage.trace(line, frame.cue.lines[line - 1].strip())
        match step:
            case tree.Branch(test=tree.Agree(question=question)):
                stage.trace(line, "They are asked.")
                return Outcome("asking", self._output(question), place=self._place())
            case tree.Branch(test=test):
                holds, why = self._test(test)
                stage.trace(line, f"{why}: {'yes' if holds else 'no'}")
                following = step.if_so if holds else step.if_not
            case tree.Pick(places=places):
                following = places[stage.random(len(places))]
            case tree.Say():
                if (text := self._output(step.text)).strip():
                    stage.say(step.voice, text, step.name)
            case tree.Act():
                stage.act(step)
            case tree.Assign():
                stage.put(step.variable, self._assigned(step))
            case tree.Refuse():
                return Outcome("refused", self._output(step.text))
            case tree.Wait():
                return Outcome("waiting", seconds=step.seconds, place=self._place())
            case tree.Done():
                following = len(frame.cue.code)
            case tree.Run():
                if len(self.frames) >= limits.RUN_DEPTH:
                    raise Refusal("Cues may run one another only {} deep.", limits.RUN_DEPTH)
                if found := stage.called(step.cue):
                    self.frames.append(_Frame(*found, 0))
                    return None
                stage.trace(line, f"{step.cue.text} is switched off.")
        frame.position = following
        return None

    def _place(self) -> Place:
        return Place(tuple((one.cue.fingerprint, one.position) for one in self.frames), self.words)

    def _output(self, text: tree.Text) -> str:
        if self.budget.output <= 0:
            raise Refusal("One event may set off only {} lines.", limits.OUTPUT_PER_EVENT)
        self.budget.output -= 1
        return self._filled(text)

    def _filled(self, text: tree.Text) -> str:
        filled = "".join(part if isinstance(part, str) else str(self._value(part)) for part in text)
        return filled[: limits.TEXT_LIMIT]

    def _value(self, operand: tree.Operand) -> Value:
        match operand:
            case tree.Variable():
                value = self.stage.get(operand)
                return "" if value is None else value
            case tree.Word(name=name):
                word = self.words if name == "words" else self.stage.word(name)
                return word[:1].upper() + word[1:] if operand.capital else word
            case int():
                return operand
        return self._filled(operand)

    def _assigned(self, step: tree.Assign) -> Value:
        """Held to the limits, and never refused: a visitor's words must not break a cue."""
        value = self._value(step.value)
        if step.verb == "set":
            return value[: limits.VALUE_LIMIT] if isinstance(value, str) else value
        change = (_number(value) or 0) * (1 if step.verb == "add" else -1)
        total = (_number(self._value(step.variable)) or 0) + change
        return max(-limits.NUMBER_LIMIT, min(total, limits.NUMBER_LIMIT))

    def _test(self, test: tree.Test) -> tuple[bool, str]:
        if isinstance(test, tree.Chance):
            return self.stage.random(100) < test.percent, f"chance {test.percent}%"
        if isinstance(test, tree.Fact):
            wording = _FACTS[test.kind].format(name=test.name and test.name.text, text=test.text)
            return self.stage.holds(test), wording
        assert isinstance(test, tree.Compare)
        left, right = self._value(test.left), self._value(test.right)
        why = f"{test.left} {test.sign} {_shown(right)} (it is {_shown(left)})"
        return _compare(left, test.sign, right), why


_FACTS = {
    "carry": "they carry {name}",
    "are": "they are {text}",
    "in": "they are in {text}",
    "rank": "they have rank {text}",
    "pass": "they pass {text}",
    "time": "it is {text}",
    "exit": "exit {name} is {text}",
}


def _shown(value: Value) -> str:
    return str(value) if isinstance(value, int) else f'"{value}"' if value else "empty"


def _number(value: Value) -> int | None:
    if isinstance(value, int):
        return value
    return int(value or 0) if not value or _NUMBER.fullmatch(value) else None


def _compare(left: Value, sign: str, right: Value) -> bool:
    if sign == "contains":
        return holds_phrase(str(left), str(right))
    first, second = _number(left), _number(right)
    if first is None or second is None:
        return sign == "is" and _folded(left) == _folded(right)
    return first == second if sign == "is" else bool(_ORDERS[sign](first, second))


def _folded(value: Value) -> str:
    """A riddle's answer is as right with a capital or a full stop."""
    return plain_words(str(value)).strip() or str(value)
