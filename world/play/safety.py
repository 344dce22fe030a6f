"""Looking after oneself: the safety word, ignoring someone, and declaring one's age."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from world.play import (
    accounts,
    clock,
    configured,
    fights,
    links,
    lookup,
    movement,
    questions,
    travel,
)
from world.play.panels import stale
from world.records.models import Question
from world.text.message import Notice, Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from typeclasses.characters import Character

_SAFETY_WORD = re.compile(r"\s*(?:please,? )?[+@]?stop(?:,? (?:please|now))*\s*[.!]*\s*", re.I)


def is_safety_word(line: str) -> bool:
    return _SAFETY_WORD.fullmatch(line) is not None


def stop(character: Character) -> None:
    """End the character's part in everything, with no reason asked and nothing lost."""
    done = notice("You have stopped. You owe nobody a reason, and may go back whenever you like.")
    fights.withdraw(character, "stop")
    # Their own requests go too, or a late yes could carry them off somewhere.
    for question in Question.objects.filter(asker_id=character.id):
        question.change(lapses_at=clock.now())
    for question in questions.waiting(character):
        questions.settle(question, questions.Answer.NO)
    movement.show_out(character, done, leaving="has stopped, and steps out of play")


def ignore(character: Character, other: Character) -> None:
    account = character.player
    if other.player == account:
        raise Refusal("That is one of your own characters.")
    account.record.ignores.add(other.id)
    account.ignored[other.id] = other.player.id
    Question.objects.filter(character__account=account.id, asker__account=other.player.id).update(
        is_blocked=True
    )
    stale.account(account.id, stale.COMPANY | stale.Panel.QUESTIONS)
    told = notice(
        "You are ignoring {}, who is not told. `unignore {}` undoes it.", *[other.name] * 2
    )
    links.tell(character, told)


def unignore(character: Character, other: Character) -> None:
    account = character.player
    if account.ignored.pop(other.id, None) is None:
        raise Refusal("You are not ignoring {}.", other.name)
    account.record.ignores.remove(other.id)
    stale.account(account.id, stale.COMPANY)
    links.tell(character, notice("You are no longer ignoring {}.", other.name))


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
    travel.review(accounts.characters_of(character.player))
    links.tell(character, ages(character))
