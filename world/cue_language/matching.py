"""Finds the cues that a typed command or a post sets off."""

import re
from collections.abc import Iterable

from world.cue_language.tree import Cue, Trigger
from world.text.clean import straighten

# ASCII's punctuation and the commonest of other scripts'. Marks are left: they are parts of words.
_GAPS = re.compile(
    r"[\s!-/:-@\[-`{-~\xa1\xab\xbb\xbf\u060c\u061f\u0964\u2010-\u2027\u3001-\u3011"
    r"\uff01\uff0c\uff1f]+"
)
# Chinese, Japanese and Thai put no spaces between words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def plain_words(text: str) -> str:
    """Without case or punctuation, and with a space on each side of every word."""
    return _GAPS.sub(" ", f" {text.casefold()} ")


def _command_words(text: str) -> list[str]:
    """Articles do not count, so `pull the lever` is `pull lever`."""
    return [word for word in straighten(text).casefold().split() if word not in _ARTICLES]


_ARTICLES = ("a", "an", "the")


class Phrases[K]:
    """The `types` and `says` of some cues, each under a key. Make it once, and keep it."""

    def __init__(self, cues: Iterable[tuple[K, Cue]]) -> None:
        self._commands: dict[str, list[tuple[K, list[str], bool]]] = {}
        self._sayings: list[tuple[K, str, str]] = []
        self.shown: list[str] = []
        for key, cue in cues:
            for trigger in cue.triggers:
                if trigger.kind == "types":
                    self._add_command(key, trigger)
                elif trigger.kind == "says":
                    phrase = plain_words(trigger.phrase)
                    phrase = phrase.strip() if _UNSPACED.search(phrase) else phrase
                    self._sayings.append((key, max(phrase.split(), key=len), phrase))

    def _add_command(self, key: K, trigger: Trigger) -> None:
        first, _, rest = trigger.phrase.removesuffix(" *").partition(" ")
        entry = key, _command_words(rest), trigger.phrase.endswith(" *")
        self._commands.setdefault(straighten(first).casefold(), []).append(entry)
        if trigger.shown and trigger.phrase not in self.shown:
            self.shown.append(trigger.phrase)

    def said(self, post: str) -> list[K]:
        if not self._sayings:
            return []
        folded = post.casefold()
        likely = [(key, phrase) for key, word, phrase in self._sayings if word in folded]
        words = plain_words(post) if likely else ""
        return _once(key for key, phrase in likely if phrase in words)

    def typed(self, line: str) -> list[tuple[K, str]]:
        """Each cue with its {words}. Only the closest fit answers, so `ask *` can be a fallback."""
        first, _, rest = line.strip().partition(" ")
        fits: dict[int, list[tuple[K, str]]] = {}
        for key, wanted, takes_words in self._commands.get(straighten(first).casefold(), ()):
            words = _after(wanted, rest)
            if words is not None and bool(words) == takes_words:
                fits.setdefault(len(wanted), []).append((key, words))
        return _once(fits[max(fits)]) if fits else []


def _after(wanted: list[str], typed: str) -> str | None:
    """What follows these words, if the text opens with them."""
    for word in wanted:
        first, _, typed = typed.lstrip().partition(" ")
        if first.casefold() in _ARTICLES:
            first, _, typed = typed.lstrip().partition(" ")
        if straighten(first).casefold().rstrip(".!?") != word.rstrip(".!?"):
            return None
    return typed.strip()


def _once[T](found: Iterable[T]) -> list[T]:
    kept: list[T] = []
    for one in found:
        if one not in kept:
            kept.append(one)
    return kept
