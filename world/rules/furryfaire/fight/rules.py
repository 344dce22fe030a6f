"""FurryFaire's fights behind the interface that the game uses for every rule system."""

from collections.abc import Mapping, Sequence

import msgspec

from world.rules.dice import Dice
from world.rules.fighting import Leaving, Step, Table, Wait
from world.rules.furryfaire.fight import (
    board,
    commands,
    engine,
    entering,
    odds,
    policy,
    status,
    waiting,
)
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Fight, Waiting
from world.rules.furryfaire.fight.verbs import VERBS
from world.rules.furryfaire.sheet import Sheet
from world.rules.results import Details
from world.text import events
from world.text.message import Block, Refusal

Advance = Step[Sheet, Fight]


class FurryFaireFights:
    verbs = VERBS

    begin = staticmethod(entering.begin)
    odds = staticmethod(odds.odds)

    def check_opening(self, table: Table[Sheet], attacker: int, typed: str) -> None:
        entering.opening(table, attacker, typed)

    def join(self, fight: Fight, table: Table[Sheet], newcomer: int, dice: Dice) -> Advance:
        return entering.join(Arena(fight, table), newcomer, dice)

    def act(
        self, fight: Fight, table: Table[Sheet], actor: int, verb: str, typed: str, dice: Dice
    ) -> Advance:
        arena = Arena(fight, table)
        if arena.is_over:
            raise Refusal("The fight is over.")
        if not waiting.is_stale(arena):
            commands.obey(arena, actor, verb, typed)
        elif verb == "pass":
            arena.has_moved_on = True
        else:
            raise Refusal("The fight is held up. Wait, or type `pass`, which will cost nothing.")
        return engine.run(arena, dice)

    def answer(
        self, fight: Fight, table: Table[Sheet], actor: int, is_yes: bool, dice: Dice
    ) -> Advance:
        if fight.waiting != Waiting(actor, is_question=True):
            raise Refusal("The fight has no question for you just now.")
        arena = Arena(fight, table)
        if not waiting.is_stale(arena):
            engine.settle_defence(arena, actor, is_yes)
        return engine.run(arena, dice)

    def skip(self, fight: Fight, table: Table[Sheet], absent: int, dice: Dice) -> Advance:
        arena = Arena(fight, table)
        if fight.waiting == Waiting(absent, is_question=True):
            return self.answer(fight, table, absent, False, dice)
        if fight.waiting == Waiting(absent) and not waiting.is_stale(arena):
            commands.give_up_action(arena, absent)
        return engine.run(arena, dice)

    def leave(
        self, fight: Fight, table: Table[Sheet], leaver: int, how: Leaving, dice: Dice
    ) -> Advance:
        return entering.leave(Arena(fight, table), leaver, how, dice)

    def settle(self, fight: Fight, table: Table[Sheet], dice: Dice) -> Advance:
        return engine.run(Arena(fight, table), dice)

    def waits(self, fight: Fight, table: Table[Sheet]) -> Sequence[Wait]:
        return waiting.waits(Arena(fight, table))

    def is_over(self, fight: Fight, table: Table[Sheet]) -> bool:
        return Arena(fight, table).is_over

    def finish(self, fight: Fight, table: Table[Sheet], dice: Dice) -> Advance:
        return entering.finish(Arena(fight, table))

    def policy(self, fight: Fight, table: Table[Sheet], actor: int) -> tuple[str, str]:
        arena = Arena(fight, table)
        return ("pass", "") if waiting.is_stale(arena) else policy.choose(arena, actor)

    def status(
        self, fight: Fight, table: Table[Sheet], viewer: int | None, *, screen_reader: bool
    ) -> Sequence[Block]:
        return status.status(Arena(fight, table), viewer, screen_reader=screen_reader)

    def board(self, fight: Fight, table: Table[Sheet], viewer: int | None) -> events.Fight:
        return board.board(Arena(fight, table), viewer)

    def dump(self, fight: Fight) -> Details:
        # By way of JSON, so that it equals what a database gives back: lists, never tuples.
        stored: Details = msgspec.json.decode(msgspec.json.encode(fight))
        return stored

    def load(self, stored: Mapping[str, object]) -> Fight:
        return msgspec.convert(stored, Fight, str_keys=True)
