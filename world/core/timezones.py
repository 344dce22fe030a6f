"""Reads a time zone's IANA name, and gives the time on a player's own clock."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from world.records.models import AccountRecord
from world.text.message import Refusal
from world.text.zones import names

_HOURS = re.compile(r"([0-9]{1,2})(?::00)? ?(?:-|to) ?([0-9]{1,2})(?::00)?")


def named(typed: str) -> str:
    """By its whole name, or by its city if that is in one zone only."""
    wanted = "_".join(typed.lower().split())
    found = [name for name in names() if name.lower() == wanted] or [
        name for name in names() if name.lower().endswith(f"/{wanted}")
    ]
    if len(found) != 1:
        raise Refusal(
            "That names no one time zone. Give a region and its largest city, "
            "as in `set timezone Europe/Paris` or `set timezone America/New_York`."
        )
    return found[0]


def local(when: datetime, account: AccountRecord) -> datetime:
    """As that player's clock shows it."""
    return when.astimezone(ZoneInfo(account.timezone))


def read_hours(typed: str) -> tuple[int, int] | None:
    """Two different whole hours of the day, from words such as 22-8."""
    found = _HOURS.fullmatch(typed.lower())
    hours = [int(hour) for hour in found.groups()] if found else []
    if not hours or max(hours) > 24 or hours[0] % 24 == hours[1] % 24:
        return None
    return hours[0] % 24, hours[1] % 24
