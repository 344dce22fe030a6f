"""Takes every typed line, cleans it, and hands it to an editor, a prompt or a command."""

from functools import partial
from math import inf

from commands import broken_pastes, help, parser
from commands.accounts import saved_logins
from commands.dreams import mush
from commands.scenes import composing
from commands.slow import scenes as slow_scenes
from world.accounts import preferences, receipts
from world.core import clock, online
from world.core.actors import Actor
from world.core.panels import subscriptions
from world.core.protocols import Session
from world.core.runtime import outages
from world.core.transaction import after_commit, guarded, transaction
from world.scenes import drafts, typing_indicator
from world.social import company, safety
from world.text.clean import POST_LIMIT, check_length, clean
from world.text.keepalive import is_keepalive
from world.text.message import Refusal

# In one message, as a browser sends a paste. A larger file goes line by line, or to the site.
_PASTED_AT_ONCE = 1_000_000
_NO_SUCH_COMMAND = help.NoSuchCommand()


def take_line(
    session: Session, typed: str, unread_length: int = 0, *, pause: float = inf, line_id: str = ""
) -> bool:
    """False if it was refused. `server.wire.Typed` describes the arguments."""
    limit = POST_LIMIT
    if len(typed) > drafts.LONGEST:
        limit = _PASTED_AT_ONCE if _is_for_an_editor(session, typed) else POST_LIMIT
        # A file may have its opening and closing lines with it.
        if len(typed) > limit + POST_LIMIT:
            typed, unread_length = "", len(typed)
    if unread_length:
        _note_activity(session)
        with guarded(session):
            check_length(unread_length, limit)
        return False
    text = clean(typed)
    if _is_ignored(session, text):
        return True
    is_done = _run(session, text, pause, line_id)
    if session.puid and typing_indicator.is_typing(session.puid):
        with guarded():
            typing_indicator.stop(session.puid)
    subscriptions.after_line(session)
    return is_done


def _is_for_an_editor(session: Session, typed: str) -> bool:
    """Only a file, which an editor takes and measures for itself, may be so long."""
    if session.capture:
        return not session.is_hiding_typing
    first, is_paste, _ = typed[: drafts.LONGEST].lstrip().partition("\n")
    if is_paste and session.puid and mush.is_script(typed[: drafts.LONGEST]):
        return True
    return bool(is_paste and composing.editor_opened_by(session, clean(first)))


def _is_ignored(session: Session, text: str) -> bool:
    if session.is_hiding_typing and not text.strip():
        return False
    return is_keepalive(text, in_prose=bool(session.capture or session.broken_paste))


def _run(session: Session, text: str, pause: float, line_id: str) -> bool:
    _note_activity(session)
    if session.puid and _is_stop(session, text, pause):
        composed = composing.command_being_composed(session)
        broken_pastes.break_off(session)
        _stop(session)
        if composed:
            with guarded(session):
                slow_scenes.note_stopped_composing(session, composed)
        return True
    is_pasted = broken_pastes.is_rest_of_paste(session, text, pause)
    if not (is_pasted or text.strip() or session.capture):
        # It was let through only in case it parted the paragraphs of a paste.
        return True
    was_capturing, done = session.capture is not None, []
    with guarded(session):
        after_commit(lambda: done.append(True))
        if is_pasted:
            broken_pastes.hold_back(session, text)
        elif not (line_id and session.puid) or receipts.take(session.puid, line_id):
            _take(session, text, pause)
    if not (done or was_capturing or is_pasted):
        broken_pastes.note_refused(session, text)
    return bool(done)


def _note_activity(session: Session) -> None:
    session.last_typed = clock.now()
    if session.puid and session.character.record.away is not None:
        with guarded(session):
            company.come_back(session.character)
    if session.is_hiding_typing:
        with guarded(session):
            session.is_hiding_typing = False
            preferences.send_mode(session)


def _is_stop(session: Session, text: str, pause: float) -> bool:
    """Only a whole message counts, and not one pasted into a quoted part of a Dream file."""
    if not safety.is_safety_word(text):
        return False
    is_quoted = getattr(session.capture, "is_inside_string", False)
    return not (is_quoted and pause < broken_pastes.SECONDS_TO_REACT)


def _stop(session: Session) -> None:
    try:
        with transaction():
            safety.stop(Actor.here(session.character))
    except Refusal:
        if not outages.cause:
            raise
        with guarded(session):
            safety.stop_without_saving(session.character)


def _take(session: Session, text: str, pause: float) -> None:
    if session.puid in online.withdrawn:
        raise Refusal("You have stopped. Nothing more can be done until the game can save again.")
    if session.capture:
        session.capture(text)
    elif "\n" not in text.strip():
        _dispatch(session, text.strip(), pause)
    elif session.puid and mush.is_script(text):
        mush.take_paste(session, text, partial(dispatch, session))
    else:
        composing.take_paste(session, text)


def _dispatch(session: Session, line: str, pause: float) -> None:
    """Evennia's command handler would add a quarter to the cost of a pose, and nothing else."""
    if saved_logins.take(session, line) or mush.take(session, line, pause):
        return
    dispatch(session, line)


def dispatch(session: Session, line: str) -> None:
    """Run one clean line as a command, inside a transaction that is already open."""
    if not line:
        return
    commands = parser.available(session)
    found = parser.find(line, commands)
    command, name, args = found or (commands.fallback or _NO_SUCH_COMMAND, "", line)
    command.perform(session, name, args)
