"""The game in this process: its real sessions, commands and database, with no Portal.

Time and the dice are in the test's hands.
"""

import itertools
import json
import random
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import evennia
import msgspec
from django.db import connection
from django.db.transaction import atomic, set_rollback
from evennia.server.session import Session as PortalSession

from commands.intake import take_line
from commands.signals import take_signal
from tests.support.server import PASSWORD
from typeclasses import command_sets, objects
from world.accounts import presence, staff
from world.core import lookup, online
from world.core.panels import sending, stale, subscriptions
from world.core.runtime import housekeeping
from world.core.transaction import transaction
from world.cues import running, shares, timers, voices
from world.scenes import typing_indicator
from world.slow import absences, tidying
from world.social import read_marks, reading
from world.text import events
from world.text.keepalive import is_keepalive
from world.text.message import Post, last_places
from world.text.terminal import Screen, draw


class Player:
    def __init__(self, game, sessid, address):
        self.game, self._lines, self.screen = game, [], Screen()
        self.sessid, self.address = sessid, address
        # The latest event of each name; and the blocks and events since the last line was typed.
        self.panels, self.blocks, self.events = {}, [], []
        # As the Portal keeps it.
        self._shown = {}

    def open(self):
        portal = PortalSession()
        portal.init_session("telnet", self.address, None)
        portal.sessid = self.sessid
        evennia.SESSION_HANDLER.portal_connect(portal.get_sync_data())
        self.session = evennia.SESSION_HANDLER[self.sessid]

    def receive(self, delivery):
        if delivery.is_fresh_start:
            self._shown = {}
        self._shown |= last_places(delivery.blocks)
        if delivery.mode:
            self.screen = Screen(screen_reader=delivery.mode.screen_reader)
        self._lines += draw(delivery.blocks, self.screen)
        self.blocks += delivery.blocks
        if sent := delivery.event:
            self.panels[sent.name] = msgspec.json.decode(sent.json, type=getattr(events, sent.name))
            self.events.append(self.panels[sent.name])
            if sent.name == "Changed":
                self._mend(self.panels.pop("Changed"))

    def _mend(self, changed):
        panel = self.panels[changed.panel]
        fields = msgspec.json.decode(msgspec.json.encode(panel))
        for one in changed.splices:
            fields[one.field][one.at : one.at + one.drop] = one.add
        self.panels[changed.panel] = msgspec.convert(fields, type(panel))

    def signal(self, name, /, **data):
        self.game.forget_what_was_shown()
        take_signal(self.session, name, json.dumps(data).encode())

    def subscribe(self, **options):
        self.signal("Events", on=True, **options)
        return self

    @property
    def event_names(self):
        return [type(event).__name__ for event in self.events]

    @property
    def posts(self):
        return [block for block in self.blocks if isinstance(block, Post)]

    def heard(self):
        """All that has been shown since the last look."""
        lines, self._lines = self._lines, []
        return "\n".join(lines)

    def make_sheet(self, *steps):
        """A plain legal sheet, in the Continuity where the player stands."""
        basics = ("sheet type Canine", "sheet stats PHYS=10 DEFT=11 INTL=12 WILL=9")
        return self.do(*basics, *(f"sheet {step}" for step in steps), "sheet done")

    def do(self, *lines, **how):
        """What the lines show their writer. What others heard before them is forgotten."""
        self.game.forget_what_was_shown()
        for line in lines:
            if not is_keepalive(line):
                self._note_shown()
            take_line(self.session, line, **how)
        return self.heard()

    def paste(self, *lines):
        """All in one packet, as a terminal sends a paste."""
        return self.do(*lines, pause=0)

    def _note_shown(self, **how):
        places, self._shown = self._shown.values(), {}
        reading.note_shown(self.session, places, **how)

    def drop(self, *, unsteadily=False):
        if not unsteadily:
            self._note_shown(is_leaving=True)
        evennia.SESSION_HANDLER.portal_disconnect(self.session)

    @property
    def is_connected(self):
        return self.sessid in evennia.SESSION_HANDLER

    @property
    def room(self):
        return self.session.character.room.name


class Game:
    def __init__(self):
        self.players = {}
        self.now = datetime(2030, 1, 5, 20, 0, tzinfo=UTC)
        self.faces, self.dice_rolled, self._chance = [], 0, None
        self._sessids = itertools.count(1)
        typing = (typing_indicator._typing, typing_indicator._started, typing_indicator._held)
        for leftover in (
            stale.subscribers,
            stale.owed,
            subscriptions._active,
            read_marks._unsaved,
            online.withdrawn,
            command_sets.stacks,
            objects.unstored,
            absences._absences,
            tidying._untidy,
            *typing,
            *(shares._shares, timers._watches, running.tracers, voices.shown),
        ):
            leftover.clear()

    def forget_what_was_shown(self):
        for player in self.players.values():
            player.heard()
            player.blocks, player.events = [], []

    def check_panels(self):
        """What each subscriber last got is what would be built for them alone, now."""
        for player in self.players.values():
            if player.is_connected and stale.is_listening(player.session):
                for build in sending.builders().values():
                    [(fresh, _)] = build([player.session])
                    assert player.panels[type(fresh).__name__] == fresh

    def deliver(self, deliveries):
        for delivery in deliveries:
            for sessid in delivery.to:
                self.players[sessid].receive(delivery)

    def load_dice(self, *faces):
        self.faces += faces

    def roll_freely(self, seed):
        """Once the loaded faces run out, go on by chance."""
        self._chance = random.Random(seed)

    def dice(self, sides):
        self.dice_rolled += 1
        if not self.faces and self._chance:
            return self._chance.randint(1, sides)
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return face

    def visitor(self, address="192.0.2.1"):
        player = Player(self, next(self._sessids), address)
        self.players[player.sessid] = player
        player.open()
        return player

    def create(self, name, *then, address="192.0.2.1"):
        return self._log_in("create", name, then, address)

    def connect(self, name, *then, address="192.0.2.1"):
        return self._log_in("connect", name, then, address)

    def in_browser(self, name):
        """Logged in with a client that says for itself what has been read."""
        player = self.visitor().subscribe(marks=True)
        player.greeting = player.do(f'connect "{name}" {PASSWORD}')
        return player

    def _log_in(self, verb, name, then, address):
        player = self.visitor(address)
        player.greeting = player.do(f'{verb} "{name}" {PASSWORD}')
        assert player.session.puid == lookup.character_called(name).id, player.greeting
        if then:
            player.do(*then)
        return player

    def staff(self, name, *then):
        player = self.create(name)
        staff.appoint(name, is_staff=True)
        player.do(*then)
        return player

    @contextmanager
    def undone(self):
        """Whatever is stored meanwhile is taken back."""
        writes = []

        def watch(execute, sql, *rest):
            writes.append(sql.startswith(("INSERT", "UPDATE", "DELETE")))
            return execute(sql, *rest)

        with atomic(), connection.execute_wrapper(watch):
            yield
            set_rollback(True)
        if any(writes):
            lookup.forget()

    def restart(self):
        """As after a crash: no hook has run, and only the database is left."""
        for session in evennia.SESSION_HANDLER.values():
            online.link(session, None)
        evennia.SESSION_HANDLER.clear()
        read_marks._unsaved.clear()
        command_sets.stacks.clear()
        objects.unstored.clear()
        tidying._untidy.clear()
        lookup.forget()
        with transaction():
            presence.recover()

    def wait(self, *, active=(), **span):
        """Let time pass, with the `active` players still at their keyboards."""
        self.forget_what_was_shown()
        self.now += timedelta(**span)
        for player in active:
            player.session.last_typed = self.now
        housekeeping.make_rounds()
