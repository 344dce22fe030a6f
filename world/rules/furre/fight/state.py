"""Defines a fight as it is stored. Wounds and gear are not here: they are on the sheets."""

from typing import Literal

from msgspec import Struct

from world.rules.furre.book.combat_tables import Maneuver
from world.rules.furre.book.tables import DamageKind
from world.rules.furre.sheet import Item, Place

# East, then north.
Square = tuple[int, int]

DeedVerb = Literal[
    "attack", "assist", "reload", "heal", "drink", "defend", "stand", "unjam", "squeeze",
    "move", "escape", "counter", "wield", "remove", "drop", "get", "release", "hold", "pass",
    "check",
]  # fmt: skip
ACTIONS = frozenset({"attack", "assist", "reload", "heal", "drink", "defend", "check"})
WHOLE_TURNS = frozenset({"stand", "unjam", "squeeze"})
STRUGGLES = frozenset({"escape", "counter"})
# Movement too slight to need declaring.
ERRANDS = frozenset({"wield", "remove", "drop", "get", "release"})


class _Stored(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Deed(_Stored, frozen=True, omit_defaults=True):
    """One thing to do on a Turn."""

    verb: DeedVerb
    target: int | None = None
    # A weapon or other thing, a way to heal, or what is checked. Empty means the obvious one.
    thing: str = ""
    maneuvers: tuple[str, ...] = ()
    # Which of two weapons this blow is.
    hand: Place | None = None
    # What a Disarm is aimed at.
    prize: str = ""
    ally: int | None = None
    # The target was unconscious when this was ordered, so the blow is meant.
    is_merciless: bool = False
    step: Square | None = None
    is_retreat: bool = False
    squares: int | None = None

    def has(self, maneuver: Maneuver) -> bool:
        return bool(self.maneuvers) and maneuver.key in self.maneuvers


Order = tuple[Deed, ...]


class Stance(_Stored, frozen=True, omit_defaults=True):
    """How one fighter stands."""

    id: int
    square: Square
    initiative: int | None = None
    declared: Order | None = None
    # Typed before it was due, and so still hidden and free to change.
    to_declare: Order | None = None
    standing_order: Order | None = None
    errands: Order = ()
    # A held Turn's place in the line of them, and what had been declared for it.
    held_since: int | None = None
    held_declared: Order | None = None
    guard: str = ""
    is_defending: bool = False
    off_balance: int = 0
    desperate_in_round: int | None = None
    is_fallen: bool = False
    held_by: int | None = None
    is_pinned: bool = False
    # A key for each weapon in that state.
    unloaded: tuple[str, ...] = ()
    jammed: tuple[str, ...] = ()
    # Only in fights stored before sheets kept this. `catch_up` moves it there.
    is_gashed: bool = False
    rounds_bleeding: int = 0
    # The dice called them dead.
    is_out: bool = False


class Lying(_Stored, frozen=True):
    """A thing on a square. Its `place` is the hand that it left."""

    item: Item
    square: Square
    owner: int
    was_put_down: bool = False
    is_unloaded: bool = False
    is_jammed: bool = False
    # The PHYS roll that frees it, if it is stuck.
    stuck: int | None = None


class Loan(_Stored, frozen=True):
    key: str
    owner: int
    holder: int


class Assist(_Stored, frozen=True):
    ally: int
    target: int


class Slot(_Stored, frozen=True):
    """A Turn still to come, and the holders who have been offered the chance to cut in on it."""

    fighter: int
    is_held: bool = False
    offered: tuple[int, ...] = ()
    order: Order | None = None


class Turn(_Stored, frozen=True, omit_defaults=True):
    fighter: int
    is_held: bool = False
    # None leaves them free to do anything.
    declared: Order | None = None
    is_taken: bool = False
    queue: Order = ()
    actions: int = 0
    is_departing: bool = False
    extra_actions: int = 0
    has_acted: bool = False
    walked: int = 0
    moved_before: bool = False
    moved_after: bool = False
    is_move_spent: bool = False
    has_struggled: bool = False
    is_done: bool = False
    felled: tuple[int, ...] = ()


class CutIn(_Stored, frozen=True, tag="cut in"):
    asked: int
    other: int


class Opening(_Stored, frozen=True, tag="opening"):
    """A free attack on `other`."""

    asked: int
    other: int


class Stray(_Stored, frozen=True, tag="stray", omit_defaults=True):
    """A blow of `other`'s, which `asked` may send at the first of the bystanders."""

    asked: int
    other: int
    bystanders: tuple[int, ...]
    damage: tuple[int, int, int]
    is_missile: bool
    kind: DamageKind = "physical"


Question = CutIn | Opening | Stray


class Fight(_Stored, frozen=True):
    format: Literal[1] = 1
    round: int = 0
    stances: tuple[Stance, ...] = ()
    # Best initiative first.
    order: tuple[int, ...] = ()
    # Worst initiative first.
    undeclared: tuple[int, ...] = ()
    upcoming: tuple[Slot, ...] = ()
    turn: Turn | None = None
    questions: tuple[Question, ...] = ()
    ground: tuple[Lying, ...] = ()
    loans: tuple[Loan, ...] = ()
    assists: tuple[Assist, ...] = ()
    turns_held: int = 0
    # The working of failed rolls to wake, kept for the next Round's line so as to add none.
    quiet_rolls: tuple[str, ...] = ()
    awaited: int | None = None
    serial: int = 0
    is_finished: bool = False
