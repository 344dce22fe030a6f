"""Implements `FightRules`: each call takes a working copy, changes it, and runs the fight on."""

from collections.abc import Sequence

from world.rules.dice import Dice
from world.rules.fighting import FightRules, Leaving, Step, Table, Wait
from world.rules.furryfaire.book import BOOK
from world.rules.furryfaire.fight import (
    board,
    commands,
    engine,
    joining,
    npc_tactics,
    odds,
    prompts,
    stance,
    status,
)
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Fight, Waiting
from world.rules.furryfaire.fight.verbs import VERBS
from world.rules.furryfaire.sheet import Sheet
from world.text import events
from world.text.message import Block, Refusal

Advance = Step[Sheet, Fight]


class FurryFaireFights(FightRules[Sheet, Fight]):
    catalog = BOOK.catalog
    state_type = Fight
    verbs = VERBS

    begin = staticmethod(joining.begin)

    def check_opening(self, table: Table[Sheet], attacker: int, typed: str) -> None:
        joining.opening(table, attacker, typed)

    def join(self, fight: Fight, table: Table[Sheet], newcomer: int, dice: Dice) -> Advance:
        return joining.join(Arena(fight, table), newcomer, dice)

    def act(
        self, fight: Fight, table: Table[Sheet], actor: int, verb: str, typed: str, dice: Dice
    ) -> Advance:
        arena = Arena(fight, table)
        if arena.is_over:
            raise Refusal("The fight is over.")
        if not prompts.is_stale(arena):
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
            return super().answer(fight, table, actor, is_yes, dice)
        arena = Arena(fight, table)
        if not prompts.is_stale(arena):
            engine.settle_defence(arena, actor, is_yes)
        return engine.run(arena, dice)

    def skip(self, fight: Fight, table: Table[Sheet], absent: int, dice: Dice) -> Advance:
        arena = Arena(fight, table)
        if fight.waiting == Waiting(absent, is_question=True):
            return self.answer(fight, table, absent, False, dice)
        if fight.waiting == Waiting(absent) and not prompts.is_stale(arena):
            commands.give_up_action(arena, absent)
        return engine.run(arena, dice)

    def check_free(self, fight: Fight, table: Table[Sheet], fighter: int) -> None:
        arena = Arena(fight, table)
        holder = stance.holder_of(arena, fighter)
        if holder is not None and arena.is_able(holder):
            raise Refusal("{} is holding you. `escape` first, or `yield`.", arena.name(holder))

    def leave(
        self, fight: Fight, table: Table[Sheet], leaver: int, how: Leaving, dice: Dice
    ) -> Advance:
        return joining.leave(Arena(fight, table), leaver, how, dice)

    def settle(self, fight: Fight, table: Table[Sheet], dice: Dice) -> Advance:
        return engine.run(Arena(fight, table), dice)

    def waits(self, fight: Fight, table: Table[Sheet]) -> Sequence[Wait]:
        return prompts.waits(Arena(fight, table))

    def awaited(self, fight: Fight, table: Table[Sheet]) -> Sequence[int]:
        who = prompts.awaited(Arena(fight, table))
        return () if who is None else (who,)

    def is_over(self, fight: Fight, table: Table[Sheet]) -> bool:
        return Arena(fight, table).is_over

    def finish(self, fight: Fight, table: Table[Sheet], dice: Dice) -> Advance:
        return joining.finish(Arena(fight, table))

    is_badly_hurt = staticmethod(npc_tactics.is_badly_hurt)

    def policy(self, fight: Fight, table: Table[Sheet], actor: int) -> tuple[str, str]:
        arena = Arena(fight, table)
        return ("pass", "") if prompts.is_stale(arena) else npc_tactics.choose(arena, actor)

    def status(
        self, fight: Fight, table: Table[Sheet], viewer: int | None, *, screen_reader: bool
    ) -> Sequence[Block]:
        return status.status(Arena(fight, table), viewer, screen_reader=screen_reader)

    def board(self, fight: Fight, table: Table[Sheet], viewer: int | None) -> events.Fight:
        return board.board(Arena(fight, table), viewer)

    def odds(
        self, fight: Fight | None, table: Table[Sheet], actor: int, typed: str
    ) -> Sequence[Block]:
        return odds.odds(fight, table, actor, typed)
