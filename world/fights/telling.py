"""Tells what has happened in a fight: to the log, and to each fighter who has a part to pose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from world.core.actors import Actor
from world.fights import gathering
from world.fights.bodies import Body
from world.records.models import Entry
from world.rules.fighting import Event
from world.scenes import entries, strangers
from world.text.message import notice

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


class Teller:
    """Holds events back until it has a run of them, so that they can be gathered."""

    def __init__(self, room: Room, bodies: Mapping[int, Body]) -> None:
        self._room, self._bodies = room, bodies
        self._untold: list[Event] = []
        self.has_told = False

    @property
    def _named(self) -> list[Character]:
        return [body.character for body in self._bodies.values() if body.character]

    def hold(self, events: Sequence[Event]) -> None:
        self._untold += (
            event
            for event in events
            if event.only_for is None or self._bodies[event.only_for].minders(self._room)
        )

    def tell(self) -> None:
        events, self._untold = self._untold, []
        automatic = {pk for pk, body in self._bodies.items() if body.npc and body.npc.is_automatic}
        for is_public, run in groupby(events, lambda event: event.only_for is None):
            if is_public:
                for line in gathering.lines(list(run), automatic):
                    self._log(line)
            else:
                for event in run:
                    self._confide(event, events)

    def announce(self, actor: Body | None, sentence: str, details: dict[str, Any] | None) -> None:
        self.tell()
        self.has_told = True
        author = (actor.character or actor.npc) if actor else None
        entries.announce(
            self._room, author, Entry.Kind.FIGHT, sentence, details=details, naming=self._named
        )

    def _actor(self, event: Event) -> Body | None:
        return None if event.actor is None else self._bodies[event.actor]

    def _log(self, line: list[Event]) -> None:
        """Each event is an entry. The last carries the line in brief, and stands for the rest."""
        for event in line:
            details: dict[str, Any] = {"working": event.working, **event.details}
            if event is not line[-1]:
                details["brief"] = None
            elif len(line) > 1 or event.brief:
                details["brief"] = self._in_brief(line)
            self.announce(self._actor(event), event.sentence, details)

    def _in_brief(self, line: list[Event]) -> dict[str, Any]:
        def name(event: Event) -> str:
            return actor.name if (actor := self._actor(event)) else ""

        parts = [[name(one), words] for one in line if (words := gathering.words_of(one))]
        worked = [one for one in line if one.working]
        return {
            "parts": parts or [[name(one), one.sentence] for one in line],
            "working": "\n".join(
                f"{name(one)}: " * bool(worked[1:] and name(one)) + one.working for one in worked
            ),
        }

    def _confide(self, event: Event, among: Sequence[Event]) -> None:
        assert event.only_for is not None
        actor = self._actor(event)
        told = notice("{}{}", f"{actor.name} " if actor else "", event.sentence)
        # Their order need not be repeated to them, just before it is carried out.
        is_plain = event.brief == "" and any(one.actor == event.only_for for one in among)
        for one in self._bodies[event.only_for].minders(self._room):
            if not (is_plain and one.reads_fights_briefly):
                minder = Actor(one, self._room)
                minder.tell(strangers.as_told_to(minder, told, self._named))
