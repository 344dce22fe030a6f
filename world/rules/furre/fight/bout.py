"""Defines `Bout`, the working copy of a fight that one call changes and returns as a `Step`."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.rules.dice import Dice
from world.rules.fighting import Event, Step, Table
from world.rules.furre.book.tables import SIDES
from world.rules.furre.fight.state import Fight, Turn
from world.rules.furre.sheet import Sheet
from world.rules.results import Details, Parcel
from world.rules.throws import dice_details

if TYPE_CHECKING:
    from world.rules.furre.fight.to_hit import Aim


def no_dice(sides: int) -> int:
    raise AssertionError("No die may fall here.")


class Bout:
    def __init__(self, fight: Fight, table: Table[Sheet], dice: Dice = no_dice) -> None:
        self.fight = fight
        self.table = table
        self.fighters = {one.id: one for one in table.fighters}
        self.sheets = {one.id: one.sheet for one in table.fighters}
        self.stances = {one.id: one for one in fight.stances if one.id in self.fighters}
        self.events: list[Event] = []
        self.fatal: list[int] = []
        self.dropped: list[Parcel] = []
        # Whoever is waited on next needs a fresh prompt, even if it is the same fighter.
        self.has_moved_on = False
        self.is_rehearsal = False
        # The attacks that a rehearsal would have rolled for.
        self.aims: list[Aim] = []
        # For `odds`, which asks about an attack even if it is not loaded or not yet in reach.
        self.is_supposing = False
        self._dice = dice
        self._untold_faces: list[int] = []

    def rehearsal(self) -> "Bout":
        """A copy to try an order on. It stops short of every roll, and is thrown away."""
        twin = object.__new__(Bout)
        vars(twin).update(vars(self))
        twin.sheets, twin.stances = dict(self.sheets), dict(self.stances)
        twin.events, twin.fatal, twin.dropped, twin.aims = [], [], [], []
        twin.is_rehearsal, twin._dice, twin._untold_faces = True, no_dice, []
        return twin

    def dice(self, sides: int) -> int:
        face = self._dice(sides)
        self._untold_faces.append(face)
        return face

    def _tell_faces(self) -> Details:
        faces, self._untold_faces = self._untold_faces, []
        return dice_details(SIDES, faces)

    def tell(
        self,
        actor: int | None,
        sentence: str,
        working: str = "",
        details: Details | None = None,
        defender: int | None = None,
        *,
        brief: str | None = None,
    ) -> None:
        """Each die goes on the record with the first line after it fell."""
        record = dict(details or {})
        if self._untold_faces:
            record |= self._tell_faces()
        self.events.append(Event(actor, sentence, working, record, defender, brief=brief))

    def note(self, fighter: int, sentence: str, *, brief: str | None = None) -> None:
        self.events.append(Event(None, sentence, only_for=fighter, brief=brief))

    def murmur(self, fighter: int, sentence: str, working: str) -> None:
        """A routine roll, which only its maker hears of for now."""
        self.events.append(Event(None, sentence, working, self._tell_faces(), only_for=fighter))
        self.change(quiet_rolls=(*self.fight.quiet_rolls, f"{self.name(fighter)}: {working}"))

    def change(self, **changes: object) -> None:
        self.fight = replace(self.fight, **changes)

    def change_stance(self, fighter: int, **changes: object) -> None:
        self.stances[fighter] = replace(self.stances[fighter], **changes)

    def change_turn(self, **changes: object) -> None:
        self.change(turn=replace(self.turn, **changes))

    @property
    def turn(self) -> Turn:
        assert self.fight.turn
        return self.fight.turn

    def is_turn_of(self, fighter: int) -> bool:
        return self.fight.turn is not None and self.fight.turn.fighter == fighter

    def name(self, fighter: int) -> str:
        return self.fighters[fighter].name

    @property
    def present(self) -> list[int]:
        return [one.id for one in self.stances.values() if not one.is_out]

    def is_present(self, fighter: int | None) -> bool:
        return fighter in self.stances and not self.stances[fighter].is_out

    def is_awake(self, fighter: int) -> bool:
        if not self.is_present(fighter):
            return False
        body = self.sheets[fighter].body
        return not (body.is_unconscious or body.is_dead)

    def is_shielded(self, fighter: int) -> bool:
        return self.fighters[fighter].is_shielded

    def is_targetable(self, fighter: int | None) -> bool:
        return fighter is not None and self.is_present(fighter) and not self.is_shielded(fighter)

    def are_foes(self, one: int, other: int) -> bool:
        return self.fighters[one].side != self.fighters[other].side

    def foes(self, fighter: int) -> list[int]:
        """Those still awake."""
        return [one for one in self.stances if self.are_foes(fighter, one) and self.is_awake(one)]

    def victim_of(self, holder: int) -> int | None:
        return next((one.id for one in self.stances.values() if one.held_by == holder), None)

    def distance(self, one: int, other: int) -> int:
        (x, y), (other_x, other_y) = self.stances[one].square, self.stances[other].square
        return abs(x - other_x) + abs(y - other_y)

    @property
    def is_over(self) -> bool:
        sides = {self.fighters[one].side for one in self.stances if self.is_awake(one)}
        return self.fight.is_finished or len(sides) < 2

    def step(self, gone: tuple[int, ...] = ()) -> Step[Sheet, Fight]:
        changed = {
            one: sheet for one, sheet in self.sheets.items() if sheet != self.fighters[one].sheet
        }
        fight = replace(self.fight, stances=tuple(self.stances.values()))
        return Step(
            fight, tuple(self.events), changed, tuple(self.fatal), gone, tuple(self.dropped)
        )
