"""Posts of several lines, typed after `compose` or pasted into a browser."""

import re

from commands import parser
from commands.base import Command, Takes
from commands.prompts import capture
from typeclasses.sessions import Session
from world.play import drafts, links, lookup, speaking
from world.play.transaction import after_commit, guarded
from world.text import speech
from world.text.clean import POST_LIMIT, check_length, straighten
from world.text.message import Heading, Refusal, notice, paragraph, written

_LOGIN = re.compile(r'\s*[+@]?(?:connect|create|login|con?|cr)\s+("[^"]+"|\S+)\s+\S', re.IGNORECASE)
_PASSWORD_CHANGE = re.compile(r"\s*[+@]?password\s+\S.*=", re.IGNORECASE)
_LOOKS_ADDRESSED = re.compile(r"[+@]?[A-Za-z]+ +([^=\n]{1,60})=")
# With a capital, each of these may just as well open a sentence.
_ALSO_WORDS = re.compile(r"Say|Pose|Emote|Me|Emit|Spoof|Describe|Pub|Newbie")
_DRAFT_KEPT = "Your draft is kept. `compose resume` opens it."


def _holds_password(session: Session, line: str) -> bool:
    """Only a login as one's own character counts: "Con Tobias out of his purse" is prose."""
    login = _LOGIN.match(line)
    named = lookup.character_called(login[1]) if login else None
    return bool(
        _PASSWORD_CHANGE.match(line) or (named and named.player == session.character.player)
    )


def _without_passwords(session: Session, lines: list[str]) -> list[str]:
    kept = [line for line in lines if not _holds_password(session, line)]
    if len(kept) < len(lines):
        links.show(session, notice("A line that looked like a password was left out."))
    return kept


def _post(session: Session, text: str) -> None:
    addressed = _LOOKS_ADDRESSED.match(text)
    if addressed and lookup.character_called(addressed[1].split(",")[0]):
        raise Refusal(
            "That starts like a private message, so it was not posted to the room. "
            "For a long page, start with `compose page NAME=`."
        )
    author = session.character
    speaking.speak(author, speech.composed(author.name, text))


def take_paste(session: Session, text: str) -> None:
    """One post. Its first word may say what kind, but no line of it runs as a command."""
    if not session.puid:
        raise Refusal("Send one line at a time until you are connected.")
    first, *rest = text.split("\n")
    opener = parser.find(first.strip(), parser.available(session))
    if opener and opener.command.reads_on and (first.islower() or " " in opener.name):
        opener.command.perform(session, opener.name, opener.args)
        assert session.capture
        session.capture("\n".join(rest))
        return
    text = "\n".join(_without_passwords(session, [first, *rest])).strip()
    if first.startswith("Reply "):
        raise Refusal("Is that a page or a post? Start it with `reply` in lower case, or with `:`.")
    found = parser.find(text, parser.available(session))
    is_prose = straighten(text[:1]) in "\"'" or _ALSO_WORDS.fullmatch(first.split()[0])
    if found and found.command.takes is Takes.PARAGRAPHS and not is_prose:
        found.command.perform(session, found.name, found.args)
    else:
        _post(session, text)


def set_aside(session: Session) -> None:
    if isinstance(session.capture, _Composer) and session.character.record.draft:
        links.show(session, notice(_DRAFT_KEPT))
    session.capture = None


class _Composer:
    """Takes a session's lines until one is a lone full stop."""

    def __init__(self, session: Session, command: str, lines: list[str]) -> None:
        self._session, self._command, self._lines = session, command, lines
        self._length = sum(len(line) + 1 for line in lines)

    @property
    def memo(self) -> tuple[str, ...]:
        """Enough for `go_on`. The lines themselves are stored."""
        return self._command, "begun" if any(self._lines) else "empty"

    def begin(self) -> None:
        capture(self._session, self)
        directions = notice(
            "Type or paste your post. End with `.` alone on a line. "
            "Also alone: `.show`, `.undo` (the last line) and `.cancel`."
        )
        links.show(self._session, directions)

    def __call__(self, typed: str) -> None:
        *lines, last = typed.split("\n")
        actions = {".": self._end, ".show": self.show, ".undo": self._undo, ".cancel": self._cancel}
        action = actions.get(last.strip().lower())
        for line in _without_passwords(self._session, lines if action else [*lines, last]):
            # Far past the limit, lines are only counted.
            if self._length <= drafts.LONGEST:
                self._lines.append(line.rstrip())
            self._length += len(line.rstrip()) + 1
        drafts.keep(self._session.character, self._command, self._lines)
        if action:
            action()

    def show(self) -> None:
        text = written("\n".join(self._lines))
        links.show(self._session, Heading("Your draft"), paragraph("{}", text))

    def _undo(self) -> None:
        del self._lines[-1:]
        self._length = sum(len(line) + 1 for line in self._lines)
        drafts.keep(self._session.character, self._command, self._lines)
        self.show()

    def _cancel(self) -> None:
        self._session.capture = None
        drafts.discard(self._session.character)
        links.show(self._session, notice("Cancelled. Nothing was posted."))

    def _end(self) -> None:
        self._session.capture = None
        # In a transaction of its own, so that a refusal leaves the draft stored.
        after_commit(self._send)

    def _send(self) -> None:
        session, text = self._session, "\n".join(self._lines).strip()
        with guarded(session):
            if self._length > drafts.LONGEST:
                check_length(self._length - 1, POST_LIMIT)
            if not text:
                raise Refusal("You wrote nothing, so nothing was posted.")
            if self._command:
                found = parser.find(f"{self._command}\n{text}", parser.available(session))
                assert found
                found.command.perform(session, found.name, found.args)
            else:
                _post(session, text)
            drafts.discard(session.character)
        with guarded(session):
            if session.character.record.draft:
                links.show(session, notice(_DRAFT_KEPT))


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


class Compose(Command):
    key = "compose"
    usage = "[COMMAND]"
    reads_on = True
    help_category = "Speaking"

    def run(self) -> None:
        found = parser.find(self.args, parser.available(self.session))
        if self.args and not (found and found.command.takes is Takes.PARAGRAPHS):
            raise Refusal(
                "Nothing happened. Type `compose` alone, or with a command that takes text: "
                "`compose desc`, `compose page NAME=`."
            )
        _Composer(self.session, self.args, []).begin()


class ResumeComposing(Command):
    key = "compose resume"
    takes = Takes.NOTHING

    def run(self) -> None:
        composer = _Composer(self.session, *drafts.kept(self.me))
        composer.show()
        composer.begin()
