"""Puts a motion to several people in a room, and carries it out if all say yes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from world.core import lookup, muting, news, online
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.internals.prepared import Prepared
from world.records.models import Motion, Question
from world.scenes import strangers
from world.text.message import Notice, Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


@dataclass(frozen=True)
class MotionKind:
    """A kind of motion. `carry_out` is given the proposer and the motion's details."""

    kind: str
    name: str
    carry_out: Callable[[Actor, dict[str, Any]], None]
    asks_newcomers: bool = False

    def __post_init__(self) -> None:
        _motion_kinds[self.kind] = self

    def propose(
        self, proposer: Actor, voters: Iterable[Character], question: str, **details: object
    ) -> None:
        """The idle and the link-dead are not asked. With nobody to ask, it happens at once."""
        room = proposer.room
        muting.check(proposer.character)
        for earlier in Motion.objects.filter(room_id=room.id, kind=self.kind):
            if earlier.proposer_id != proposer.id:
                raise Refusal(
                    "{} has already asked for {}, and is waiting for answers. See `asks`.",
                    strangers.as_subject(
                        proposer.character, lookup.character(earlier.proposer_id), room
                    ),
                    self.name,
                )
            _drop(earlier)
        motion = Motion.objects.create(
            kind=self.kind,
            room_id=room.id,
            proposer_id=proposer.id,
            question=question,
            details=details,
        )
        asked = [
            voter
            for voter in voters
            if voter != proposer.character and online.is_awaited_in(room, voter)
        ]
        for voter in asked:
            _put(motion, voter)
        if asked:
            names = series(strangers.known_as(proposer.character, voter, room) for voter in asked)
            proposer.tell(notice("You ask {} to agree to {}.", names, self.name))
        _carry_if_agreed(motion)


_motion_kinds: dict[str, MotionKind] = {}


def _put(motion: Motion, voter: Character) -> None:
    """Passing over those who ignore the proposer would show the proposer who they are."""
    name = _motion_kinds[motion.kind].name
    wordless = f"Someone whom you ignore asks for {name}. Do you agree?"
    room, proposer = lookup.room(motion.room_id), lookup.character(motion.proposer_id)
    text = wordless if voter.ignores(proposer.id) else motion.question
    if text.startswith(f"{proposer.name} "):
        text = strangers.as_subject(voter, proposer, room) + text.removeprefix(proposer.name)
    _ASSENT.ask(voter, motion.pk, text, where=room)


def _drop(motion: Motion, why: Notice | None = None, about: Character | None = None) -> None:
    room = lookup.room(motion.room_id)
    if why and about:
        strangers.send_news(room, why, room.characters, about)
    elif why:
        news.tell_in(room, why, room.characters)
    _ASSENT.withdraw(motion.pk)
    motion.delete()


def _carry_if_agreed(motion: Motion) -> None:
    if not _ASSENT.about(motion.pk).exists():
        motion.delete()
        proposer = Actor(lookup.character(motion.proposer_id), lookup.room(motion.room_id))
        _motion_kinds[motion.kind].carry_out(proposer, motion.details)


def _settle(voter: Character, asked: Question, answer: Answer) -> None:
    motion = Motion.objects.get(pk=asked.subject)
    name = _motion_kinds[motion.kind].name
    if answer is Answer.YES:
        room = lookup.room(motion.room_id)
        online.tell_in(room, notice("{} agrees to {}.", voter.name, name), only=[voter])
        strangers.tell_of(voter, room, room.characters, f"agrees to {name}")
        _carry_if_agreed(motion)
    elif answer is Answer.NO:
        _drop(motion, notice("{} says no to {}, so it will not happen.", voter.name, name), voter)
    else:
        _drop(motion, notice("Not everyone answered in time, so {} will not happen.", name))


_ASSENT = Topic("assent", _settle)


@Prepared
def _motions(room_id: int) -> QuerySet[Motion]:
    return Motion.objects.filter(room_id=room_id).order_by("id")


def arrived(character: Character, room: Room) -> None:
    for motion in _motions(room.id):
        if _motion_kinds[motion.kind].asks_newcomers:
            _put(motion, character)


def left(character: Character, room: Room) -> None:
    """Someone who has gone has no more say, and their own motions go with them."""
    for pk in [motion.pk for motion in _motions(room.id)]:
        # Carrying one motion can drop the next.
        if not (motion := Motion.objects.filter(pk=pk).first()):
            continue
        if motion.proposer_id == character.id:
            name = _motion_kinds[motion.kind].name
            why = notice("{} has gone, so {} will not happen.", character.name, name)
            _drop(motion, why, character)
        else:
            _ASSENT.withdraw(motion.pk, character)
            _carry_if_agreed(motion)


def drop(room: Room, kind: str | None = None) -> None:
    """The room's motions of one kind, or all of them."""
    for motion in _motions(room.id):
        if kind in (None, motion.kind):
            _drop(motion)
