"""What the game asks of a rule system, whichever one a Group's Charter picks.

Every method is pure. One that cannot do as it is asked raises a `Refusal`, worded for whoever
typed the command. `typed` is what the player wrote after the command's own words.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Protocol

from world.rules.dice import Dice
from world.rules.results import (
    Adjustment,
    Change,
    Check,
    Condition,
    Contest,
    Details,
    Language,
    LanguageUse,
    Outcome,
    Parcel,
    Raise,
    ReadyMade,
    Theft,
    Treatment,
)
from world.text.message import Block

# A Group's settings for its rule system. One that is missing has its default.
Options = Mapping[str, str]


class Making[S](Protocol):
    @property
    def default_options(self) -> Options:
        """Every option that a Group can set, by name."""

    def option(self, name: str, typed: str) -> str:
        """The value to store for one of those options. It is fit to show in a Charter."""

    def blank(self, options: Options) -> S: ...

    def guide(self, sheet: S, options: Options) -> Sequence[Block]:
        """For an unfinished sheet: what is left to spend, and what to type next."""

    def is_edit(self, typed: str) -> bool:
        """Whether the words after `sheet` are for `edit`, and so are not somebody's name."""

    def edit(self, sheet: S, typed: str, options: Options) -> Change[S]:
        """One step. Finished sheets come here too: the system refuses what they cannot do."""

    def problems(self, sheet: S, options: Options) -> Sequence[Block]:
        """One block for each thing that keeps the sheet from being finished."""

    def approval_reasons(self, sheet: S) -> Sequence[str]:
        """Why a GM must approve the sheet, if one must. These name secrets."""

    def finish(self, sheet: S, options: Options) -> Change[S]:
        """Refuses with every problem at once. It takes any approval as already given."""

    def is_finished(self, sheet: S) -> bool: ...

    def ready_made(self, typed: str, options: Options) -> ReadyMade[S]:
        """A finished, equipped sheet that needs no approval. With no name, the default one."""

    def ready_made_list(self) -> Sequence[Block]: ...

    def is_child(self, sheet: S) -> bool: ...

    def serendipity(self, sheet: S) -> tuple[int, bool]:
        """The INTL to use for Serendipity, and whether the character is Lucky."""


class Showing[S](Protocol):
    def show(self, sheet: S, name: str) -> Sequence[Block]:
        """Everything, for the character's player or a GM."""

    def show_public(self, sheet: S, name: str) -> Sequence[Block]:
        """For other players. Nothing in it depends on a secret."""

    def glance(self, sheet: S) -> str:
        """A sentence for `look`, on what is worn and held. It is empty if nothing is."""

    def inventory(self, sheet: S) -> Sequence[Block]: ...

    def shop(self, typed: str) -> Sequence[Block]: ...

    def rules(self, typed: str) -> Sequence[Block]:
        """One topic. With no words, the index."""


class Things[S](Protocol):
    """An unfinished sheet can shop and dress, but nothing can be moved on or off it."""

    def buy(self, sheet: S, typed: str) -> Change[S]: ...

    def sell(self, sheet: S, typed: str) -> Change[S]: ...

    def wield(self, sheet: S, typed: str) -> Change[S]: ...

    def wear(self, sheet: S, typed: str) -> Change[S]: ...

    def remove(self, sheet: S, typed: str) -> Change[S]: ...

    def take_out(self, sheet: S, typed: str) -> tuple[S, Parcel]: ...

    def put_in(self, sheet: S, parcel: Parcel) -> S:
        """Never refuses a finished sheet a parcel that this system made."""

    def make_parcel(self, typed: str) -> Parcel:
        """Out of nothing, for a GM: "2 healing potions", "50 coins", "Sword"."""


class Checks[S](Protocol):
    """Take any "for REASON" off the words first."""

    def check_wording(self, typed: str) -> str:
        """The check, tidily spelled and not rolled. `check` accepts what this returns."""

    def check(self, sheet: S, typed: str, dice: Dice) -> Check[S]: ...

    def contest(
        self, first: S, first_typed: str, second: S, second_typed: str, dice: Dice
    ) -> Contest[S]:
        """An opposed check. With no words of their own, the second rolls the same thing."""

    def theft_wording(self, thief: S, typed: str) -> str:
        """What the thief is after, for asking consent. `steal` accepts what this returns."""

    def steal(self, thief: S, victim: S, typed: str, dice: Dice) -> Theft[S]:
        """Rolls even if the victim has no such thing, so that asking reveals nothing."""


class Languages[S](Protocol):
    def language(self, typed: str) -> Language:
        """A language or script, by its name or its key."""

    def own_language(self, sheet: S) -> Language: ...

    def can(self, sheet: S, use: LanguageUse, key: str) -> bool: ...

    def require(self, sheet: S, use: LanguageUse, key: str) -> None:
        """Refuses, with the reason, wherever `can` is false."""


class Health[S](Protocol):
    @property
    def treatments(self) -> Sequence[str]:
        """The methods that `treat` knows."""

    def condition(self, sheet: S) -> Condition: ...

    def rest(self, sheet: S, today: date) -> S:
        """Brings healing up to date. Call it on every read, and store the sheet if it differs."""

    def pass_days(self, sheet: S, typed: str) -> Outcome[S]: ...

    def pass_minute(self, sheet: S) -> Outcome[S]:
        """A minute of story time: the bleeding bleed, and the stunned come around."""

    def harm(self, sheet: S, typed: str, today: date, dice: Dice) -> Outcome[S]:
        """Damage through armor, such as "5" or "5 energy". The dice are for any saving roll."""

    def treat(
        self, healer: S, patient: S | None, typed: str, today: date, dice: Dice
    ) -> Treatment[S]:
        """With no patient, the healer treats themselves. With no words, it is first aid."""

    def drink(self, sheet: S, typed: str, today: date, dice: Dice) -> Outcome[S]: ...

    def stop_bleeding(self, sheet: S) -> S: ...

    def spare(self, sheet: S) -> S:
        """Unconscious and stable."""

    def kill(self, sheet: S) -> S: ...

    def revive(self, sheet: S) -> S: ...


class Growth[S](Protocol):
    def experience_due(self, commendations: int) -> Decimal:
        """The total for so many commendations in one period."""

    def raise_cost(self, sheet: S, typed: str) -> Decimal: ...

    def apply_raise(self, sheet: S, typed: str, unspent: Decimal) -> Raise[S]:
        """Refuses if it costs more than is unspent. The game takes the cost off its ledger."""

    def adjust(self, sheet: S, typed: str) -> Adjustment[S]:
        """A GM's change to a finished sheet. With no words, the refusal lists the forms."""


class RuleSystem[S](
    Making[S], Showing[S], Things[S], Checks[S], Languages[S], Health[S], Growth[S], Protocol
):
    @property
    def key(self) -> str:
        """As in `group set NAME rules=KEY`."""

    @property
    def name(self) -> str: ...

    def dump(self, sheet: S) -> Details: ...

    def load(self, stored: Mapping[str, object]) -> S: ...
