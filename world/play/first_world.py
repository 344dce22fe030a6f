"""The Dreams that every game starts with."""

from importlib.resources import files

from world.blueprint.reading import read
from world.play import dreams, lookup
from world.records.models import DreamRecord

_STARTERS: dict[str, dict[str, object]] = {
    lookup.FOYER: {},
    "tavern": {"allows_emits": False},
}


def lay_down() -> list[str]:
    """Build those that this game has never had. What staff have changed is left alone."""
    present = set(DreamRecord.objects.exclude(starter=None).values_list("starter", flat=True))
    laid = []
    for starter, settings in _STARTERS.items():
        if starter not in present:
            plan = read(files("world").joinpath("starter", f"{starter}.toml").read_bytes())
            dreams.raise_from(plan, starter=starter, is_open=True, **settings)
            laid.append(plan.name)
    return laid
