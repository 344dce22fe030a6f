"""Builds the Fight panel: the rule system's board, with the actions that are the game's own."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from world.core import online
from world.core.panels.viewers import Built, by_room
from world.fights import bouts, fight_actions
from world.fights.bouts import Bout
from world.rules.fighting import Table
from world.scenes import strangers
from world.text import events
from world.text.events import Move

if TYPE_CHECKING:
    from world.core.protocols import Character, Session

_YIELD = Move("Yield", "yield", "leave")
_FLEE = Move("Flee", "flee", "leave")
_END = Move("Ask to end it", "fight end", "leave")


def boards(sessions: list[Session]) -> Built:
    for room, viewers in by_room(sessions):
        if bout := bouts.bout_in(room):
            yield from _boards(bout, viewers)
        else:
            yield events.Fight(), viewers


def _boards(bout: Bout, viewers: list[Session]) -> Built:
    table = bout.table()
    away = {one.id for one in bout.players if not online.is_awaited_in(bout.room, one)}
    absent = [wait.fighter for wait in bout.waits() if wait.fighter in away] if away else []
    onlookers = [each.character for each in viewers if each.puid not in bout.bodies]
    present = bout.room.characters
    may_join = fight_actions.who_may_join(bout, [one for one in onlookers if one in present])
    drawn: dict[tuple[int | None, tuple[str, ...]], events.Fight] = {}
    for session in viewers:
        viewer = session.character
        own, seen = viewer.id if viewer.id in bout.bodies else None, _as_known(bout, table, viewer)
        sight = own, tuple(one.name for one in seen.fighters)
        if sight not in drawn:
            drawn[sight] = bout.rules.board(bout.state, seen, own)
        board = drawn[sight]
        if own is None:
            actions = tuple(_ways_in(seen)) if viewer.id in may_join else ()
        else:
            skips = (
                Move(f"Skip {seen[pk].name}", f"fight skip {seen[pk].name}", "other")
                for pk in absent
                if pk != own
            )
            answers = _answers(viewer, bout) if board.is_your_move else ()
            flight = () if bout.hold_on(own) else (_FLEE,)
            actions = (*answers, *board.actions, *skips, _YIELD, *flight, _END)
        yield replace(board, actions=actions), [session]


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
