"""Builds the Dreams, Groups and channels that every game starts with."""

from importlib.resources import files
from typing import NamedTuple

from world.blueprint.reading import read
from world.core import lookup, signposts
from world.dreams import plans
from world.groups import groups
from world.npcs import placing
from world.records.models import Channel, DreamRecord
from world.rules.charter import Terms
from world.social import channels
from world.starter import first_texts


class _Starter(NamedTuple):
    file: str
    allows_emits: bool = True
    allows_copies: bool = False
    terms: Terms | None = None
    continuity: str = ""
    # The key of a room, and the name of who waits there.
    sparring: tuple[str, str] | None = None


_GOLDWYN = (
    "Goldwyn is a town of the Dragonlands, where furres live by trade, craft and the sword. "
    "Play someone who could live here. Before you invent a faction, a power or a people, "
    "ask with a request."
)
_FAIRE = (
    "Faire is a meeting ground for travelers of every shape. Give others' characters their "
    "due, and talk it over before you change the place itself."
)
_STARTERS = (
    _Starter(lookup.FOYER),
    _Starter("tavern", allows_emits=False),
    _Starter(
        "goldwyn",
        terms=Terms(rules="furre", cool=2, play="strict", text=_GOLDWYN),
        continuity="Dragonlands",
        sparring=("practice-yard", "Sergeant Bram"),
    ),
    _Starter(
        "faire",
        terms=Terms(rules="furryfaire", cool=2, play="strict", text=_FAIRE),
        sparring=("lists", "Marshal Ode"),
    ),
    _Starter(signposts.MYSTERY, allows_emits=False, allows_copies=True),
)


def lay_down() -> list[str]:
    """Build what this game has never had. What staff have changed is left alone."""
    for name in channels.EVERYONES:
        Channel.objects.get_or_create(name=name, group=None)
    present = set(DreamRecord.objects.exclude(starter=None).values_list("starter", flat=True))
    laid = [_lay(starter) for starter in _STARTERS if starter.file not in present]
    first_texts.lay_down()
    return laid


def _lay(starter: _Starter) -> str:
    plan = read(files("world").joinpath("starter", f"{starter.file}.toml").read_bytes())
    group = starter.terms and groups.establish(
        plan.name, starter.terms, continuity=starter.continuity
    )
    # A game that has put our places away is not given a new one by an upgrade.
    has_own_world = DreamRecord.objects.filter(is_retired=True).exists()
    dream = plans.raise_dream(
        plan,
        starter=starter.file,
        is_open=not has_own_world,
        is_retired=has_own_world,
        allows_emits=starter.allows_emits,
        allows_copies=starter.allows_copies,
        group=group,
    )
    if group and starter.sparring:
        key, name = starter.sparring
        yard = lookup.room(plans.room_ids(dream)[key])
        placing.place(yard, group, name, "", is_sparring_partner=True)
    return plan.name
