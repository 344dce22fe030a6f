"""Commands to work doors and use items. `get`, `drop` and `give` are with the gear."""

import re

from commands import parser
from commands.base import Command
from world.core.events import publish
from world.dreams import travel, ways
from world.dreams.events import Unrecognised
from world.records.models import Exit
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT
from world.things import doorwork, handling

_AROUND_A_DOOR = re.compile(r"^(?:on|at) | with .*", re.IGNORECASE)


class Everyday(Command):
    """An exit that the whole line names comes first."""

    gives_way = True
    is_safe_to_suggest = False

    @property
    def line(self) -> str:
        return f"{self.cmdname} {self.args}".strip()

    def run(self) -> None:
        fallback = parser.available(self.session).fallback
        if fallback and travel.exit_called(self.me.room, self.line):
            fallback.perform(self.session, self.cmdname, self.line)
        else:
            self.act()

    def act(self) -> None:
        raise NotImplementedError

    def pass_on(self, refusal: Refusal) -> None:
        """The line names nothing that the game can act on, so the Dream may answer it."""
        if not any(publish(Unrecognised(self.me, self.line))):
            raise refusal


class Use(Everyday):
    key = "use"
    usage = "ITEM"
    help_category = "Gear"

    def act(self) -> None:
        if not handling.use(self.actor, self.args):
            missing = Refusal(
                'You have no item "{}", and see none here. See `inventory`.',
                self.args[:TITLE_LIMIT],
            )
            self.pass_on(missing if self.args else self.misused())


class Open(Everyday):
    key = "open"
    usage = "EXIT"
    help_category = "Getting about"
    verb: ways.Verb = "open"
    # `@open` and `@lock` build, on a MUSH.
    for_builders = "link"

    def act(self) -> None:
        way = doorwork.find(self.actor, self.args) or (
            doorwork.find(self.actor, bare) if (bare := _AROUND_A_DOOR.sub("", self.args)) else None
        )
        if way:
            self.work(way)
        elif "=" in self.args:
            self.pass_on(Refusal("That works a door. To build, see `help {}`.", self.for_builders))
        else:
            self.pass_on(Refusal("There is no such door here. `look` lists the ways out."))

    def work(self, way: Exit) -> None:
        doorwork.work(self.actor, way, self.verb)


class Close(Open):
    key = "close"
    verb: ways.Verb = "close"
    for_builders = "exit"


class Lock(Close):
    key = "lock"
    verb = "lock"


class Unlock(Close):
    key = "unlock"
    verb = "unlock"


class Knock(Close):
    key = "knock"

    def work(self, way: Exit) -> None:
        doorwork.knock(self.actor, way)
