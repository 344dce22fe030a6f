"""A stand-in for the game: it keeps the table, stores the fight as JSON, and logs what is seen."""

import json
import random
from dataclasses import replace

from tests.rules.furre.support import TODAY, hero, text
from world.rules.catalog import bound_to
from world.rules.fighting import Fighter, Table
from world.rules.furre import FURRE, derived
from world.rules.furre.fight import FURRE_FIGHTS as RULES

MISS = (10, 9)
HIT = (1, 2)
# Damage faces.
LOW, MIDDLE, HIGH = 1, 5, 10


def armed(*things, changes=()):
    """The test hero (PHYS 11, DEFT 12, 13 hit points, no skills), holding or wearing things."""
    sheet = hero(*changes)
    for thing in things:
        is_carried = thing[0].isdigit()
        name = thing.removesuffix(" off hand").removesuffix(" two hands")
        parcel = FURRE.make_parcel(name)
        sheet = FURRE.put_in(sheet, parcel)
        if not is_carried:
            is_worn = any(word in parcel.key for word in ("armor", "plate", "cap", "helm", "coif"))
            sheet = (FURRE.wear if is_worn else FURRE.wield)(sheet, thing).sheet
    return sheet


def pregen(name):
    return FURRE.ready_made(name, {}).sheet


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


class Game:
    """Fighters are given by name. They alternate between two sides, unless `sides` says."""

    def __init__(self, sides=None, dice=None, **sheets):
        self.fighters = {
            name: Fighter(place, name, sides[place] if sides else place % 2, sheet)
            for place, (name, sheet) in enumerate(sheets.items())
        }
        self.names = dict(enumerate(sheets))
        self.dice = dice
        self.fight = None
        self.events = []
        self.step = None

    @property
    def table(self):
        return Table(tuple(self.fighters.values()), TODAY)

    def id(self, name):
        return next(number for number, known in self.names.items() if known == name)

    def call(self, method, *arguments, faces=()):
        """Scripted dice must all be used, and no more."""
        left = list(faces)
        state = () if method == RULES.begin else (self.fight,)
        step = method(*state, self.table, *arguments, self.dice or (lambda sides: left.pop(0)))
        assert not left, f"dice left over: {left}"
        self.step = step
        stored = json.loads(json.dumps(RULES.dump(step.fight)))
        self.fight = bound_to(self.table.fighters[0].sheet.catalog, RULES.load(stored))
        assert self.fight == step.fight
        self.events += step.events
        for number, sheet in step.sheets.items():
            self.set(self.names[number], sheet=sheet)
        for number in step.gone:
            self.fighters.pop(self.names[number], None)
        return self.said

    @property
    def said(self):
        return [self.line(event) for event in self.step.events if event.only_for is None]

    @property
    def notes(self):
        return [event.sentence for event in self.step.events if event.only_for is not None]

    def line(self, event):
        return (
            event.sentence if event.actor is None else f"{self.names[event.actor]} {event.sentence}"
        )

    def set(self, name, **changes):
        self.fighters[name] = replace(self.fighters[name], **changes)

    def do(self, name, command, *faces):
        verb, _, words = command.partition(" ")
        if verb in ("yes", "no"):
            return self.call(RULES.answer, self.id(name), verb == "yes", faces=faces)
        if verb in ("yield", "flee", "stop"):
            return self.call(RULES.leave, self.id(name), verb, faces=faces)
        if self.fight is None:
            return self.call(RULES.begin, self.id(name), words, faces=faces)
        return self.call(RULES.act, self.id(name), verb, words, faces=faces)

    def join(self, name, side, sheet, *faces):
        number = len(self.names)
        self.names[number] = name
        self.fighters[name] = Fighter(number, name, side, sheet)
        return self.call(RULES.join, number, faces=faces)

    def skip(self, name, *faces):
        return self.call(RULES.skip, self.id(name), faces=faces)

    def settle(self, *faces):
        return self.call(RULES.settle, faces=faces)

    def finish(self):
        return self.call(RULES.finish)

    @property
    def is_over(self):
        return RULES.is_over(self.fight, self.table)

    @property
    def wait(self):
        (wait,) = RULES.waits(self.fight, self.table)
        return wait

    @property
    def awaited(self):
        return self.names[self.wait.fighter]

    @property
    def prompt(self):
        wait = self.wait
        spans = (f"`{s.text}`" if s.style == "command" else s.text for s in wait.prompt)
        return wait.question or "".join(spans)

    def sheet(self, name):
        return self.fighters[name].sheet

    def hit_points(self, name):
        return derived.hit_points(self.sheet(name))

    def held(self, name):
        return [item.key for item in derived.held(self.sheet(name))]

    def owned(self, name, key):
        return sum(item.count for item in self.sheet(name).items if item.key == key)

    def odds(self, name, words=""):
        return text(RULES.odds(self.fight, self.table, self.id(name), words))

    def needs(self, name, words=""):
        return int(self.odds(name, words).split("you need ")[1].split()[0])

    @property
    def targets(self):
        """The number that each attack of the last step needed."""
        return [event.details["target"] for event in self.step.events if "attack" in event.details]


def facing(sides=None, declared="attack Bo", **sheets):
    """Round 1, at Al's Turn, with the rest to follow in the order given.

    Bo is 2 squares east. Al has declared as given, and the rest an attack on Al, or on Bo.
    """
    game = Game(sides, **({"Al": armed(), "Bo": armed()} | sheets))
    game.dice = _initiative_in_order(len(game.fighters))
    game.do("Al", "attack Bo punch")
    game.dice = None
    game.do("Al", f"declare {declared}")
    for name in reversed(list(game.fighters)[1:]):
        is_ally = game.fighters[name].side == game.fighters["Al"].side
        game.do(name, f"declare attack {'Bo' if is_ally else 'Al'} punch")
    assert game.fight.order == tuple(game.names)
    return game


def _initiative_in_order(size):
    faces = iter([*{2: (10, 1), 3: (10, 5, 1), 4: (10, 10, 5, 1, 2, 1)}[size]])
    return lambda sides: next(faces)


def next_round(game, al="attack Bo punch", bo="attack Al punch"):
    """Once Round 2 has been rolled for: both declare, and it is the quicker one's Turn."""
    game.do("Al", f"declare {al}")
    game.do("Bo", f"declare {bo}")


# Initiative for a new Round of a duel.
AL_FIRST = (10, 1)
BO_FIRST = (1, 10)
