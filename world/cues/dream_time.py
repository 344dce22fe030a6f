"""Tells the time on a Dream's own clock, which has a time zone and may run fast."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from world.core import clock

if TYPE_CHECKING:
    from world.core.protocols import Dream

_DAY = 86_400


def since_midnight(dream: Dream) -> float:
    """In the Dream's seconds."""
    now = clock.now()
    offset = now.astimezone(ZoneInfo(dream.record.timezone)).utcoffset() or timedelta()
    return (now + offset).timestamp() * dream.record.clock_speed % _DAY


def hour(dream: Dream) -> int:
    return int(since_midnight(dream) // 3_600)


def shown(dream: Dream) -> str:
    return f"{hour(dream)}:{int(since_midnight(dream) // 60 % 60):02}"


def until(dream: Dream, seconds: int) -> float:
    """Our seconds, until it is next that long after the Dream's midnight."""
    return ((seconds - since_midnight(dream)) % _DAY or _DAY) / dream.record.clock_speed
