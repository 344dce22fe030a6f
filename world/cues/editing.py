"""Lets builders write, list and switch cues, and GMs approve them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.blueprint.plan import FASTEST_CLOCK, CuePlan, Rename, RoomPlan
from world.core import audit_log, lookup, online, rights, timezones
from world.core.questions import Answer, Topic
from world.cue_language.parsing import read
from world.cue_language.tree import SHEET_VERBS, Cue
from world.cues import dream_time, pauses, running, scripts, timers, variables
from world.cues.scripts import Script
from world.dreams import build_steps, plans, play_state
from world.text.message import Block, Heading, Refusal, Verbatim, notice, table, written
from world.text.names import TITLE_LIMIT, name_key, pick
from world.text.wording import count

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream
    from world.records.models import Question

_SHEET_WORDS = re.compile("|".join(SHEET_VERBS), re.IGNORECASE)


def oversees(character: Character, dream: Dream) -> bool:
    """May read its cues, and switch one off. A visitor may not: they hold the answers."""
    return rights.builds(character, dream) or rights.presides(character, dream)


def _overseen_here(character: Character) -> Dream:
    if not oversees(character, dream := character.room.dream):
        raise Refusal(
            "Only this Dream's builders and GMs may see its cues. "
            "`dream new NAME` makes one of your own, and `help cues` shows how to bring it to life."
        )
    return dream


def find(character: Character, name: str) -> Script:
    found = scripts.of(_overseen_here(character))
    script = found.called(name, character.room.id)
    if not (script := script or pick(name, found.all.values(), lambda one: [one.name])):
        raise Refusal('This Dream has no cue called "{}". See `cues`.', name[:TITLE_LIMIT])
    return script


def _home(script: Script) -> RoomPlan:
    return plans.read_room(lookup.room(script.record.room_id))


def write(builder: Character, name: str, text: str) -> None:
    """In this room, unless one of that name elsewhere belongs to the whole Dream."""
    old = scripts.of(rights.buildable_dream_here(builder)).called(name, builder.room.id)
    room = _home(old) if old and old.is_anywhere else plans.read_room(builder.room)
    cues = {name_key(one.name): one for one in room.cues}
    verb = "rewrite" if name_key(name) in cues else "add"
    cues[name_key(name)] = CuePlan(name, text)
    changes: build_steps.Changes = {room.key: replace(room, cues=tuple(cues.values()))}
    build_steps.take(builder, f"{verb} the cue {name}", changes)
    if (script := find(builder, name)) and (state := _state(builder.room.dream, script)) != "on":
        online.tell(builder, notice("It is {}. See `help cue`.", state))


def rename(builder: Character, name: str, new: str) -> None:
    script = find(builder, name)
    room = _home(script)
    cues = tuple(replace(one, name=new) if one.name == script.name else one for one in room.cues)
    build_steps.take(
        builder,
        f"rename the cue {script.name} to {new}",
        {room.key: replace(room, cues=cues)},
        renames=[Rename("cue", room.key, script.name, new)],
    )


def delete(builder: Character, name: str) -> None:
    script = find(builder, name)
    room = _home(script)
    cues = tuple(one for one in room.cues if one.name != script.name)
    build_steps.take(builder, f"delete the cue {script.name}", {room.key: replace(room, cues=cues)})


def _touches_sheets(script: Script) -> bool:
    """Most cues are ruled out without being read."""
    cue = _SHEET_WORDS.search(script.text) and read(script.text)
    return isinstance(cue, Cue) and cue.touches_sheets


def _state(dream: Dream, script: Script) -> str:
    record = script.record
    if not script.is_on:
        return "taken down" if record.is_taken_down else "failed" if record.failure else "off"
    if record.approved_in_id and record.approved_in_id == dream.record.group_id:
        return "approved"
    if _touches_sheets(script):
        return "waiting for a GM's approval"
    return "on"


def listing(character: Character) -> list[Block]:
    dream = _overseen_here(character)
    if not (found := scripts.of(dream).all):
        return [
            notice("This Dream has no cues yet. See `help cues`, or copy one of `cue examples`.")
        ]
    rooms = dict(plans.rooms_of(dream).values_list("pk", "name"))
    rows = [
        (one.name, "anywhere" if one.is_anywhere else rooms[one.record.room_id], _state(dream, one))
        for one in found.values()
    ]
    blocks: list[Block] = [Heading(f"Cues in {dream.name}"), table(rows, ("Cue", "Where", "State"))]
    if kept := variables.stored(dream):
        blocks += [Heading("Its variables"), table(sorted(kept.items()), ("Name", "Value"))]
    return blocks


def shown(character: Character, name: str) -> list[Block]:
    script, dream = find(character, name), character.room.dream
    record = script.record
    rows = [
        ("Room:", lookup.room(record.room_id).name),
        ("Author:", lookup.character(record.author_id).name if record.author_id else ""),
        ("State:", _state(dream, script)),
        ("Why:", record.failure),
    ]
    return [
        Heading(f"The cue {script.name}"),
        table(r for r in rows if r[1]),
        Verbatim(script.text),
    ]


def switch(character: Character, name: str, *, is_on: bool) -> None:
    script, dream = find(character, name), character.room.dream
    if is_on:
        rights.buildable_dream_here(character)
    if is_on and script.record.is_taken_down:
        raise Refusal("That cue has been taken down. `acts` says why.")
    scripts.change(dream, script, is_off=not is_on, failure="")
    if not is_on:
        pauses.drop(running.ASKING, script.record.pauses.all())
    if not rights.builds(character, dream):
        _note(character, dream, f"switched off the cue {script.name}")
    timers.watch_all_in(dream)
    online.tell(character, notice("The cue {} is {}.", script.name, "on" if is_on else "off"))


def _note(character: Character, dream: Dream, did: str) -> None:
    group = dream.group if rights.is_gm_in(character, dream) else None
    owners = lookup.characters(filter(None, [dream.record.owner_id]))
    audit_log.note(character, group, f"{did} in {dream.name}", owners)


def _to_judge(gm: Character, name: str) -> Script:
    if not rights.is_gm_in(gm, gm.room.dream):
        raise Refusal("Only a GM of the Group whose seal this Dream bears may do that.")
    return find(gm, name)


def ask_to_approve(gm: Character, name: str) -> None:
    """The yes is to the text that they were shown, so it cannot be changed under them."""
    script = _to_judge(gm, name)
    online.tell(gm, *shown(gm, name))
    _APPROVING.ask(
        gm,
        script.id,
        f"May the cue {script.name} harm, heal, pay, charge and attack as it is written?",
        dream=gm.room.dream.id,
        digest=script.record.digest,
    )


def _settle(gm: Character, asked: Question, answer: Answer) -> None:
    dream = lookup.dream(asked.details["dream"])
    script = scripts.of(dream).all.get(asked.subject)
    if answer is not Answer.YES or not rights.is_gm_in(gm, dream):
        online.tell(gm, notice("You have not approved it."))
    elif script is None or script.record.digest != asked.details["digest"]:
        online.tell(gm, notice("That cue has changed since you read it, so it is not approved."))
    else:
        scripts.change(dream, script, approved_in=dream.group)
        _note(gm, dream, f"approved the cue {script.name}")
        online.tell(gm, notice("The cue {} is approved, until it is next edited.", script.name))


_APPROVING = Topic("approve cue", _settle, is_live=False)


def revoke(gm: Character, name: str) -> None:
    script = _to_judge(gm, name)
    scripts.change(gm.room.dream, script, approved_in=None)
    _note(gm, gm.room.dream, f"took back the approval of the cue {script.name}")
    online.tell(gm, notice("The cue {} can no longer touch a sheet.", script.name))


def reset(builder: Character) -> None:
    dream = rights.buildable_dream_here(builder)
    play_state.reset(dream)
    told = notice("{} is as it was built: variables, doors, items and all.", written(dream.name))
    online.tell_all(dream.occupants, told)


def set_clock(builder: Character, zone: str = "", speed: int = 0) -> None:
    """With neither, it only tells the time."""
    dream = rights.buildable_dream_here(builder)
    if speed > FASTEST_CLOCK:
        raise Refusal("A Dream's clock runs from 1 to {} times as fast as ours.", FASTEST_CLOCK)
    if zone or speed:
        record = dream.record
        zone = timezones.named(zone) if zone else record.timezone
        record.change(timezone=zone, clock_speed=speed or record.clock_speed)
        timers.start_again(dream)
    told = notice(
        "It is {} in this Dream. Its time zone is {}, and its day lasts {}.",
        dream_time.shown(dream),
        dream.record.timezone,
        count(24 // fast, "hour")
        if 24 % (fast := dream.record.clock_speed) == 0
        else count(round(1_440 / fast), "minute"),
    )
    online.tell(builder, told)
