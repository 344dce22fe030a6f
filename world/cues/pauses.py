"""Stores a run that waits for a time or for an answer, so that it survives a restart."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

import msgspec
from django.db.models import QuerySet

from world.core import clock, lookup
from world.core.questions import Topic
from world.cues import shares
from world.cues.runs import Declined, Run
from world.internals.rows import delete_unread
from world.records.models import PausedCue, Question
from world.text.message import Refusal, notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream

WAITS_PER_DREAM = 200
WAITS_PER_VISITOR = 20
QUESTIONS_PER_VISITOR = 3
_TOO_MUCH = notice("This Dream has too much under way for that. Try again later.", tone="refusal")


def _store(run: Run, **fields: object) -> PausedCue:
    return PausedCue.objects.create(
        cue_id=run.cue_id,
        room_id=run.room_id,
        visitor_id=run.visitor_id,
        state=msgspec.to_builtins(run),
        **fields,
    )


def run_of(pause: PausedCue, *, agreed: bool = False) -> Run:
    return msgspec.convert(pause.state | {"pause_id": pause.pk, "agreed": agreed}, Run)


def take(pause_id: int) -> bool:
    """False if it has since been dropped."""
    return bool(PausedCue.objects.filter(pk=pause_id).delete()[0])


def _in(dream: Dream) -> QuerySet[PausedCue]:
    return PausedCue.objects.filter(cue__dream=dream.id)


def wait(run: Run, seconds: int) -> None:
    """One begun in an empty Dream sleeps, or a cue that runs itself would never rest."""
    room = lookup.room(run.room_id)
    waiting = list(_in(room.dream).exclude(due_at=None).values_list("visitor", flat=True))
    is_full = len(waiting) >= WAITS_PER_DREAM
    # A visitor must not be able to switch a cue off by setting it going again and again.
    if run.visitor_id and (is_full or waiting.count(run.visitor_id) >= WAITS_PER_VISITOR):
        raise Declined(_TOO_MUCH)
    if is_full:
        raise Refusal("A Dream may have only {} waits under way.", WAITS_PER_DREAM)
    is_empty = not (room.occupants or room.dream.occupants)
    _store(run, due_at=clock.now() + timedelta(seconds=seconds), is_asleep=is_empty)


def wake(dream: Dream) -> None:
    if asleep := list(_in(dream).filter(is_asleep=True).values_list("pk", flat=True)):
        PausedCue.objects.filter(pk__in=asleep).update(is_asleep=False)


def _due() -> QuerySet[PausedCue]:
    return PausedCue.objects.filter(due_at__lte=clock.now(), is_asleep=False)


def dreams_due() -> set[int]:
    """A Dream that is behind may have these in its queue already."""
    return set(_due().values_list("cue__dream", flat=True)) - set(shares.with_queues())


def due_in(dream_id: int) -> list[Run]:
    return [run_of(one) for one in _due().filter(cue__dream=dream_id).order_by("due_at", "pk")]


def ask(topic: Topic, run: Run, visitor: Character, text: str) -> None:
    """A cue that asks again takes back its earlier question."""
    theirs = PausedCue.objects.filter(visitor=visitor.id, due_at=None)
    put = Question.objects.filter(character=visitor.id, kind=topic.kind)
    put.filter(subject__in=theirs.filter(cue=run.cue_id).values("pk")).delete()
    theirs.exclude(pk__in=put.values("subject")).delete()
    if theirs.count() >= QUESTIONS_PER_VISITOR:
        raise Declined(
            notice("First answer what this Dream has asked. See `asks`.", tone="refusal")
        )
    topic.ask(visitor, _store(run).pk, f"The Dream asks: {text}")


def withdraw_questions(topic: Topic, visitor: Character) -> None:
    if (theirs := PausedCue.objects.filter(visitor=visitor.id, due_at=None)).exists():
        topic.withdraw_all(visitor)
        delete_unread(theirs)


def drop(topic: Topic, paused: QuerySet[PausedCue]) -> None:
    Question.objects.filter(kind=topic.kind, subject__in=paused.values("pk")).delete()
    paused.delete()
