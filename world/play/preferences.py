"""How a player likes things shown. They hold for the whole account."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.play import links, outbox
from world.play.outbox import Mode

if TYPE_CHECKING:
    from typeclasses.accounts import Account
    from typeclasses.sessions import Session


def mode_of(session: Session) -> Mode:
    if session.puid is None:
        return Mode(session.is_hiding_typing, session.wants_screen_reader)
    chosen = session.character.player.record
    return Mode(
        session.is_hiding_typing, chosen.screen_reader, chosen.colour, chosen.width, chosen.encoding
    )


def send_mode(session: Session) -> None:
    outbox.put([session.sessid], mode=mode_of(session))


def change(account: Account, **values: object) -> None:
    account.record.change(**values)
    for character in links.connected():
        if character.player == account:
            for session in links.sessions_of(character):
                send_mode(session)
