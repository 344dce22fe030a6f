"""Lets builders and GMs list and voice the NPCs here, and GMs give them orders."""

from __future__ import annotations

from collections.abc import Sequence

from world.core import audit_log, rights, rule_systems
from world.core.actors import Actor
from world.dreams import looking
from world.dreams.events import LookingAtNpc
from world.fights import bouts, fight_actions
from world.fights.bodies import Body
from world.npcs import acting, placing
from world.records.models import Npc
from world.scenes import speaking
from world.sheets import gm_sheets, npc_sheets
from world.text.message import Block, Heading, Refusal, notice, paragraph, table, written
from world.text.speech import Utterance
from world.text.wording import series


def voice(gm: Actor, name: str, utterance: Utterance) -> None:
    """As an emit, so that anyone can see who wrote it."""
    speaking.emit(gm, *acting.as_emit(placing.find(gm, name), utterance))


def set_automatic(gm: Actor, name: str, *, is_automatic: bool) -> None:
    gm_sheets.group_run_by(gm)
    npc = placing.find_own(gm, name)
    npc.change(is_automatic=is_automatic)
    how = "fights by itself" if is_automatic else "waits for your orders in a fight"
    gm.tell(notice("{} {}.", npc.name, how))
    if bout := bouts.bout_with(npc):
        bout.settle()


def command(gm: Actor, name: str, verb: str, typed: str) -> None:
    group, npc = gm_sheets.group_run_by(gm), placing.find_own(gm, name)
    body, bout = Body(group, npc=npc), bouts.bout_with(npc)
    if gm.room.slow:
        gm.room.slow.welcome_back(gm.id)
    if bout is None and verb in ("attack", "join"):
        # One that lay in wait comes out.
        acting.put(npc, gm.room.id)
        if verb == "attack":
            fight_actions.start(gm, body, typed, "")
        else:
            fight_actions.join(gm, body, typed)
    elif bout is None:
        raise Refusal("Outside a fight, an NPC can `attack NAME` or `join NAME`.")
    elif verb == "yield":
        bout.leave(body.id, "yield")
    elif verb == "flee":
        bout.flee(body.id)
    else:
        is_asked = any(wait.fighter == body.id and wait.question for wait in bout.waits())
        verbs = [*(one.name for one in bout.rules.verbs), *("yes", "no") * is_asked]
        if verb not in verbs:
            raise Refusal("It can {}.", series([*verbs, "yield", "flee"], "or"))
        bout.run(bout.act(body.id, verb, typed))
    audit_log.note_in(gm.room, gm.character, f"had {npc.name} {verb}")


def _notes(viewer: Actor, npc: Npc) -> str:
    notes = ["hidden"] * npc.is_hidden
    if (sheet := npc_sheets.find(npc, viewer.group)) is not None:
        notes.append(rule_systems.of(viewer.group).health.condition(sheet).words)
        notes.append("auto" if npc.is_automatic else "manual")
    elif npc_sheets.has_rules(viewer.group):
        notes.append("no sheet")
    return ", ".join(notes)


def show(gm: Actor, name: str) -> Sequence[Block]:
    placing.check_in_charge(gm)
    if name:
        return _show_one(gm, placing.find(gm, name))
    rows = [(npc.name, _notes(gm, npc)) for npc in looking.npcs_in(gm.room, hidden_too=True)]
    if placing.is_gm(gm) and npc_sheets.has_rules(gm.group):
        hint = notice("Bring one in with `npc new NAME=SHEET`; `sheet pregens` lists the sheets.")
    else:
        hint = notice("Add one with `npc new NAME`. See `help npc`.")
    return [Heading("NPCs here"), table(rows), hint] if rows else [hint]


def _show_one(viewer: Actor, npc: Npc) -> Sequence[Block]:
    sheet = npc_sheets.find(npc, viewer.group)
    words: list[Block] = [paragraph("{}", written(npc.description))] if npc.description else []
    if sheet is not None and rights.is_gm_in(viewer.character, viewer.room.dream):
        heading, *rest = rule_systems.of(viewer.group).sheets.show(sheet, f"{npc.name} (NPC)")
        return [heading, *words, *rest]
    hint = notice("Describe it with `npc desc {}=TEXT`.", npc.name)
    return [Heading(f"{npc.name} (NPC{', hidden' * npc.is_hidden})"), *(words or [hint])]


def at_a_glance(look: LookingAtNpc) -> list[Block]:
    """What anyone may see of its sheet."""
    group = look.room.dream.group
    if (sheet := npc_sheets.find(look.npc, group)) is None:
        return []
    return list(rule_systems.of(group).sheets.show_public(sheet, look.npc.name)[1:])
