"""Applies wounds and healing outside a fight. Bleeding follows story time, never the clock."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from world.core import lookup, online, randomness, rights
from world.core.actors import Actor
from world.core.events import publish
from world.dreams.events import Moving
from world.records.models import Entry, Npc
from world.rules.results import Outcome
from world.scenes import entries, stays
from world.sheets import death, npc_sheets, sheets
from world.sheets.events import NpcFell
from world.sheets.sheets import AnySheet, OpenSheet
from world.text.message import Refusal, notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def apply(room: Room, opened: AnySheet, outcome: Outcome[Any]) -> None:
    """Every harm and cure outside a fight is stored and told by this."""
    character = opened.owner
    was_counting, was_awake = _counts_minutes(opened), opened.condition.is_awake
    opened.save(outcome.sheet)
    if outcome.sentence:
        details = outcome.details or None
        entries.announce(room, character, Entry.Kind.HEALTH, outcome.sentence, details=details)
    if outcome.is_fatal:
        death.face_death(opened, room)
    if isinstance(character, Npc):
        if was_awake and not opened.condition.is_awake:
            publish(NpcFell(room, character.name))
    elif room.scene and _counts_minutes(opened) and not was_counting:
        room.scene.change(minute_began=stays.latest_entry_id())


def treat(healer: Actor, patient: Character | Npc, method: str) -> None:
    mine = sheets.own_finished(healer)
    theirs = mine if patient == healer.character else sheets.of_one_here(patient, healer)
    sheets.check_free_to_act(healer, patient)
    sufferer = None if theirs is mine else theirs.sheet
    done = mine.system.health.treat(
        mine.sheet, sufferer, method, sheets.today_in(mine.group), randomness.dice
    )
    # After tending oneself both outcomes hold one sheet, so a death is faced last.
    is_own = theirs is mine
    apply(
        healer.room,
        mine,
        Outcome(done.healer.sheet, done.healer.sentence, False, done.healer.details),
    )
    apply(healer.room, theirs, done.patient)
    if done.healer.is_fatal and not (is_own and done.patient.is_fatal):
        death.face_death(mine, healer.room)


def drink(actor: Actor, typed: str) -> None:
    opened = sheets.own_finished(actor)
    sheets.check_free_to_act(actor)
    apply(
        actor.room,
        opened,
        opened.system.health.drink(
            opened.sheet, typed, sheets.today_in(opened.group), randomness.dice
        ),
    )


def _counts_minutes(opened: AnySheet) -> bool:
    state = opened.condition
    return state.is_bleeding or not (state.is_awake or state.is_dead)


def _laid_low(room: Room) -> list[OpenSheet]:
    """Nobody bleeds while their player is away."""
    if not (room.is_ic and (group := room.dream.group)):
        return []
    playing = (one for one in online.awaited_in(room) if group.pk not in one.fights)
    finished = (its for one in playing if (its := sheets.find(one, group)) and its.is_finished)
    return [one for one in finished if _counts_minutes(one) and not death.is_deciding(one)]


def _pass_minute(room: Room, opened: AnySheet) -> bool:
    """Whether it changed anything."""
    outcome = opened.system.health.pass_minute(opened.sheet)
    has_changed = outcome.is_fatal or bool(outcome.sheet != opened.sheet)
    if has_changed:
        apply(room, opened, outcome)
    return has_changed


def posed_in(room: Room) -> None:
    """A minute passes when everyone who is awake and at their keyboard has posed."""
    scene = room.scene
    if scene is None or not (laid_low := _laid_low(room)):
        return
    poses = scene.entries.filter(id__gt=scene.minute_began, kind__in=entries.POSES, is_struck=False)
    posers = set(poses.values_list("author_id", flat=True))
    awake = (
        one
        for one in room.characters
        if online.is_awaited_in(room, one) and sheets.is_awake(Actor(one, room))
    )
    if all(one.id in posers for one in awake):
        scene.change(minute_began=stays.latest_entry_id())
        for opened in laid_low:
            _pass_minute(room, opened)


def is_on_foot(event: Moving) -> bool:
    """Whether a move is made in the story, as going `home` or to another Continuity is not."""
    origin, goal = event.origin, event.destination
    if not origin.is_ic or origin.slow or not origin.dream.group:
        return False
    is_within = goal.is_ic and not goal.slow and goal.dream.group == origin.dream.group
    return is_within or event.manner.move_type == "traverse"


def may_walk_off(event: Moving) -> bool:
    """The unconscious may not, unless a GM is where they are going, to say how they got there."""
    opened = sheets.in_play(Actor(event.character, event.origin)) if is_on_foot(event) else None
    if not opened or opened.condition.is_awake:
        return True
    is_awaited = any(
        rights.is_gm_in(one, event.origin.dream) for one in event.destination.occupants
    )
    if is_awaited and event.manner.move_type != "traverse":
        return True
    why = notice(
        "Your character is {}, and can go nowhere. `home` takes you out of the story.",
        opened.condition.words,
        tone="refusal",
    )
    online.tell(event.character, why)
    return False


def scene_ending(room: Room) -> None:
    """Those who were in it and lie senseless wake, wherever their players have gone."""
    scene, group = room.scene, room.dream.group
    if not (scene and group and room.is_ic):
        return
    for character in map(lookup.character, sorted(scene.story_witness_ids)):
        elsewhere = character.room if character.is_in_world else room
        is_playing_on = elsewhere != room and elsewhere.scene and elsewhere.dream.group == group
        if (opened := sheets.find(character, group)) and opened.is_finished and not is_playing_on:
            death.come_to(opened, room)


def pass_time(room: Room, span: timedelta) -> None:
    """Under a day is minutes of bleeding; a day or more is rest, which the bleeding cannot take."""
    if room.fight:
        raise Refusal("There is a fight here, which keeps its own time.")
    npcs = npc_sheets.in_play(room)
    # An NPC that nobody has tended does not hold up the days: its minutes run out first.
    waning: list[AnySheet] = [*npcs, *(() if span.days else _laid_low(room))]
    for opened in filter(_counts_minutes, waning):
        for _ in range(min(span, timedelta(days=1)) // timedelta(minutes=1)):
            if not _pass_minute(room, opened):
                break
    if not span.days:
        return
    playing = filter(None, (sheets.in_play(Actor(one, room)) for one in room.characters))
    resting: list[AnySheet] = [*playing, *(one for one in npcs if one.condition.is_hurt)]
    for opened in resting:
        state = opened.condition
        if state.is_bleeding:
            raise Refusal("{} is bleeding, and has minutes, not days.", opened.owner.name)
        if not state.is_dead:
            rested = opened.system.health.pass_days(opened.sheet, str(span.days))
            if rested.sheet != opened.sheet:
                apply(room, opened, rested)
