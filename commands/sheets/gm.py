"""Commands for a GM, over scenes and sheets."""

from collections.abc import Callable, Sequence
from typing import Any

from commands.base import REASON_LIMIT, Command
from world.core import membership
from world.core.actors import Actor
from world.core.protocols import Character, Session
from world.records.models import Npc
from world.rules.serendipity import fit_named
from world.scenes import gm_powers
from world.sheets import checks, gm_sheets, party
from world.text.clean import one_line
from world.text.durations import read_span
from world.text.message import Refusal
from world.text.names import name_key, title


class Gm(Command):
    key = "gm"
    help_category = "Groups"
    is_for_the_table = True

    def is_offered_to(self, session: Session) -> bool:
        character = session.character
        return character.player.has_staff_rights or bool(membership.run_by(character))

    def run(self) -> None:
        gm_powers.room_in_charge_of(self.actor)
        raise Refusal(
            "See `gm screen` for how things stand here, `help gm` for what a GM can do, and "
            "`requests` for what waits on one."
        )


class Strike(Gm):
    key = "gm strike"
    usage = "NAME[=REASON]"

    def run(self) -> None:
        name, _, reason = self.words().partition("=")
        gm_powers.strike(self.actor, self.someone(name), one_line(reason, REASON_LIMIT))


class CallForSerendipity(Gm):
    key = "gm serendipity"
    usage = "NAME=ITEM[=FIT]"

    def run(self) -> None:
        name, wanted = self.pair()
        item, _, fit = wanted.partition("=")
        gm_powers.call_for_serendipity(
            self.actor, self.someone(name), title(item, "a prop"), fit_named(fit)
        )


class PassTime(Gm):
    key = "gm time"
    usage = "3 days"

    def run(self) -> None:
        names, _, typed = self.words().rpartition("=")
        if name_key(names) not in ("", "all"):
            raise Refusal("Time passes for everyone here at once: `gm time 3 days`.")
        span, rest = read_span(typed)
        if rest:
            raise self.misused()
        gm_powers.pass_time(self.actor, span)


class _OnASheet(Gm):
    action: Callable[[Actor, Any, str], None]
    takes_npcs = True

    def run(self) -> None:
        gm_sheets.group_run_by(self.actor)
        names, _, words = self.words().partition("=")
        for one in self._named(names):
            self.action(self.actor, one, one_line(words, REASON_LIMIT))

    def _named(self, names: str) -> Sequence[Character | Npc]:
        if name_key(names) == "all":
            return party.with_sheets(self.actor)
        return self.several(names, self.anyone if self.takes_npcs else self.someone)


class CallForCheck(_OnASheet):
    key = "gm check"
    usage = "NAME=CHECK"
    action = staticmethod(checks.call_for)


class Adjust(_OnASheet):
    key = "gm adjust"
    usage = "NAME=CHANGE"
    action = staticmethod(gm_sheets.adjust)


class Harm(_OnASheet):
    key = "gm harm"
    usage = "NAME=DAMAGE"
    action = staticmethod(gm_sheets.harm)


class Bestow(_OnASheet):
    key = "gm give"
    usage = "NAME=THING"
    action = staticmethod(gm_sheets.bestow)


class Award(_OnASheet):
    key = "gm award"
    usage = "NAME=POINTS REASON"
    action = staticmethod(gm_sheets.award)
    takes_npcs = False


class Revive(_OnASheet):
    key = "gm revive"
    usage = "NAME[=REASON]"
    action = staticmethod(gm_sheets.revive)


class Reset(_OnASheet):
    key = "gm reset"
    usage = "NAME[=REASON]"
    action = staticmethod(gm_sheets.reset)

    def _named(self, names: str) -> Sequence[Character]:
        """One at a time, since it cannot be undone."""
        if name_key(names) == "all":
            raise Refusal("Sheets are cleared one at a time: `gm reset NAME`.")
        return [self.someone(names)]
