"""Random fights, with every promise to the game checked at every step."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from tests.rules.furre.fight.support import RULES, Game, armed, pregen, seeded
from tests.rules.furre.printed import GEAR, RECIPES
from tests.rules.furre.support import lines
from world.rules.furre import FURRE
from world.rules.furre.book.gear import Ammunition
from world.text.message import Refusal

pytestmark = pytest.mark.slow

NAMES = ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal Two")
SHEETS = (
    *(pregen(recipe.name) for recipe in RECIPES),
    armed(),
    armed("Light Crossbow", "3 Quarrels", "2 Healing Potions"),
    armed("Short Sword", "Long Knife off hand", "2 Javelins", changes=["take Ambidextrous"]),
    armed("Flail", "Large Shield", "Full Plate", "Full Helm", changes=["take Toughness"]),
    armed("Light Sling", "5 Sling Stones", changes=["take Psion", "take One-legged"]),
    armed("Whip", "1 Staff", changes=["take One-handed", "take Mage", "take Fragile"]),
)
EXTRAS = (
    *("",) * 8,
    *("with kick", "with bite", "claw", "with Sword", "with Long Knife", "with Javelin thrown"),
    *("thrown", "twice", "x3", "disarm", "disarm shield", "trip", "grapple", "grapple", "pin"),
    *("death blow", "avoid armor", "desperation", "two weapons", "then move away", "{x}", "x0"),
)
COMMANDS = (
    *("attack {foe} {extra}",) * 10,
    *("attack {name} {extra} {more}", "attack {extra}", "declare attack {foe}", "declare hold"),
    *("declare move away", "move toward {name}", "move away", "move 2 n 1 e", "move w9", "move 0"),
    *("hold", "hold", "pass", "defend", "stand", "escape", "counter", "counter then squeeze"),
    *("squeeze desperation", "release", "reload", "reload then attack {foe}", "unjam", "drink"),
    *("get", "get {thing}", "drop {thing}", "wield {thing}", "wield {thing} off hand"),
    *("remove {thing}", "wear {thing}", "guard dodge", "guard {thing}", "assist {name} {foe}"),
    *("heal {name}", "heal {name} with psychic", "heal with magic", "heal {name} with potion"),
    *("escape then attack {foe}", "get {thing} then attack {foe} {extra}", "dance", "move"),
)
THINGS = ("Sword", "shield", "Long Knife", "Javelin", "crossbow", "Cutlass", "bow", "Leather", "")


def new_game(source, seed):
    size = source.choice((2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8))
    sides = [0, 1, *(source.choice((0, 1, 0, 1, 2)) for _ in range(size - 2))]
    game = Game(sides, seeded(seed), **{name: source.choice(SHEETS) for name in NAMES[:size]})
    for name in game.fighters:
        game.set(name, may_be_slain=source.random() < 0.7)
    return game


def lasting(sheet):
    """Everything that no rule uses up."""
    return Counter(
        item.key
        for item in sheet.items
        for _ in range(item.count)
        if not isinstance(GEAR[item.key], Ammunition) and item.key != "healing_potion"
    )


def random_command(source, game, name):
    others = [one for one in game.fighters.values() if one.side != game.fighters[name].side]
    return source.choice(COMMANDS).format(
        foe=source.choice(others).name if others else "",
        name=source.choice(list(game.fighters)),
        extra=source.choice(EXTRAS),
        more=source.choice(EXTRAS),
        thing=source.choice(THINGS),
    )


class Chaos:
    def __init__(self, seed):
        self.source = random.Random(seed)
        self.game = game = new_game(self.source, seed)
        self.owned = {name: lasting(one.sheet) for name, one in game.fighters.items()}
        self.faces = []
        fair = game.dice

        def loaded(sides):
            """Doubles come up often, so that the criticals get their share."""
            is_repeat = self.faces and self.source.random() < 0.25
            self.faces.append(self.faces[-1] if is_repeat else fair(sides))
            return self.faces[-1]

        game.dice = loaded
        self.checked(lambda: game.do("Al", "attack Bo"))

    def checked(self, change):
        game, rolled = self.game, len(self.faces)
        before = dict(game.fighters)
        try:
            change()
        except Refusal:
            assert len(self.faces) == rolled
            raise
        step = game.step
        recorded = [face for event in step.events for face in event.details.get("dice", ())]
        assert recorded == self.faces[rolled:]
        for number, sheet in step.sheets.items():
            old = before.get(game.names[number])
            assert not sheet.body.is_dead
            assert sheet.body.is_unconscious or number not in step.fatal
            assert all(item.count > 0 for item in sheet.items)
            if old and old.is_shielded:
                assert number not in step.fatal
                assert sheet.body.wounds == old.sheet.body.wounds
                assert sheet.body.is_unconscious <= old.sheet.body.is_unconscious
                assert sheet.body.is_bleeding <= old.sheet.body.is_bleeding
        for name, old in before.items():
            if old.is_shielded:
                assert all(event.defender != old.id for event in step.events)
            if old.id in step.gone:
                assert lasting(step.sheets.get(old.id, old.sheet)) == self.owned[name]
        for number in step.fatal:
            game.set(game.names[number], sheet=FURRE.spare(game.table[number].sheet))
        squares = [stance.square for stance in game.fight.stances if not stance.is_out]
        assert len(set(squares)) == len(squares)

    def anything(self):
        game, source = self.game, self.source
        name, luck = source.choice(list(game.fighters)), source.random()
        awaited = game.names[game.fight.awaited]
        if luck < 0.015:
            self.checked(lambda: game.do(name, source.choice(("yield", "flee", "stop"))))
        elif luck < 0.03 and len(game.names) < len(NAMES):
            newcomer, sheet = NAMES[len(game.names)], source.choice(SHEETS)
            self.owned[newcomer] = lasting(sheet)
            self.checked(lambda: game.join(newcomer, source.randrange(2), sheet))
        elif luck < 0.08:
            game.set(name, is_shielded=not game.fighters[name].is_shielded)
            self.checked(game.settle)
        elif luck < 0.12:
            self.checked(lambda: game.skip(awaited))
        elif luck < 0.13:
            assert lines(RULES.status(game.fight, game.table, game.id(name), screen_reader=False))
            with suppress(Refusal):
                game.odds(name, f"{awaited} {source.choice(EXTRAS)}")
        elif luck < 0.15:
            assert game.awaited == awaited
            for command in game.prompt.split("`")[1::2]:
                if command not in ("yield", "fight"):
                    verb, _, words = command.partition(" ")
                    RULES.act(game.fight, game.table, game.id(awaited), verb, words, seeded(0))
        elif game.fight.questions and luck < 0.8:
            self.checked(lambda: game.do(awaited, source.choice(("yes", "no"))))
        else:
            actor = awaited if luck < 0.8 else name
            with suppress(Refusal):
                self.checked(lambda: game.do(actor, random_command(source, game, actor)))

    def by_policy(self):
        game = self.game
        serial, awaited = game.fight.serial, game.fight.awaited
        command = " ".join(RULES.policy(game.fight, game.table, awaited))
        self.checked(lambda: game.do(game.names[awaited], command))
        assert game.is_over or game.fight.serial != serial

    def play_out(self):
        game = self.game
        for name in game.fighters:
            game.set(name, is_shielded=False)
        self.checked(game.settle)
        for _ in range(1500):
            if game.is_over:
                return
            self.by_policy()
        pytest.fail("The fight never ended.")

    def finish(self):
        game = self.game
        self.checked(game.finish)
        assert game.is_over
        assert not RULES.waits(game.fight, game.table)
        assert not game.step.dropped
        for name in game.fighters:
            assert lasting(game.sheet(name)) == self.owned[name]


@pytest.mark.parametrize("batch", range(4))
def test_random_orders_break_no_promise(batch):
    for seed in range(batch * 450, (batch + 1) * 450):
        chaos = Chaos(seed)
        for _ in range(chaos.source.choice((8, 16, 50))):
            if chaos.game.is_over:
                break
            chaos.by_policy() if chaos.source.random() < 0.1 else chaos.anything()
        if seed % 12 == 0:
            chaos.play_out()
        chaos.finish()


def test_fights_left_to_the_policy_end():
    for seed in range(5000, 5150):
        chaos = Chaos(seed)
        chaos.play_out()
        chaos.finish()


def test_skipping_whoever_is_awaited_always_moves_the_fight_on():
    for seed in range(6000, 6060):
        chaos = Chaos(seed)
        for _ in range(15):
            if not chaos.game.is_over:
                chaos.anything()
        game, started = chaos.game, chaos.game.fight.round
        for _ in range(150):
            if not game.is_over and game.fight.round < started + 2:
                game.skip(game.awaited)
        assert game.is_over or game.fight.round >= started + 2


def test_odds_agree_with_the_hundred_rolls():
    compared = set()
    for seed in range(7000, 7200):
        chaos = Chaos(seed)
        game, source = chaos.game, chaos.source
        for _ in range(10):
            if not game.is_over:
                chaos.anything()
        if game.is_over or game.fight.questions or len(compared) == 40:
            continue
        name, extra = game.names[game.fight.awaited], source.choice(EXTRAS)
        words = f"{source.choice(list(game.fighters))} {extra}"
        with suppress(Refusal):
            if not game.fight.turn:
                game.do(name, f"declare attack {words}")
                for _ in range(30):
                    if game.is_over or game.awaited == name:
                        break
                    game.skip(game.awaited)
            if game.is_over or game.fight.questions or not game.fight.turn:
                continue
            promised = game.odds(name, words)
            outcomes = [_first_blow(game, name, words, pair) for pair in _HUNDRED]
            if None in outcomes:
                assert "too far" in promised
                continue
            hits = sum(details["is_hit"] for details in outcomes)
            first = promised.split("you need ")[1]
            assert first.startswith(f"{outcomes[0]['target']} or less ({hits}%)")
            compared.add(seed)
    assert len(compared) >= 30


_HUNDRED = list(product(range(1, 11), repeat=2))


def _first_blow(game, name, words, pair):
    faces, fair = list(pair), seeded(1)

    def dice(sides):
        return faces.pop(0) if faces else fair(sides)

    step = RULES.act(game.fight, game.table, game.id(name), "attack", words, dice)
    own = (event for event in step.events if event.actor == game.id(name))
    return next((event.details for event in own if "attack" in event.details), None)


def test_things_whose_owner_has_vanished_are_reported():
    game = Game((0, 1, 1), seeded(1), Al=armed(), Bo=armed(), Cy=armed("Sword"))
    game.do("Al", "attack Bo")
    game.do("Cy", "drop Sword then pass")
    game.do("Bo", "pass")
    game.fighters.pop("Cy")
    game.settle()
    game.finish()
    assert [parcel.label for parcel in game.step.dropped] == ["a Sword"]


def test_a_stored_fight_of_another_format_is_rejected():
    game = Game(dice=seeded(1), Al=armed(), Bo=armed())
    game.do("Al", "attack Bo")
    with pytest.raises(ValueError, match="format"):
        RULES.load(RULES.dump(game.fight) | {"format": 2})


def test_a_fighter_killed_from_outside_is_out():
    game = Game(dice=seeded(1), Al=armed(), Bo=armed())
    game.do("Al", "attack Bo")
    game.fighters["Bo"] = replace(game.fighters["Bo"], sheet=FURRE.kill(game.sheet("Bo")))
    game.settle()
    assert game.is_over
    game.finish()
    assert game.sheet("Bo").body.is_unconscious
