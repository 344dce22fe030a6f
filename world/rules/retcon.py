"""Furre!'s Retcon rule, and the mending of typos, which has the same limits."""

import re
from datetime import timedelta

from world.text.clean import straighten
from world.text.message import Refusal
from world.text.wording import duration

WINDOW = timedelta(minutes=20)


def check_changeable(*, age: timedelta, is_struck: bool, dice_involved: bool) -> None:
    if dice_involved:
        raise Refusal(
            "You have rolled dice with or since your last post, so it stands: "
            "what the dice have touched has happened. Use `ooc` to explain instead."
        )
    if is_struck:
        raise Refusal("Your latest post is already retconned, and earlier ones stand.")
    if age > WINDOW:
        raise Refusal(
            "Your last post is too old to change: the limit is {}. Use `ooc` to explain instead.",
            duration(WINDOW),
        )


def find_typo(text: str, old: str) -> list[tuple[int, int]]:
    """Where `old` stands in the text, by the strictest reading that finds it at all."""
    text, pattern = straighten(text), re.escape(straighten(old))
    for flags in (re.NOFLAG, re.IGNORECASE):
        for shape in (rf"(?<!\w){pattern}(?!\w)", pattern):
            if places := [match.span() for match in re.finditer(shape, text, flags)]:
                return places
    return []
