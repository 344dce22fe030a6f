"""Runs each cue in a transaction of its own, so that one that fails is rolled back alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.core import lookup, membership, news, online, paging, rights
from world.core.questions import Answer, Topic
from world.core.runtime import faults, outages
from world.core.transaction import guarded, transaction
from world.cue_language import running as language
from world.cue_language.parsing import parse
from world.cue_language.running import Outcome
from world.cues import pauses, scripts, shares
from world.cues.runs import Allowance, Declined, Run
from world.cues.stage import Performance, Stage
from world.dreams import travel
from world.records.models import PausedCue, Question, Standing
from world.text.message import Block, Heading, Notice, Refusal, notice, paragraph, written

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Session

_MOST_TRACED = 60
_BARRED = notice("You cannot do that just now.", tone="refusal")

# The characters who have `cue trace` on.
tracers: set[int] = set()
# Those whose cues have let them through an exit, while they take it.
let_through: set[int] = set()
# That of the cue that is running, which whatever it sets off draws on too.
_allowances: list[Allowance] = []


def set_off(dream_id: int, runs: Iterable[Run]) -> None:
    """As one event."""
    allowance = _allowances[-1] if _allowances else Allowance()
    shares.queue(dream_id, *(partial(_perform, dream_id, run, allowance) for run in runs))


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    if pause := PausedCue.objects.filter(pk=asked.subject).first():
        run = pauses.run_of(pause, agreed=answer is Answer.YES)
        set_off(lookup.room(run.room_id).dream.id, [run])


ASKING = Topic("cue", _settle, title="A Dream's question")


class _Undone(Refusal):
    """Rolls back a run that is not at fault."""

    def __init__(self, why: Notice) -> None:
        super().__init__("{}", why.spans)


def _perform(dream_id: int, run: Run, allowance: Allowance) -> Callable[[], None] | None:
    notes: list[str] | None = [] if tracers else None
    before, goes_on = copy(allowance), True
    _allowances.append(allowance)
    try:
        with transaction():
            goes_on = _play(lookup.dream(dream_id), run, allowance, notes)
    except Exception as error:
        # Or the other cues of this event would overrun in its place.
        vars(allowance).update(vars(before))
        goes_on = not isinstance(error, _Undone)
        with guarded():
            _clear_up(lookup.dream(dream_id), run, error)
    finally:
        _allowances.pop()
    if notes:
        with guarded():
            _show_trace(lookup.dream(dream_id), run, notes)
    if not (run.way and goes_on):
        return None
    if run.others:
        after = Run(run.others[0], run.room_id, run.visitor_id, way=run.way, others=run.others[1:])
        with guarded():
            shares.queue(dream_id, partial(_perform, dream_id, after, allowance))
        return None
    return partial(_take_exit, run)


def _play(dream: Dream, run: Run, allowance: Allowance, notes: list[str] | None) -> bool:
    """Whether the visitor may go on through an exit."""
    if run.pause_id and not pauses.take(run.pause_id):
        return False
    script, room, record = (
        scripts.of(dream).all.get(run.cue_id),
        lookup.room(run.room_id),
        dream.record,
    )
    is_closed = record.deleted_at or record.is_retired or record.is_taken_down
    if not (script and script.is_on) or is_closed or room.record.is_removed:
        return True
    stage = Stage(Performance(run, allowance, notes), script, room)
    try:
        outcome = _until_it_stops(stage, run)
        stage.shared.variables.save()
        return _follow_up(stage, run, outcome)
    except Declined as declined:
        raise _Undone(declined.why) from None


def _until_it_stops(stage: Stage, run: Run) -> Outcome:
    """A question that cannot be put is answered no."""
    cue, allowance = parse(stage.script.text), stage.shared.allowance
    if run.place:
        outcome = language.resume(cue, stage, allowance, run.place, run.agreed)
    else:
        outcome = language.run(cue, stage, allowance, run.words)
    while outcome.place and outcome.kind == "asking":
        if (visitor := stage.visitor) and stage.voice.reaches(visitor):
            break
        outcome = language.resume(cue, stage, allowance, outcome.place, False)
    return outcome


def _follow_up(stage: Stage, run: Run, outcome: Outcome) -> bool:
    paused, visitor = replace(run, place=outcome.place, words=""), stage.visitor
    if outcome.kind == "waiting":
        pauses.wait(replace(paused, way="", others=(), cause=""), outcome.seconds)
    elif outcome.kind == "asking" and visitor:
        pauses.ask(ASKING, paused, visitor, outcome.text)
        stage.voice.remember(stage.room, [visitor], outcome.text)
    elif outcome.kind == "refused" and visitor:
        stage.tell(outcome.text)
        if not stage.voice.reaches(visitor):
            online.tell(visitor, _BARRED)
    return outcome.kind in ("done", "waiting")


def _clear_up(dream: Dream, run: Run, error: Exception) -> None:
    if outages.cause:
        return
    if run.pause_id:
        pauses.take(run.pause_id)
    if isinstance(error, _Undone):
        visitor = lookup.character(run.visitor_id) if run.visitor_id else None
        if visitor and visitor.is_in_world and visitor.room.dream == dream:
            online.tell(visitor, error.notice)
        return
    why = (
        str(error)
        if isinstance(error, Refusal)
        else f"It met a fault in the game, which is in the operator's log as {faults.log(error)}."
    )
    if script := scripts.of(dream).all.get(run.cue_id):
        _switch_off(dream, script, why)


def _switch_off(dream: Dream, script: scripts.Script, why: str) -> None:
    scripts.change(dream, script, is_off=True, failure=why)
    pauses.drop(ASKING, script.record.pauses.all())
    sharers = dream.record.standings.filter(role=Standing.Role.SHARER)
    ids = [dream.record.owner_id, *sharers.values_list("character_id", flat=True)]
    told = notice(
        "The cue {} in {} was undone and switched off. {} Mend it, or type `cue on {}` there.",
        script.name,
        lookup.room(script.record.room_id).full_name,
        written(why),
        script.name,
    )
    builders = lookup.characters(filter(None, ids))
    news.send_to_all(builders if dream.record.owner_id else [*builders, *membership.staff()], told)


def _take_exit(run: Run) -> None:
    assert run.visitor_id
    visitor = lookup.character(run.visitor_id)
    let_through.add(visitor.id)
    with guarded(next(iter(online.sessions_of(visitor)), None)):
        visitor = lookup.character(run.visitor_id)
        is_still_there = visitor.db_location_id == run.room_id
        if is_still_there and (way := travel.exit_called(visitor.room, run.way)):
            travel.take_exit(visitor, way)
    let_through.discard(visitor.id)


def _as_blocks(notes: list[str]) -> list[Block]:
    return [paragraph("{}", written(note)) for note in notes]


def _show_trace(dream: Dream, run: Run, notes: list[str]) -> None:
    """Not of another visitor's run, which would be spying on them."""
    if len(notes) > _MOST_TRACED:
        notes = [*notes[:_MOST_TRACED], f"And {len(notes) - _MOST_TRACED} lines more."]
    for one in lookup.characters(tracers & {run.visitor_id} if run.visitor_id else tracers):
        if one.is_in_world and one.room.dream == dream and rights.builds(one, dream):
            online.tell(one, notice("Trace:"), *_as_blocks(notes))


def try_out(session: Session, dream_id: int, run: Run) -> None:
    """Outside any transaction. It shows each step, and then rolls them all back."""
    notes: list[str] = []
    with suppress(_Undone), transaction():
        script = scripts.of(lookup.dream(dream_id)).all[run.cue_id]
        stage = Stage(Performance(run, Allowance(), notes), script, lookup.room(run.room_id))
        try:
            _rehearse(stage, run, notes)
        except Declined as declined:
            notes.append(f"It stops here, and is undone: {_Undone(declined.why)}")
        except Refusal as refusal:
            notes.append(f"It fails, and would be switched off. {refusal}")
        raise _Undone(_BARRED)
    with guarded(session):
        ending = notice("Nothing was kept, and nobody else saw it.")
        paging.show(session, [Heading(f"Trying {script.name}"), *_as_blocks(notes), ending])


def _rehearse(stage: Stage, run: Run, notes: list[str]) -> None:
    """Waits pass at once, and questions are answered yes."""
    cue, allowance = parse(stage.script.text), stage.shared.allowance
    outcome = language.run(cue, stage, allowance, run.words)
    while outcome.place:
        notes += [f"  It asks: {outcome.text}"] * (outcome.kind == "asking")
        outcome = language.resume(cue, stage, allowance, outcome.place, True)
    notes += [f"  It reads: {outcome.text}"] * (outcome.kind == "refused")
