"""Takes the lines of a MUSH or MUCK build script, as they are typed or as one paste.

A script that fails to move would go on to build in the wrong room. So after a failure, the lines
that depend on it are skipped, until one names its room or the paste is over.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from commands import parser
from commands.prompts import capture
from world.core import online, rights
from world.core.runtime import background
from world.core.transaction import after_commit, guarded
from world.dreams import travel
from world.dreams.mush import describing, making
from world.dreams.mush.making import Line
from world.dreams.mush.script import Script
from world.text.clean import POST_LIMIT, check_length
from world.text.message import Refusal, notice
from world.text.names import TITLE_LIMIT, name_key

if TYPE_CHECKING:
    from world.core.protocols import Session

MOST_LINES = 5_000
# Clients send a script as slowly as a line a second. A person who reads a refusal takes longer.
_SECONDS_BETWEEN_LINES = 4
_LINE = re.compile(r"(?:@([a-z]{2,20})|(lsedit))(?:/([a-z/]{1,30}))?(?:\s+|$)", re.IGNORECASE)
_OPENS_A_SCRIPT = re.compile(r"^ *+(?:@[@a-z]|&\w|lsedit )", re.IGNORECASE | re.MULTILINE)
_WALK = re.compile(r"(?:(?:go|move) +)?(.*)", re.IGNORECASE)
_COMPASS = re.compile(r"[nsewud]|[ns][ew]|(?:north|south)?(?:east|west)?|up|down|in|out")
_LIST_COMMAND = re.compile(r"\.([a-z]+)\b", re.IGNORECASE)

_VERBS: dict[str, Callable[[Line], None]] = {
    "dig": making.dig,
    "open": making.open_exit,
    "action": making.action,
    "link": making.link,
    "create": making.create,
    "teleport": making.teleport,
    "describe": describing.describe,
    "name": describing.rename,
    "set": describing.set_flag,
    "lock": describing.lock,
    **dict.fromkeys(describing.EXIT_LINES, describing.set_exit_line),
}
_scripts: WeakKeyDictionary[Session, Script] = WeakKeyDictionary()


def _script_of(session: Session) -> Script:
    script, dream_id = _scripts.get(session), session.character.room.dream.id
    if script is None or script.dream_id != dream_id:
        script = _scripts[session] = Script(dream_id)
    return script


def _parse(session: Session, text: str) -> Line | None:
    if not (found := _LINE.match(text)):
        return None
    typed = (found[1] or found[2]).lower()
    verb = next((one for one in _VERBS if len(typed) > 2 and one.startswith(typed)), typed)
    left, _, right = text[found.end() :].partition("=")
    return Line(
        session.character,
        _script_of(session),
        verb,
        (found[3] or "").lower(),
        left.strip(),
        right.strip(),
        lambda name: _is_command(session, name),
    )


def _is_command(session: Session, name: str) -> bool:
    found = parser.find(name, parser.available(session))
    return found is not None and not found.command.gives_way


def take(session: Session, text: str, pause: float) -> bool:
    """Whether it was a script's line. Any other is left to the commands."""
    script = _scripts.get(session)
    is_possible = _OPENS_A_SCRIPT.match(text) or (script and text[:1].isalnum())
    if not (session.puid and is_possible):
        return False
    if script and pause >= _SECONDS_BETWEEN_LINES:
        script.forgive()
    if text.startswith("@@"):
        # A script has begun, so its walks are watched from here on.
        _script_of(session)
        return True
    line, builder = _parse(session, text), session.character
    found = parser.find(text, parser.available(session))
    if line and line.verb == "lsedit" and not found:
        _List(session, line).begin()
        return True
    if not rights.builds(builder, builder.room.dream):
        if line and line.verb in _VERBS and not found:
            rights.buildable_dream_here(builder)
        return False
    if line and line.verb in _VERBS and not (found and _is_ours(line, found)):
        check_length(len(text))
        if line.script.is_lost and line.verb not in ("dig", "teleport"):
            raise making.lost()
        _VERBS[line.verb](line)
        return True
    return _take_other(session, text, found, line.verb if line else "")


def _is_ours(line: Line, found: parser.Found) -> bool:
    """Any of our commands may be typed with an @, and some have the names of theirs."""
    script, builder = line.script, line.builder
    if line.verb in ("dig", "create"):
        return False
    if line.verb in ("open", "lock"):
        return not line.right and bool(travel.exit_called(builder.room, line.left))
    if not line.right or name_key(line.left) in ("me", builder.record.key):
        return line.verb != "teleport"
    if script.is_lost or len(line.left) > TITLE_LIMIT:
        return not script.is_lost
    target = script.find(builder, line.left)
    if line.verb == "link" and target:
        has_room = line.right.startswith("$") or script.find_room(builder, line.right)
        return not has_room and bool(script.find_room(builder, line.left))
    return target is None


def _take_other(session: Session, text: str, found: parser.Found | None, verb: str) -> bool:
    script, builder = _script_of(session), session.character
    key = found.command.key if found else ""
    if (
        found
        and script.is_lost
        and (found.command.help_category.lower() == "dreams" or key == "desc")
    ):
        raise making.lost()
    if found and key == "get":
        script.in_hand.pop(name_key(found.args), None)
    elif found and key == "drop" and name_key(found.args) in script.in_hand:
        if script.is_lost:
            raise making.lost()
        making.drop(Line(builder, script, key, "", found.args, "", bool))
        return True
    elif (not found and (verb or text.startswith("&"))) or (verb == "drop" and "=" in text):
        what = f"@{verb}" if verb else "&ATTRIBUTE"
        raise Refusal("`{}` is not a command here, so that was skipped. See `help mush`.", what)
    elif key in ("", "go"):
        _note_walk(session, _WALK.sub(r"\1", text[:TITLE_LIMIT], count=1))
    return False


def _note_walk(session: Session, name: str) -> None:
    """A walk that will not get there leaves the script lost."""
    script, room = _script_of(session), session.character.room
    way = travel.exit_called(room, name)
    if (
        name_key(name) in script.failed_things
        or (way and way.destination_id == room.id)
        or (not way and _COMPASS.fullmatch(name.lower()))
    ):
        script.is_lost = True


class _List:
    """Takes lines up to `.end`, even if they will be refused, so that none runs as a command."""

    def __init__(self, session: Session, opening: Line) -> None:
        self._session, self._opening = session, opening
        self._lines: list[str] = []
        self._length = 0

    def begin(self) -> None:
        capture(self._session, self)
        online.show(self._session, notice("Type the list's lines, then `.end`, or `.abort`."))

    def __call__(self, typed: str) -> None:
        for line in typed.split("\n"):
            word = found[1].lower() if (found := _LIST_COMMAND.match(line)) else ""
            if word in ("end", "abort", "cancel") or line.strip() == ".":
                self._session.capture = None
                self._end(is_kept=word in ("end", ""))
                return
            if word == "del" and not self._lines:
                # A script clears the old list first, and ours is always new.
                continue
            if word:
                online.show(self._session, notice("Of the list editor we have only `.end`."))
            else:
                self._length += len(line) + 1
                if self._length <= POST_LIMIT:
                    self._lines.append(line.rstrip())

    def _end(self, *, is_kept: bool) -> None:
        line = replace(self._opening, builder=self._session.character)
        if not is_kept:
            raise Refusal("The list was not saved.")
        rights.buildable_dream_here(line.builder)
        check_length(self._length)
        if line.script.is_lost:
            raise making.lost()
        describing.write_list(line, "\n".join(self._lines))


def is_script(text: str) -> bool:
    """One line of a script, and then paragraphs, is a description."""
    start = text.lstrip()
    first = _OPENS_A_SCRIPT.match(start)
    is_list = start[:6].lower() == "lsedit"
    return bool(first and (is_list or _OPENS_A_SCRIPT.search(start, first.end())))


def take_paste(session: Session, text: str, run: Callable[[str], None]) -> None:
    """A line at a time, so that others play on. `run` is given only the walks among them."""
    rights.buildable_dream_here(session.character)
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise Refusal("A script may have {} lines. Paste it in parts.", f"{MOST_LINES:,}")
    _script_of(session).forgive()
    numbered = enumerate(lines, 1)

    def one(line: str) -> None:
        room = session.character.room
        if session.capture:
            session.capture(line)
        elif (line := line.strip()) and not take(session, line, 0):
            found = parser.find(line, parser.available(session))
            if not (
                (found and found.command.key == "go")
                or (not found and travel.exit_called(room, line))
            ):
                raise Refusal("That builds nothing here, so it was skipped.")
            run(line)

    def attempt(number: int, line: str) -> None:
        with guarded(session):
            try:
                one(line)
            except Refusal as refusal:
                raise Refusal("Line {}: {}", number, refusal.notice.spans) from None

    def step() -> bool:
        if (following := next(numbered, None)) is None:
            return True
        # In a transaction of its own, so that a refusal does not end the steps.
        after_commit(lambda: attempt(*following))
        return False

    background.in_steps(session, step)
