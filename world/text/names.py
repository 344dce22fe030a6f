"""Checks and matches names: which are allowed, which are the same, and which look alike."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

from world.text.clean import DIRECTION_MARKS, straighten, without_direction_marks
from world.text.message import Refusal
from world.text.wording import series

NAME_LIMIT = 40
TITLE_LIMIT = 60
# Normalizing a run of accents takes quadratic time, so what is too long to be a name is spared it.
_LONGEST_SPELLING = 4 * TITLE_LIMIT

_RESERVED = frozenset(
    {"me", "my", "myself", "self", "here", "home", "you", "your", "all", "everyone", "everybody"}
    | {"someone", "somebody", "nobody", "noone", "none", "yes", "no", "stop", "guest"}
    | {"ooc", "ic", "gm", "staff", "admin", "administrator", "moderator", "wizard", "judge"}
    | {"game", "system", "server", "dreamhall", "narrator", "roll", "dice", "page", "whisper"}
    | {"retcon", "typo", "timestop", "serendipity", "scene", "emit", "continued", "heading"}
    | {"experience", "stranger"}
)
_PARTICLES = frozenset({"of", "the", "de", "del", "der", "di", "du", "la", "le", "van", "von"})
_LATIN_ACCENT = re.compile(r"(?<=[a-zA-Z])[\u0300-\u036f]+")
_UNSEEN_MARK = re.compile(rf"[{DIRECTION_MARKS}\ufe00-\ufe0f\u180b-\u180f\U000e0100-\U000e01ef]")
_SEPARATORS = re.compile(r"[\s'\"_\-\u2010-\u2015\u200c\u200d]+")
_SAME_SHAPE = str.maketrans("I1|0", "lllO")


def _bare(text: str) -> str:
    """Without Latin accents, which not every keyboard can type."""
    text = unicodedata.normalize("NFKD", straighten(_UNSEEN_MARK.sub("", text)))
    return _LATIN_ACCENT.sub("", text)


def name_key(name: str) -> str:
    """What a name is looked up by: case, accents, spaces and hyphens do not count."""
    if not name.isascii() and len(name) <= _LONGEST_SPELLING:
        name = _bare(name)
    return _SEPARATORS.sub("", name.casefold())


@cache
def _latin_twin(letter: str) -> str:
    if not letter.isascii():
        for twin in confusables_data.get(letter, ()):
            drawn = str(twin["c"]).strip("\u200e")
            if drawn.isascii() and drawn.isalnum():
                return "I" if drawn == "l" and letter.isupper() else drawn
    return letter


def _as_drawn(text: str) -> str:
    if text.isascii():
        return text
    return _bare("".join(map(_latin_twin, _bare(text))))


def _shape(text: str) -> str:
    """Equal for two texts that the eye would take for each other."""
    return _as_drawn(text).translate(_SAME_SHAPE)


def _shape_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _shape(text))


def likenesses(name: str) -> set[str]:
    """Two names that share one of these are too alike to tell apart."""
    if name.isascii():
        return {name_key(name), "=" + _SEPARATORS.sub("", name.translate(_SAME_SHAPE))}
    return {name_key(name), name_key(_as_drawn(name)), "=" + _SEPARATORS.sub("", _shape(name))}


def unquote(text: str) -> str:
    """A name or a password, without the quotes or direction marks that it was typed with."""
    return _without_quotes(without_direction_marks(text))


def _without_quotes(text: str) -> str:
    text = text.strip()
    straight = straighten(text)
    return text[1:-1].strip() if len(text) > 1 and straight[0] == straight[-1] == '"' else text


def character_name(typed: str) -> str:
    """The name as it will be stored, or a refusal that says what is wrong with it."""
    name = straighten(" ".join(unquote(typed).split()))
    if len(name) <= _LONGEST_SPELLING:
        name = unicodedata.normalize("NFKC", name)
    if not 2 <= len(name) <= NAME_LIMIT:
        raise Refusal("A name has 2 to {} characters, and that has {}.", NAME_LIMIT, len(name))
    for letter in name:
        is_mark = unicodedata.category(letter).startswith("M") and not _UNSEEN_MARK.match(letter)
        if not (letter.isalnum() or is_mark or letter in " '-_"):
            raise Refusal("A name may hold letters, digits, spaces, hyphens and apostrophes only.")
    if not name[0].isalpha() or name[-1] in "-_":
        raise Refusal("A name starts with a letter, and does not end in a hyphen.")
    if likenesses(name) & _RESERVED:
        raise Refusal("The name {} is taken: the game uses that word. Choose another.", name)
    return name


def title(typed: str, what: str) -> str:
    """The name of a place or thing. It has to be typed in commands, so = is not allowed."""
    name = " ".join(_without_quotes(typed).split())
    if not any(letter.isalnum() for letter in name):
        raise Refusal("The name of {} needs at least one letter or digit.", what)
    if len(name) > TITLE_LIMIT:
        raise Refusal(
            "The name of {} has at most {} characters, and that has {}.",
            what,
            TITLE_LIMIT,
            len(name),
        )
    if "=" in name:
        raise Refusal("The name of {} cannot hold an = sign.", what)
    return name


def _reads_as_post(longer: str, shorter: str) -> bool:
    """Whether a name such as "Mira draws" is another name followed by the start of a pose."""
    words, lead = _as_drawn(longer).split(), name_key(_as_drawn(shorter))
    for taken in range(1, len(words) + 1):
        opening = " ".join(words[:taken])
        if opening.endswith("'s") and name_key(opening[:-2]) == lead:
            return True
        if name_key(opening) == lead:
            return any(word.islower() and word not in _PARTICLES for word in words[taken:])
    return False


class Roster:
    """Every character's name, arranged to spot one name or post passing for another."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_likeness: dict[str, str] = {}
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    @staticmethod
    @lru_cache(maxsize=10_000)
    def _first_word(name: str) -> str:
        return _shape_words(_as_drawn(name).lower())[0]

    def _relatives(self, name: str) -> list[str]:
        return self._by_first_word.get(self._first_word(name), [])

    def add(self, name: str) -> None:
        self._by_likeness.update(dict.fromkeys(likenesses(name), name))
        self._by_first_word[self._first_word(name)].append(name)

    def check_free(self, name: str, but_for: Collection[str] = ()) -> None:
        own = set(map(name_key, but_for))
        alike = {self._by_likeness[one] for one in likenesses(name) if one in self._by_likeness}
        if set(map(name_key, alike)) - own:
            raise Refusal("The name {} is taken, or looks like one that is. Choose another.", name)
        for other in self._relatives(name):
            if own and name_key(other) in own:
                continue
            if _reads_as_post(name, other) or _reads_as_post(other, name):
                raise Refusal(
                    "The name {} is too close to {}, which is taken: "
                    "one's posts could pass for the other's. Choose another.",
                    name,
                    other,
                )

    def check_post(self, author: str, line: str) -> None:
        """Refuse a line of Ash's that would open with the name Ash-Paw."""
        for other in self._relatives(author):
            if other == author:
                continue
            theirs = _shape_words(other)
            opening = _shape_words(line[: 4 * NAME_LIMIT])[: len(theirs)]
            if len(theirs) > len(_shape_words(author)) and opening == theirs:
                raise Refusal("That would read as a post by {}. Start it another way.", other)


def spellings(name: str) -> list[str]:
    """With its article, with "the", and with none."""
    article, _, rest = name.partition(" ")
    return [name, f"the {rest}", rest] if article.lower() in ("a", "an", "the") else [name]


@lru_cache(maxsize=10_000)
def _keys(names: tuple[str, ...]) -> tuple[str, str]:
    """The keys of these names, and those of their words, between spaces, which no key holds."""
    words = (word for name in names for word in name.split())
    return f" {' '.join(map(name_key, names))} ", f" {' '.join(map(name_key, words))} "


def matches[T](typed: str, choices: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The choices that have this whole name; else that start so; else that have such a word."""
    key = name_key(typed)
    if not key:
        return []
    keyed = [(choice, *_keys(tuple(names(choice)))) for choice in choices]
    whole, start = f" {key} ", f" {key}"
    return (
        [choice for choice, wholes, _ in keyed if whole in wholes]
        or [choice for choice, wholes, _ in keyed if start in wholes]
        or [choice for choice, _, words in keyed if start in words]
    )


def pick[T](typed: str, choices: Iterable[T], names: Callable[[T], Iterable[str]]) -> T | None:
    """The one choice that is meant, if any. Several are asked about, never guessed."""
    found = matches(typed, choices, names)
    if len(found) > 1:
        options = series((next(iter(names(choice))) for choice in found[:8]), "or")
        raise Refusal("Which do you mean: {}? Type more of the name.", options)
    return found[0] if found else None


def number_in(typed: str) -> int:
    """Or 0, which is no row's id."""
    digits = typed.strip().removeprefix("#")
    return int(digits) if digits.isascii() and digits.isdecimal() and len(digits) <= 9 else 0
