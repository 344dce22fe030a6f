"""Defines `Body`, which lets a fight treat a character and an NPC alike."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from world.core import clock, lookup, membership, online, rule_systems
from world.dreams import looking
from world.records.models import Combatant, Fight, Group, Npc
from world.rules.fighting import Fighter, Table, UnknownFighter
from world.scenes import strangers
from world.sheets import gm_sheets, npc_sheets, sheets
from world.text.message import Refusal
from world.text.names import NAME_LIMIT, spellings

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


@dataclass(frozen=True)
class Body:
    group: Group
    character: Character | None = None
    npc: Npc | None = None

    @classmethod
    def of(cls, combatant: Combatant, fight: Fight) -> Body:
        character = lookup.character(combatant.character_id) if combatant.character_id else None
        return cls(lookup.group(fight.group_id), character, combatant.npc)

    @classmethod
    def by_id(cls, group: Group, body_id: int) -> Body:
        if body_id > 0:
            return cls(group, lookup.character(body_id))
        return cls(group, npc=Npc.objects.get(pk=-body_id))

    @property
    def id(self) -> int:
        """An NPC's is negative, so that it is never a character's."""
        return -self.npc.pk if self.npc else self._character.id

    @property
    def _character(self) -> Character:
        assert self.character
        return self.character

    @property
    def name(self) -> str:
        return self.npc.name if self.npc else self._character.name

    @property
    def is_sparring_partner(self) -> bool:
        return bool(self.npc and self.npc.is_sparring_partner)

    @property
    def sheet(self) -> Any:
        return sheets.of_anyone(self.npc or self._character, self.group).sheet

    @property
    def is_awake(self) -> bool:
        return rule_systems.of(self.group).health.condition(self.sheet).is_awake

    def is_in(self, room: Room) -> bool:
        if self.npc:
            return self.npc.room_id == room.id and not self.npc.is_hidden
        return self.character in room.characters

    def minders(self, room: Room) -> list[Character]:
        """Its player; or, for an NPC that is run by hand, the GMs there."""
        if self.npc:
            return [] if self.npc.is_automatic else gm_sheets.gms_in(room)
        return [self._character]

    def save(self, sheet: Any) -> None:
        if self.npc:
            npc_sheets.save(self.npc, self.group, sheet)
        else:
            sheets.finished_of(self._character, self.group).save(sheet)

    def restore(self, stored: dict[str, Any], rules: str) -> None:
        """Put back a sheet as it was stored, even if its rules are no longer installed."""
        if rules in rule_systems.installed():
            self.save(rule_systems.as_played_by(self.group, rules).sheets.load(stored))
        elif self.npc:
            self.npc.change(data=stored)
        else:
            self._character.record.sheets.filter(group=self.group, rules=rules).update(data=stored)

    def other_names(self, room: Room) -> tuple[str, ...]:
        if self.npc:
            return (*spellings(self.name), *["sparring partner"] * self.is_sparring_partner)
        masks = strangers.masks(room, [self._character])
        return tuple(spellings(masks["faces"][0][2])) if masks else ()

    def as_fighter(
        self, side: int, room: Room, *, is_sparring: bool, viewer: Character | None = None
    ) -> Fighter[Any]:
        """With a viewer, it goes by the name that they know it by."""
        if self.npc:
            return Fighter(
                self.id,
                self.name,
                side,
                self.sheet,
                other_names=self.other_names(room),
                may_be_slain=not is_sparring,
                is_automatic=self.npc.is_automatic,
            )
        character = self._character
        return Fighter(
            self.id,
            strangers.known_as(viewer, character, room) if viewer else self.name,
            side,
            self.sheet,
            other_names=self.other_names(room),
            is_shielded=not online.can_answer_in(room, character),
            may_be_slain=not is_sparring and membership.cool_for(character, self.group) > 1,
        )


def seat(fighters: list[Fighter[Any]], group: Group | None = None) -> Table[Any]:
    """The Group says when a day turns."""
    return Table(tuple(fighters), sheets.today_in(group) if group else clock.now().date())


def target_of(attacker: Body, room: Room, typed: str) -> Body:
    """Whoever in the room the words open with, whether or not they could fight."""
    group = attacker.group
    others = [Body(group, one) for one in room.characters] + [
        Body(group, npc=n) for n in looking.npcs_in(room)
    ]
    names = [Fighter(one.id, one.name, 0, None, one.other_names(room)) for one in others]
    try:
        found, _ = seat(names).split_name(typed)
    except UnknownFighter:
        raise Refusal('Nobody called "{}" is here. See `look`.', typed[:NAME_LIMIT]) from None
    if found.id == attacker.id:
        raise Refusal("Name someone other than yourself.")
    return next(one for one in others if one.id == found.id)
