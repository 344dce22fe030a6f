"""Parses what a player types: names with forgiving spelling, numbers and amounts."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol

from world.text.message import Refusal
from world.text.names import name_key, pick, unquote
from world.text.wording import excerpt

LARGEST_AMOUNT = 1_000_000

_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}")
_LOOKS_NUMERIC = re.compile(r"[x$]?[-+−.]?\d")


class Named(Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """The name to show, and then any other spellings."""


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def match[T: Named](typed: str, choices: Iterable[T]) -> T | None:
    return pick(unquote(typed), choices, lambda choice: choice.names)


def find[T: Named](typed: str, choices: Iterable[T], what: str, listing: str) -> T:
    """The one that is meant, or a refusal with the nearest and a command that lists them all."""
    choices = list(choices)
    if not name_key(typed):
        raise Refusal("Which {}? Type `{}` for the list.", what, listing)
    if (found := match(typed, choices)) is not None:
        return found
    shown = excerpt(typed)
    by_key = {name_key(name): choice for choice in choices for name in choice.names}
    for key in get_close_matches(name_key(shown), by_key, n=1):
        raise Refusal(
            'There is no {} called "{}". Did you mean {}? Type `{}` for the list.',
            what,
            shown,
            by_key[key].names[0],
            listing,
        )
    raise Refusal('There is no {} called "{}". Type `{}` for the list.', what, shown, listing)


def number(typed: str, what: str, least: int = 1, most: int = LARGEST_AMOUNT) -> int:
    text = typed.strip().replace("−", "-")
    if _WHOLE_NUMBER.fullmatch(text[1:] if text.startswith(("+", "-")) else text):
        value = int(text.replace(",", ""))
        if least <= value <= most:
            return value
    raise Refusal("{} must be a whole number from {} to {}.", what, f"{least:,}", f"{most:,}")


def first_word(typed: str) -> tuple[str, str]:
    """The first word in lower case, and the rest. An = may stand between them."""
    first, *rest = re.split(r"\s*=\s*|\s+", typed.strip(), maxsplit=1)
    return first.lower(), "".join(rest)


def split_amount(typed: str) -> tuple[int | None, str]:
    """The number and the name in "3 arrows" or "arrows 3". None is no number at all."""
    words = typed.replace("=", " ").split()
    if len(words) > 1 and words[0].lower() in ("a", "an"):
        words[0] = "1"
    elif len(words) > 1 and words[0].lower() in ("the", "my", "some"):
        del words[0]
    for place in (0, -1):
        if words and _LOOKS_NUMERIC.match(words[place]):
            return number(words.pop(place).strip("x"), "An amount"), " ".join(words)
    return None, " ".join(words)
