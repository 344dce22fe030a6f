"""Defines the events that scenes publish. `world.core.events` says how they are heard."""

from dataclasses import dataclass
from datetime import timedelta

from world.core.protocols import Character, Room
from world.records.models import Entry, Scene
from world.text.speech import Utterance


@dataclass(frozen=True)
class Posting:
    """Anything is about to enter a room's record. The game's own lines have no author."""

    room: Room
    author: Character | None
    kind: Entry.Kind
    utterance: Utterance


@dataclass(frozen=True)
class Posted:
    """An entry has been stored and told. Only `entry.audience` may learn of it, if it has one."""

    room: Room
    author: Character | None
    entry: Entry


@dataclass(frozen=True)
class Posed:
    """Someone has taken their turn in the story, by speech, a pose or an emit."""

    room: Room
    author: Character


@dataclass(frozen=True)
class Speaking:
    """Answer with details for the entry, such as who understands its language."""

    room: Room
    author: Character
    utterance: Utterance
    language: str


@dataclass(frozen=True)
class SeekingProp:
    """Before a Serendipity roll. Answer with the seeker's INTL, and whether they are Lucky.

    A third item may name the stat that stands for INTL, as "Mental 3".
    """

    room: Room
    seeker: Character


@dataclass(frozen=True)
class TimePassed:
    """A GM has let story time pass."""

    room: Room
    span: timedelta


@dataclass(frozen=True)
class WaitEnded:
    """A Timestop has lifted, and someone who waited at the door may go in."""

    waiter: Character
    room: Room


@dataclass(frozen=True)
class SceneBegan:
    """The room has been told of a new scene, whose first entry is yet to be stored."""

    room: Room


@dataclass(frozen=True)
class SceneEnding:
    """The room's scene is about to end, and can still take entries."""

    room: Room


@dataclass(frozen=True)
class SceneEnded:
    """The room has no open scene now."""

    room: Room
    scene: Scene


@dataclass(frozen=True)
class SceneCarried:
    """A live scene has left its room, and goes on slowly on this stage."""

    room: Room
    stage: Room


@dataclass(frozen=True)
class Portraying:
    """Answer with the paths of these characters' small portraits, by id. Any thread may ask."""

    character_ids: frozenset[int]


@dataclass(frozen=True)
class SceneShared:
    """All who were there have agreed that anyone may read its log."""

    scene: Scene
