"""Asks a player a yes-or-no question, and acts on the answer.

A question is stored, and lapses to no.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from itertools import count
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from world.core import clock, configured, inbox, lookup, muting, online, public_ids
from world.core.actors import Actor
from world.internals.prepared import Prepared
from world.records.models import Question
from world.text import scene_marks
from world.text.message import Notice, Refusal, fill, notice, written

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOST_WAITING = 20
# Or one player could take up all of those.
MOST_FROM_ONE = 10


class Answer(Enum):
    YES = auto()
    NO = auto()
    LAPSED = auto()


@dataclass(frozen=True)
class Topic:
    """A kind of question. `settle` is given who was asked, the question and the answer."""

    kind: str
    settle: Callable[[Character, Question, Answer], None]
    # What an inbox calls it, with its subject for any {}. It may be sent to a phone unasked.
    title: str = ""
    # False if it belongs to no live play, so that the safety word leaves it waiting.
    is_live: bool = True

    def __post_init__(self) -> None:
        _topics[self.kind] = self

    def about(self, subject: int) -> QuerySet[Question]:
        return Question.objects.filter(kind=self.kind, subject=subject)

    def ask(
        self,
        character: Character,
        subject: int,
        text: str,
        *,
        by: Character | None = None,
        lasts: timedelta | None = None,
        where: Room | None = None,
        **details: object,
    ) -> None:
        """Asking again replaces the question. `by` is a player who puts it at will.

        `where` is the room whose scene it belongs to, which `actor_for` gives back. In a slow
        scene it lasts as long as the scene's pace. A detail named `preview` is a command that
        shows what they would agree to, which a client offers as a button.
        """
        if where:
            details["where"] = where.id
        lasts = lasts or configured.limits().question
        if slow := where and where.slow:
            details["scene"] = slow.pk
            text, lasts = f"In scene {slow.pk}: {text}", max(lasts, slow.pace)
        for earlier in self._asked_of(character, subject):
            if scene_of(earlier) == details.get("scene"):
                earlier.delete()
        taken = {question.number for question in waiting(character)}
        if by:
            muting.check(by)
            _check_share(by, character)
        is_blocked = by is not None and (character.blocks(by) or len(taken) >= MOST_WAITING)
        question = Question.objects.create(
            character_id=character.id,
            asker_id=by.id if by else None,
            number=next(number for number in count(1) if number not in taken),
            kind=self.kind,
            subject=subject,
            text=text,
            details=details,
            is_blocked=is_blocked,
            lapses_at=clock.now() + lasts,
        )
        if not is_blocked:
            online.tell(character, prompt(question, is_alone=not taken))
            inbox.changed([character.id])

    def is_put_to(self, character: Character, subject: int, where: Room | None = None) -> bool:
        """Given a room, each slow scene counts apart from the others and from live play."""
        asked = self._asked_of(character, subject)
        if where is None:
            return bool(asked)
        return (where.slow.pk if where.slow else None) in map(scene_of, asked)

    def _asked_of(self, character: Character, subject: int) -> list[Question]:
        theirs = _all_of(character)
        return [one for one in theirs if one.kind == self.kind and one.subject == subject]

    def withdraw_all(self, character: Character, **narrowing: object) -> None:
        Question.objects.filter(kind=self.kind, character_id=character.id, **narrowing).delete()

    def withdraw(self, subject: int, character: Character | None = None) -> None:
        for question in self._asked_of(character, subject) if character else self.about(subject):
            question.delete()


_topics: dict[str, Topic] = {}


def actor_for(question: Question) -> Actor:
    """Whoever was asked, in the scene that it belongs to. They may since have left."""
    pk = question.details.get("where")
    return Actor(lookup.character(question.character_id), lookup.room(pk) if pk else lookup.foyer())


def scene_of(question: Question) -> int | None:
    """The number of the slow scene that it belongs to."""
    number: int | None = question.details.get("scene")
    return number


def is_live(question: Question) -> bool:
    return _topics[question.kind].is_live and not scene_of(question)


def _check_share(asker: Character, character: Character) -> None:
    """Blocked questions count too, so that the refusal tells the asker nothing."""
    theirs = Question.objects.filter(character_id=character.id, asker__account=asker.player.id)
    if theirs.count() >= MOST_FROM_ONE:
        raise Refusal(
            "You have {} questions waiting for {} already. Ask again when one is answered.",
            MOST_FROM_ONE,
            character.name,
        )


@Prepared
def _put_to(character_id: int) -> QuerySet[Question]:
    return Question.objects.filter(character_id=character_id)


def _all_of(character: Character) -> list[Question]:
    if character.questions_read is None:
        character.questions_read = _put_to(character.id)
    return character.questions_read


@receiver((post_save, post_delete), sender=Question)
def _read_afresh(instance: Question, **_: object) -> None:
    lookup.character(instance.character_id).questions_read = None


def waiting(character: Character) -> list[Question]:
    return [question for question in _all_of(character) if not question.is_blocked]


def prompt(question: Question, *, is_alone: bool) -> Notice:
    number = "" if is_alone else f" {question.number}"
    words = fill("{} Type `yes{}` or `no{}`.", written(question.text), number, number)
    put, scene = Notice(words, "question", stamp(question)), scene_of(question)
    return scene_marks.filed(put, scene) if scene else put


def stamp(question: Question) -> str:
    return public_ids.opaque("question", question.pk)


def prompts(character: Character) -> list[Notice]:
    asked = waiting(character)
    return [prompt(question, is_alone=len(asked) == 1) for question in asked]


def _inbox_item(question: Question) -> inbox.InboxItem:
    title = _topics[question.kind].title.format(question.subject)
    within = f", in scene {number}" if (number := scene_of(question)) else ""
    return inbox.InboxItem(
        kind="question",
        key=stamp(question),
        title=(title or f"Question {question.number}") + within,
        is_your_turn=True,
        command="asks",
        excerpt=lambda: question.text,
    )


def inbox_items(character: Character) -> list[inbox.InboxItem]:
    return [_inbox_item(question) for question in waiting(character)]


def answer(
    character: Character, given: Answer, number: int | None, *, where: Room | None = None
) -> None:
    """In a slow scene, its own questions come before any others."""
    asked = waiting(character)
    if where and where.slow and number is None:
        its_own = [one for one in asked if scene_of(one) == where.slow.pk]
        # Typed for the scene from afar, a yes is never meant for anything else.
        asked = its_own or asked * (character.db_location_id == where.id)
    if not asked:
        raise Refusal("No question is waiting for you. To speak, use `say` or `ooc`.")
    if number is None and len(asked) > 1:
        which = notice("Several questions are waiting. Which do you mean?", tone="refusal")
        online.tell(character, which, *prompts(character))
        return
    for question in asked:
        if number in (None, question.number):
            settle(question, given)
            return
    raise Refusal("You have no question {}. Type `asks` to list them.", number or 0)


def settle(question: Question, given: Answer) -> None:
    # Settling one question can withdraw others that were already in hand.
    character = lookup.character(question.character_id)
    if question not in _all_of(character):
        return
    # A copy, as Django takes the id from what it deletes.
    copy(question).delete()
    if given is Answer.LAPSED and not question.is_blocked:
        online.tell(character, notice("This question has lapsed: {}", written(question.text)))
        if slow := actor_for(question).room.slow:
            slow.pass_over(character.id)
    _topics[question.kind].settle(character, question, given)


def overdue() -> QuerySet[Question]:
    return Question.objects.filter(lapses_at__lte=clock.now())
