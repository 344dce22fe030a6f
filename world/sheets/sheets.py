"""Reads and stores the sheet that a character has in each Continuity."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from world.core import clock, lookup, rule_systems
from world.core.actors import Actor
from world.records.models import Group, Npc, SheetRecord
from world.rules import days
from world.rules.catalog import bound_to
from world.rules.results import Condition
from world.sheets import npc_sheets
from world.sheets.npc_sheets import OpenNpcSheet
from world.text.message import Refusal
from world.text.wording import opening

if TYPE_CHECKING:
    from world.core.protocols import Character


@dataclass
class OpenSheet:
    """The one live copy of a sheet. Only its rule system knows what is in `sheet`."""

    character: Character
    group: Group
    system: rule_systems.System
    record: SheetRecord
    sheet: Any
    # The day up to which it is known to have rested.
    rested_on: date | None = None

    @property
    def owner(self) -> Character:
        return self.character

    @property
    def is_finished(self) -> bool:
        return self.system.sheets.is_finished(self.sheet)

    @cached_property
    def condition(self) -> Condition:
        return self.system.health.condition(self.sheet)

    def save(self, sheet: Any) -> None:
        is_child = self.system.sheets.is_child(sheet)
        was_child = self.record.is_child
        if is_child and not was_child and self.group.terms.is_adult:
            raise Refusal("No character in an Adult Group is a child.")
        self.sheet, self.rested_on = bound_to(self.system.catalog, sheet), None
        vars(self).pop("condition", None)
        record = self.record
        record.data, record.is_child = self.system.sheets.dump(sheet), is_child
        if record.pk:
            record.change(data=record.data, is_child=is_child, submitted=record.submitted)
        else:
            record.save()
        self.character.open_sheets[self.group.pk, self.system.key] = self
        if is_child != was_child:
            _note_age(self.character)

    def delete(self) -> None:
        self.record.delete()
        self.character.open_sheets[self.group.pk, self.system.key] = None
        _note_age(self.character)


type AnySheet = OpenSheet | OpenNpcSheet


def _note_age(character: Character) -> None:
    character.record.change(is_child=character.record.sheets.filter(is_child=True).exists())


def today_in(group: Group) -> date:
    return days.day_at(clock.now(), group.terms.options)


def find(character: Character, group: Group | None) -> OpenSheet | None:
    """Finished or not, and brought up to date with the days of rest since it was last read."""
    if group is None or not (system := rule_systems.find(group)):
        return None
    key = (group.pk, system.key)
    if key not in character.open_sheets:
        record = character.record.sheets.filter(group=group, rules=system.key).first()
        character.open_sheets[key] = (
            OpenSheet(character, group, system, record, system.sheets.load(record.data))
            if record
            else None
        )
    opened: OpenSheet | None = character.open_sheets[key]
    if opened and opened.system is not system:
        opened.system, opened.sheet = system, bound_to(system.catalog, opened.sheet)
        vars(opened).pop("condition", None)
    if opened and opened.rested_on != (today := today_in(group)):
        sheet = opened.sheet
        if group.pk in character.fights and lookup.room(character.fights[group.pk]).slow:
            sheet = system.health.break_rest(sheet)
        if (rested := system.health.rest(sheet, today)) != opened.sheet:
            opened.save(rested)
        opened.rested_on = today
    return opened


def blank(actor: Actor) -> OpenSheet:
    """Not stored until it is saved."""
    group, system = rule_systems.around(actor)
    record = SheetRecord(character_id=actor.id, group=group, rules=system.key)
    return OpenSheet(
        actor.character, group, system, record, system.sheets.blank(group.terms.options)
    )


def in_play(actor: Actor) -> OpenSheet | None:
    opened = find(actor.character, actor.group)
    return opened if opened and opened.is_finished else None


def own(actor: Actor) -> OpenSheet:
    group, _ = rule_systems.around(actor)
    if opened := find(actor.character, group):
        return opened
    raise Refusal("You have no sheet here. Type `sheet new`, or `sheet pregen` for a ready one.")


def own_to_change(actor: Actor) -> OpenSheet:
    opened = own(actor)
    if opened.record.submitted is not None:
        raise Refusal("Your sheet is with the GMs. To change it, withdraw it: see `requests`.")
    return opened


def check_not_fighting(*characters: Character | Npc, group: Group | None = None) -> None:
    """In a fight, what is done to a sheet costs a turn, and goes by the fight's own commands.

    Given a Group, only a fight in its Continuity counts.
    """
    for one in characters:
        if isinstance(one, Npc):
            is_fighting = npc_sheets.is_fighting(one)
        else:
            is_fighting = group.pk in one.fights if group else bool(one.fights)
        if is_fighting:
            raise Refusal("Not while {} is in a fight. See `help fight`.", one.name)


def check_free_to_act(actor: Actor, *others: Character | Npc) -> None:
    """For deeds that are story: giving, stealing, healing."""
    check_not_fighting(actor.character, *others, group=actor.group)
    if not actor.room.is_ic:
        raise Refusal("This room is OOC, so nothing done here is story. Go to an IC room for that.")


def own_finished(actor: Actor) -> OpenSheet:
    opened = own_to_change(actor)
    if not opened.is_finished:
        raise Refusal("Your sheet is not finished. Type `sheet` to see what is left.")
    return opened


def finished_of(character: Character, group: Group | None) -> OpenSheet:
    """Someone else's."""
    rule_systems.of(group)
    opened = find(character, group)
    if opened is None or not opened.is_finished:
        raise Refusal("{} has no finished sheet in this Continuity.", character.name)
    return opened


def of_anyone(character: Character | Npc, group: Group | None) -> AnySheet:
    """The one way to the sheet of someone named, so that an NPC serves as a character does."""
    if not isinstance(character, Npc):
        return finished_of(character, group)
    sheet = npc_sheets.of(character, group)
    assert group
    return OpenNpcSheet(character, group, sheet)


def of_one_here(character: Character | Npc, beside: Actor) -> AnySheet:
    room = beside.room
    if (
        character.room_id != room.id
        if isinstance(character, Npc)
        else character not in room.characters
    ):
        raise Refusal("{} is not here.", character.name)
    return of_anyone(character, beside.group)


def judge(character: Character, group: Group, *, is_approved: bool) -> None:
    """A sheet that is not approved goes back to being the draft that it was."""
    for record in character.record.sheets.filter(group=group, submitted__isnull=False):
        if not is_approved:
            record.change(submitted=None)
            character.open_sheets.pop((group.pk, record.rules), None)
            continue
        system = rule_systems.as_played_by(group, record.rules)
        sheet = system.sheets.load(record.submitted or record.data)
        record.submitted = None
        OpenSheet(character, group, system, record, sheet).save(sheet)


def is_awake(actor: Actor) -> bool:
    opened = in_play(actor)
    return opened is None or opened.condition.is_awake


def at_a_glance(actor: Actor) -> list[str]:
    return glance_at(opened) if (opened := in_play(actor)) else []


def glance_at(opened: AnySheet) -> list[str]:
    """What anyone can see of a sheet by looking."""
    state = opened.condition
    looks = f"Condition: {state.words}." if state.is_hurt or not state.is_awake else ""
    return [opening(opened.system.gear.glance(opened.sheet)), looks]


def for_serendipity(actor: Actor) -> tuple[int, bool, str] | None:
    """Their INTL, whether they are Lucky, and any stat that stands for INTL, given a sheet here."""
    if not (opened := in_play(actor)):
        return None
    rules = opened.system.sheets
    return *rules.serendipity(opened.sheet), rules.serendipity_stat(opened.sheet)
