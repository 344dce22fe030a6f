"""What the bots do. A crash may cut any step short, so none relies on the one before."""

import itertools
import random
import re

from world.blueprint import writing
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan, Thing

TRADERS, BUILDER = ("Oda", "Finn"), "Wren"
FIGHTERS = {"furre": ("Ash", "Bay"), "furryfaire": ("Cress", "Dock")}
SLOW_FIGHTERS, SLOW_WRITERS, SLOW_TITLE = ("Kit", "Lark"), ("Ivy", "Jude"), "Letters"
CHRONICLERS, EXPLORERS, IMPROVISERS = ("Nell", "Pip"), ("Rue", "Sage"), ("Tam", "Una")
PAIRS = (TRADERS, *FIGHTERS.values(), SLOW_FIGHTERS, CHRONICLERS, EXPLORERS, IMPROVISERS)
NAMES = (BUILDER, *itertools.chain(*PAIRS), *SLOW_WRITERS)
# Never logs in, and is told of pages by push.
SLEEPER = "Moss"
PURSE, IMPORTED_ROOMS = 100_000, 6
TOKEN = re.compile(r"\bt\d+x\b")
_tokens = itertools.count(1)


def token():
    """In everything that a bot writes, so that it can be found again."""
    return f"t{next(_tokens)}x"


class Activity:
    def __init__(self, bots, seed):
        self.bots, self.chance = bots, random.Random(seed)

    def set_up(self):
        pass

    def step(self):
        """Whether it showed that this kind of play goes on."""
        raise NotImplementedError

    def goes_on(self):
        return any(self.step() for _ in range(200))

    def page(self, bot):
        others = [name for name in NAMES if name != bot.name]
        names = ",".join(self.chance.sample(others, self.chance.choice((1, 1, 3))))
        bot.do(f"page {names}={token()}")


class Pair(Activity):
    rules, house_rules = "furre", ()

    def set_up(self):
        host, guest = self.bots
        place = f"{host.name} Hall"
        host.do(
            *(f"dream new {place}", "dream open", f"group new {place}"),
            *(f"group set {place} rules={self.rules} fights=free cool=1", f"dream group {place}"),
            *self.house_rules,
        )
        assert "Hall" in guest.do(f"goto {place}", "yes", "sheet pregen")
        assert "finished" in host.do("sheet pregen", f":opens the scene. {token()}")

    def talk(self):
        bot, luck = self.chance.choice(self.bots), self.chance.random()
        if luck < 0.5:
            bot.do(f":{'muses, ' * self.chance.randrange(60)}and says “ça va”. {token()}")
        elif luck < 0.7:
            bot.do(f"roll 3d6 for {token()}")
        else:
            self.page(bot)


class Trading(Pair):
    def set_up(self):
        super().set_up()
        for bot in self.bots:
            assert f"{PURSE:,}" in self.bots[0].do(f"gm adjust {bot.name}=coins={PURSE}")

    def step(self):
        self.talk()
        one, other = self.chance.sample(self.bots, 2)
        coins = f"{self.chance.randint(2, 99)} coins"
        trades = (f"give {other.name}={coins}", f"give {other.name}=Club", "buy Club", "sell Club")
        return f"[Gear] {one.name}" in one.do(self.chance.choice(trades))


class Fighting(Pair):
    # What goes before each order.
    there = ""

    def __init__(self, bots, seed, rules):
        super().__init__(bots, seed)
        self.rules, self._may_be_on = rules, False

    def step(self):
        host, guest = self.bots
        if not self._may_be_on:
            self._start(host, guest)
        if self.chance.random() < 0.2:
            self.talk()
        shown = self.chance.choice(self.bots).do(f"{self.there}no", f"{self.there}attack")
        self._may_be_on = "The fight is over" not in shown and "Name whom" not in shown
        return self._may_be_on and "[Fight]" in shown

    def _start(self, host, guest):
        """With new sheets, so that every wound is this fight's."""
        if "no fight here" in host.do(f"{self.there}fight"):
            host.do(f"gm reset {host.name}", f"gm reset {guest.name}", "sheet pregen")
            guest.do("sheet pregen")
            host.do(f"{self.there}attack {guest.name}")


def _begin_slow_scene(host, guest, title):
    number = re.search(r"Scene (\d+) is begun", host.do(f"scene new {title}"))[1]
    host.do(f"scene invite {number}={guest.name}")
    assert "You are in slow scene" in guest.do("yes")
    return number


class SlowFighting(Fighting):
    def set_up(self):
        super().set_up()
        self.there = f"scene {_begin_slow_scene(*self.bots, 'Duel')}="


class SlowWriting(Activity):
    """Both post and read, the guest comes and goes, and the host carries live scenes on."""

    def set_up(self):
        self.number = _begin_slow_scene(*self.bots, SLOW_TITLE)
        self.bots[0].do("dream new Study")
        self._carry_on()
        self._post_and_read(*self.bots)

    def step(self):
        host, guest = self.bots
        self.chance.choice((self._carry_on, self._leave, lambda: None))()
        if "You invite" in host.do(f"scene invite {self.number}={guest.name}"):
            guest.do("yes")
        return self._post_and_read(*self.chance.sample(self.bots, 2))

    def _post_and_read(self, writer, reader):
        written = token()
        writer.do(f"scene {self.number}=:writes. {written}")
        is_read = written in reader.do(f"scene read {self.number}")
        writer.do(f"scene {self.number}=:adds a line. {token()}")
        return is_read

    def _leave(self):
        self.bots[1].do(f"scene leave {self.number}")

    def _carry_on(self):
        host = self.bots[0]
        for number in re.findall(r"(\d+) +Study +open", host.do("scene slow list")):
            host.do(f"scene end {number}")
        host.do(f":ponders. {token()}", f":ponders on. {token()}", "scene slow")


class Building(Activity):
    def step(self):
        (bot,) = self.bots
        self.page(bot)
        bot.do("dream delete", "yes")
        name = f"Import {token()}"
        is_built = f"{name} is yours" in bot.do(f"dream import\n{writing.write(_plan(name))}.")
        for _ in range(self.chance.randrange(1, 4)):
            bot.do(f"dig Dug {token()}=way{token()},back")
        return is_built


def _plan(name):
    """Rooms in a row, each with one prop."""
    last = IMPORTED_ROOMS - 1
    rooms = tuple(
        RoomPlan(
            f"r{n}",
            f"Room {n}",
            "Bare.",
            exits=(ExitPlan("on", f"r{n + 1}"),) * (n < last)
            + (ExitPlan("back", f"r{n - 1}"),) * (n > 0),
            props=(Thing("urn"),),
        )
        for n in range(IMPORTED_ROOMS)
    )
    return DreamPlan(name, "r0", rooms)
