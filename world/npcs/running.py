"""Lets builders and GMs list and voice the NPCs here, and GMs give them orders."""

from __future__ import annotations

from collections.abc import Sequence

from world.catalog import editing
from world.core import audit_log, lookup, rights, rule_systems
from world.core.actors import Actor
from world.core.protocols import Character
from world.dreams import looking
from world.dreams.events import LookingAtNpc
from world.fights import bouts, fight_actions
from world.fights.bodies import Body
from world.npcs import acting, placing
from world.records.models import Npc
from world.scenes import speaking
from world.sheets import gm_sheets, npc_sheets, sheets
from world.text.message import Block, Heading, Refusal, notice, paragraph, table, written
from world.text.names import name_key, spellings, title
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


def _name_awaited(gm: Actor) -> str:
    if (bout := bouts.bout_in(gm.room)) and (awaited := bout.npc_awaited()):
        return awaited[0].name
    raise Refusal("No fight here waits on an NPC, so name one: `npc do NAME=ORDER`.")


def command(gm: Actor, name: str, verb: str, typed: str) -> None:
    """With no name, for the one whose move it is."""
    group, npc = gm_sheets.group_run_by(gm), placing.find_own(gm, name or _name_awaited(gm))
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


def save_sheet(gm: Actor, name: str, entry_name: str) -> None:
    """Into the Group's catalog, for `npc new` to make more from."""
    group, npc = gm_sheets.group_run_by(gm), placing.find(gm, name)
    called = title(entry_name or npc.name, "an NPC sheet")
    gm.tell(editing.save_npc(gm.character, group, called, npc_sheets.of(npc, group)))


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
        hint = notice(
            "Bring one in with `npc new NAME=SHEET`. See `sheet pregens` and `catalog npcs`."
        )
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
    """Its public sheet stands in for a description, until it has one."""
    npc, group = look.npc, look.room.dream.group
    if group is None or (sheet := npc_sheets.find(npc, group)) is None:
        return []
    opened = npc_sheets.OpenNpcSheet(npc, group, sheet)
    if npc.description:
        return [paragraph("{}", fact) for fact in sheets.glance_at(opened) if fact]
    return list(opened.system.sheets.show_public(sheet, npc.name)[1:])


def named_whole(actor: Actor, name: str) -> Npc | None:
    """For a whisper, which never guesses. A character who is here comes first."""
    if lookup.character_called(name) in actor.room.characters:
        return None
    key, npcs = name_key(name), looking.npcs_in(actor.room)
    return next((one for one in npcs if key in map(name_key, spellings(one.name))), None)


def whisper(author: Actor, npcs: list[Npc], hearers: list[Character], utterance: Utterance) -> None:
    """Those here who could answer as an NPC read what is whispered to it."""
    if not npcs:
        speaking.whisper(author, hearers, utterance)
        return
    here = map(author.beside, author.room.characters)
    minders = [one.character for one in here if placing.is_in_charge(one)]
    names = list(dict.fromkeys(npc.name for npc in npcs))
    speaking.whisper(author, hearers, utterance, npcs=names, minders=minders)
    if set(minders) - {author.character}:
        author.tell(notice("The builders and GMs who are here read a whisper to an NPC."))
    elif not minders:
        author.tell(notice("Nobody who plays {} is here to read that.", series(names, "or")))
