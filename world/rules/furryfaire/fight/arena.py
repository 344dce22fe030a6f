"""Defines `Arena`, the working copy of a fight that one call changes and returns as a `Step`."""

from msgspec.structs import replace

from world.rules.fighting import Event, Step, Table
from world.rules.furryfaire import derived
from world.rules.furryfaire.fight.state import Fight, Ready, Slot, Standing
from world.rules.furryfaire.pool import Throw
from world.rules.furryfaire.sheet import Sheet
from world.rules.results import Details

_SLOT_ORDER = ("additional", "own", "held")


def slot_order(slot: Slot) -> tuple[int, int]:
    return -slot.phase, _SLOT_ORDER.index(slot.kind)


class Arena:
    def __init__(self, fight: Fight, table: Table[Sheet]) -> None:
        self.fight = fight
        self.table = table
        self.fighters = {one.id: one for one in table.fighters}
        self.sheets = {one.id: one.sheet for one in table.fighters}
        self.standings = {who: it for who, it in fight.standings.items() if who in self.fighters}
        self.events: list[Event] = []
        self.fatal: list[int] = []
        # Whether the next wait is a new one, even if it is for the same fighter.
        self.has_moved_on = False
        for who, standing in self.standings.items():
            if standing.ready:
                held = next(slot for slot in standing.actions if slot.kind == "held")
                self.prepare(who, held, standing.ready)
                self.set(who, ready=None)

    def copy(self) -> "Arena":
        """For working out what would follow from a change, without making it."""
        other = object.__new__(Arena)
        other.fight, other.table, other.fighters = self.fight, self.table, self.fighters
        other.sheets, other.standings = dict(self.sheets), dict(self.standings)
        other.events, other.fatal, other.has_moved_on = [], [], False
        return other

    def __getitem__(self, who: int) -> Standing:
        return self.standings[who]

    def set(self, who: int, **changes: object) -> None:
        self.standings[who] = replace(self.standings[who], **changes)

    def update(self, **changes: object) -> None:
        self.fight = replace(self.fight, **changes)

    def name(self, who: int) -> str:
        return self.fighters[who].name

    def is_able(self, who: int) -> bool:
        return who in self.standings and not self[who].is_out and derived.is_awake(self.sheets[who])

    def is_shielded(self, who: int) -> bool:
        return self.fighters[who].is_shielded

    def able(self) -> list[int]:
        return [who for who in self.standings if self.is_able(who)]

    def is_foe(self, who: int, other: int) -> bool:
        return self.fighters[who].side != self.fighters[other].side

    def foes(self, who: int) -> list[int]:
        """Those who can still fight, the nearest first and the shielded last."""
        foes = [other for other in self.able() if self.is_foe(who, other)]
        return sorted(foes, key=lambda other: (self.is_shielded(other), self.gap(who, other)))

    @property
    def is_over(self) -> bool:
        return len({self.fighters[who].side for who in self.able()}) < 2

    def gap(self, who: int, other: int) -> int:
        return abs(self[who].position - self[other].position)

    def give_action(self, who: int, slot: Slot) -> None:
        self.set(who, actions=tuple(sorted((*self[who].actions, slot), key=slot_order)))

    def take_action(self, who: int, slot: Slot) -> None:
        actions = list(self[who].actions)
        actions.remove(slot)
        self.set(who, actions=tuple(actions))
        self.has_moved_on = True

    def prepare(self, who: int, slot: Slot, ready: Ready | None) -> Slot:
        """Says what a held Action is for, keeping its place."""
        actions, prepared = list(self[who].actions), replace(slot, ready=ready)
        actions[actions.index(slot)] = prepared
        self.set(who, actions=tuple(actions))
        return prepared

    def offer_additional(self, who: int, after: Slot) -> None:
        """Makes the next Additional Action, if there is one, due on the Phase of another Action."""
        if self[who].additional:
            self.set(who, additional=self[who].additional - 1)
            self.give_action(who, Slot(after.phase, after.base, "additional"))

    def keep_additional(self, who: int, spent: Slot) -> None:
        """Additional Actions need a Phase, so they take that of the last Action to be spent."""
        if not self[who].actions:
            self.offer_additional(who, spent)

    def tell(
        self,
        actor: int | None,
        sentence: str,
        *,
        defender: int | None = None,
        brief: str | None = None,
        **throws: Throw,
    ) -> None:
        """Each throw is labeled by its keyword."""
        working = " ".join(
            f"{label.replace('_', ' ').capitalize()}: {throw.working}"
            for label, throw in throws.items()
        )
        details: Details = {label: throw.details for label, throw in throws.items()}
        self.events.append(Event(actor, sentence, working, details, defender, brief=brief))

    def whisper(self, who: int, sentence: str) -> None:
        self.events.append(Event(None, sentence, only_for=who))

    def step(self) -> Step[Sheet, Fight]:
        changed = {who: new for who, new in self.sheets.items() if new != self.fighters[who].sheet}
        fight = replace(self.fight, standings=dict(self.standings))
        return Step(fight, tuple(self.events), changed, tuple(self.fatal))
