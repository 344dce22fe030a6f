"""Works out whose turn it is in a slow scene, and moves on when one lapses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import clock, inbox, lookup, randomness, rights
from world.fights import bouts, outcomes
from world.records.models import SlowScene
from world.scenes import pose_order
from world.slow import cast, stages
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Room


def _whose(stage: Room) -> tuple[set[int], bool]:
    """Those whose turn it is, and whether it can lapse."""
    slow = stages.slow_on(stage)
    if bout := bouts.bout_in(stage):
        # An NPC still waits for a GM who has been passed over, so it is still their turn.
        awaited = bout.awaited or (
            one for one in stage.characters if rights.is_gm_in(one, stage.dream)
        )
        return {one.id for one in awaited}, True
    if not (this_round := pose_order.round_in(stage)):
        return set(), False
    last = pose_order.last_poser(stage)
    if up_next := [pk for pk in this_round.yet_to_pose if pk != last]:
        return {up_next[0]}, True
    # Everyone else has been passed over, so it is for whichever of them comes back.
    return set(slow.player_ids) - {last}, False


def review(stage: Room, *, restarts_clock: bool) -> set[int]:
    """Gives those whose turn has just come."""
    slow = stages.slow_on(stage)
    now_due, can_lapse = _whose(stage)
    were_due = {pk for pk, one in slow.members.items() if one.has_turn}
    for pk in now_due ^ were_due:
        slow.members[pk].change(has_turn=pk in now_due)
    if not can_lapse:
        slow.change(turn_lapses_at=None)
    elif restarts_clock or now_due != were_due or not slow.turn_lapses_at:
        slow.change(turn_lapses_at=clock.now() + slow.pace)
    inbox.refresh(were_due - now_due)
    return now_due - were_due


def overdue() -> list[int]:
    late = SlowScene.objects.filter(turn_lapses_at__lte=clock.now())
    return list(late.values_list("stage", flat=True))


def lapse(stage_id: int) -> None:
    """What it announces leads to `review`, which starts the next turn."""
    stage = lookup.room(stage_id)
    slow = stages.slow_on(stage)
    late = [one for one in stage.characters if slow.members[one.id].has_turn]
    for one in late:
        slow.pass_over(one.id)
    slow.change(turn_lapses_at=None)
    if bout := bouts.bout_in(stage):
        _move_fight_on(bout)
    else:
        names = series(one.name for one in late)
        cast.announce(stage, None, f"The scene goes on without waiting for {names}.")


def _move_fight_on(bout: bouts.Bout) -> None:
    slow = stages.slow_on(bout.room)
    if not any(slow.waits_for(one.id) for one in bout.players):
        bout.end(None, "The fight breaks off, since nobody in it has answered.")
        return
    if bout.is_held:
        outcomes.stop_waiting(bout.room.id)
        return
    for late in bout.waits():
        is_waiting = bout.room.fight and any(
            (wait.fighter, wait.serial) == (late.fighter, late.serial) for wait in bout.waits()
        )
        if is_waiting:
            bout.announce(None, f"The fight moves on past {bout.bodies[late.fighter].name}.")
            bout.run(bout.rules.skip(bout.state, bout.table(), late.fighter, randomness.dice))
