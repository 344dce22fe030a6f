"""Declares the rule system Custom, with its commands for tracks and turns."""

from __future__ import annotations

from pathlib import Path

from commands.base import Command, Takes
from features.custom import tracks, turns
from features.custom.book import Track
from features.custom.system import CUSTOM
from world.core import Feature, rule_systems
from world.records.models import Group
from world.scenes.events import SceneCarried, SceneEnded
from world.sheets import gm_sheets, health, sheets
from world.text.message import Refusal


def _is_played_by(group: Group | None) -> bool:
    return group is not None and group.terms.rules == CUSTOM.key


class _CustomCommand(Command):
    help_category = "Sheets"
    is_for_the_table = True
    is_safe_to_suggest = False

    def run(self) -> None:
        if not _is_played_by(self.actor.group):
            raise Refusal("`{}` is for Groups with custom rules. See `help custom`.", self.topic)
        self.play()

    def play(self) -> None:
        raise NotImplementedError


class Mark(_CustomCommand):
    key = "mark"
    usage = "[NAME=]TRACK [AMOUNT]"
    prefix = ""

    def play(self) -> None:
        name, has_equals, typed = self.words().partition("=")
        if has_equals and not rule_systems.of(self.actor.group).catalog.of(Track).exactly(name):
            gm_sheets.group_run_by(self.actor)
            gm_sheets.harm(self.actor, self.anyone(name), self.prefix + typed.strip())
        else:
            opened = sheets.own_finished(self.actor)
            health.apply(
                self.actor.room, opened, tracks.mark(opened.sheet, self.prefix + self.args)
            )


class Unmark(Mark):
    key = "unmark"
    prefix = tracks.CLEAR

    @property
    def topic(self) -> str:
        return "mark"


class Turns(_CustomCommand):
    key = "turns"
    takes = Takes.NOTHING

    def play(self) -> None:
        self.show(*turns.show(self.actor))


class JoinTurns(_CustomCommand):
    key = "turns join"

    def play(self) -> None:
        turns.join(self.actor, self.me, self.args)


class AddToTurns(_CustomCommand):
    key = "turns add"
    usage = "NAME[=CHECK]"

    def play(self) -> None:
        name, _, typed = self.words().partition("=")
        turns.join(self.actor, self.anyone(name), typed.strip())


class LeaveTurns(_CustomCommand):
    key = "turns leave"

    def play(self) -> None:
        turns.leave(self.actor, self.anyone(self.args) if self.args else self.me)


class NextTurn(Turns):
    key = "turns next"

    def play(self) -> None:
        turns.advance(self.actor)


class EndTurns(Turns):
    key = "turns end"

    def play(self) -> None:
        turns.end(self.actor)


FEATURE = Feature(
    name="custom",
    rule_systems=[CUSTOM],
    commands=[Mark, Unmark, Turns, JoinTurns, AddToTurns, LeaveTurns, NextTurn, EndTurns],
    listeners={
        SceneEnded: lambda event: turns.forget(event.room),
        SceneCarried: lambda event: turns.carry(event.room, event.stage),
    },
    help=Path(__file__).with_name("help"),
    guides=["custom"],
)
