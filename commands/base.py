"""Defines `Command`, the base class of our commands, and helpers for reading arguments."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from functools import cached_property
from types import ModuleType

from evennia.commands.command import Command as EvenniaCommand

from world.core import departed, lookup, paging
from world.core.actors import Actor
from world.core.protocols import Character, Room, Session
from world.dreams import looking
from world.records.models import Npc
from world.scenes import strangers
from world.sheets import party
from world.text.clean import REASON_LIMIT as REASON_LIMIT
from world.text.clean import check_length
from world.text.message import Block, Notice, Refusal, fill
from world.text.names import NAME_LIMIT, name_key, spellings

_MOST_NAMES = 100
_FOR = re.compile(r"\sfor\s", re.IGNORECASE)
_IF_PROSE = fill(" To post it, start with `:` or `say`.")
_UNLOCKED = EvenniaCommand.lock_storage
_ARTICLES = ("a", "an", "the")
_NUMBER = re.compile(r"#?([0-9]{1,9})")


class Takes(Enum):
    NOTHING = auto()
    A_LINE = auto()
    PARAGRAPHS = auto()


class Command(EvenniaCommand):  # type: ignore[misc]
    """A key of two words is a subcommand. The help page is named for the first."""

    key: str
    aliases: list[str] = []
    # What follows the key, as a refusal shows it.
    usage = ""
    takes = Takes.A_LINE
    # False for those that would do harm if typed on a wrong suggestion.
    is_safe_to_suggest = True
    # True for those that go on to take the lines after them.
    reads_on = False
    # True for those that are given an unknown /switch, at the start of their words.
    reads_switches = False
    may_name_the_departed = False
    # True for everyday words, such as `open`, which a Dream may also use for an exit or a cue.
    gives_way = False
    # True for those that act only through `actor`, and so can be run in a slow scene from afar.
    is_for_the_table = False

    session: Session
    cmdname: str
    args: str
    _room: Room | None = None
    # Strangers who were named by their short descriptions, and are answered for in the same way.
    _described: tuple[Character, ...] = ()

    def run(self) -> None:
        raise NotImplementedError

    def is_offered_to(self, session: Session) -> bool:
        """Whether `help` lists it. `world` is what decides who may."""
        return True

    def is_unlocked_for(self, session: Session) -> bool:
        """Evennia's `locks`. None of our own commands has any."""
        return self.lock_storage == _UNLOCKED or bool(
            self.access(session.character, "cmd", session=session)
        )

    def help_text(self, session: Session) -> str:
        """For a command that has no help page."""
        return own_docstring(self)

    def perform(self, session: Session, name: str, args: str, *, room: Room | None = None) -> None:
        """Run inside a transaction that is already open. `room` is for a scene elsewhere."""
        command = copy(self)
        command._room = room
        command.session, command.cmdname, command.args = session, name, args
        command._check_and_run()

    def _check_and_run(self) -> None:
        if not self.is_unlocked_for(self.session):
            raise Refusal("That is not a command that you can use. `commands` lists those.")
        if self.takes is Takes.NOTHING and self.args:
            raise Refusal(
                "Nothing happened: `{}` takes no such words. See `help {}`.{}",
                self.key,
                self.topic,
                _IF_PROSE if self.args[-1] in ".!?" and "=" not in self.args else (),
            )
        if self.takes is Takes.A_LINE:
            check_length(len(self.args))
        try:
            self.run()
        except Refusal as refusal:
            refusal.notice = self._masked(refusal.notice)
            raise

    def _masked(self, told: Notice) -> Notice:
        return strangers.as_told_to(self.actor, told, self._described) if self._described else told

    @property
    def topic(self) -> str:
        return self.key.split()[0]

    @property
    def me(self) -> Character:
        return self.session.character

    @property
    def actor(self) -> Actor:
        return Actor(self.me, self._room or self.me.room)

    @cached_property
    def caller(self) -> Character:
        """Evennia's name for `me`."""
        return self.me

    def show(self, *blocks: Block) -> None:
        self.show_all([self._masked(one) if isinstance(one, Notice) else one for one in blocks])

    def show_all(self, blocks: Iterable[Block]) -> None:
        """A page now, and the rest by `more`. A generator is run only as far as it is read."""
        paging.show(self.session, blocks)

    def misused(self) -> Refusal:
        return Refusal(
            "Type it as `{} {}`, or see `help {}`.",
            self.key.removesuffix(" #"),
            self.usage,
            self.topic,
        )

    def words(self) -> str:
        if not self.args:
            raise self.misused()
        return self.args

    def pair(self) -> tuple[str, str]:
        """The two sides of the first =, neither of them empty."""
        left, _, right = self.args.partition("=")
        if not left.strip() or not right.strip():
            raise self.misused()
        return left.strip(), right if "\n" in right else right.strip()

    def number(self, text: str) -> int | None:
        """A number from 1 up, or None if there is no text."""
        if not text.strip():
            return None
        found = _NUMBER.fullmatch(text.strip())
        if not found or int(found[1]) < 1:
            raise self.misused()
        return int(found[1])

    def required_number(self, text: str) -> int:
        number = self.number(text)
        if number is None:
            raise self.misused()
        return number

    def addressee_in(self, text: str) -> str:
        """The name, if the words open as private ones do: `NAME=`, for anyone here or anywhere."""
        names, has_equals, _ = text.lstrip()[: 4 * NAME_LIMIT].partition("=")
        if not has_equals or "\n" in names:
            return ""
        first = names.split(",")[0].strip()
        room = self.actor.room
        labels = (strangers.known_as(self.me, one, room) for one in room.characters)
        here = {
            name_key(each) for label in labels for each in (*spellings(label), label.split()[0])
        }
        words = first.split() or [""]
        is_list = all(lookup.character_called(word) for word in words[:3])
        is_name = name_key(first) in here - set(_ARTICLES) or lookup.character_called(first)
        return first if is_name or is_list else ""

    def is_a_stranger(self, character: Character) -> bool:
        """Someone here whose name is not known."""
        room = self.actor.room
        is_masked = strangers.known_as(self.me, character, room) != character.name
        return is_masked and character in room.characters

    def someone_known(self, name: str) -> Character:
        """For a command that would tell a stranger's name, or what is kept under it."""
        if (found := self.someone(name)) in self._described:
            raise Refusal(
                "You have not been introduced to {}. `look` shows what you can see of them.",
                found.name,
            )
        return found

    def someone(self, name: str) -> Character:
        """A player's character."""
        found = lookup.character_called(name) or looking.anyone(self.actor, name)
        if isinstance(found, Npc):
            raise Refusal(
                "{} is an NPC, and `{}` is for players' characters. See `help npc`.",
                found.name,
                self.key,
            )
        if not lookup.character_called(name) and self.is_a_stranger(found):
            self._described += (found,)
        if not self.may_name_the_departed:
            departed.check(found)
        return found

    def anyone(self, name: str) -> Character | Npc:
        """For what can be done to an NPC too."""
        found = looking.anyone(self.actor, name)
        return found if isinstance(found, Npc) else self.someone(name)

    def several[T](self, names: str, find: Callable[[str], T]) -> list[T]:
        """Each one once. A stranger's short description may hold a comma of its own."""
        if len(listed := named_list(names)) < 2:
            return [find(names)]
        with suppress(Refusal):
            return [find(names)]
        party.check_size(len(listed))
        return list(dict.fromkeys(map(find, listed)))


def own_docstring(command: object) -> str:
    """Evennia gives a class that has none its parent's, which is about something else."""
    kind = type(command)
    is_inherited = any(kind.__doc__ == base.__doc__ for base in kind.__mro__[1:])
    return "" if is_inherited else kind.__doc__ or ""


def split_reason(typed: str) -> tuple[str, str]:
    """What stands before the word "for", and the reason after it."""
    what, *reason = _FOR.split(typed, maxsplit=1)
    return what, "".join(reason)


def named_list(names: str) -> list[str]:
    """Each name once. Each will cost a look-up, hence the limit."""
    listed = list(dict.fromkeys(filter(None, map(str.strip, names.split(",")))))
    if len(listed) > _MOST_NAMES:
        raise Refusal("That is {} names, and the limit is {}.", f"{len(listed):,}", _MOST_NAMES)
    return listed


def commands_in(*modules: ModuleType) -> list[type[Command]]:
    """Each public class in these modules that has a key."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Command)
        if each.__module__ == module.__name__ and each.key != Command.key
        if not each.__name__.startswith("_")
    ]
