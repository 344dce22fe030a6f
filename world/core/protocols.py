"""Says what `world` needs of a character, a room, a Dream, an account and a session.

The classes in `typeclasses` satisfy these, so `world` need not import them.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Iterator
from datetime import datetime
from typing import Any, Protocol

from twisted.internet.defer import Deferred

from world.core.public_ids import Stream
from world.core.runtime.session_state import BrokenPaste, SessionState
from world.records import models
from world.text.message import Block


class Account(Protocol):
    """A person. Other players never see it: they meet only its characters."""

    id: int
    username: str
    password: str
    is_active: bool
    record: models.AccountRecord
    # The characters that this person ignores, each with the id of its account.
    ignored: dict[int, int]

    @property
    def has_staff_rights(self) -> bool: ...
    def set_unusable_password(self) -> None: ...
    def save(self, **options: Any) -> None: ...


class Dream(Protocol):
    """A place of one or more rooms, with an owner who says who comes in."""

    id: int
    record: models.DreamRecord
    # A cache, which a rollback empties.
    derived: dict[str, Any]

    @property
    def name(self) -> str: ...
    @property
    def group(self) -> models.Group | None: ...
    @property
    def occupants(self) -> list[Character]: ...
    @property
    def entry(self) -> Room: ...


class Room(Protocol):
    """Whoever starts or ends a scene, a Timestop or a fight assigns it here."""

    id: int
    record: models.RoomRecord
    scene: models.Scene | None
    timestop: models.Timestop | None
    fight: models.Fight | None
    # Set if this is the stage of a slow scene.
    slow: models.SlowScene | None
    posers: dict[int, deque[int]]
    last_nudge: tuple[int, int] | None

    @property
    def name(self) -> str: ...
    @property
    def full_name(self) -> str: ...
    @property
    def is_ic(self) -> bool: ...
    @property
    def dream(self) -> Dream: ...
    @property
    def characters(self) -> list[Character]:
        """Those in its scene: on a stage the cast, wherever they are, and else its occupants."""

    @property
    def occupants(self) -> list[Character]: ...

    def flush_from_cache(self, force: bool) -> None: ...


class Viewer(Protocol):
    """All that decides how an entry looks to someone: a character, or the reader of a log."""

    id: int

    @property
    def acquaintances(self) -> set[tuple[int, int]]: ...
    @property
    def ignored(self) -> Container[int]: ...
    @property
    def sees_emitters(self) -> bool: ...
    @property
    def reads_fights_briefly(self) -> bool: ...


class Character(Protocol):
    id: int
    record: models.CharacterRecord
    player: Account
    db_location_id: int
    # The ids of the rooms whose fights it is in, by the id of each fight's Group.
    fights: dict[int, int]
    # Caches, which a rollback empties.
    acquaintances: set[tuple[int, int]]
    memberships_read: dict[int, models.Membership]
    open_sheets: dict[tuple[int, str], Any]
    portrait_read: dict[int, str]
    questions_read: list[models.Question] | None
    saved_marks: dict[str, int]

    @property
    def name(self) -> str: ...
    @property
    def their(self) -> str: ...
    @property
    def is_in_world(self) -> bool: ...
    @property
    def room(self) -> Room: ...
    @property
    def command_sets(self) -> tuple[str, ...]: ...
    @property
    def ignored(self) -> Container[int]: ...
    @property
    def sees_emitters(self) -> bool: ...
    @property
    def reads_fights_briefly(self) -> bool: ...
    def stand_in(self, room: Room | None) -> None: ...
    def ignores(self, other_id: int | None) -> bool: ...
    def blocks(self, other: Character) -> bool: ...


class Session(Protocol):
    """One connection. `typeclasses.sessions` explains each field."""

    sessid: int
    address: str
    # The id of the character that it plays.
    puid: int | None
    sessionhandler: Any
    capture: Callable[[str], None] | None
    broken_paste: BrokenPaste | None
    pending: Deferred[Any] | None
    deferred_seconds: float
    unshown: Iterator[Block] | None
    behind: dict[Stream, int]
    browser: str
    last_typed: datetime
    is_hiding_typing: bool
    wants_screen_reader: bool
    wants_events: bool
    takes_changes: bool
    marks_own_reading: bool
    viewing: int | None
    panels: dict[str, bytes]

    @property
    def account(self) -> Account | None: ...
    @property
    def character(self) -> Character: ...
    @property
    def command_sets(self) -> tuple[Any, ...]: ...
    def execute_cmd(self, raw_string: str) -> None: ...
    def when_free(self) -> Deferred[Any]: ...
    def restore_state(self, state: SessionState) -> None: ...
