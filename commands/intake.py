"""Where every typed line arrives, from any kind of connection."""

from evennia.commands.cmdhandler import cmdhandler

from commands import composing
from typeclasses.sessions import Session
from world.play import clock, company, preferences, safety
from world.play.panels import hooks
from world.play.transaction import guarded
from world.text.clean import check_length, clean

# What clients send by themselves to keep a link open.
_KEEPALIVES = ("", "idle", "@@")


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
    if not (unread_length or is_stop or session.capture or len(lines) > 1):
        cmdhandler(session, text, session=session)
        return
    with guarded(session):
        check_length(unread_length)
        if is_stop:
            composing.set_aside(session)
            safety.stop(session.character)
        elif session.capture:
            session.capture(text)
        else:
            composing.take_paste(session, text.strip())
