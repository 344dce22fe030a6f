"""Implements `FightRules`: each call takes a working copy, changes it, and runs the fight on."""

from collections.abc import Sequence

from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.dice import Dice
from world.rules.fighting import LEAVING, FightRules, Leaving, Step, Table, Wait
from world.rules.furre import derived, health
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.fight import (
    board,
    dropped_items,
    initiative,
    movement,
    npc_tactics,
    odds,
    orders,
    parse_orders,
    prompts,
    questions,
    rounds,
    status,
    wounds,
)
from world.rules.furre.fight.bout import Bout, no_dice
from world.rules.furre.fight.state import Fight
from world.rules.furre.fight.verbs import VERBS
from world.rules.furre.sheet import Sheet, require_able
from world.text import events
from world.text.message import Block, Refusal

_Table = Table[Sheet]
_Step = Step[Sheet, Fight]


def _opened(fight: Fight, table: _Table, dice: Dice = no_dice) -> Bout:
    bout = Bout(fight, table, dice)
    rounds.catch_up(bout)
    return bout


def _run(bout: Bout, gone: tuple[int, ...] = ()) -> _Step:
    rounds.run(bout)
    return bout.step(gone)


def _set_out(table: _Table, attacker: int, typed: str, dice: Dice) -> Bout:
    """Everyone in place, and the opening attack standing as its maker's first order."""
    require_able(table[attacker].sheet)
    for one in table.fighters:
        require_theirs_finished(one.sheet)
    survey = Bout(Fight(), table)
    for one in table.fighters:
        movement.set_out(survey, one.id)
    target = parse_orders.read(survey, attacker, "attack", typed)[0].target
    assert target is not None
    if not survey.is_awake(target):
        raise Refusal("{} is in no state to fight.", survey.name(target))
    bout = Bout(Fight(), table, dice)
    for fighter in dict.fromkeys((attacker, target, *bout.fighters)):
        movement.set_out(bout, fighter)
    rounds.catch_up(bout)
    orders.give(bout, attacker, "attack", typed)
    return bout


class FurreFights(FightRules[Sheet, Fight]):
    state_type = Fight
    catalog = PRINTED
    verbs = VERBS

    def check_opening(self, table: _Table, attacker: int, typed: str) -> None:
        _set_out(table, attacker, typed, no_dice)

    def begin(self, table: _Table, attacker: int, typed: str, dice: Dice) -> _Step:
        bout = _set_out(table, attacker, typed, dice)
        rounds.run(bout)
        orders.acknowledge(bout, attacker, None)
        return bout.step()

    def join(self, fight: Fight, table: _Table, newcomer: int, dice: Dice) -> _Step:
        require_able(table[newcomer].sheet)
        bout = _opened(fight, table, dice)
        if newcomer in bout.stances:
            raise Refusal("You are already in this fight.")
        movement.set_out(bout, newcomer)
        if bout.fight.undeclared:
            bout.tell(newcomer, "joins the fight.", initiative.slot_in(bout, newcomer))
        else:
            bout.tell(newcomer, "joins the fight, and acts from the next Round.")
        return _run(bout)

    def act(
        self, fight: Fight, table: _Table, actor: int, verb: str, typed: str, dice: Dice
    ) -> _Step:
        bout = _opened(fight, table, dice)
        before = bout.stances[actor].standing_order if actor in bout.stances else None
        orders.give(bout, actor, verb, typed)
        rounds.run(bout)
        orders.acknowledge(bout, actor, before)
        return bout.step()

    def answer(self, fight: Fight, table: _Table, actor: int, is_yes: bool, dice: Dice) -> _Step:
        if not fight.questions or fight.questions[0].asked != actor:
            raise Refusal("The fight has no question for you.")
        bout = _opened(fight, table, dice)
        # A yes to one question must never be taken for a yes to the one that has replaced it.
        if bout.fight.questions[:1] == fight.questions[:1]:
            questions.answer(bout, is_yes=is_yes and not bout.is_shielded(actor))
        return _run(bout)

    def skip(self, fight: Fight, table: _Table, absent: int, dice: Dice) -> _Step:
        bout = _opened(fight, table, dice)
        orders.skip(bout, absent)
        return _run(bout)

    def check_free(self, fight: Fight, table: _Table, fighter: int) -> None:
        bout = _opened(fight, table)
        if fighter in bout.stances and (holder := bout.stances[fighter].held_by) is not None:
            raise Refusal("{} has you in a hold. `escape` first, or `yield`.", bout.name(holder))

    def leave(self, fight: Fight, table: _Table, leaver: int, how: Leaving, dice: Dice) -> _Step:
        bout = _opened(fight, table, dice)
        if leaver in bout.stances:
            dropped_items.settle_up(bout, leaver)
            bout.tell(leaver, LEAVING[how if bout.is_awake(leaver) else "stop"])
            wounds.let_go(bout, leaver)
            del bout.stances[leaver]
            rounds.catch_up(bout)
        return _run(bout, (leaver,))

    def settle(self, fight: Fight, table: _Table, dice: Dice) -> _Step:
        return _run(_opened(fight, table, dice))

    def waits(self, fight: Fight, table: _Table) -> Sequence[Wait]:
        bout = _opened(fight, table)
        return () if bout.is_over else (prompts.wait(bout),)

    def awaited(self, fight: Fight, table: _Table) -> Sequence[int]:
        bout = _opened(fight, table)
        return () if bout.is_over else (prompts.awaited(bout),)

    def is_over(self, fight: Fight, table: _Table) -> bool:
        return Bout(fight, table).is_over

    def finish(self, fight: Fight, table: _Table, dice: Dice) -> _Step:
        bout = _opened(fight, table, dice)
        for one in bout.present:
            sheet = bout.sheets[one]
            if sheet.body.is_unconscious and derived.hit_points(sheet) >= 0:
                bout.sheets[one] = health.with_body(sheet, is_unconscious=False)
                bout.tell(one, "comes around once the fight is over.", brief="comes around.")
            dropped_items.settle_up(bout, one)
            if sheet.body.is_bleeding:
                pace = " fast" * sheet.body.is_gashed
                bout.tell(one, f"is still bleeding{pace}, and needs first aid.")
        dropped_items.abandon_the_rest(bout)
        bout.change(
            is_finished=True, turn=None, questions=(), undeclared=(), upcoming=(), awaited=None
        )
        return bout.step()

    is_badly_hurt = staticmethod(derived.is_heavily_injured)

    def policy(self, fight: Fight, table: _Table, actor: int) -> tuple[str, str]:
        return npc_tactics.choose(_opened(fight, table), actor)

    def status(
        self, fight: Fight, table: _Table, viewer: int | None, *, screen_reader: bool
    ) -> Sequence[Block]:
        return status.show(_opened(fight, table), viewer, screen_reader=screen_reader)

    def board(self, fight: Fight, table: _Table, viewer: int | None) -> events.Fight:
        return board.board(_opened(fight, table), viewer)

    def odds(self, fight: Fight | None, table: _Table, actor: int, typed: str) -> Sequence[Block]:
        if fight is None:
            return odds.out_of_a_fight(table, actor, typed)
        return odds.in_a_fight(_opened(fight, table), actor, typed)
