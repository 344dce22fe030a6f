"""Decides when a day of rest turns, which a Group may set under any rule system."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta

from world.text.message import Refusal

DAWN = "dawn"
_HOUR = re.compile(r"([01]?[0-9]|2[0-3])(?::00)?(?: ?utc)?", re.IGNORECASE)


def read_dawn(typed: str) -> str:
    """The value to store, as the Charter shows it."""
    if not (found := _HOUR.fullmatch(typed.strip())):
        raise Refusal("Give the hour in UTC at which a day of rest turns, from 0 to 23: `dawn 9`.")
    return f"{int(found[1]):02}:00 UTC"


def day_at(moment: datetime, options: Mapping[str, str]) -> date:
    return (moment - timedelta(hours=int(options.get(DAWN, "00")[:2]))).date()
