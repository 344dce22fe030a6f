"""Plays, kills, checks and plays on."""

import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from server import control
from server.datafolder import DataFolder
from tests.crash import invariants, load, pastimes
from tests.crash.bots import PATIENCE, Bot, Crashed
from tests.crash.outside import Outside
from tests.support.databases import run_in_game
from tests.support.processes import outlasting
from tests.support.server import DREAMHALL, PASSWORD, Server, with_quick_hashes

VICTIMS = (("game",), ("portal",), ("game", "portal"), ("game", "portal", "dreamhall"))
_WARM = (sys.executable, "-P", str(Path(__file__).with_name("warm.py")))
# Hashed at the cost that a test's server will check them with.
_SIGN_UP = """
from django.contrib.auth.hashers import ScryptPasswordHasher
from world.accounts import accounts
from world.notices import destinations
from world.records.models import CharacterRecord
hashed = ScryptPasswordHasher().encode({password!r}, "salt", n=2, r=1, p=1)
for name in {names!r}:
    accounts.new_account(name, hashed)
destinations.add_browser(CharacterRecord.objects.get(name=name).account, **{phone!r})
"""


class Harness:
    """The seed fixes the bots' choices, the victims and the delays, but not the game's dice."""

    def __init__(self, data, seed, *, is_cold=False):
        self.outside, self._killed = Outside(), threading.Event()
        folder = self._folder = DataFolder(data)
        url = folder.read_config().database
        settings = f'database = "{url}"\n[limits]\ndreams_per_player = 100_000\n'
        folder.config_file.write_text(settings + self.outside.settings)
        names, phone = (*load.NAMES, load.SLEEPER), self.outside.phone.fields
        run_in_game(folder, _SIGN_UP.format(password=PASSWORD, names=names, phone=phone))
        environment = with_quick_hashes() | {"no_proxy": "*"}
        self._is_cold = is_cold
        command = (DREAMHALL,) if is_cold else _WARM
        self.server = Server(data, "--no-throttle", command=command, environment=environment)
        self._chance, self._victims = random.Random(seed), []
        self.bots = {
            name: Bot(name, self.server, self._killed, is_browser=place % 2 == 0)
            for place, name in enumerate(load.NAMES)
        }
        self._activities = _activities(self.bots, seed, self.outside.discord.address)
        self._hand = []

    def __enter__(self):
        self.server.start()
        try:
            for bot in self.bots.values():
                bot.arrive()
            with ThreadPoolExecutor(len(self._activities)) as threads:
                list(threads.map(lambda activity: activity.set_up(), self._activities))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for bot in self.bots.values():
            bot.hang_up()
        with self.outside:
            self.server.stop()

    def crash(self, *, at_once=None, may_be_early=False):
        """Gives who was killed, and what is wrong. An early kill does not wait for the logins.

        Logins are most of its cost, so it may have only a few kinds of play go on at once.
        """
        activities = self._deal(at_once) if at_once else self._activities
        self._victims = self._victims or self._chance.sample(VICTIMS, len(VICTIMS))
        victims = self._victims.pop()
        is_early = self._chance.random() < 0.2 and may_be_early
        delay = self._chance.uniform(0, 0.3)
        goings_on = [threading.Event() for _ in activities]
        with ThreadPoolExecutor(len(activities)) as threads:
            pairs = zip(activities, goings_on, strict=True)
            playing = [threads.submit(self._play, *pair) for pair in pairs]
            try:
                if not is_early:
                    _wait_for(goings_on, playing)
                time.sleep(delay)
                self._kill(victims)
            finally:
                self._killed.set()
        for future in playing:
            future.result()
        if "portal" in victims:
            for bot in self.bots.values():
                bot.read_the_rest()
        problems = self._problems()
        self._recover(victims)
        return victims, problems

    def _deal(self, number):
        """Like cards, so that no kind is left out."""
        while len(self._hand) < number:
            rest = [each for each in self._activities if each not in self._hand]
            self._hand += self._chance.sample(rest, len(rest))
        dealt, self._hand = self._hand[:number], self._hand[number:]
        return dealt

    def play_on(self):
        """Shows that every kind of play goes on after the last crash, and gives what is wrong."""
        for bot in self.bots.values():
            bot.arrive()
        for activity in self._activities:
            assert activity.goes_on(), f"{activity} is stuck."
        return self._problems()

    def _problems(self):
        faults = ["The logs have a traceback."] * ("Traceback" in self.server.logs())
        return [*faults, *invariants.problems(self.server.data, self.bots.values(), self.outside)]

    def _play(self, activity, goes_on):
        with suppress(Crashed):
            for bot in activity.bots:
                bot.arrive()
            while True:
                if activity.step():
                    goes_on.set()

    def _kill(self, victims):
        status = control.ask(self._folder, control.STATUS)
        pids = {"dreamhall": status.pid, "game": status.game.pid, "portal": status.portal.pid}
        doomed = [pids[victim] for victim in victims]
        # Held still first, so that none sees another die, and none gains from the bots' stopping.
        for pid in doomed:
            os.kill(pid, signal.SIGSTOP)
        self._killed.set()
        for pid in doomed:
            os.kill(pid, signal.SIGKILL)
        assert outlasting(doomed) == []

    def _recover(self, victims):
        if "dreamhall" not in victims:
            self.server.wait_for(" is back")
        elif self._is_cold:
            self.server.wait()
            self.server.start()
        else:
            self.server.process.send_signal(signal.SIGUSR1)
            self.server.wait_until_ready()
        self._killed.clear()


def _activities(bots, seed, webhook):
    def pair(names):
        return [bots[name] for name in names]

    return [
        load.Trading(pair(load.TRADERS), f"{seed} trade"),
        load.SlowWriting(pair(load.SLOW_WRITERS), f"{seed} letters"),
        load.SlowFighting(pair(load.SLOW_FIGHTERS), f"{seed} duel", "furre"),
        load.Building([bots[load.BUILDER]], f"{seed} build"),
        pastimes.Chronicling(pair(load.CHRONICLERS), f"{seed} chronicle", webhook),
        pastimes.Exploring(pair(load.EXPLORERS), f"{seed} explore"),
        pastimes.Improvising(pair(load.IMPROVISERS), f"{seed} custom"),
        *(
            load.Fighting(pair(two), f"{seed} {rules}", rules)
            for rules, two in load.FIGHTERS.items()
        ),
    ]


def _wait_for(goings_on, playing):
    deadline = time.monotonic() + PATIENCE
    while not all(each.is_set() for each in goings_on):
        for failed in wait(playing, 0.02, FIRST_EXCEPTION).done:
            failed.result()
        assert time.monotonic() < deadline, f"Play is stuck: {goings_on}"
