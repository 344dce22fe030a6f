"""Reads one line of a cue into its part of the tree."""

import re
from typing import Any, Literal, cast

from lark import Token, Tree, UnexpectedInput
from msgspec import Struct
from msgspec.structs import replace

from world.cue_language import limits, tree
from world.cue_language.advice import misread
from world.cue_language.grammar import line_parser
from world.cue_language.matching import plain_words
from world.cue_language.mistakes import Mistake
from world.cue_language.tree import Kind, Name
from world.text.clean import straighten

_SECONDS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400}
_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|\{)")
_BLANK = re.compile(r"\{ *(their +)?([^\W\d]\w{0,39}) *\}", re.IGNORECASE)
_OPENS_TEXT = re.compile(r"\s*(tell|emit|ambient|refuse|set)\s|.{0,70} (says|poses) ", re.I)
_OPENS_TEST = re.compile(r"\s*(if|else)\b", re.IGNORECASE)
_TANGLE = re.compile(r"(?:(?:\(|\bnot\b) *){4}", re.IGNORECASE)
_KINDS: dict[str, tuple[Kind, ...]] = {
    "takes": ("exit",),
    "looks": ("sight",),
    "gives": ("item", "npc"),
    "point": ("room",),
    "move": ("room",),
    **dict.fromkeys(("gets", "drops", "uses", "give", "take"), ("item",)),
    **dict.fromkeys(("falls", "attacks", "bring", "send"), ("npc",)),
}
_NAMES = {"SUBJECT", "BEFORE_TO", "FALLER", "NPC", "LAST"}
USUAL = "usual"


class Mark(Struct, frozen=True):
    """A line that opens, parts or closes a block."""

    word: Literal["if", "else", "one of", "end"]
    condition: tree.Condition | None = None


type Line = tree.Trigger | tree.Simple | Mark


def read_line(number: int, text: str) -> tuple[Line, list[Name]]:
    text = text.rstrip()
    is_prose = _OPENS_TEXT.match(text) and not _OPENS_TEST.match(text)
    if len(text.strip()) > (limit := limits.TEXT_LIMIT if is_prose else limits.CONDITION_LIMIT):
        raise Mistake(number, "A line of this kind has at most {} characters.", f"{limit:,}")
    # Neither change moves a column, so names and prose are cut from the line as it was typed.
    plain = re.sub(r"\s", " ", straighten(text))
    if _OPENS_TEST.match(plain) and _TANGLE.search(re.sub('"[^"]*"', '""', plain)):
        raise Mistake(number, "That is too tangled to read aloud. Use a second `if`.")
    try:
        parsed = line_parser().parse(plain)
    except UnexpectedInput as error:
        raise misread(number, plain, error) from None
    builder = _Builder(number, text)
    return builder.build(parsed), builder.names


class _Builder:
    """Has a method for each rule of the grammar."""

    def __init__(self, line: int, typed: str) -> None:
        self.line, self.typed = line, typed
        self.names: list[Name] = []

    def build(self, node: Any) -> Any:
        if not isinstance(node, Tree):
            return node
        return getattr(self, node.data)(*map(self.build, node.children))

    def _as_typed(self, token: Token) -> str:
        return self.typed[token.start_pos : token.end_pos]

    def _unquoted(self, token: Token) -> str:
        typed = self._as_typed(token).strip()
        return typed[1:-1] if re.fullmatch(r'"[^"]*"', token.strip()) else typed

    def _name(self, kind: Kind, token: Token, room: Name | None = None) -> Name:
        start = token.start_pos or 0
        text = " ".join(self._unquoted(token).split())
        if not 0 < len(text) <= limits.PHRASE_LIMIT:
            raise Mistake(self.line, "A name has 1 to {} characters.", limits.PHRASE_LIMIT)
        self.names.append(Name(kind, text, self.line, start, start + len(token.rstrip()), room))
        return self.names[-1]

    def _verb_and_names(self, parts: tuple[Token | Name, ...]) -> tuple[Any, tuple[Name, ...]]:
        tokens = [part for part in parts if isinstance(part, Token)]
        verb = next(token.lower() for token in tokens if token.type not in _NAMES)
        names = map(self._name, _KINDS.get(verb, ()), (t for t in tokens if t.type in _NAMES))
        return verb, (*(part for part in parts if isinstance(part, Name)), *names)

    def _prose(self, typed: str) -> tree.Text:
        parts: list[str | tree.Variable | tree.Word] = []
        for position, part in enumerate(_BRACES.split(typed)):
            if position % 2 == 0:
                parts.append(part)
            elif part in ("{{", "}}"):
                parts.append(part[0])
            elif blank := _BLANK.fullmatch(part):
                parts.append(self.variable(blank[1], blank[2]))
            else:
                raise Mistake(
                    self.line,
                    "Braces hold one word to fill in, as `{name}` and `{their visits}` do. "
                    "For a brace itself, write `{{`.",
                )
        if len(parts) > 2 * limits.BLANKS_PER_LINE + 1:
            raise Mistake(self.line, "A line has at most {} braces.", limits.BLANKS_PER_LINE)
        return tuple(part for part in parts if part != "")

    def when(self, trigger: tree.Trigger, *marks: Token) -> tree.Trigger:
        words = {mark.lower() for mark in marks}
        if "shown" in words and trigger.kind != "types":
            raise Mistake(self.line, 'Only `when someone types "..."` can be `shown`.')
        return replace(trigger, anywhere="anywhere" in words, shown="shown" in words)

    def happening(self, *parts: Token) -> tree.Trigger:
        return tree.Trigger(self.line, *self._verb_and_names(parts))

    def phrase(self, verb: Token, quoted: Token) -> tree.Trigger:
        kind, phrase = verb.lower(), " ".join(self._unquoted(quoted).split())
        if kind == "says" and "*" in phrase:
            raise Mistake(
                self.line,
                "A cue cannot keep what people say, so `says` takes no *. "
                'For an answer, use `when someone types "answer *"`.',
            )
        if "*" in phrase.removesuffix(" *"):
            raise Mistake(self.line, 'A * comes last, after a word and a space: `"answer *"`.')
        if not plain_words(phrase).strip() or len(phrase) > limits.PHRASE_LIMIT:
            raise Mistake(
                self.line, "Put words in the quotes, up to {} characters.", limits.PHRASE_LIMIT
            )
        if kind == "types" and not phrase[0].isalnum():
            raise Mistake(self.line, "A command starts with a letter or a digit.")
        return tree.Trigger(self.line, cast(tree.Happening, kind), phrase=phrase)

    def every(self, seconds: int) -> tree.Trigger:
        if seconds < limits.SHORTEST_INTERVAL:
            raise Mistake(
                self.line, "The most often is `every {} seconds`.", limits.SHORTEST_INTERVAL
            )
        return tree.Trigger(self.line, "every", seconds=seconds)

    def clock(self, time: Token) -> tree.Trigger:
        hours, minutes = map(int, time.split(":"))
        if hours > 23 or minutes > 59:
            raise Mistake(self.line, "A time runs from 0:00 to 23:59.")
        return tree.Trigger(self.line, "time", seconds=hours * 3_600 + minutes * 60)

    def duration(self, count: Token | None, unit: Token) -> int:
        seconds = (self.number(count) if count else 1) * _SECONDS[unit.lower().removesuffix("s")]
        if not 0 < seconds <= limits.LONGEST_WAIT:
            days = limits.LONGEST_WAIT // _SECONDS["day"]
            raise Mistake(self.line, "A length of time runs from a second to {} days.", days)
        return seconds

    def if_(self, condition: tree.Condition) -> Mark:
        return Mark("if", condition)

    def else_if(self, condition: tree.Condition) -> Mark:
        return Mark("else", condition)

    def else_(self) -> Mark:
        return Mark("else")

    def one_of(self) -> Mark:
        return Mark("one of")

    def end(self) -> Mark:
        return Mark("end")

    def say(self, voice: Token, text: Token, name: Name | None = None) -> tree.Say:
        # The game puts speech in quotes, so any that the writer put round it would be doubled.
        typed = self._unquoted(text) if voice.type == "SAYS" else self._as_typed(text)
        return tree.Say(self.line, cast(tree.Voice, voice.lower()), self._prose(typed), name)

    def emit_in(self, voice: Token, room: Token, text: Token) -> tree.Say:
        return self.say(voice, text, self._name("room", room))

    def npc_say(self, npc: Token, voice: Token, text: Token) -> tree.Say:
        return self.say(voice, text, self._name("npc", npc))

    def act(self, *parts: Token | Name) -> tree.Act:
        return tree.Act(self.line, *self._verb_and_names(parts))

    def describe(self, room: Token | None, variant: Token) -> tree.Act:
        name = self._name("variant", variant, self._name("room", room) if room else None)
        if variant.lower() == USUAL:
            name = replace(self.names.pop(), text="")
        return tree.Act(self.line, "describe", (name,))

    def amount(self, verb: Token, number: Token) -> tree.Act:
        if (amount := self.number(number)) < 1:
            raise Mistake(self.line, "The amount is 1 or more, as in `{} 3`.", verb.lower())
        return tree.Act(self.line, cast(tree.Verb, verb.lower()), amount=amount)

    def set(self, variable: tree.Variable | tree.Word, value: tree.Operand) -> tree.Assign:
        if isinstance(variable, tree.Word):
            raise Mistake(
                self.line, "The game fills in `{}`. Give your variable another name.", variable.name
            )
        return tree.Assign(self.line, "set", variable, value)

    def change(self, verb: Token, value: tree.Operand, variable: tree.Variable) -> tree.Assign:
        if isinstance(value, tuple):
            raise Mistake(self.line, "Only a number can be added or subtracted, with no quotes.")
        return replace(self.set(variable, value), verb=verb.lower())

    def refuse(self, text: Token) -> tree.Refuse:
        return tree.Refuse(self.line, self._prose(self._as_typed(text)))

    def wait(self, seconds: int) -> tree.Wait:
        return tree.Wait(self.line, seconds)

    def run(self, cue: Token) -> tree.Run:
        return tree.Run(self.line, self._name("cue", cue))

    def done(self) -> tree.Done:
        return tree.Done(self.line)

    def either(self, *conditions: tree.Condition) -> tree.Joined:
        return tree.Joined("or", conditions)

    def both(self, *conditions: tree.Condition) -> tree.Joined:
        return tree.Joined("and", conditions)

    def not_(self, condition: tree.Condition) -> tree.Not:
        return tree.Not(condition)

    def maybe_not(self, negation: Token | None, condition: tree.Condition) -> tree.Condition:
        return tree.Not(condition) if negation else condition

    def is_(
        self, left: tree.Variable, negation: Token | None, right: tree.Operand
    ) -> tree.Condition:
        return self.maybe_not(negation, tree.Compare(self.line, left, "is", right))

    def compare(self, left: tree.Variable, sign: Token, right: tree.Operand) -> tree.Compare:
        return tree.Compare(self.line, left, sign.lower(), right)

    def exit_is(self, way: Name, negation: Token | None, state: Token) -> tree.Condition:
        return self.maybe_not(negation, tree.Fact(self.line, "exit", state.lower(), way))

    def chance(self, number: Token) -> tree.Chance:
        if not 0 <= (percent := self.number(number)) <= 100:
            raise Mistake(self.line, "A chance runs from 0% to 100%.")
        return tree.Chance(self.line, percent)

    def deed(self, verb: Token, what: Token) -> tree.Fact:
        if verb.type == "CARRY":
            return tree.Fact(self.line, "carry", name=self._name("item", what))
        return tree.Fact(self.line, "rank" if verb.type == "RANK" else "pass", self._unquoted(what))

    def agree(self, question: Token) -> tree.Agree:
        if not self._unquoted(question).strip():
            raise Mistake(self.line, "Put a question in the quotes.")
        return tree.Agree(self.line, self.text(question))

    def being(self, in_group: Token | None, who: Token) -> tree.Fact:
        return tree.Fact(self.line, "in" if in_group else "are", self._unquoted(who))

    def time_of_day(self, word: Token) -> tree.Fact:
        return tree.Fact(self.line, "time", word.lower())

    def exit(self, way: Token, room: Token | None) -> Name:
        return self._name("exit", way, self._name("room", room) if room else None)

    def variable(self, their: str | None, name: str) -> tree.Variable | tree.Word:
        if not their and name.lower() in tree.WORDS:
            return tree.Word(name.lower(), capital=name.istitle())
        return tree.Variable(name.casefold(), bool(their))

    def number(self, digits: Token) -> int:
        if len(digits) > 10 or abs(int(digits)) > limits.NUMBER_LIMIT:
            raise Mistake(self.line, "The largest number is {}.", f"{limits.NUMBER_LIMIT:,}")
        return int(digits)

    def text(self, quoted: Token) -> tree.Text:
        return self._prose(self._unquoted(quoted))
