"""Builds the Fight panel: the rule system's board, with the actions that are the game's own."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from world.core import membership, online
from world.core.panels.viewers import Built, by_room
from world.fights import bouts, fight_actions
from world.fights.bodies import Body
from world.fights.bouts import Bout
from world.rules.fighting import Table, Wait
from world.scenes import strangers
from world.text import events
from world.text.events import Move

if TYPE_CHECKING:
    from world.core.protocols import Character, Session

_YIELD = Move("Yield", "yield", "leave")
_FLEE = Move("Flee", "flee", "leave")
_END = Move("Ask to end it", "fight end", "leave")
_END_AS_GM = Move("End the fight", "fight end", "leave")
_UNPOSED = Move("Go on without posing", "fight skip", "other")


def boards(sessions: list[Session]) -> Built:
    for room, viewers in by_room(sessions):
        if bout := bouts.bout_in(room):
            yield from _boards(bout, viewers)
        else:
            yield events.Fight(), viewers


def _boards(bout: Bout, viewers: list[Session]) -> Built:
    table, npc_awaited = bout.table(), bout.npc_awaited()
    owing = [one.id for one in bout.owing] if bout.is_held else []
    onlookers = [each.character for each in viewers if each.puid not in bout.bodies]
    present = bout.room.characters if onlookers else ()
    may_join = fight_actions.who_may_join(bout, [one for one in onlookers if one in present])
    gms = membership.gms_among([each.character for each in viewers], bout.room.dream.group)
    drawn: dict[tuple[int | None, tuple[str, ...]], events.Fight] = {}
    for session in viewers:
        viewer = session.character
        own, seen = viewer.id if viewer.id in bout.bodies else None, _as_known(bout, table, viewer)
        sight = own, tuple(one.name for one in seen.fighters)
        if sight not in drawn:
            board = bout.rules.board(bout.state, seen, own)
            drawn[sight] = _held(board, seen, owing, own) if owing else board
        board, is_gm = drawn[sight], viewer.id in gms
        if is_gm and npc_awaited and not board.is_your_move:
            board = _for_npc(bout, board, seen, *npc_awaited)
            actions = board.actions
        elif own is None:
            actions = tuple(_ways_in(seen)) if viewer.id in may_join else ()
        else:
            answers = _answers(viewer, bout) if board.is_your_move else ()
            flight = () if bout.hold_on(own, seen) else (_FLEE,)
            actions = (*answers, *board.actions, _YIELD, *flight)
        if is_gm or own is not None:
            ending = _END_AS_GM if own is None else _END
            actions = (*actions, *_skips(bout, board, seen, viewer, is_gm=is_gm), ending)
        yield replace(board, actions=actions), [session]


def _held(
    board: events.Fight, table: Table[Any], owing: list[int], own: int | None
) -> events.Fight:
    names = {table[pk].name for pk in owing}
    return replace(
        board,
        fighters=tuple(replace(one, is_awaited=one.name in names) for one in board.fighters),
        is_your_move=own in owing,
        actions=(_UNPOSED,) * (own in owing),
        awaits_poses=True,
    )


def _for_npc(
    bout: Bout, board: events.Fight, table: Table[Any], npc: Body, wait: Wait
) -> events.Fight:
    """A GM's board, with the moves and the figures of the NPC that is up."""
    its_own = bout.rules.board(bout.state, table, npc.id)
    answers = [Move(word.title(), word, "answer") for word in ("yes", "no") if wait.question]
    flight = () if bout.hold_on(npc.id, table) else (_FLEE,)
    gauges = {one.name: one.gauges for one in its_own.fighters if one.is_you}
    return replace(
        board,
        fighters=tuple(
            replace(one, gauges=gauges.get(one.name, one.gauges)) for one in board.fighters
        ),
        is_your_move=True,
        actions=tuple(
            replace(move, command=f"npc do {npc.name}={move.command}")
            for move in (*answers, *its_own.actions, _YIELD, *flight)
        ),
        acting_for=npc.name,
    )


def _skips(
    bout: Bout, board: events.Fight, table: Table[Any], viewer: Character, *, is_gm: bool
) -> Iterator[Move]:
    """For a GM, of any player who is waited on. For the rest, of one who is away."""
    awaited = {one.name for one in board.fighters if one.is_awaited}
    for one in bout.players:
        name = table[one.id].name
        is_skippable = is_gm or not online.is_awaited_in(bout.room, one)
        if one != viewer and name in awaited and is_skippable:
            yield Move(f"Skip {name}", f"fight skip {name}", "other")


def _as_known(bout: Bout, table: Table[Any], viewer: Character) -> Table[Any]:
    if not strangers.masking_group(bout.room):
        return table
    names = {one.id: strangers.known_as(viewer, one, bout.room) for one in bout.players}
    known = (dataclasses.replace(one, name=names.get(one.id, one.name)) for one in table.fighters)
    return dataclasses.replace(table, fighters=tuple(known))


def _answers(viewer: Character, bout: Bout) -> Iterator[Move]:
    for number in bouts.choices_put_to(viewer, bout.room):
        yield Move("Yes", f"yes {number}", "answer")
        yield Move("No", f"no {number}", "answer")


def _ways_in(table: Table[Any]) -> Iterator[Move]:
    for ally in {one.side: one for one in table.fighters[::-1]}.values():
        yield Move(f"Join {ally.name}'s side", f"fight join {ally.name}", "other")
