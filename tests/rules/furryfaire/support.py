"""Short ways to a character, scripted dice, a fight, and the text that a player would read."""

import json
from dataclasses import replace
from datetime import date

from world.rules.catalog import Catalog, bound_to
from world.rules.fighting import Fighter, Table
from world.rules.furryfaire import FURRYFAIRE as RULES
from world.rules.furryfaire import Sheet
from world.rules.furryfaire.fight import FURRYFAIRE_FIGHTS as FIGHTS
from world.text.terminal import Screen, draw

TODAY = date(2025, 3, 1)
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
ANN, BO, CY = 0, 1, 2


def do(sheet, *lines, options=None):
    for line in lines:
        verb, _, rest = line.partition(" ")
        if verb in ("buy", "sell", "wield", "wear", "remove"):
            sheet = getattr(RULES, verb)(sheet, rest).sheet
        else:
            sheet = RULES.edit(sheet, line, options or {}).sheet
    return sheet


def hero(*changes, gear=()):
    """Physical 4, Mental 3, Social 2, Spiritual 2, and no Skills until a GM's changes.

    So: Defence 3, Initiative 7, Essence 4, Health 9, Speed 14.
    """
    attributes = {"Physical": 4, "Mental": 3, "Social": 2, "Spiritual": 2}
    sheet = Sheet(is_finished=True, attributes=attributes)
    for change in changes:
        sheet = RULES.adjust(sheet, change).sheet
    for words in gear:
        name = words.removesuffix(" off")
        sheet = RULES.put_in(sheet, RULES.make_parcel(name))
        is_armor = name in ("Padding", "Leather", "Hide", "Mail", "Splint", "Plate")
        sheet = do(sheet, f"{'wear' if is_armor else 'wield'} {words}")
    return sheet


class Script:
    """Dice that fail if more are rolled than were written down."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def __call__(self, sides):
        assert sides == 12
        assert self.faces, "more dice were rolled than the test expects"
        return self.faces.pop(0)


def roll(size, successes=0):
    """So many dice, of which so many are nines."""
    return [9] * successes + [1] * (size - successes)


def text(blocks):
    return " ".join(" ".join(draw(blocks, Screen())).split())


def table_of(*sheets, sides=None):
    sides = sides or [1] + [2] * (len(sheets) - 1)
    fighters = (Fighter(n, NAMES[n], sides[n], sheet) for n, sheet in enumerate(sheets))
    return Table(tuple(fighters), TODAY)


class Bout:
    """Plays the game's part: keeps the table, and stores the fight as JSON after every step."""

    def __init__(self, table):
        self.table, self.fight, self.step = table, None, None
        self._position = None

    def change(self, who, **changes):
        fighters = (replace(f, **changes) if f.id == who else f for f in self.table.fighters)
        self.table = replace(self.table, fighters=tuple(fighters))

    def take(self, step):
        self.step = step
        self.fight = FIGHTS.load(json.loads(json.dumps(FIGHTS.dump(step.fight))))
        assert self.fight == step.fight
        for who, sheet in step.sheets.items():
            self.change(who, sheet=sheet)
        staying = tuple(one for one in self.table.fighters if one.id not in step.gone)
        self.table = replace(self.table, fighters=staying)
        return self

    def call(self, method, *arguments, dice=()):
        """Every scripted die must fall, so a test's dice also check the size of each pool."""
        script = Script(*dice)
        opening = () if method == "begin" else (self.fight,)
        step = getattr(FIGHTS, method)(*opening, self.table, *arguments, script)
        assert not script.faces, f"{len(script.faces)} dice were never rolled"
        return self.take(step)

    def act(self, who, line, *dice):
        verb, _, typed = line.partition(" ")
        faces = [face for group in dice for face in group]
        if verb in ("yes", "no"):
            return self.call("answer", who, verb == "yes", dice=faces)
        return self.call("act", who, verb, typed, dice=faces)

    def sheet(self, who):
        return self.table[who].sheet

    def wounds(self, who):
        return self.sheet(who).body.wounds

    def phases(self, who):
        return [slot.phase for slot in self.fight.standings[who].actions]

    def gap(self, first, second):
        return abs(self.fight.standings[first].position - self.fight.standings[second].position)

    @property
    def wait(self):
        """Worked out once for each position: its prompt tries out several orders."""
        if self._position != (self.fight, self.table):
            self._position = self.fight, self.table
            (self._wait,) = FIGHTS.waits(self.fight, self.table)
        return self._wait

    @property
    def lines(self):
        return [
            event.sentence if event.actor is None else f"{NAMES[event.actor]} {event.sentence}"
            for event in self.step.events
        ]

    @property
    def said(self):
        return " ".join(self.lines)

    def status(self, viewer=None, screen_reader=False):
        return text(FIGHTS.status(self.fight, self.table, viewer, screen_reader=screen_reader))

    def odds(self, who, typed):
        return text(FIGHTS.odds(self.fight, self.table, who, typed))


# With Initiative 7, these give Ann Phases 20 and 10, Bo 12 and 2, and Cy 9.
INITIATIVE = ([8, 5, 5], [4, 1, 1], [1, 1])


def swordsman(*changes, gear=("Sword",)):
    """Seven dice with a Sword, which is four against a plain hero's Defence."""
    return hero("Blades 3", *changes, gear=gear)


def duel(ann, bo, typed, *dice, others=(), sides=None, initiative=None):
    """Ann opens on Bo, and has the first Phase."""
    bout = Bout(table_of(ann, bo, *others, sides=sides))
    groups = (*(INITIATIVE[: 2 + len(others)] if initiative is None else initiative), *dice)
    return bout.call("begin", ANN, typed, dice=[face for group in groups for face in group])


def next_round(bout, *dice, initiative=INITIATIVE[:2]):
    """Everyone passes what is left of this Round."""
    while sum(len(standing.actions) for standing in bout.fight.standings.values()) > 1:
        bout.act(bout.wait.fighter, "pass")
    return bout.act(bout.wait.fighter, "pass", *initiative, *dice)


def ruled(sheet, **options):
    """The sheet in a Group with these options."""
    return bound_to(Catalog(Sheet.book, (), options), sheet)
