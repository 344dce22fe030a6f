"""Puts the in-process game's clock, dice, threads and faults in a test's hands."""

from traceback import format_exc, format_exception
from unittest.mock import Mock

import evennia
from twisted.internet.defer import succeed

from tests.support.game import Game
from world.accounts import accounts, passwords, sign_ups
from world.boards import writing
from world.core import clock, online, outbox, randomness
from world.core.runtime import background, faults
from world.cues import shares
from world.discord import webhooks
from world.notices import resets
from world.slow import hosting, joining
from world.wanted import answers, calls


def take_in_hand(monkeypatch):
    game = Game()
    game.faults = []

    def note_fault(error):
        game.faults.append("".join(format_exception(error)))
        return "abc123"

    outbox.deliver_through(game.deliver)
    monkeypatch.setattr(clock, "now", lambda: game.now)
    monkeypatch.setattr(randomness, "dice", game.dice)
    monkeypatch.setattr(background, "in_thread", succeed)
    monkeypatch.setattr(online, "_sessions", {})
    monkeypatch.setattr("evennia.server.sessionhandler.delay", Mock())
    monkeypatch.setattr(faults, "log", note_fault)
    monkeypatch.setattr(evennia.logger, "log_trace", lambda *_: game.faults.append(format_exc()))
    monkeypatch.setattr(shares, "work_clock", lambda: 0)
    monkeypatch.setattr(shares._heavy, "repaid_at", 0)
    for throttle in (
        answers._SENT,
        calls._WRITTEN,
        passwords._guesses,
        passwords._misses,
        accounts._signups,
        sign_ups._wrong_codes,
        resets._asked,
        resets._sent,
        hosting._STARTS,
        webhooks._LINKS,
        joining._INVITATIONS,
        writing._WRITES,
    ):
        monkeypatch.setattr(throttle, "_attempts", {})
    return game
