"""Defines a fight as it is stored. Whatever outlasts the fight is on the sheets instead."""

from typing import Literal

from msgspec import Struct

from world.rules.furryfaire.sheet import Item
from world.rules.furryfaire.tables import Resisting

# When a deed happens: on the actor's Phase, as a prepared Instant, as a Full-Round Action takes
# effect, before Initiative, at no cost in Actions, or only in prospect.
Timing = Literal["phase", "prepared", "landing", "ambush", "free", "later"]
Cue = Literal["attacks", "moves", "acts", "attacked", "told", "called"]
Answer = Literal["ask", "always", "never"]


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """A command, read. `amount` is the Difficulty chosen for a maneuver, or yards to move."""

    verb: str
    targets: tuple[int, ...] = ()
    weapon: str = ""
    maneuvers: tuple[str, ...] = ()
    amount: int = 0
    essence: int = 0
    word: str = ""

    def has(self, *maneuvers: str) -> bool:
        return bool(self.maneuvers) and not set(self.maneuvers).isdisjoint(maneuvers)

    @property
    def is_full_round(self) -> bool:
        return self.verb in ("technique", "escape") or self.has(
            "aim", "charge", "grapple", "impale"
        )

    @property
    def is_soak(self) -> bool:
        """A Soak roll against a GM's damage, which is not an Action."""
        return self.verb == "attempt" and not self.targets and "+Soak" in self.word

    @property
    def takes_two_actions(self) -> bool:
        return self.has("feint", "stun", "throw")


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    """What a held Action is prepared for. One that is "called" waits only for its Phase."""

    order: Order
    cue: Cue
    watched: int | None = None


class Slot(Struct, frozen=True, forbid_unknown_fields=True):
    """One unspent Action. A held one waits at Phase 0, the end of the Round, until called for."""

    phase: int
    base: int
    kind: Literal["own", "additional", "held"] = "own"
    ready: Ready | None = None


class Deed(Struct, frozen=True, forbid_unknown_fields=True):
    """An order under way. Nothing is paid or rolled for it until every defender has answered."""

    actor: int
    order: Order
    timing: Timing
    slot: Slot | None = None
    sacrificed: int = 0
    asked: tuple[int, ...] = ()


class Grip(Struct, frozen=True, forbid_unknown_fields=True):
    victim: int
    chosen: int
    successes: int
    is_entangling: bool
    is_squeezing: bool


class Technique(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    foe: int
    successes: int


class Lying(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon on the ground, which is on no sheet."""

    item: Item
    owner: int
    position: int


class Loan(Struct, frozen=True, forbid_unknown_fields=True):
    """Another's weapon, caught or picked up."""

    key: str
    damage: int
    owner: int
    holder: int


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    """One fighter's part in the fight. Positions are yards along one line."""

    position: int
    yards_moved: int = 0
    actions: tuple[Slot, ...] = ()
    additional: int = 0
    # The first Phase of this Round, until the Turn has begun there.
    turn_at: Slot | None = None
    order: Order | None = None
    # Set only in fights stored by release 6c47502. `Arena` moves it to its held Action.
    ready: Ready | None = None
    pending: Deed | None = None
    answer: Answer = "ask"
    is_defending: bool = False
    is_prone: bool = False
    cover: str = ""
    stun: int = 0
    stunned_through: int = 0
    feinted: int | None = None
    grip: Grip | None = None
    stuck_in: int | None = None
    stuck_weapon: str = ""
    aided_by: tuple[int, ...] = ()
    techniques: tuple[Technique, ...] = ()
    # The dice have called them dead, whatever the game then made of it.
    is_out: bool = False
    # Active Defences of Resolve and Resistance. That of Defence is `is_defending`.
    guarding: tuple[Resisting, ...] = ()
    # Those whose next roll against them they will not resist.
    relents_to: tuple[int, ...] = ()
    # Helpless until their next Turn, after a held impale.
    is_exposed: bool = False

    def is_guarding(self, trait: Resisting) -> bool:
        return self.is_defending if trait == "Defence" else trait in self.guarding


class Waiting(Struct, frozen=True, forbid_unknown_fields=True):
    fighter: int
    is_question: bool = False


class Fight(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    # Round 0 is an ambush, before any Initiative.
    round: int = 0
    phase: int = 0
    standings: dict[int, Standing] = {}
    # An interrupt goes in front of the deed that set it off.
    agenda: tuple[Deed, ...] = ()
    lying: tuple[Lying, ...] = ()
    loans: tuple[Loan, ...] = ()
    ground: str = ""
    waiting: Waiting | None = None
    serial: int = 0
