"""Splits text into the words that a search compares: without case, accents or punctuation.

Chinese, Japanese and the like have no spaces, so there each character counts as a word.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from world.text.clean import straighten

_LONGEST_KEY = 40
_SHORTEST_START = 3

# Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic.
_ACCENTS = r"\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"
# The vowel signs of India's scripts are part of a word, but are not in \w.
_INDIC = r"\u0900-\u0963\u0971-\u0df3"
_VOICING = r"\u3099\u309a\uff9e\uff9f"
# Thai, Lao, Burmese, Khmer, kana, Han, and Hangul, whose particles are joined to their words.
_UNSPACED = (
    r"\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa"
    r"\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9d"
    r"\U00020000-\U0003ffff"
)
_WORD = re.compile(rf"[{_UNSPACED}][{_VOICING}]?|(?:[^\W_{_UNSPACED}]|[{_INDIC}{_ACCENTS}])+")
_IS_UNSPACED = re.compile(rf"[{_UNSPACED}]").match
_IGNORED = re.compile(rf"[{_ACCENTS}]|[^\w{_INDIC}{_UNSPACED}{_VOICING}\u1100-\u11ff]")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
# Dashes, curly quotes and the like part words just as ASCII's punctuation does.
_BEYOND_ENGLISH = re.compile(r"[^\x00-\x7f\u2010-\u2027]").search
# Unicode does not take these apart.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})


@lru_cache(maxsize=10_000)
def _folded(word: str) -> str:
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _placed(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for found in _WORD.finditer(straighten(text)):
        if word := found[0].lower() if found[0].isascii() else _folded(found[0]):
            yield word, found.span()


def _is_plain(text: str) -> bool:
    return text.isascii() or not _BEYOND_ENGLISH(text)


def words_of(text: str) -> list[str]:
    if _is_plain(text):
        return _ASCII_WORD.findall(text.lower())
    return [word for word, _ in _placed(text)]


def _pairs(words: Sequence[str]) -> Iterator[str]:
    """One Chinese character is in too many posts to narrow a search, but two in a row are not."""
    return (a + b for a, b in pairwise(words) if _IS_UNSPACED(a) and _IS_UNSPACED(b))


def keys_of(text: str) -> set[str]:
    """What an index should file this text under."""
    words = words_of(text)
    keys = {word[:_LONGEST_KEY] for word in words}
    return keys if _is_plain(text) else keys.union(_pairs(words))


class Key(NamedTuple):
    letters: str
    # Any key that starts so will do.
    is_start: bool = False

    def is_among(self, keys: set[str]) -> bool:
        if self.is_start:
            return any(key.startswith(self.letters) for key in keys)
        return self.letters in keys


class _Phrase(NamedTuple):
    words: tuple[str, ...]
    # Its last word may be only the start of one.
    is_open: bool

    @property
    def keys(self) -> Iterator[Key]:
        for place, word in enumerate(self.words, 1):
            yield Key(word[:_LONGEST_KEY], self.is_open and place == len(self.words))
        yield from map(Key, _pairs(self.words))

    @property
    def needle(self) -> str:
        return f" {' '.join(self.words)}{'' if self.is_open else ' '}"


class Query:
    """Terms that must all be in a text, each with its words in a row.

    The very last word may be only the start of one, unless it is short or punctuation ends it.
    """

    def __init__(self, terms: Iterable[str]) -> None:
        worded = [(term, words) for term in terms if (words := tuple(words_of(term)))]
        self._phrases = [_Phrase(words, is_open=False) for _, words in worded]
        if worded:
            term, words = worded[-1]
            if words_of(term[-1]) and len(words[-1]) >= _SHORTEST_START:
                self._phrases[-1] = _Phrase(words, is_open=True)

    @cached_property
    def _needles(self) -> list[str]:
        return [phrase.needle for phrase in self._phrases]

    def keys(self, most: int) -> list[Key]:
        """Every text that matches has these. The longest are chosen, as likely to be the rarest."""
        keys = dict.fromkeys(key for phrase in self._phrases for key in phrase.keys)
        return sorted(keys, key=lambda key: -len(key.letters))[:most]

    def matches(self, text: str) -> bool:
        spaced = f" {' '.join(words_of(text))} "
        return all(needle in spaced for needle in self._needles)

    def places(self, text: str) -> list[tuple[int, int]]:
        """Where each term is first found, for those that are, in the order of the terms."""
        placed = list(_placed(text))
        spaced = f" {' '.join(word for word, _ in placed)} "
        found = []
        for phrase in self._phrases:
            if (at := spaced.find(phrase.needle)) >= 0:
                first = spaced.count(" ", 0, at)
                found.append((placed[first][1][0], placed[first + len(phrase.words) - 1][1][1]))
        return found

    def pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """The whole text in pieces, and whether each was searched for."""
        done = 0
        for start, end in sorted(self.places(text)):
            if end > done:
                yield text[done:start], False
                yield text[max(done, start) : end], True
                done = end
        yield text[done:], False
