"""Defines how a rule system runs a fight, and the values that pass between it and the game.

The game owns joining, consent, the Timestop, storage, waiting on players, NPCs and the Cool level.
A fight's state, `F`, holds no sheet: the sheets come with each call, since a GM or the Cool level
may have changed one in between. A method that refuses has rolled no dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

import msgspec

from world.rules.capabilities.base import Capability, as_json
from world.rules.catalog.bound import loaded_under
from world.rules.dice import Dice
from world.rules.results import Details, Parcel
from world.text import events
from world.text.message import Block, Refusal, Span
from world.text.names import NAME_LIMIT, name_key, pick

Leaving = Literal["yield", "flee", "stop"]
LEAVING: dict[Leaving, str] = {
    "yield": "yields, and is out of the fight.",
    "flee": "flees the fight.",
    "stop": "leaves the fight.",
}


class UnknownFighter(Refusal):
    """Nobody at the table has that name."""


@dataclass(frozen=True)
class Fighter[S]:
    id: int
    name: str
    side: int
    sheet: S
    # What else they can be addressed by, such as a stranger's short description.
    other_names: tuple[str, ...] = ()
    # Their link is down: nothing may target, harm or bleed them.
    is_shielded: bool = False
    # False at Cool 1, where a blow meant only to kill is refused.
    may_be_slain: bool = True
    # The game plays them, by `policy`, and they are asked nothing that it cannot answer.
    is_automatic: bool = False


@dataclass(frozen=True)
class Table[S]:
    """Everyone still in the fight, the fallen included, as they are now."""

    fighters: tuple[Fighter[S], ...]
    today: date

    def __getitem__(self, fighter_id: int) -> Fighter[S]:
        return next(one for one in self.fighters if one.id == fighter_id)

    def named(self, typed: str) -> Fighter[S]:
        found = pick(typed, self.fighters, _names)
        if found is None:
            raise UnknownFighter(
                "Nobody called {} is in this fight. See `fight`.", typed[:NAME_LIMIT]
            )
        return found

    def split_name(self, typed: str) -> tuple[Fighter[S], str]:
        """The fighter that the words open with, and the words after the name."""
        words = typed.split()
        whole = {name_key(n): one for one in self.fighters for n in (*one.other_names, one.name)}
        for taken in range(min(len(words), 12), 0, -1):
            if found := whole.get(name_key(" ".join(words[:taken]))):
                return found, " ".join(words[taken:])
        for taken in range(min(len(words), 12), 1, -1):
            if found := pick(" ".join(words[:taken]), self.fighters, _names):
                return found, " ".join(words[taken:])
        return self.named("".join(words[:1])), " ".join(words[1:])


def _names(fighter: Fighter[Any]) -> list[str]:
    return [fighter.name, *fighter.other_names]


@dataclass(frozen=True)
class Event:
    """One line of what happened. It states a result, and never writes anyone's prose.

    The sentence follows the actor's name, or stands alone if there is none.
    """

    actor: int | None
    sentence: str
    # The sums behind it, shown on request.
    working: str = ""
    # Every die that fell for it, and whatever else the record should keep.
    details: Details = field(default_factory=dict)
    # Who is invited to pose the outcome.
    defender: int | None = None
    # If set, only this fighter is told, and it is no part of the log.
    only_for: int | None = None
    # A shorter sentence, for those who read fights in brief. If it is empty, they can do without.
    brief: str | None = None


@dataclass(frozen=True)
class Step[S, F]:
    """The fight, run on until it needs a player's word or is over."""

    fight: F
    events: tuple[Event, ...] = ()
    # The sheets that changed.
    sheets: Mapping[int, S] = field(default_factory=dict)
    # Those whom the dice call dead. They are out of the fight; the game spares or kills them.
    fatal: tuple[int, ...] = ()
    # Those who have got away or given up, whom the game now takes off the table.
    gone: tuple[int, ...] = ()
    # What is left lying in the room, on no sheet.
    dropped: tuple[Parcel, ...] = ()


@dataclass(frozen=True)
class Wait:
    """Someone whose word the fight needs.

    With a `question`, the game asks it and passes their yes or no to `answer`.
    Otherwise it shows `prompt`, which says that it is their move and what they can type.
    """

    fighter: int
    prompt: tuple[Span, ...] = ()
    question: str = ""
    # Tells one wait from the next, even if they read alike, so that each is shown just once.
    serial: int = 0


@dataclass(frozen=True)
class Verb:
    """A command that fighters have. One named as an everyday command stands in for it."""

    name: str
    usage: str
    summary: str
    example: str


class FightRules[S, F](Capability, ABC):
    """A subclass gives what is abstract. The rest suits fights with no map and no questions."""

    @property
    @abstractmethod
    def state_type(self) -> type[F]:
        """A frozen `msgspec.Struct`, stored after every step. Set it as a class attribute."""

    @property
    @abstractmethod
    def verbs(self) -> Sequence[Verb]:
        """`attack` is always one. `yield`, `flee`, `fight` and `odds` are the game's own."""

    @abstractmethod
    def begin(self, table: Table[S], attacker: int, typed: str, dice: Dice) -> Step[S, F]:
        """Set everyone out, and take `typed` as the attacker's first `attack`."""

    @abstractmethod
    def act(
        self, fight: F, table: Table[S], actor: int, verb: str, typed: str, dice: Dice
    ) -> Step[S, F]:
        """Any fighter may type a verb at any moment, so refuse one that is out of turn."""

    @abstractmethod
    def skip(self, fight: F, table: Table[S], absent: int, dice: Dice) -> Step[S, F]:
        """Settle what the fight is waiting on them for, in the most harmless way."""

    @abstractmethod
    def waits(self, fight: F, table: Table[S]) -> Sequence[Wait]:
        """Empty only if the fight is over."""

    @abstractmethod
    def is_over(self, fight: F, table: Table[S]) -> bool:
        """At most one side can still fight."""

    @abstractmethod
    def policy(self, fight: F, table: Table[S], actor: int) -> tuple[str, str]:
        """For an NPC that is waited on: a sensible, legal verb and its words; or "yes" or "no"."""

    @abstractmethod
    def status(
        self, fight: F, table: Table[S], viewer: int | None, *, screen_reader: bool
    ) -> Sequence[Block]:
        """For `fight`. Others' figures show only as the room could see them."""

    def awaited(self, fight: F, table: Table[S]) -> Sequence[int]:
        """The fighters in `waits`. Worth giving if their prompts are costly to word."""
        return [wait.fighter for wait in self.waits(fight, table)]

    def is_badly_hurt(self, sheet: S) -> bool:
        """An NPC that is, and is outnumbered, flees when `policy` would have it fight on."""
        return False

    def check_opening(self, table: Table[S], attacker: int, typed: str) -> None:
        """Refuse an `attack` that could not open a fight, before anyone is asked to consent."""

    def join(self, fight: F, table: Table[S], newcomer: int, dice: Dice) -> Step[S, F]:
        """The table already has the newcomer in it."""
        return Step(fight, (Event(newcomer, "joins the fight."),))

    def answer(self, fight: F, table: Table[S], actor: int, is_yes: bool, dice: Dice) -> Step[S, F]:
        """For a `Wait` with a question. No is always the harmless answer."""
        raise Refusal("The fight has no question for you just now.")

    def check_free(self, fight: F, table: Table[S], fighter: int) -> None:
        """Refuse one who is held fast. The game asks before they flee or take an exit."""

    def leave(self, fight: F, table: Table[S], leaver: int, how: Leaving, dice: Dice) -> Step[S, F]:
        """Never refused, at any moment, and they are always among those `gone`."""
        return Step(fight, (Event(leaver, LEAVING[how]),), gone=(leaver,))

    def settle(self, fight: F, table: Table[S], dice: Dice) -> Step[S, F]:
        """Catch up with a sheet that changed, or a link that dropped, from outside."""
        return Step(fight)

    def finish(self, fight: F, table: Table[S], dice: Dice) -> Step[S, F]:
        """When it is over, or ended by agreement: who wakes, and what is picked up or left."""
        return Step(fight)

    def board(self, fight: F, table: Table[S], viewer: int | None) -> events.Fight:
        """What `status` shows, for a client. The game adds the answers and the ways to leave."""
        awaited = {wait.fighter for wait in self.waits(fight, table)}
        fighters = (
            events.Fighter(
                one.name,
                one.side,
                x=place,
                y=0,
                condition="",
                notes=(),
                gauges=(),
                is_you=one.id == viewer,
                is_down=False,
                is_awaited=one.id in awaited,
            )
            for place, one in enumerate(table.fighters)
        )
        return events.Fight(True, "Fight", "line", tuple(fighters), is_your_move=viewer in awaited)

    def odds(self, fight: F | None, table: Table[S], actor: int, typed: str) -> Sequence[Block]:
        """With no fight, the two are taken to be at the weapon's best distance."""
        raise self.no_rules_for("odds")

    def dump(self, fight: F) -> Details:
        return as_json(fight)

    def load(self, stored: Mapping[str, object]) -> F:
        return loaded_under(self.catalog, msgspec.convert(stored, self.state_type, str_keys=True))
