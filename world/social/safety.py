"""Handles the safety word, ignoring someone, and declaring one's age."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from world.core import clock, configured, lookup, online, questions
from world.core.actors import Actor
from world.core.events import publish
from world.core.panels import stale
from world.core.transaction import after_commit
from world.dreams import movement, travel
from world.fights import interruptions
from world.records.models import Question
from world.scenes import strangers
from world.social import following
from world.social.events import Ignored, Stopped
from world.text.message import Notice, Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character

_SAFETY_WORD = re.compile(r"(?:please,? )?[+@]?stop(?:,? (?:please|now))*+\s*+[.!]*", re.I)
HAS_STOPPED = "has stopped, and steps out of play"


def is_safety_word(line: str) -> bool:
    return _SAFETY_WORD.fullmatch(line.strip()) is not None


def stop(actor: Actor) -> None:
    """End their part in a slow scene, or else in all that is live. No reason is asked."""
    if actor.room.slow:
        done = notice(
            "You have stopped, and left scene {}. You owe nobody a reason.", actor.room.slow.pk
        )
    else:
        done = notice(
            "You have stopped. You owe nobody a reason, and may go back whenever you like."
        )
    _step_out(actor, done, HAS_STOPPED)


def _step_out(actor: Actor, why: Notice, leaving: str | None) -> None:
    character = actor.character
    if not actor.room.slow:
        _drop_live_business(character)
    if actor.stands_here:
        movement.show_out(character, why, leaving=None if actor.room.slow else leaving)
    else:
        online.tell(character, why)
    publish(Stopped(actor.room, character))


def _drop_live_business(character: Character) -> None:
    interruptions.withdraw(character, "stop")
    following.end_all(character)
    # Their own requests go too, or a late yes could carry them off somewhere.
    for question in Question.objects.filter(asker_id=character.id):
        if questions.is_live(question):
            question.change(lapses_at=clock.now())
    for question in questions.waiting(character):
        if questions.is_live(question):
            questions.settle(question, questions.Answer.NO)


def stop_without_saving(character: Character) -> None:
    """Out of the room's sight and hearing now. `finish_stopping` moves them once it can."""
    if character.id not in online.withdrawn and character.room != lookup.foyer():
        online.withdrawn.add(character.id)
        strangers.tell_of(character, character.room, character.room.occupants, HAS_STOPPED)
        stale.room(character.room.id, stale.COMPANY)
    done = notice(
        "You have stopped, and are out of the room's sight and hearing. The game cannot save "
        "just now, and will take you to the foyer as soon as it can."
    )
    online.tell(character, done)


def finish_stopping(character: Character) -> None:
    if character.is_in_world:
        _step_out(
            Actor.here(character), notice("The game can save again, so you are in the foyer."), None
        )
    after_commit(lambda: online.withdrawn.discard(character.id))


def ignore(character: Character, other: Character) -> None:
    account = character.player
    if other.player == account:
        raise Refusal("That is one of your own characters.")
    account.record.ignores.add(other.id)
    account.ignored[other.id] = other.player.id
    for asked in Question.objects.filter(
        character__account=account.id, asker__account=other.player.id
    ):
        asked.change(is_blocked=True)
    stale.account(account.id, stale.COMPANY | stale.Panel.QUESTIONS | stale.Panel.INBOX)
    publish(Ignored(character, other))
    name = strangers.known_as(character, other)
    told = notice("You are ignoring {}, who is not told. `unignore {}` undoes it.", name, name)
    online.tell(character, told)


def unignore(character: Character, other: Character) -> None:
    account, name = character.player, strangers.known_as(character, other)
    if account.ignored.pop(other.id, None) is None:
        raise Refusal("You are not ignoring {}.", name)
    account.record.ignores.remove(other.id)
    stale.account(account.id, stale.COMPANY | stale.Panel.INBOX)
    online.tell(character, notice("You are no longer ignoring {}.", name))


def ignored(character: Character) -> Notice:
    names = sorted(lookup.character(pk).name for pk in character.player.ignored)
    return notice("You are ignoring {}.", series(names) or "nobody")


def ages(character: Character) -> Notice:
    if not configured.config().adult_groups:
        return notice("This game has no Adult Groups: everything here is PG-13.")
    return notice(
        "You have {}declared yourself an adult, and {} is {}declared one. See `help adult`.",
        "" if character.player.record.is_adult else "not ",
        character.name,
        "" if character.record.is_adult else "not ",
    )


def declare(character: Character, *, player: bool | None, own: bool | None) -> None:
    """Of the player, of the character, or of both."""
    if not configured.config().adult_groups:
        raise Refusal("This game has no Adult Groups, so there is nothing to declare.")
    if player is not None:
        character.player.record.change(is_adult=player)
    if own is not None:
        character.record.change(is_adult=own)
    travel.review(lookup.characters_of(character.player))
    online.tell(character, ages(character))
