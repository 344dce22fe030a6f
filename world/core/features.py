"""Declares what a feature adds to the game, and finds the features that are installed.

docs/developers/plugins.md shows how to write one.
"""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from django.db.models import Model
    from django.urls import URLPattern, URLResolver

    from world.core.protocols import Character, Session
    from world.records.models import AccountRecord, CharacterRecord

ENTRY_POINT_GROUP = "dreamhall.features"

# Names and contents, for an export: see `world.core.exports`.
type Files = Iterable[tuple[str, Any]]


@dataclass(frozen=True)
class Round:
    """Work that is done every so many seconds, in a transaction, while every player waits.

    With `find`, `act` is called for each thing that it finds, in a transaction for each. Unless
    `finishes` is set, it stops after a few milliseconds, and `find` is asked again once players
    have had a turn. One that `repeats` has no `find`, and goes on while `act` gives True. A round
    that `can_wait` is skipped while the game is nearly always busy.
    """

    seconds: int
    act: Callable[..., object]
    find: Callable[[], Iterable[Any]] | None = None
    finishes: bool = False
    can_wait: bool = False
    repeats: bool = False


@dataclass(frozen=True)
class Link:
    """A link at the top of every page of the site. Those of lower rank come first."""

    label: str
    address: str
    rank: int = 50
    # Shown only to someone who is logged in, among the links to their own things.
    for_players: bool = False
    # A pattern for the addresses at which it is marked as current, if not all that begin with it.
    covers: str = ""


@dataclass(frozen=True, kw_only=True)
class Published:
    """One thing that a player has put before others."""

    # As it reads in a sentence: "thread 12, Rain". It must not name an author who is masked.
    label: str
    # Its words, which a report quotes.
    text: str
    # More of them, which a take-down keeps but a report must not give away.
    unquoted: Sequence[str] = ()
    author_id: int | None
    # The Group whose GMs may take it down. Staff always may.
    group_id: int | None = None
    # Other characters whose work it is, and who are told too.
    also_told: Sequence[int] = ()
    # While it is down these fields of the live `record` hold these values, and their own are kept
    # as JSON. With no blanks, whatever shows it must leave out `Takedown.ids(kind)`.
    record: Any = None
    blanks: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Publishable:
    """A kind of thing that can be reported, taken down and put back."""

    # One word, as players type it: `report thread 12=TEXT`.
    name: str
    # What they type after that word, for the list of kinds.
    usage: str = "NUMBER"
    # The id of the one that a character means by what they typed, if they may see it.
    find: Callable[[Character, str], int | None]
    # By its id, even while it is down. None if it no longer exists.
    load: Callable[[int], Published | None]
    # Given the id, and whether it is now down, for anything else that must follow.
    changed: Callable[[int, bool], object] | None = None
    # False if what the blanks replaced is to be erased with its author's account.
    outlives_author: bool = False


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that one feature adds. Only the name is required."""

    name: str
    # Command classes, for everyone who is logged in.
    commands: Sequence[type] = ()
    # By the class of event. Features hear of one in the order in which they are installed.
    listeners: Mapping[type, Callable[[Any], object]] = field(default_factory=dict)
    rounds: Sequence[Round] = ()
    # Builders, by the name that `panels.stale` marks them with.
    panels: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    rule_systems: Sequence[Any] = ()
    publishes: Sequence[Publishable] = ()
    # What a client may send beside typed lines, by name. Each is given the signal's JSON.
    signals: Mapping[str, Callable[[Session, bytes], object]] = field(default_factory=dict)

    # A folder of Markdown pages, each named for a command, or else listed in `guides`.
    help: Path | None = None
    guides: Sequence[str] = ()

    urls: Sequence[URLPattern | URLResolver] = ()
    templates: Path | None = None
    links: Sequence[Link] = ()

    # These run off the game's thread, so they may read only plain models.
    export: Callable[[CharacterRecord], Files] | None = None
    export_account: Callable[[AccountRecord], Files] | None = None
    # When an account is deleted: the rows that go with a character, by the field that names it,
    # and whatever else must be done for each character and for the account.
    own_rows: Sequence[tuple[type[Model], str]] = ()
    erase: Callable[[CharacterRecord], object] | None = None
    erase_account: Callable[[AccountRecord], object] | None = None


class BrokenPlugin(Exception):
    """It stops the start, and is all that the operator is shown."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(
            f"The plugin {name} is broken: {cause.rstrip('.')}. Mend it or uninstall it."
        )


def describe(error: BaseException, package: str) -> str:
    """In one line, with the last place in that package that it passed through."""
    places = [
        f", at line {line} of {frame.f_code.co_filename}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{package}.")
    ]
    said = ", ".join([str(error).rstrip("."), *getattr(error, "__notes__", ())])
    return f"{type(error).__name__}: {' '.join(said.split())}{''.join(places[-1:])}"


def plugins() -> list[EntryPoint]:
    return sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)


@cache
def installed() -> tuple[Feature, ...]:
    """Dreamhall's own, lowest first, and then the plugins, by name."""
    found: list[Feature] = [*map(import_string, settings.DREAMHALL_FEATURES)]
    for point in plugins():
        feature = _load(point)
        if any(other.name == feature.name for other in found):
            cause = f"{point.value} is named {feature.name!r}, and so is another feature"
            raise BrokenPlugin(point.name, cause)
        found.append(feature)
    return tuple(found)


def _load(point: EntryPoint) -> Feature:
    try:
        feature = point.load()
    except (Exception, SystemExit) as error:
        raise BrokenPlugin(
            point.name, describe(error, point.value.split(":")[0].split(".")[0])
        ) from error
    if not isinstance(feature, Feature):
        cause = f"{point.value} is of the type {type(feature).__name__}, and not a Feature"
        raise BrokenPlugin(point.name, cause)
    return feature
