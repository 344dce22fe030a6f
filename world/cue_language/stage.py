"""Defines what a running cue may ask of the game. It can reach nothing else."""

from typing import Protocol

from world.cue_language.tree import Act, Cue, Fact, Name, Value, Variable, Voice


class Stage(Protocol):
    """One cue, in one room, for one visitor or none. A `Refusal` from here fails the cue."""

    def get(self, variable: Variable) -> Value | None: ...

    def put(self, variable: Variable, value: Value) -> None: ...

    def word(self, which: str) -> str:
        """The visitor's "name", "they", "them" or "their", as anyone may know it."""

    def holds(self, fact: Fact) -> bool: ...

    def say(self, voice: Voice, text: str, name: Name | None) -> None: ...

    def act(self, act: Act) -> None: ...

    def random(self, below: int) -> int: ...

    def called(self, name: Name) -> "tuple[Cue, Stage] | None":
        """The cue that `run` means and its own stage, or None if it is switched off."""

    def trace(self, line: int, text: str) -> None: ...
