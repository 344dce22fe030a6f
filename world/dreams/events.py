"""Defines the events that Dreams publish. `world.core.events` says how they are heard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from world.blueprint.plan import DreamPlan, Rename, RoomPlan
from world.core.protocols import Character, Dream, Room
from world.records.models import Exit, Group, Npc


@dataclass(frozen=True)
class Manner:
    """How a move is made. One that is not chosen, such as `stop` or an ejection, always happens."""

    is_chosen: bool = True
    # Evennia's word for it, and whatever else `move_to` was given for the hooks.
    move_type: str = "move"
    options: Mapping[str, object] = field(default_factory=dict)
    is_quiet: bool = False
    calls_hooks: bool = True


@dataclass(frozen=True)
class TakingExit:
    """Someone whom the door would let through is about to take an exit. False holds them."""

    character: Character
    way: Exit
    manner: Manner


@dataclass(frozen=True)
class Moving:
    """Someone is about to go somewhere by choice. Nothing may refuse `stop` or an ejection.

    To hold them without undoing the rest of the command, tell them why and answer False.
    """

    character: Character
    origin: Room
    destination: Room
    manner: Manner


@dataclass(frozen=True)
class Departed:
    """A move has begun, and cannot be refused. The character is still in the room."""

    character: Character
    room: Room
    destination: Room
    manner: Manner


@dataclass(frozen=True)
class Moved:
    """A move from one room to another is complete."""

    character: Character
    origin: Room
    destination: Room
    manner: Manner
    way: Exit | None = None


@dataclass(frozen=True)
class Left:
    """Someone is out of a room, by moving or by logging out."""

    character: Character
    room: Room


@dataclass(frozen=True)
class Admitted:
    """Someone is certain to enter a room, and is not in it yet."""

    character: Character
    room: Room


@dataclass(frozen=True)
class Entered:
    """Someone is in a room, by moving or by logging in, and has been shown it."""

    character: Character
    room: Room


@dataclass(frozen=True)
class LookingAtRoom:
    """Answer with a row for the room's summary: a label and its text."""

    viewer: Character
    room: Room


@dataclass(frozen=True)
class LookingAtCharacter:
    """Answer with a list of sentences, for what anyone can see of them."""

    viewer: Character
    character: Character
    room: Room


@dataclass(frozen=True)
class LookingAtNpc:
    """Answer with a list of blocks, for under its description."""

    viewer: Character
    npc: Npc
    room: Room


@dataclass(frozen=True)
class Looked:
    """Someone is being shown an exit, an NPC or a thing. `name` is its whole name."""

    viewer: Character
    room: Room
    name: str


@dataclass(frozen=True)
class Unrecognised:
    """A line is no command and no exit. Answer True to take it. It may hold a password."""

    character: Character
    line: str


@dataclass(frozen=True)
class Illustrating:
    """Answer with a list of blocks for under the heading of a room, or of a character in it.

    It is not asked about a stranger, or someone whom the viewer ignores.
    """

    viewer: Character
    room: Room
    character: Character | None = None


@dataclass(frozen=True)
class CharterOffered:
    """Someone is being asked to accept a Charter, and must be shown it."""

    character: Character
    group: Group


@dataclass(frozen=True)
class Building:
    """A building step is about to be taken. A listener may refuse it, or add to its `changes`."""

    builder: Character
    dream: Dream
    # By key. A plan of None removes the room.
    changes: dict[str, RoomPlan | None]
    renames: Sequence[Rename]


@dataclass(frozen=True)
class Built:
    """A Dream's plan has changed, by a step or an undo. With no `changes`, it is all new."""

    dream: Dream
    changes: Mapping[str, RoomPlan | None] = field(default_factory=dict)


@dataclass(frozen=True)
class ReadingFile:
    """A Dream file is about to be imported. This is in a thread: read only the plan.

    A `Fault` that a listener raises is given its line of the file.
    """

    plan: DreamPlan


@dataclass(frozen=True)
class Reset:
    """A Dream has been put back as it was built."""

    dream: Dream


@dataclass(frozen=True)
class RoomRemoved:
    """A builder has taken a room out of a Dream."""

    room: Room
    dream: Dream


@dataclass(frozen=True)
class CharterAccepted:
    """`errand` is what was given to `travel.put_charter`."""

    character: Character
    group: Group
    errand: dict[str, int | None]


@dataclass(frozen=True)
class LeftGroup:
    """Someone has left a Group, or been removed from it."""

    character: Character
    group: Group
