"""Keeps a Dream's own commands clear of the game's, and of slips that would give away a secret."""

from difflib import get_close_matches
from functools import cache
from typing import Any

from world.core import features
from world.cue_language.mistakes import Mistake
from world.cue_language.tree import Cue

_PRIVATE = ("page", "whisper", "pemit", "reply", "ooc", "mail", "report", "connect", "password")
_HABITS = ("p", "r", "w", "wh", "pm", "msg", "tell", "mutter", "con", "login", "create")


@cache
def _of_the_game() -> frozenset[str]:
    commands: list[Any] = [command for each in features.installed() for command in each.commands]
    # `open` and `use` pass on a line that names no door or item.
    kept = (one for one in commands if not one.gives_way or one.key == "item")
    return frozenset(name for one in kept for name in (one.key, *one.aliases))


def may_be_private(line: str) -> bool:
    """Whether it could be a page, a whisper or a password, mistyped."""
    word = line.split()[0].lower()[:20]
    is_muddled = any(sorted(word) == sorted(one) for one in _PRIVATE)
    is_close = word in _HABITS or get_close_matches(word, _PRIVATE, 1, 0.8)
    return "=" in line or is_muddled or bool(is_close)


def mistakes(cue: Cue) -> list[Mistake]:
    found = []
    for trigger in (one for one in cue.triggers if one.kind == "types"):
        word = trigger.phrase.split()[0].lower()
        if word in _of_the_game():
            why = (
                "`{}` is a command of the game's, so no cue would hear it. Start with another word."
            )
            found.append(Mistake(trigger.line, why, word))
        elif trigger.phrase.endswith("*") and may_be_private(trigger.phrase):
            why = "That could catch a page or a password, mistyped. Do not start with `{}`."
            found.append(Mistake(trigger.line, why, word))
    return found
