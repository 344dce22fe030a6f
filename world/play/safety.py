"""The safety word."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from world.play import links, lookup, movement, questions
from world.text.message import notice

if TYPE_CHECKING:
    from typeclasses.characters import Character

_SAFETY_WORD = re.compile(r"\s*(?:please,? )?[+@]?stop(?:,? (?:please|now))*\s*[.!]*\s*", re.I)


def is_safety_word(line: str) -> bool:
    return _SAFETY_WORD.fullmatch(line) is not None


def stop(character: Character) -> None:
    """End the character's part in everything, with no reason asked and nothing lost."""
    for question in questions.waiting(character):
        questions.settle(question, questions.Answer.NO)
    if character.room == lookup.foyer():
        character.record.change(waiting_for=None)
    else:
        movement.move(character, lookup.foyer(), leaving="has stopped, and steps out of play")
    done = notice("You have stopped. You owe nobody a reason, and may go back whenever you like.")
    links.tell(character, done)
