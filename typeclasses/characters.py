"""Defines `Character`, whom a player plays, and chooses its command sets."""

import re
from collections.abc import Container
from functools import cached_property
from typing import TYPE_CHECKING, Any

from evennia.objects.objects import DefaultCharacter, DefaultRoom
from evennia.utils import ansi
from evennia.utils.utils import inherits_from, make_iter

from typeclasses import hooks, messages
from typeclasses.objects import Object, Recorded
from typeclasses.unsupported import Unsupported
from world.core import lookup, online, protocols, transaction
from world.core.actors import Actor
from world.core.panels import stale
from world.core.protocols import Account, Room
from world.dreams import travel
from world.dreams.events import Manner
from world.records.models import (
    CharacterRecord,
    Combatant,
    Introduction,
    Membership,
    Question,
    ReadMark,
)
from world.scenes import speaking, strangers
from world.text.names import name_key
from world.text.speech import Utterance

if TYPE_CHECKING:
    from world.sheets.sheets import OpenSheet

_GENDERS = {"she": "female", "he": "male", "it": "neutral"}
_NUMBERED = re.compile(r"(.+)-([1-9][0-9]{0,3})")


def _has_start(name: str, key: str) -> bool:
    """Whether the name begins so, from any of its words on."""
    words = name.split()
    return any(name_key(" ".join(words[at:])).startswith(key) for at in range(len(words)))


class _Sessions(list[protocols.Session]):
    """A character's connections, as Evennia's `sessions` gives them."""

    def get(self, sessid: int | None = None) -> list[protocols.Session]:
        return [one for one in self if sessid in (None, one.sessid)]

    all = get

    def count(self) -> int:  # type: ignore[override]
        return len(self)


class Character(Recorded, Object, DefaultCharacter):  # type: ignore[misc]
    @cached_property
    def record(self) -> CharacterRecord:
        return CharacterRecord.objects.get(pk=self.id)

    @cached_property
    def player(self) -> Account:
        return lookup.account(self.record.account_id)

    @cached_property
    def open_sheets(self) -> "dict[tuple[int, str], OpenSheet | None]":
        """Kept by `world.sheets.sheets`, by Group and rule system."""
        return {}

    @cached_property
    def questions_read(self) -> list[Question] | None:
        """Kept by `world.core.questions`."""
        return None

    @cached_property
    def memberships_read(self) -> dict[int, Membership]:
        """Kept by `world.core.membership`, by Group."""
        return {}

    @cached_property
    def acquaintances(self) -> set[tuple[int, int]]:
        """Whose names it knows, as the ids of a Group and a character."""
        known = Introduction.objects.filter(knower_id=self.id)
        return set(known.values_list("group_id", "known_id"))

    @cached_property
    def portrait_read(self) -> dict[int, str]:
        """Kept by `world.pictures.portraits`: its portrait's path, by its own id."""
        return {}

    @cached_property
    def saved_marks(self) -> dict[str, int]:
        """Kept by `world.social.read_marks`, by conversation."""
        saved = ReadMark.objects.filter(character_id=self.id)
        return dict(saved.values_list("conversation", "position"))

    @cached_property
    def fights(self) -> dict[int, int]:
        """The rooms whose fights it is in, by Group. `world.fights.bouts` keeps it true."""
        seats = Combatant.objects.filter(character_id=self.id, has_left=False)
        return dict(seats.values_list("fight__group", "fight__room"))

    @property
    def fighting(self) -> tuple[int, str] | None:
        """The id and the rules of the fight that it is in, where it stands."""
        fight = self.room.fight if self.db_location_id in self.fights.values() else None
        return (fight.pk, fight.rules) if fight else None

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def their(self) -> str:
        """The possessive that goes with its pronouns."""
        subject, *others = self.record.pronouns.lower().split("/")
        usual = {"she": "her", "he": "his", "it": "its"}
        return usual.get(subject, others[1] if len(others) > 1 else "their")

    @property
    def ignored(self) -> Container[int]:
        return self.player.ignored

    @property
    def sees_emitters(self) -> bool:
        return self.player.record.sees_emitters

    @property
    def reads_fights_briefly(self) -> bool:
        return self.player.record.reads_fights_briefly

    def ignores(self, other_id: int | None) -> bool:
        return other_id in self.player.ignored

    def blocks(self, other: protocols.Character) -> bool:
        """Private contact is stopped from every character of an ignored one's player."""
        return other.record.account_id in self.player.ignored.values()

    @property
    def is_in_world(self) -> bool:
        """Whether it stands in a room: played now, or its link was lost a moment ago."""
        return self.db_location_id is not None

    @property
    def room(self) -> Room:
        return lookup.room(self.db_location_id)

    @property
    def command_sets(self) -> tuple[str, ...]:
        """Worked out from the records each time, so that a crash cannot leave one behind."""
        combat = (f"commands.combat.Fighting_{self.fighting[1]}",) if self.fighting else ()
        return ("commands.sets.Playing", *combat)

    def commands_changed(self) -> None:
        stale.character(self.id, stale.Panel.COMMANDS)

    def stand_in(self, room: Room | None) -> None:
        """For `world.dreams.movement` alone."""
        DefaultCharacter.location.fset(self, room)

    # The rest is Evennia's own interface. docs/developers/evennia.md says where it differs.

    @property
    def location(self) -> Room | None:
        return self.room if self.is_in_world else None

    @location.setter
    def location(self, room: Room | None) -> None:
        if room != self.location and not self.move_to(room, quiet=True, move_hooks=False):
            raise Unsupported("Setting location past a barred door", "see what move_to answers")

    @property
    def account(self) -> Account:
        return self.player

    @property
    def sessions(self) -> _Sessions:
        return _Sessions(online.sessions_of(self))

    @property
    def is_connected(self) -> bool:
        return online.is_connected(self)

    @property
    def idle_time(self) -> float | None:
        return online.idle_time(self).total_seconds() if self.is_connected else None

    @property
    def gender(self) -> str:
        """For $pron."""
        return _GENDERS.get(self.record.pronouns.lower().split("/")[0], "plural")

    def get_display_name(self, looker: Any = None, **options: Any) -> str:
        """The short description, to someone who has not been introduced."""
        is_seen = isinstance(looker, Character) and looker.is_in_world
        return strangers.known_as(looker, self) if is_seen else self.name

    def msg(
        self,
        text: Any = None,
        from_obj: Any = None,
        session: Any = None,
        options: dict[str, Any] | None = None,
        **extras: Any,
    ) -> None:
        sessions = make_iter(session) if session else online.sessions_of(self)
        messages.send(self, self.player, sessions, text, from_obj, options, extras)

    def execute_cmd(self, raw_string: str, session: Any = None) -> None:
        if not (session or self.is_connected):
            raise Unsupported("execute_cmd with nobody connected", "call the function in `world`")
        (session or self.sessions[0]).execute_cmd(raw_string)

    def get_search_result(self, searchdata: Any, **how: Any) -> Any:
        """By the names that this character knows, so that a search unmasks nobody."""
        candidates = how.get("candidates")
        if candidates is None or how.get("attribute_name") or not isinstance(searchdata, str):
            return super().get_search_result(searchdata, **how)
        kinds, tags = make_iter(how.get("typeclass") or ()), how.get("tags") or ()
        names = {
            one: one.get_display_name(self)
            for one in candidates
            if one.id not in online.withdrawn
            if not kinds or any(inherits_from(one, kind) for kind in kinds)
            if all(one.tags.has(*tag) for tag in tags)
        }
        numbered = _NUMBERED.fullmatch(searchdata)
        key = name_key(numbered[1] if numbered else searchdata)
        found = [one for one, name in names.items() if name_key(name) == key]
        if key and not (found or how.get("exact")):
            found = [one for one, name in names.items() if _has_start(name, key)]
        return found[int(numbered[2]) - 1 :][:1] if numbered else found

    def move_to(
        self,
        destination: Any,
        quiet: bool = False,
        emit_to_obj: Any = None,
        use_destination: bool = True,
        to_none: bool = False,
        move_hooks: bool = True,
        move_type: str = "move",
        **options: Any,
    ) -> bool:
        """By the door, like any move. Whoever is kept out is told why."""
        if not (isinstance(destination, DefaultRoom) and self.is_in_world):
            raise Unsupported(
                "move_to anything but a room, or while logged out,", "move only from room to room"
            )
        hooks.check_free_to_move(self)
        manner = Manner(True, move_type, options, is_quiet=quiet, calls_hooks=move_hooks)
        with transaction.joined():
            return travel.go(self, destination, manner=manner)

    def at_say(
        self,
        message: str,
        msg_self: Any = None,
        msg_location: str | None = None,
        receivers: Any = None,
        msg_receivers: str | None = None,
        **options: Any,
    ) -> None:
        """Posts the words to the scene. Given a template, it sends plain messages as stock does."""

        def post(words: Utterance) -> None:
            if options.get("whisper"):
                speaking.whisper(Actor.here(self), list(make_iter(receivers or ())), words)
            else:
                speaking.speak(Actor.here(self), words)

        with transaction.joined():
            if msg_location or msg_receivers or isinstance(msg_self, str):
                escaped = ansi.raw(message)
                super().at_say(escaped, msg_self, msg_location, receivers, msg_receivers, **options)
            else:
                hooks.post_speech(self, message, post)

    def at_post_move(self, source_location: Any, move_type: str = "move", **options: Any) -> None:
        """The room has been shown already."""

    def at_post_puppet(self, **options: Any) -> None:
        """The player has been welcomed already."""

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **options: Any) -> None:
        """The room has been told already."""
