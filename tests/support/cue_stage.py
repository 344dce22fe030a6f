"""A small Dream for cues, and a stage with no game behind it that notes what it is asked."""

import msgspec

from world.blueprint.plan import CuePlan, DreamPlan, ExitPlan, NpcPlan, RoomPlan, Thing
from world.cue_language import running
from world.cue_language.parsing import parse

HALL = RoomPlan(
    "hall",
    "Great Hall",
    exits=(ExitPlan("north", "cellar", ("n",)), ExitPlan("portal", "hall", dream=7)),
    props=(Thing("portrait"),),
    variants=(Thing("moonlit"),),
    npcs=(NpcPlan("Old Tom"),),
)
CELLAR = RoomPlan(
    "cellar",
    "Cellar",
    exits=(ExitPlan("up", "hall"), ExitPlan("north", "hall")),
    items=(Thing("brass key"), Thing("salt and pepper")),
    variants=(Thing("flooded"),),
    cues=(
        CuePlan("chime", "when called\nset record to 1"),
        CuePlan("drip", "when a scene ends\ndone"),
    ),
)
MANOR = DreamPlan("Manor", "hall", (HALL, CELLAR))


class Notebook:
    def __init__(self, facts=(), rolls=(), cues=None, values=None):
        self.facts, self.rolls, self.cues = set(facts), list(rolls), cues or {}
        self.values = values or {}
        self.done, self.asked, self.traced = [], [], []

    def get(self, variable):
        return self.values.get(str(variable))

    def put(self, variable, value):
        self.values[str(variable)] = value

    def word(self, which):
        return {"name": "Mira", "they": "she", "them": "her", "their": "her"}[which]

    def holds(self, fact):
        self.asked.append(
            " ".join(filter(None, [fact.kind, fact.name and fact.name.text, fact.text]))
        )
        return self.asked[-1] in self.facts

    def say(self, voice, text, name):
        self.done.append(f"{voice} {name.text}: {text}" if name else f"{voice} {text}")

    def act(self, act):
        self.done.append(f"{act.verb} {act.amount or '/'.join(name.text for name in act.names)}")

    def random(self, below):
        return self.rolls.pop(0) if self.rolls else 0

    def called(self, name):
        return (parse(self.cues[name.text]), self) if name.text in self.cues else None

    def trace(self, line, text):
        self.traced.append(f"{line}: {text}")

    def run(self, text, words=""):
        return running.run(parse(text), self, running.Budget(), words)

    def resume(self, text, outcome, agreed=False):
        """By way of JSON, as after a restart."""
        place = msgspec.json.decode(msgspec.json.encode(outcome.place), type=running.Place)
        return running.resume(parse(text), self, running.Budget(), place, agreed)

    def play(self, text, words="", agreed=True):
        """Through every wait and question. Gives all that was done."""
        self.done = []
        outcome = self.run(text, words)
        while outcome.place:
            self.done.append(f"{outcome.kind} {outcome.text or outcome.seconds}")
            outcome = self.resume(text, outcome, agreed)
        return self.done + ([f"refused {outcome.text}"] if outcome.kind == "refused" else [])
