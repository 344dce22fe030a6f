"""Where every typed line arrives, from any kind of connection."""

from commands import composing, help, parser
from typeclasses.sessions import Session
from world.play import clock, company, preferences, safety
from world.play.panels import hooks
from world.play.transaction import guarded
from world.text.clean import check_length, clean

# What clients send by themselves to keep a link open.
_KEEPALIVES = ("", "idle", "@@")
_NO_SUCH_COMMAND = help.NoSuchCommand()


def take_line(session: Session, typed: str, unread_length: int = 0) -> None:
    text = clean(typed)
    if session.capture or unread_length or text.strip().lower() not in _KEEPALIVES:
        _run(session, text, unread_length)
        hooks.after_line(session)


def _run(session: Session, text: str, unread_length: int) -> None:
    session.last_typed = clock.now()
    if session.puid and session.character.record.away is not None:
        with guarded(session):
            company.come_back(session.character)
    if session.is_hiding_typing:
        with guarded(session):
            session.is_hiding_typing = False
            preferences.send_mode(session)
    lines = (text if session.capture else text.strip()).split("\n")
    is_stop = bool(session.puid) and any(map(safety.is_safety_word, lines))
    with guarded(session):
        check_length(unread_length)
        if is_stop:
            composing.set_aside(session)
            safety.stop(session.character)
        elif session.capture:
            session.capture(text)
        elif len(lines) > 1:
            composing.take_paste(session, text.strip())
        else:
            _dispatch(session, text.strip())


def _dispatch(session: Session, line: str) -> None:
    """Evennia's command handler would add a quarter to the cost of a pose, and nothing else."""
    found = parser.find(line, parser.available(session))
    command, name, args = found or (_NO_SUCH_COMMAND, "", line)
    command.perform(session, name, args)
