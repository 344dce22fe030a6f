"""Collects a post of several lines, typed after `compose` or pasted into a browser."""

import re

from commands import parser
from commands.base import Command, Takes
from commands.prompts import capture
from world.core import lookup, online
from world.core.actors import Actor
from world.core.protocols import Session
from world.core.transaction import after_commit, after_rollback, guarded
from world.scenes import drafts, speaking
from world.text import speech
from world.text.clean import POST_LIMIT, check_length, straighten
from world.text.message import Heading, Refusal, notice, paragraph, written
from world.text.names import NAME_LIMIT, TITLE_LIMIT, name_key

_LOGIN = re.compile(r"\s*+[+@]?(?:connect|create|login|con?|cr)\s++", re.IGNORECASE)
_PASSWORD_CHANGE = re.compile(r"\s*+[+@]?password\s++\S.*=", re.IGNORECASE)
_WORD = re.compile(r'"[^"]*"(?=\s+\S)|\S++(?=\s+\S)')
_LOOKS_ADDRESSED = re.compile(r"\s*+[+@]?[A-Za-z]++ ++([^=\n]{1,60})=")
# With a capital, each of these may just as well open a sentence.
_ALSO_WORDS = re.compile(r"Say|Pose|Emote|Me|Emit|Spoof|Describe|Item|Pub|Newbie")
_DRAFT_KEPT = "Your draft is kept. `compose resume` opens it."


def _holds_password(line: str, own_keys: set[str]) -> bool:
    """Only a login as one's own character counts: "Con Tobias out of his purse" is prose."""
    if login := _LOGIN.match(line):
        rest = straighten(line[login.end() :][: 2 * NAME_LIMIT])
        return any(name_key(rest[: word.end()]) in own_keys for word in _WORD.finditer(rest))
    return bool(_PASSWORD_CHANGE.match(line))


def without_passwords(session: Session, lines: list[str]) -> list[str]:
    own_keys: set[str] = set()
    if any(map(_LOGIN.match, lines)):
        own_keys = {one.record.key for one in lookup.characters_of(session.character.player)}
    kept = [line for line in lines if not _holds_password(line, own_keys)]
    if len(kept) < len(lines):
        online.show(session, notice("A line that looked like a password was left out."))
    return kept


def post(author: Actor, text: str) -> None:
    addressed = _LOOKS_ADDRESSED.match(text)
    if addressed and lookup.character_called(addressed[1].split(",")[0]):
        raise Refusal(
            "That starts like a private message, so it was not posted to the room. "
            "For a long page, start with `compose page NAME=`."
        )
    speaking.speak(author, speech.composed(author.name, text))


def editor_opened_by(session: Session, first_line: str) -> parser.Found | None:
    """With a capital, "Compose" may just as well open a sentence."""
    opener = parser.find(first_line.strip(), parser.available(session))
    is_meant = opener and (first_line.split()[0].islower() or " " in opener.name)
    return opener if opener and is_meant and opener.command.reads_on else None


def take_paste(session: Session, text: str) -> None:
    """One post. Its first word may say what kind, but no line of it runs as a command."""
    if not session.puid:
        raise Refusal("Send one line at a time until you are connected.")
    first, _, rest = text.strip().partition("\n")
    if opener := editor_opened_by(session, first):
        opener.command.perform(session, opener.name, opener.args)
        assert session.capture
        session.capture(rest)
        return
    text = "\n".join(without_passwords(session, text.split("\n")))
    if first.startswith("Reply "):
        raise Refusal("Is that a page or a post? Start it with `reply` in lower case, or with `:`.")
    found = parser.find(text.strip(), parser.available(session))
    is_prose = straighten(text.lstrip()[:1]) in "\"'" or _ALSO_WORDS.fullmatch(first.split()[0])
    if found and found.command.takes is Takes.PARAGRAPHS and not is_prose:
        found.command.perform(session, found.name, found.args)
    else:
        post(Actor.here(session.character), text)


def command_being_composed(session: Session) -> str | None:
    """Empty for a plain post, and None if no post is being composed."""
    return session.capture.memo[0] if isinstance(session.capture, _Composer) else None


def has_begun(session: Session) -> bool:
    return isinstance(session.capture, _Composer) and session.capture.memo[1] == "begun"


def set_aside(session: Session) -> None:
    if has_begun(session):
        online.show(session, notice(_DRAFT_KEPT))
    session.capture = None


class _Composer:
    """Takes a session's lines until one is a lone full stop."""

    def __init__(self, session: Session, command: str, lines: list[str]) -> None:
        self._session, self._command, self._lines = session, command, lines
        self._length = sum(len(line) + 1 for line in lines)
        # Until something is written, an earlier draft stays where it is.
        self._owns_draft = bool(lines)

    @property
    def memo(self) -> tuple[str, ...]:
        """Enough for `go_on`. The lines themselves are stored."""
        return self._command, "begun" if any(self._lines) else "empty"

    def begin(self) -> None:
        capture(self._session, self)
        directions = notice(
            "Type or paste your text. End with `.` alone on a line. "
            "Also alone: `.show`, `.undo` (the last line) and `.cancel`."
        )
        online.show(self._session, directions)

    def __call__(self, typed: str) -> None:
        if len(typed) > drafts.LONGEST:
            check_length(len(typed))
        self._undo_if_refused()
        *lines, last = typed.split("\n")
        actions = {".": self._end, ".show": self.show, ".undo": self._undo, ".cancel": self._cancel}
        action = actions.get(last.strip().lower())
        for line in without_passwords(self._session, lines if action else [*lines, last]):
            # Far past the limit, lines are only counted.
            if self._length <= drafts.LONGEST:
                self._lines.append(line.rstrip())
            self._length += len(line.rstrip()) + 1
        self._store()
        if action:
            action()

    def _undo_if_refused(self) -> None:
        before = vars(self) | {"_lines": self._lines.copy()}

        def restore() -> None:
            vars(self).update(before)
            self._session.capture = self

        after_rollback(restore)

    def _store(self) -> None:
        writer = self._session.character
        if not self._owns_draft and any(self._lines):
            self._owns_draft = True
            drafts.make_way(writer)
        if self._owns_draft:
            drafts.keep(writer, self._command, self._lines)

    def show(self) -> None:
        purpose = f", for {self._command[: 2 * TITLE_LIMIT]}" if self._command else ""
        text = written("\n".join(self._lines))
        online.show(self._session, Heading(f"Your draft{purpose}"), paragraph("{}", text))

    def _undo(self) -> None:
        del self._lines[-1:]
        self._length = sum(len(line) + 1 for line in self._lines)
        self._store()
        self.show()

    def _cancel(self) -> None:
        self._session.capture = None
        if self._owns_draft:
            drafts.discard(self._session.character)
        online.show(self._session, notice("Cancelled. Nothing was posted."))

    def _end(self) -> None:
        self._session.capture = None
        # In a transaction of its own, so that a refusal leaves the draft stored.
        after_commit(self._send)

    def _send(self) -> None:
        session, text = self._session, "\n".join(self._lines)
        with guarded(session):
            if self._length > drafts.LONGEST:
                check_length(self._length - 1, POST_LIMIT)
            if not text.strip():
                raise Refusal("You wrote nothing, so nothing was posted.")
            if self._command:
                found = parser.find(f"{self._command}\n{text}", parser.available(session))
                assert found
                found.command.perform(session, found.name, found.args)
            else:
                post(Actor.here(session.character), text)
            drafts.discard(session.character)
        with guarded(session):
            if self._owns_draft and session.character.record.draft:
                online.show(session, notice(_DRAFT_KEPT))


def go_on(session: Session, memo: tuple[str, ...]) -> bool:
    """Take up a post that was being composed when the game restarted, if there was one."""
    if not memo:
        return False
    command, state = memo
    if state == "empty":
        capture(session, _Composer(session, command, []))
    elif session.character.record.draft:
        capture(session, _Composer(session, *drafts.kept(session.character)))
    return True


def _takes_text(session: Session, command: str) -> bool:
    found = parser.find(command, parser.available(session))
    return not command or bool(found and found.command.takes is Takes.PARAGRAPHS)


class Compose(Command):
    key = "compose"
    usage = "[COMMAND]"
    reads_on = True
    help_category = "Speaking"

    def run(self) -> None:
        if not _takes_text(self.session, self.args):
            raise Refusal(
                "Nothing happened. Type `compose` alone, or with a command that takes text: "
                "`compose desc`, `compose page NAME=`."
            )
        _Composer(self.session, self.args, []).begin()


class ResumeComposing(Command):
    key = "compose resume"
    usage = "[COMMAND]"

    def run(self) -> None:
        command, lines = drafts.kept(self.me)
        command = self.args or command
        if not _takes_text(self.session, command):
            raise Refusal(
                "`{}` is no command that takes text. Say where your draft is to go: "
                "`compose resume page NAME=`, or `compose resume post` for this room.",
                command[:TITLE_LIMIT],
            )
        composer = _Composer(self.session, command, lines)
        composer.show()
        composer.begin()
