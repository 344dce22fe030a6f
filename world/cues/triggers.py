"""Listens to the game's events, and sets off the cues that wait for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import muting, online
from world.core.actors import Actor
from world.cue_language.limits import PHRASE_LIMIT
from world.cue_language.tree import Happening
from world.cues import command_words, pauses, running, scripts, shares, timers
from world.cues.runs import Run
from world.cues.stage import MOVED_BY_A_CUE
from world.records.models import Entry, PausedCue
from world.text.message import notice
from world.text.speech import Form

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room
    from world.dreams.events import Moved, TakingExit
    from world.scenes.events import Posted

_SPEECH, _SAID = Entry.Kind.SPEECH.value, Form.SAY.value


def happened(room: Room, visitor: Character | None, kind: Happening, *names: str) -> bool | None:
    """True if any cue answers it."""
    listening = scripts.listening(room)
    if not (ids := listening.to(kind, *names) if listening else []):
        return None
    pk = visitor.id if visitor else None
    runs = (Run(one, room.id, pk, cause=kind) for one in ids)
    running.set_off(room.dream.id, runs)
    return True


def posted(event: Posted) -> None:
    """Only IC speech and poses that the whole room could follow. The words go no further."""
    entry, room = event.entry, event.room
    if entry.kind != _SPEECH or not (listening := scripts.listening(room)):
        return
    ids = listening.phrases.said(entry.text)
    if not ids and event.author and entry.form == _SAID and _is_terse(entry.text):
        _point_out_command(event.author, listening, entry.text)
    if ids and entry.is_ic:
        details = entry.details or {}
        if "understood" not in details and "language" not in details:
            running.set_off(room.dream.id, (Run(pk, room.id, entry.author_id) for pk in ids))


def _is_terse(text: str) -> bool:
    return len(text) <= PHRASE_LIMIT and text[-1].isalnum()


def _point_out_command(speaker: Character, listening: scripts.Listening, text: str) -> None:
    """In a browser a bare line is speech, and the client cannot know a Dream's own commands."""
    if listening.phrases.typed(text):
        online.tell(speaker, notice("You only said that. To do it, send `{}` as a command.", text))


def typed(character: Character, line: str) -> bool | None:
    room = character.room
    listening = scripts.listening(room)
    if not (found := listening.phrases.typed(line) if listening else []):
        return None
    if any(words for _, words in found):
        if command_words.may_be_private(line):
            return None
        muting.check(character)
    _excuse_delay(character)
    running.set_off(room.dream.id, (Run(pk, room.id, character.id, words) for pk, words in found))
    return True


def _excuse_delay(character: Character) -> None:
    if shares.is_behind(character.room.dream.id):
        told = notice("This Dream is busy, and will answer when it can. `home` always leaves it.")
        online.tell(character, told)


def taking_exit(event: TakingExit) -> bool | None:
    """Holds them while its cues run. If none refuses, they are then taken through."""
    character, room = event.character, event.character.room
    listening = scripts.listening(room)
    if not (ids := listening.to("takes", event.way.name) if listening else []):
        return None
    if character.id in running.let_through or Actor(character, room).is_fighting:
        return None
    _excuse_delay(character)
    run = Run(ids[0], room.id, character.id, way=event.way.name, others=tuple(ids[1:]))
    running.set_off(room.dream.id, [run])
    return False


def moved(event: Moved) -> None:
    """No cue remarks on someone who leaves by `stop`, or is put out."""
    character, origin = event.character, event.origin
    if origin.dream != event.destination.dream and scripts.of(origin.dream).all:
        pauses.withdraw_questions(running.ASKING, character)
    if event.manner.is_chosen or event.manner is MOVED_BY_A_CUE:
        happened(origin, character, "leaves")
    happened(event.destination, character, "enters")


def entered(room: Room) -> None:
    if scripts.of(room.dream).all:
        timers.watch(room)
        pauses.wake(room.dream)


def hints(room: Room) -> tuple[str, str] | None:
    listening = scripts.listening(room)
    phrases = listening.phrases.shown if listening else []
    return ("Try:", ", ".join(one.replace("*", "WORDS") for one in phrases)) if phrases else None


def reset(dream: Dream) -> None:
    pauses.drop(running.ASKING, PausedCue.objects.filter(cue__dream=dream.id))
    shares.forget_queue(dream.id)
    timers.start_again(dream)


def ring_timers(dream_id: int) -> None:
    """Each is an event of its own. A Dream that is behind misses them."""
    for run in timers.take_due(dream_id):
        if not shares.is_behind(dream_id):
            running.set_off(dream_id, [run])


def end_waits(dream_id: int) -> None:
    for run in pauses.due_in(dream_id):
        running.set_off(dream_id, [run])
