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
_ARTICLES = ("a", "an", "the")
# Chinese, Japanese and Thai put no spaces between words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def plain_words(text: str) -> str:
    """Without case or punctuation, and with a space on each side of every word."""
    return _GAPS.sub(" ", f" {text.casefold()} ")


def _sought(phrase: str) -> str:
    words = plain_words(phrase)
    return words.strip() if _UNSPACED.search(words) else words


def holds_phrase(text: str, phrase: str) -> bool:
    sought = _sought(phrase)
    return bool(sought.strip()) and sought in plain_words(text)


def _word(typed: str) -> str:
    return straighten(typed).casefold().rstrip(".!?")


def _command_words(text: str) -> list[str]:
    """Articles do not count, so `pull the lever` is `pull lever`."""
    return [word for word in map(_word, text.split()) if word not in _ARTICLES]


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
                    phrase = _sought(trigger.phrase)
                    self._sayings.append((key, max(phrase.split(), key=len), phrase))

    def _add_command(self, key: K, trigger: Trigger) -> None:
        first, _, rest = trigger.phrase.removesuffix(" *").partition(" ")
        entry = key, _command_words(rest), trigger.phrase.endswith(" *")
        self._commands.setdefault(_word(first), []).append(entry)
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
        for key, wanted, takes_words in self._commands.get(_word(first), ()):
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
        if _word(first) != word:
            return None
    return typed.strip()


def _once[T](found: Iterable[T]) -> list[T]:
    kept: list[T] = []
    for one in found:
        if one not in kept:
            kept.append(one)
    return kept
