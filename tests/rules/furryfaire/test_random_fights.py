"""Seeded fights of two to eight, with legal and illegal orders, comings and goings."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.rules.furryfaire.support import FIGHTS, NAMES, RULES, TODAY, Bout, hero, table_of
from world.rules.fighting import Fighter
from world.text.message import Refusal

pytestmark = pytest.mark.slow

SHEETS = (
    *(
        RULES.ready_made(n, {}).sheet
        for n in ("Guard", "Duelist", "Archer", "Wrestler", "Lancer", "Healer")
    ),
    hero("Thrown 5", "Dodge 2", "grant Haste actions 2", gear=["Javelin", "Javelin off"]),
    hero("Flexible 8", "Physical 7", "grant Fire damage 7", gear=["Whip", "Knife off", "Plate"]),
    hero("Physical 1", "Mental 1", "size -6", gear=["Club", "Round Shield"]),
    hero("size 6", "Unarmed 9", "grant Haste initiative 14"),
    hero(
        "Integrity 3", "power Dread roll=Spiritual+Integrity damage=2 harms=Mental range=9 area=3"
    ),
)
MANEUVERS = (
    *("", "", "", "", "essence", "aim", "feint", "charge", "stun 3", "throw", "double", "offhand"),
    *("disarm 3", "disarm catch", "disarm injure mental", "grapple 2", "grapple gentle", "kick"),
    *("impale 2", "charge impale", "break weapon", "break shield", "break armor", "ambush"),
    *("and {}", "with knife", "with", "stun -1", "essence 99", "{} =", "throw quick"),
    *("with Dread", "with Dread aim", "with punch", "punch double"),
)
LINES = (
    *("pass", "hold", "hold defend", "hold until 3", "hold attack {} stun when attacked", "spring"),
    *(
        "hold attack {} when {} moves",
        "hold attack {} throw when {} acts",
        "hold heal when it rains",
    ),
    *("declare attack {} feint", "declare stand", "declare", "declare technique counter {}"),
    *("defend", "defend always", "defend ask", "move {}", "move away 3", "move away", "move 0"),
    *("stand", "cover full solid", "aid {}", "escape", "escape essence", "release", "squeeze off"),
    *("extract", "technique study {}", "technique ground {}", "technique counter {}", "heal {}"),
    *("heal {}=herbalist", "attempt Presence", "attempt", "wield knife", "wield sword off"),
    *("remove buckler", "remove leather", "get", "get sword", "ground paved", "dance"),
    *("relent", "relent {}", "defend Resolve", "check Presence vs {}", "check soak", "spring 2"),
    *("hold attack {} impale", "hold attack {} charge when attacked", "hold technique study {}"),
)


class Brawl(Bout):
    def __init__(self, seed):
        self.chance = random.Random(seed)
        size = self.chance.choice((2, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8))
        sides = [1, 2, *self.chance.choices((1, 2, 2, 3), k=size - 2)]
        super().__init__(table_of(*self.chance.choices(SHEETS, k=size), sides=sides))
        self.entered, self.rolled, self.fallen = size, 0, set()

    def dice(self, sides):
        self.rolled += 1
        return self.chance.randint(1, sides)

    def things(self):
        items = [item for one in self.table.fighters for item in one.sheet.items]
        items += [one.item for one in self.fight.lying] if self.fight else []
        return Counter(item.key for item in items for _ in range(item.count))

    def play(self, method, *arguments):
        before, things, rolled = self.table, self.things(), self.rolled
        opening = () if method == "begin" else (self.fight,)
        try:
            step = getattr(FIGHTS, method)(*opening, before, *arguments, self.dice)
        except Refusal:
            assert self.rolled == rolled
            raise
        self.take(step)
        for who, sheet in step.sheets.items():
            assert not sheet.body.is_dead
            if before[who].is_shielded:
                assert sheet.body == before[who].sheet.body
                assert (
                    set(before[who].sheet.items) <= set(sheet.items)
                    or who in step.gone
                    or method == "finish"
                )
        self.check_things(things, before, step)
        for who in step.fatal:
            assert who not in self.fallen
            assert not before[who].is_shielded
            self.fallen.add(who)
            self.change(who, sheet=self.chance.choice((RULES.spare, RULES.kill))(self.sheet(who)))

    def check_things(self, things, before, step):
        now = self.things() + Counter(parcel.key for parcel in step.dropped)
        for who in step.gone:
            for item in step.sheets.get(who, before[who].sheet).items:
                now[item.key] += item.count
        assert not now - things
        used_up = sum(e.sentence.startswith(("destroys", "tries Herbalist")) for e in step.events)
        assert (things - now).total() == used_up

    def fill(self, words):
        return words.format(*self.chance.choices(NAMES[: self.entered], k=3))

    def follow_policy(self):
        wait = self.wait
        assert wait.question or wait.prompt
        verb, typed = FIGHTS.policy(self.fight, self.table, wait.fighter)
        assert (verb in ("yes", "no")) == bool(wait.question)
        if wait.question:
            self.play("answer", wait.fighter, verb == "yes")
        else:
            self.play("act", wait.fighter, verb, typed)
        assert self.is_over or self.wait.serial != wait.serial

    @property
    def is_over(self):
        return FIGHTS.is_over(self.fight, self.table)

    def meddle(self):
        chance, wait = self.chance, self.wait
        anyone, luck = chance.choice(self.table.fighters), chance.random()
        if luck < 0.01:
            self.play("leave", anyone.id, chance.choice(("yield", "flee", "stop")))
            assert self.step.gone == (anyone.id,)
        elif luck < 0.03 and self.entered < 8:
            newcomer = Fighter(
                self.entered, NAMES[self.entered], anyone.side, chance.choice(SHEETS)
            )
            self.table = replace(self.table, fighters=(*self.table.fighters, newcomer))
            self.entered += 1
            self.play("join", newcomer.id)
        elif luck < 0.07:
            self.change(anyone.id, is_shielded=not anyone.is_shielded)
            self.play("settle")
        elif luck < 0.08 and not anyone.sheet.body.is_dead:
            harm = chance.choice(("6", "2 Mental", "9 essence"))
            self.change(anyone.id, sheet=RULES.harm(anyone.sheet, harm, TODAY, self.dice).sheet)
            self.play("settle")
        elif luck < 0.11:
            self.play("skip", wait.fighter)
        elif luck < 0.13:
            assert FIGHTS.status(self.fight, self.table, anyone.id, screen_reader=luck < 0.12)
            with suppress(Refusal):
                FIGHTS.odds(self.fight, self.table, anyone.id, self.attack_words())
        elif luck < 0.25:
            self.follow_policy()
        elif wait.question and luck < 0.8:
            self.play("answer", wait.fighter, luck < 0.5)
        else:
            who = wait.fighter if chance.random() < 0.85 else anyone.id
            line = (
                f"attack {self.attack_words()}" if luck < 0.65 else self.fill(chance.choice(LINES))
            )
            with suppress(Refusal):
                if not self.table[who].is_shielded:
                    self.play("act", who, *line.partition(" ")[::2])

    def attack_words(self):
        return self.fill("{} " + self.chance.choice(MANEUVERS))

    def open(self):
        try:
            self.play("begin", 0, self.attack_words())
        except Refusal:
            self.play("begin", 0, "Bo")

    def close(self):
        assert bool(FIGHTS.waits(self.fight, self.table)) != self.is_over
        self.play("finish")
        assert not self.fight.lying


@pytest.mark.parametrize("batch", range(10))
def test_random_fights_keep_every_promise(batch):
    for seed in range(100 * batch, 100 * batch + 100):
        brawl = Brawl(seed)
        brawl.open()
        for _ in range(30):
            if not brawl.is_over:
                brawl.meddle()
        brawl.close()


@pytest.mark.parametrize("seed", range(5000, 5040))
def test_the_policy_ends_any_fight(seed):
    brawl = Brawl(seed)
    brawl.open()
    for _ in range(20):
        if not brawl.is_over:
            brawl.meddle()
    for one in brawl.table.fighters:
        brawl.change(one.id, is_shielded=False, is_automatic=seed % 2 == 0)
    brawl.play("settle")
    for _ in range(3000):
        if brawl.is_over:
            break
        brawl.follow_policy()
    assert brawl.is_over
    brawl.close()
