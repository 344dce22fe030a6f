"""Defines `Session`: one connection, as the game sees it."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

from django.utils.module_loading import import_string
from evennia.server.serversession import ServerSession
from evennia.utils.utils import class_from_module
from twisted.internet.defer import Deferred, succeed

from typeclasses import command_sets, messages
from world.accounts import presence, welcome
from world.core import clock, lookup, online
from world.core.protocols import Account, Character
from world.core.public_ids import Stream
from world.core.runtime.session_state import BrokenPaste, SessionState
from world.core.transaction import guarded, joined
from world.text.clean import clean
from world.text.message import Block


@cache
def _shared_command_set(path: str) -> Any:
    """One instance serves every player, where stock builds every command anew for each."""
    return class_from_module(path)()


class Session(ServerSession):  # type: ignore[misc]
    sessid: int
    address: str
    puid: int | None
    uid: int | None

    def __init__(self) -> None:
        super().__init__()
        # While set, this takes the typed lines instead of the command handler.
        self.capture: Callable[[str], None] | None = None
        self.broken_paste: BrokenPaste | None = None
        self.pending: Deferred[Any] | None = None
        # What its last line has cost the game since the command returned.
        self.deferred_seconds = 0.0
        # The rest of some long output, for `more`.
        self.unshown: Iterator[Block] | None = None
        # Which browser's login to the site opened it, if one did.
        self.browser = ""
        self.last_typed: datetime = clock.now()
        self.is_hiding_typing = False
        self.wants_screen_reader = False
        self.wants_events = False
        # Its client can mend a panel from a `Changed` event.
        self.takes_changes = False
        # Its client says what has been read, so what it has merely been shown does not count.
        self.marks_own_reading = False
        # The id of the stage whose slow scene its client has open, if it has one.
        self.viewing: int | None = None
        # Kept by `world.social.catch_up`.
        self.behind: dict[Stream, int] = {}
        # What its client was last sent, by the event's name.
        self.panels: dict[str, bytes] = {}

    # Stock compares addresses, which would make a whole club one session.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__

    @property
    def account(self) -> Account | None:
        """Looked up, not held: Evennia saves it, which would put a stale copy back in the cache."""
        return lookup.account(self._account_id) if self._account_id else None

    @account.setter
    def account(self, account: Account | None) -> None:
        self._account_id = account.id if account else None

    @property
    def character(self) -> Character:
        assert self.puid is not None
        return lookup.character(self.puid)

    @property
    def puppet(self) -> Character | None:
        return self.character if self.puid else None

    @puppet.setter
    def puppet(self, character: None) -> None:
        """Stock clears it as it starts. `online.link` is what sets it."""

    def data_out(self, text: Any = None, options: Any = None, **extras: Any) -> None:
        messages.check_extras(extras)
        with joined():
            messages.show(self, text, options or {})

    def execute_cmd(self, raw_string: str, session: Any = None) -> None:
        with joined():
            import_string("commands.intake.dispatch")(session or self, clean(raw_string).strip())

    def when_free(self) -> Deferred[Any]:
        """Fires when the last line has been dealt with, a password's hashing included."""
        pending, self.pending = self.pending, None
        return pending or succeed(None)

    @property
    def command_sets(self) -> tuple[Any, ...]:
        """Stock also asks every object in the room for its own, for every command."""
        if not self.puid:
            return (_shared_command_set("commands.sets.Arriving"),)
        ours = tuple(map(_shared_command_set, self.character.command_sets))
        return command_sets.in_force(self, ours)

    def get_cmdsets(self, *args: object, **kwargs: object) -> tuple[None, list[Any]]:
        return None, list(self.command_sets)

    def data_in(self, **kwargs: object) -> None:
        """Stock input functions are off: lines arrive by `commands.intake`."""

    def at_sync(self) -> None:
        with guarded(self):
            welcome.greet(self)

    def at_login(self, account: Account) -> None:
        self.account, self.uid, self.logged_in = account, account.id, True

    def saved_state(self) -> SessionState:
        capture = None if self.capture is None else getattr(self.capture, "memo", ())
        return SessionState(
            self.puid,
            self._account_id,
            self.last_typed,
            self.wants_events,
            self.wants_screen_reader,
            self.is_hiding_typing,
            capture,
            self.marks_own_reading,
            self.behind,
            self.broken_paste,
            self.browser,
            self.viewing,
            self.takes_changes,
        )

    def restore_state(self, state: SessionState) -> None:
        """All but its capture, which is for `commands.resuming`."""
        online.link(self, state.character_id)
        self._account_id = self.uid = state.account_id
        self.logged_in = state.account_id is not None
        self.last_typed, self.wants_events = state.last_typed, state.wants_events
        self.wants_screen_reader = state.wants_screen_reader
        self.is_hiding_typing, self.broken_paste = state.is_hiding_typing, state.broken_paste
        self.marks_own_reading, self.behind = state.marks_own_reading, state.behind
        self.browser, self.viewing = state.browser, state.viewing
        self.takes_changes = state.takes_changes

    def at_disconnect(self, reason: str | None = None) -> None:
        if self.puid:
            with guarded(self):
                presence.lose_link(self)
        self.logged_in = False
