"""Makes a sheet step by step, and shows one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from world.core import membership, online, rule_systems
from world.core.actors import Actor
from world.groups import requests
from world.records.models import Group, Npc, SheetRecord
from world.scenes import strangers
from world.sheets import sheets
from world.sheets.sheets import OpenSheet
from world.text.message import Block, Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character


def _own_or_blank(character: Character, group: Group | None) -> OpenSheet:
    system = rule_systems.of(group)
    assert group
    if (opened := sheets.find(character, group)) is None:
        record = SheetRecord(character_id=character.id, group=group, rules=system.key)
        return OpenSheet(character, group, system, record, system.sheets.blank(group.terms.options))
    if opened.record.submitted is not None:
        raise Refusal("Your sheet is with the GMs. To change it, withdraw it: see `requests`.")
    return opened


def _draft(character: Character, group: Group | None) -> OpenSheet:
    opened = _own_or_blank(character, group)
    if opened.is_finished:
        raise Refusal("Your sheet is finished. Replacing it needs a GM: see `help request`.")
    return opened


def draft_from_afar(character: Character, group: Group) -> OpenSheet:
    """For the site. It asks of them what the door of the Group's Dreams would."""
    if why := membership.why_not_admitted(character, group):
        raise Refusal("{}", why.spans)
    if not membership.has_accepted(character, group):
        raise Refusal(
            "First accept the Charter as it now stands. In the game, type `group join {}`.",
            group.name,
        )
    sheets.check_not_fighting(character, group=group)
    return _draft(character, group)


def begin(actor: Actor, *, afresh: bool) -> None:
    opened = _draft(actor.character, actor.group)
    options = opened.group.terms.options
    opened.save(opened.system.sheets.blank(options) if afresh else opened.sheet)
    actor.tell(*opened.system.sheets.guide(opened.sheet, options))


def edit(actor: Actor, typed: str) -> None:
    sheets.check_not_fighting(actor.character, group=actor.group)
    opened = _own_or_blank(actor.character, actor.group)
    change = opened.system.sheets.edit(opened.sheet, typed, opened.group.terms.options)
    opened.save(change.sheet)
    actor.tell(*change.blocks)


def finish(actor: Actor) -> None:
    sheets.own(actor)
    finish_draft(_draft(actor.character, actor.group))


def finish_draft(opened: OpenSheet) -> None:
    change = opened.system.sheets.finish(opened.sheet, opened.group.terms.options)
    _put_in_play(opened, change.sheet, change.blocks)


def take_ready_made(actor: Actor, typed: str) -> None:
    replace_draft(_draft(actor.character, actor.group), typed)


def replace_draft(opened: OpenSheet, ready_made: str) -> None:
    chosen = opened.system.sheets.ready_made(ready_made, opened.group.terms.options)
    equipped = ", and equipped" * opened.system.has("gear")
    taken = notice("You take the ready-made {}. It is finished{}.", chosen.name, equipped)
    shown = opened.system.sheets.show(chosen.sheet, opened.character.name)
    _put_in_play(opened, chosen.sheet, [*shown, taken])


def _put_in_play(opened: OpenSheet, finished: Any, shown: Sequence[Block]) -> None:
    character, group, system = opened.character, opened.group, opened.system
    reasons = [one.rstrip(".") for one in system.sheets.approval_reasons(finished)]
    reasons += ["the Charter asks it of every sheet"] * group.terms.sheets_need_approval
    if not reasons:
        opened.save(finished)
        online.tell(character, *shown)
        if system.has("gear") and not system.gear.glance(finished):
            online.tell(character, notice("You hold and wear nothing yet: see `wield` and `wear`."))
        return
    opened.record.submitted = system.sheets.dump(finished)
    opened.save(opened.sheet)
    online.tell(character, notice("Your sheet needs a GM's approval: {}.", series(reasons)))
    text = (
        f"Please approve my sheet: {series(reasons)}. A GM can read it with: sheet {character.name}"
    )
    requests.put(character, group, requests.SHEET, text)


def show(viewer: Actor, character: Character | Npc) -> Sequence[Block]:
    group, system = rule_systems.around(viewer)
    if character != viewer.character and not membership.is_gm(viewer.character, group):
        if group.terms.sheets == "private":
            raise Refusal("The Charter of {} keeps sheets private. Try `look`.", group.name)
        if isinstance(character, Npc):
            name = f"{character.name} (NPC)"
        else:
            name = strangers.as_subject(viewer.character, character, viewer.room)
        return system.sheets.show_public(sheets.of_anyone(character, group).sheet, name)
    if isinstance(character, Npc):
        return system.sheets.show(
            sheets.of_anyone(character, group).sheet, f"{character.name} (NPC)"
        )
    opened = sheets.own(viewer) if character == viewer.character else sheets.find(character, group)
    if opened is None:
        raise Refusal("{} has no sheet in this Continuity.", character.name)
    if (submitted := opened.record.submitted) is not None:
        waiting = notice("This sheet is waiting for a GM's approval. See `requests`.")
        return [*system.sheets.show(system.sheets.load(submitted), character.name), waiting]
    if opened.is_finished or character != viewer.character:
        return system.sheets.show(opened.sheet, character.name)
    return system.sheets.guide(opened.sheet, group.terms.options)
