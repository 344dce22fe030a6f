"""Reads a length of time, such as "3 days" or "90m"."""

import re
from datetime import timedelta

from world.text.message import Refusal

_LONGEST = timedelta(days=3_650)
_MINUTES = {"m": 1, "h": 60, "d": 1_440, "w": 10_080, "y": 525_600}
_SPAN = re.compile(
    r"\s*([0-9]{1,7}|an? )\s*"
    r"(m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?)?|y(?:ears?)?)"
    r"\b[\s,:;]*(.*)",
    re.IGNORECASE | re.DOTALL,
)


def read_span(typed: str) -> tuple[timedelta, str]:
    """The length of time that the text opens with, and the rest of the text."""
    found = _SPAN.fullmatch(typed)
    if not found:
        raise Refusal("Give a length of time, such as `30 minutes`, `2 hours` or `3 days`.")
    amount = int(found[1]) if found[1].isdigit() else 1
    minutes = amount * _MINUTES[found[2][0].lower()]
    if not 0 < minutes <= _LONGEST // timedelta(minutes=1):
        raise Refusal("A length of time runs from a minute to ten years.")
    return timedelta(minutes=minutes), found[3].strip()
