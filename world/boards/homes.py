"""Reads which Group, and which of its texts, a command means."""

from __future__ import annotations

import re
from difflib import get_close_matches
from typing import TYPE_CHECKING

from world.boards import access, lore
from world.boards.access import Access
from world.boards.kinds import GAME, KINDS, LORE
from world.core import membership
from world.records.models import Group, Text
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key, number_in, unquote

if TYPE_CHECKING:
    from world.core.protocols import Character

_FOR = re.compile(r"\[for ([^\[\]]{1,60})\]\s*$", re.IGNORECASE)


def here(character: Character) -> Access:
    """The Continuity where they stand, or else the whole game."""
    return access.of(character.id, character.room.dream.group)


def named(character: Character, name: str) -> Access:
    """For a list. The start of a name will do, and no name means here."""
    name = name.strip().removesuffix("/")
    if not name:
        return here(character)
    return exactly(character, name) or access.of(character.id, membership.find(character, name))


def exactly(character: Character, name: str) -> Access | None:
    key = name_key(unquote(name))
    if key == name_key(GAME):
        return access.of(character.id, None)
    group = Group.objects.filter(key=key).first()
    return (
        access.of(character.id, group) if group and membership.can_see(character, group) else None
    )


def _is_like_a_group(character: Character, words: str) -> bool:
    key = name_key(words)
    keys = [name_key(GAME), *membership.visible(character).values_list("key", flat=True)]
    is_a_start = len(key) > 2 and any(one.startswith(key) for one in keys)
    return is_a_start or bool(get_close_matches(key, keys, 1, 0.75))


def split(character: Character, typed: str, *, is_new: bool = False) -> tuple[Access, str]:
    """The Group that is named before a slash, and the rest.

    A title may have a slash too. Words that look like a misspelt Group are refused, lest the text
    go to the wrong readers.
    """
    slashes = [found.start() for found in re.finditer("/", typed[: TITLE_LIMIT + 3])]
    for slash in slashes[:5]:
        if found := exactly(character, typed[:slash]):
            return found, typed[slash + 1 :].strip()
    if slashes and _is_like_a_group(character, typed[: slashes[0]]):
        raise Refusal(
            'There is no Group called "{}". If the slash is part of your title, put the '
            "Group's whole name first, as in `GROUP/TITLE`.",
            typed[: slashes[0]].strip(),
        )
    if is_new and character.room.dream.group is None:
        raise Refusal(
            "This place belongs to no Group, so name one first, as in `GROUP/TITLE`. "
            "`Game/` is the whole game's, and is written by staff."
        )
    return here(character), typed.strip()


def with_audience(typed: str) -> tuple[str, str]:
    """What stands before a closing [for WHOM], and that audience, if there is one."""
    found = _FOR.search(typed)
    return (typed[: found.start()].strip(), found[1].strip()) if found else (typed.strip(), "")


def text(character: Character, kind: str, typed: str, *, whole: bool = True) -> tuple[Access, Text]:
    """Lore goes by its title, or by # and its number. All else goes by its number."""
    last = typed.rpartition("/")[2].strip()
    if kind == LORE and not last.startswith("#"):
        reader, title = split(character, typed)
        return reader, lore.find(reader, title, whole=whole)
    if not (number := number_in(last)):
        raise Refusal("Name the {} by its number. See `{}`.", KINDS[kind].noun, KINDS[kind].shelf)
    return access.numbered(character.id, kind, number)
