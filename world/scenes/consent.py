"""Carries out the Consent Rule: asking before an act, and vetoing one afterwards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q

from world.core import clock, lookup, news, online, questions
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.records.models import Consent, Entry, Question
from world.scenes import entries, pose_order, post_changes, strangers
from world.text.message import Block, Heading, Refusal, notice, table, written
from world.text.wording import opening

if TYPE_CHECKING:
    from world.core.protocols import Character

_WORDS = {Answer.YES: "yes", Answer.NO: "no", Answer.LAPSED: "no answer"}
_LISTED = 50


def ask(asker: Actor, asked: Character, what: str) -> None:
    if asked == asker.character:
        raise Refusal("You need no consent from yourself.")
    if asker.room.slow and not asker.beside(asked).is_present:
        raise Refusal("{} is not in this scene.", asked.name)
    if not (asker.room.slow or online.is_connected(asked)):
        raise Refusal("{} is not online to answer. A `page` will be kept for them.", asked.name)
    if _CONSENTING.is_put_to(asked, asker.id, asker.room):
        raise Refusal("You have already asked {} something. Wait for the answer.", asked.name)
    record = Consent.objects.create(
        asker_id=asker.id,
        asked_id=asked.id,
        group=asker.group,
        at=clock.now(),
        what=what,
    )
    name = strangers.known_as(asked, asker.character, asker.room)
    question = f'OOC, {name} asks your consent to this: "{what}" Do you give it?'
    _CONSENTING.ask(
        asked, asker.id, question, by=asker.character, where=asker.room, consent=record.pk
    )
    known = strangers.known_as(asker.character, asked, asker.room)
    asker.tell(notice("You ask for {}'s consent.", known))


def _settle(asked: Character, question: Question, answer: Answer) -> None:
    record = Consent.objects.get(pk=question.details["consent"])
    record.change(answer=_WORDS[answer])
    verb = {Answer.YES: "consents", Answer.NO: "does not consent"}.get(answer, "has not consented")
    asker, what = lookup.character(record.asker_id), written(record.what)
    known = strangers.as_subject(asker, asked, questions.actor_for(question).room)
    told, own = (
        notice('{} {} to "{}". It is on record.', name, verb, what) for name in (known, asked.name)
    )
    news.send(asker, told)
    if answer is not Answer.LAPSED:
        online.tell(asked, own)


_CONSENTING = Topic("consent", _settle)


def _parties(reader: Character, record: Consent) -> list[str]:
    """The asker and the asked, as the reader knows them."""
    group = lookup.group(record.group_id) if record.group_id else None
    both = map(lookup.character, (record.asker_id, record.asked_id))
    return [strangers.known_in(reader, one, group) for one in both]


def listing(character: Character) -> list[Block]:
    answered = Q(asked_id=character.id, answer__in=("yes", "no", "withdrawn"))
    found = Consent.objects.filter(Q(asker_id=character.id) | answered).order_by("-id")
    rows = [
        (one.pk, f"{one.at:%Y-%m-%d}", *_parties(character, one), one.answer, one.what)
        for one in found[:_LISTED]
    ]
    if not rows:
        return [notice("No consent is on record for you. Ask with `consent NAME=WHAT`.")]
    return [Heading("Consent"), table(rows, ("No.", "Date", "Asker", "Asked", "Answer", "To"))]


def withdraw(character: Character, number: int) -> None:
    record = Consent.objects.filter(pk=number, asked_id=character.id, answer="yes").first()
    if record is None:
        raise Refusal("You gave no consent numbered {}. Type `consent` to list them.", number)
    record.change(answer="withdrawn")
    asker, what = lookup.character(record.asker_id), written(record.what)
    online.tell(character, notice('{} withdraws consent to "{}".', character.name, what))
    known = _parties(asker, record)[1]
    known = known if known == character.name else opening(known)
    news.send(asker, notice('{} withdraws consent to "{}".', known, what))


def veto(actor: Actor, other: Character) -> None:
    room, group = actor.room, actor.group
    if group and group.terms.play == "strict":
        raise Refusal(
            "This is Strict Roleplay, where a pose cannot be vetoed. Ask its writer to `retcon`, "
            "or a GM to strike it. `stop` always works."
        )
    if other == actor.character:
        raise Refusal("To take back a pose of your own, use `retcon`.")
    theirs = [pose for pose in pose_order.recent_poses(room) if pose.author_id == other.id]
    if not theirs:
        raise Refusal("{} has no pose in a scene here to veto.", other.name)
    text = (
        f"vetoes {other.name}'s last pose: it presumed {actor.their} cooperation, "
        f"and did not happen to {actor.name}."
    )
    pose = Entry.objects.get(pk=theirs[-1].pk)
    # Striking an emit through would show the room who wrote it.
    is_emit = pose.kind == Entry.Kind.EMIT
    details = {"entry": pose.pk} | ({"is_of_emit": True} if is_emit else {})
    entries.announce(room, actor.character, Entry.Kind.VETO, text, details=details, naming=[other])
    if not is_emit:
        post_changes.struck(pose)
