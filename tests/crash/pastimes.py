"""What the bots do away from the table: boards, stories, profiles, cues, items and the rest."""

import re

from tests.crash.load import SLEEPER, Pair, token
from tests.support import pictures

DISCORD_POSTS = 90
_BELL = (
    'when someone types "toll *"',
    *("add 1 to tolled", "add 1 to their tolls", "emit The bell tolls {words}"),
    *("wait 1 seconds", "add 1 to echoed", "emit The hills echo {words}"),
)


class Pastime(Pair):
    """Its moves are dealt like cards, so none is left out. Each says whether it was taken."""

    def set_up(self):
        super().set_up()
        self.host, self.guest = self.bots
        self._hand = []
        self.furnish()
        assert self.goes_on()

    def furnish(self):
        raise NotImplementedError

    def moves(self):
        raise NotImplementedError

    def step(self):
        self._hand = self._hand or self.chance.sample(moves := self.moves(), len(moves))
        return self._hand.pop()()

    def goes_on(self):
        stuck = [move.__name__ for move in self.moves() if not any(move() for _ in range(20))]
        assert not stuck, stuck
        return True

    def either(self):
        return self.chance.choice(self.bots)


class Chronicling(Pastime):
    def __init__(self, bots, seed, webhook):
        super().__init__(bots, seed)
        self._webhook, self._announced, self._stories = webhook, 0, []

    def furnish(self):
        self._group = f"{self.host.name} Hall"
        self.host.do(f"group discord {self._group}={self._webhook}")
        self.host.do(f"group discord {self._group}=announcements")
        self._scene = re.search(r"(\d+) .* open ", self.host.do("scenes"))[1]

    def moves(self):
        return [
            *(self.thread, self.lore, self.event, self.announcement, self.call, self.story),
            *(self.hooks, self.outfit, self.relationship, self.house_entry, self.push),
        ]

    def thread(self):
        shown = self.host.store("thread", token(), "board post {}={}", '"{}", is posted')
        found = re.search(r"Thread (\d+),", shown)
        return found and self.guest.store(
            "reply", token(), f"board reply {found[1]}={{}}", "Your reply"
        )

    def lore(self):
        return self.host.store("lore", token(), "lore write Weir={}", 'The lore page "Weir" is')

    def event(self):
        shown = self.host.store(
            "event", title := token(), "event new {}=friday 7pm", '"{}", starts'
        )
        found = re.search(r"Event (\d+),", shown)
        return found and self.guest.store("going", title, f"event join {found[1]}", "You are going")

    def announcement(self):
        """Past a day's limit, Discord would rightly be sent no more."""
        if self._announced == DISCORD_POSTS:
            return True
        self._announced += 1
        line = f"announce {self._group}={{}}"
        return self.host.store("announcement", token(), line, "That is announcement")

    def call(self):
        listed = re.findall(rf"(\d+) {self.host.name}: t(\d+)x", self.host.do("wanted"))
        older = sorted(listed, key=lambda call: int(call[1]))[-3:-1]
        self.host.do(*(f"wanted withdraw {number}" for number, _ in older))
        return self.host.store("newest call", token(), "wanted {}", "Your call is up")

    def story(self):
        self._stories.append(title := token())
        if not (
            self.host.store("newest story", title, "story new {}", 'is "{}", and private')
            and self.host.store("newest chapter", title, f"story add {{}}={self._scene}", "now has")
        ):
            return False
        while len(self._stories) > 1:
            self.host.do(f"story delete {self._stories[0]}")
            del self._stories[0]
        return True

    def hooks(self):
        return self.guest.store("newest hooks", token(), "hooks {}", "Your hooks are saved")

    def outfit(self):
        return self.guest.store("newest outfit", token(), "outfit save Work={}", "outfit is saved")

    def relationship(self):
        words, agreed = token(), f'you and {self.host.name} as "{{}}"'
        self.guest.do("no")
        return "is asked" in self.host.do(f"relationship {self.guest.name}={words}") and (
            self.guest.store("newest relationship", words, "yes", agreed)
        )

    def house_entry(self):
        return self.host.store(
            "house entry", token(), "catalog copy Club={}", "added the weapon {}"
        )

    def push(self):
        return self.host.store("page", token(), f"page {SLEEPER}={{}}", "{}")


class Exploring(Pastime):
    def furnish(self):
        self.host.do("dig Porch=north,south", "exit door north", "item lantern=Tin.")
        self.host.do("npc new Hobbs=Townsfolk", f"cue bell={'%r'.join(_BELL)}")

    def moves(self):
        return [self.toll, self.lantern, self.door, self.voice, self.describe]

    def toll(self):
        return self.either().store("post", token(), "toll {}", "The bell tolls {}")

    def lantern(self):
        for one, other in (pair := self.chance.sample(self.bots, 2), pair[::-1]):
            parting = self.chance.choice(("drop lantern", f"give {other.name}=lantern"))
            if f"[Gear] {one.name}" in one.do(*self.chance.sample(("get lantern", parting), 2)):
                return True
        return False

    def door(self):
        verb, state = self.chance.choice((("open", "open"), ("close", "closed")))
        return self.host.store("newest door", state, f"{verb} north", f"You {verb} the north door")

    def voice(self):
        return self.host.store("post", token(), "npc say Hobbs={}", 'Hobbs says, "{}"')

    def describe(self):
        return self.host.store("newest NPC", token(), "npc desc Hobbs={}", "You describe the NPC")


class Improvising(Pastime):
    """Under custom rules."""

    rules = "custom"
    house_rules = ("catalog preset 2d6", "catalog new text Motto in_play=yes")

    def furnish(self):
        self._form = pictures.form_in(self.guest.do("portrait"))

    def moves(self):
        return [self.check, self.mark, self.motto, self.turn, self.portrait]

    def check(self):
        return self.either().store("roll", token(), "check Might for {}", "(for {})")

    def mark(self):
        return "Harm (now" in self.host.do(self.chance.choice(("mark Harm 2", "unmark Harm 1")))

    def motto(self):
        return self.guest.store("newest motto", token(), "sheet Motto={}", "{}")

    def turn(self):
        return "(round" in self.either().do("turns join", "turns next")

    def portrait(self):
        image = pictures.saved(pictures.halves())
        return self.guest.upload("newest portrait", token(), self._form, image)
