"""Asks someone to come to you, or to let you come to them. Neither is a way round the door."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import lookup, online
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.dreams import doors, travel
from world.records.models import Question
from world.scenes import strangers
from world.text.message import Refusal, Span, fill, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


def _check_reachable(asker: Character, other: Character) -> None:
    if not online.is_connected(other):
        raise Refusal("{} is not online. A `page` will be kept for them.", other.name)
    if other.room == asker.room:
        raise Refusal("{} is here already.", other.name)


def _check_may_come(host: Character, guest: Character) -> None:
    _check_reachable(host, guest)
    room = host.room
    bar = doors.bar_to(guest, room, is_summoned=True)
    if bar and not bar.charter_of:
        hint = (
            _how_to_let_in(room) if doors.bar_to(guest, room) else " A locked door is in the way."
        )
        raise Refusal("{} may not come in here.{}", guest.name, hint)


def summon(host: Character, guest: Character) -> None:
    summon_each(host, [guest])


def summon_each(host: Character, guests: list[Character]) -> None:
    """One who cannot come does not hold up the others."""
    room, asked = host.room, []
    if room.timestop:
        raise Refusal("Nobody can be summoned into a Timestop: no calling for help.")
    question = f"{host.name} summons you to {room.full_name}. Will you go?"
    for guest in guests:
        try:
            _check_may_come(host, guest)
        except Refusal as refusal:
            if len(guests) == 1:
                raise
            here = [guest] if guest in room.characters else []
            online.tell(host, strangers.as_told_to(Actor.here(host), refusal.notice, here))
        else:
            _SUMMONS.ask(guest, host.id, question, by=host, room=room.id)
            asked.append(guest.name)
    if asked:
        online.tell(host, notice("You ask {} to come here.", series(asked)))


def join(guest: Character, host: Character) -> None:
    """Nothing is said of the host's place until they agree."""
    _check_reachable(guest, host)
    question = f"{guest.name} asks to join you where you are. May they?"
    _JOINING.ask(host, guest.id, question, by=guest, room=guest.room.id)
    online.tell(guest, notice("You ask to join {}.", host.name))


def _asker_if_agreed(asked: Character, question: Question, answer: Answer) -> Character | None:
    asker = lookup.character(question.subject)
    if answer is Answer.LAPSED:
        online.tell(asker, notice("{} has not answered.", asked.name))
    elif answer is Answer.NO:
        online.tell_all([asker, asked], notice("{} says no, for now.", asked.name))
    elif not online.is_connected(asker) or asker.room.id != question.details["room"]:
        online.tell(asked, notice("{} has moved on since asking.", asker.name))
    else:
        return asker
    return None


def _how_to_let_in(room: Room) -> tuple[Span, ...]:
    if room.slow:
        return fill(" A stage is for its cast: see `scene invite {}=NAME`.", room.slow.pk)
    return fill(" A private Dream needs `dream invite`.")


def _bring(guest: Character, host: Character) -> None:
    if host.room.timestop:
        online.tell_all([guest, host], notice("Nobody can be brought into a Timestop."))
        return
    if guest.room != host.room and (bar := doors.bar_to(guest, host.room, is_summoned=True)):
        travel.turn_away(guest, host.room, bar)
    else:
        travel.go(guest, host.room)
    if guest.room != host.room:
        hint = _how_to_let_in(host.room)
        is_known = doors.may_know_of(guest, host.room.dream)
        online.tell(host, notice("{} is held at the door.{}", guest.name, () if is_known else hint))


def _settle_summons(guest: Character, question: Question, answer: Answer) -> None:
    if host := _asker_if_agreed(guest, question, answer):
        _bring(guest, host)


def _settle_joining(host: Character, question: Question, answer: Answer) -> None:
    if guest := _asker_if_agreed(host, question, answer):
        _bring(guest, host)


_SUMMONS = Topic("summons", _settle_summons)
_JOINING = Topic("join", _settle_joining)
