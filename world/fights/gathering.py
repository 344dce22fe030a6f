"""Gathers a fight's events into the few lines that `set fights brief` shows.

A blow shares a line with what led to it and what came of it. NPCs' blows in a row share one too.
"""

from collections.abc import Container, Iterator, Sequence

from world.rules.fighting import Event

_MOST_BLOWS_IN_A_LINE = 4


def words_of(event: Event) -> str:
    return event.sentence if event.brief is None else event.brief


def lines(events: Sequence[Event], automatic: Container[int]) -> Iterator[list[Event]]:
    """Every event is in just one line, in order. `automatic` has those whom the game plays."""
    line: list[Event] = []
    for place, event in enumerate(events):
        told = [one for one in line if words_of(one)]
        if told and words_of(event):
            later = next((one for one in events[place + 1 :] if words_of(one)), None)
            if not _belongs(event, told, later, automatic):
                yield line
                line = []
        line.append(event)
    if line:
        yield line


def _belongs(
    event: Event, line: list[Event], later: Event | None, automatic: Container[int]
) -> bool:
    lead, struck = line[0].actor, [one.defender for one in line if one.defender is not None]
    if lead is None or event.actor is None:
        return False
    is_blow = event.defender is not None
    if is_blow and not struck and {one.actor for one in line} <= {event.actor, event.defender}:
        return True
    if lead in automatic and event.actor in automatic:
        if is_blow:
            return len(struck) < _MOST_BLOWS_IN_A_LINE
        # A defence against a player goes with that player's blow.
        return not (later and later.defender == event.actor and later.actor not in automatic)
    leads_up = later and later.defender is not None and event.actor == later.actor
    if is_blow or leads_up:
        return False
    return not struck or event.actor in (lead, struck[-1])
