"""Lists the names of the time zones."""

from functools import cache
from importlib.resources import files


@cache
def names() -> tuple[str, ...]:
    """From tzdata's list, since `available_timezones` opens every zone's file."""
    return tuple(sorted(files("tzdata").joinpath("zones").read_text("ascii").split()))
