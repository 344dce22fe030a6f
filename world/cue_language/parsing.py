"""Reads a whole cue, or finds every mistake in how it is written."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b

from world.cue_language import limits, tree
from world.cue_language.flattening import flatten
from world.cue_language.lines import Line, Mark, read_line
from world.cue_language.mistakes import Mistake
from world.cue_language.tree import Cue, Name

_MOST_MISTAKES = 10


def parse(text: str) -> Cue:
    """Raises the first mistake."""
    found = read(text)
    if isinstance(found, Cue):
        return found
    raise found[0]


def read(text: str) -> Cue | list[Mistake]:
    if len(text) > limits.CUE_LIMIT:
        line = text.count("\n", 0, limits.CUE_LIMIT) + 1
        return [_too_large(line, f"{limits.CUE_LIMIT:,} characters")]
    try:
        return _read(text)
    except _Unreadable as unreadable:
        return sorted(unreadable.args, key=lambda mistake: mistake.line)


class _Unreadable(Exception):
    """Carries the mistakes past the cache, which an editor's drafts would fill."""


def _too_large(line: int, most: str) -> Mistake:
    return Mistake(line, "A cue has at most {}. Put some in another cue, and `run` it.", most)


@lru_cache(maxsize=2_000)
def _read(text: str) -> Cue:
    lines = text.split("\n")
    if len(lines) > limits.LINES_PER_CUE:
        raise _Unreadable(_too_large(limits.LINES_PER_CUE + 1, f"{limits.LINES_PER_CUE} lines"))
    draft, mistakes, names = _Draft(), list[Mistake](), list[Name]()
    for number, typed in enumerate(lines, 1):
        if not typed.strip() or typed.lstrip().startswith("#"):
            continue
        try:
            line, named = read_line(number, typed)
            names += named
            # After one mistake the nesting is unknown, and complaints of it would mislead.
            if not mistakes:
                draft.add(number, line)
        except Mistake as mistake:
            mistakes.append(mistake)
            if len(mistakes) == _MOST_MISTAKES:
                break
    if mistakes := mistakes or draft.unfinished(len(lines)):
        raise _Unreadable(*mistakes)
    code = flatten(draft.steps)
    cue = Cue(tuple(draft.triggers), code, tuple(names), tuple(lines), _fingerprint(lines, names))
    if cue.size > limits.STEPS_PER_CUE:
        raise _Unreadable(_too_large(len(lines), f"{limits.STEPS_PER_CUE} steps and tests"))
    return cue


def _fingerprint(lines: list[str], names: list[Name]) -> str:
    return blake2b(
        with_names(lines, dict.fromkeys(names, "")).encode(errors="replace"), digest_size=8
    ).hexdigest()


def with_names(lines: list[str] | tuple[str, ...], spellings: dict[Name, str]) -> str:
    """The text of a cue, with these names spelled anew."""
    changed = list(lines)
    for name in sorted(spellings, key=lambda name: -name.start):
        line = changed[name.line - 1]
        changed[name.line - 1] = line[: name.start] + spellings[name] + line[name.end :]
    return "\n".join(changed)


@dataclass
class _Draft:
    triggers: list[tree.Trigger] = field(default_factory=list)
    steps: list[tree.Step] = field(default_factory=list)
    # The blocks that are open, each with the line that opened it.
    blocks: list[tuple[int, tree.If | tree.OneOf]] = field(default_factory=list)
    is_ended: bool = False

    def add(self, number: int, line: Line) -> None:
        if isinstance(line, tree.Trigger):
            self._add_trigger(line)
        elif not self.triggers:
            raise Mistake(number, "A cue starts with a line such as `when someone enters`.")
        elif self.is_ended:
            raise Mistake(number, "The cue has ended by here. Take out an `end` above.")
        elif not isinstance(line, Mark):
            self._innermost().append(line)
        elif line.word == "end":
            self.is_ended = not self.blocks
            if self.blocks and (mistakes := self._empty_choice()):
                raise mistakes[0]
            del self.blocks[-1:]
        elif line.word == "else":
            self._add_branch(number, line.condition)
        elif len(self.blocks) == limits.NESTING_LIMIT:
            raise Mistake(
                number, "Blocks go only {} deep. Is an `end` missing above?", limits.NESTING_LIMIT
            )
        else:
            block = tree.If([(line.condition, [])]) if line.condition else tree.OneOf(number, [])
            self._innermost().append(block)
            self.blocks.append((number, block))

    def _add_trigger(self, trigger: tree.Trigger) -> None:
        if self.steps or self.is_ended:
            raise Mistake(
                trigger.line, "Every `when` comes before the steps. Make this a cue of its own."
            )
        if len(self.triggers) == limits.TRIGGERS_PER_CUE:
            raise Mistake(trigger.line, "A cue has at most {} `when` lines.", len(self.triggers))
        self.triggers.append(trigger)

    def _add_branch(self, number: int, condition: tree.Condition | None) -> None:
        if not self.blocks:
            raise Mistake(number, "This `else` has no `if`. Is there an `end` too many above it?")
        opened, block = self.blocks[-1]
        if isinstance(block, tree.OneOf):
            raise Mistake(number, "The `one of` on line {} needs its `end` before this.", opened)
        if block.branches[-1][0] is None:
            raise Mistake(
                number, "The `if` on line {} has had its `else`. Is an `end` missing?", opened
            )
        block.branches.append((condition, []))

    def _innermost(self) -> list[tree.Step]:
        if not self.blocks:
            return self.steps
        block = self.blocks[-1][1]
        return block.steps if isinstance(block, tree.OneOf) else block.branches[-1][1]

    def _empty_choice(self) -> list[Mistake]:
        opened, block = self.blocks[-1]
        if isinstance(block, tree.OneOf) and not block.steps:
            return [Mistake(opened, "Put the steps to choose from under `one of`.")]
        return []

    def unfinished(self, last: int) -> list[Mistake]:
        if not self.triggers:
            return [Mistake(1, "A cue starts with a line such as `when someone enters`.")]
        if not self.steps:
            return [Mistake(last, "The cue does nothing yet. Add a step, such as `tell Hello.`")]
        if len(self.blocks) > 1:
            opened = self.blocks[-1][0]
            return [Mistake(opened, "This needs an `end`. Only the last may be left off.")]
        return self._empty_choice() if self.blocks else []
