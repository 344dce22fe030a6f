"""The help, and the hint for a line that is no command."""

from collections import defaultdict
from difflib import get_close_matches

from evennia.commands.cmdhandler import CMD_NOMATCH

from commands import parser
from commands.base import Command, Takes
from typeclasses.sessions import Session
from world import help as manual
from world.play import travel
from world.text.message import Block, Heading, Refusal, notice, table

_CATEGORIES = (
    "arriving",
    "your character",
    "getting about",
    "speaking",
    "scenes",
    "at the table",
    "company",
    "dreams",
    "groups",
    "safety",
    "staff",
)


def offered(session: Session) -> dict[str, Command]:
    commands = parser.available(session)
    allowed = {one.key for one in commands.values() if one.auto_help and one.is_offered_to(session)}
    return {name: command for name, command in commands.items() if command.key in allowed}


class Help(Command):
    key = "help"
    aliases = ["commands"]
    help_category = "Arriving"

    def run(self) -> None:
        commands = offered(self.session)
        if not self.args:
            self.show(*self._index(commands))
            return
        found = parser.find(self.args, commands)
        guide = manual.guide_named(self.args)
        if topic := guide or (found.command.topic if found else None):
            self.show(*manual.page(topic))
            return
        known = [*manual.GUIDES, *(name for name in commands if " " not in name)]
        if close := get_close_matches(self.args.lower()[:30], known, n=1):
            raise Refusal("There is no help on that. Do you mean `help {}`?", close[0])
        raise Refusal("There is no help on that. Type `help` for the list.")

    def _index(self, commands: dict[str, Command]) -> list[Block]:
        keys: dict[str, set[str]] = defaultdict(set)
        for command in commands.values():
            if " " not in command.key:
                keys[command.help_category].add(command.key)
        rows = [
            (f"{category.capitalize()}:", ", ".join(sorted(keys[category])))
            for category in sorted(keys, key=_CATEGORIES.index)
        ]
        return [
            Heading("Help"),
            table([*rows, ("Guides:", ", ".join(manual.GUIDES))]),
            notice("Type `help` and any of these words. If you are new, `help start`."),
        ]


class NoSuchCommand(Command):
    """An exit's name, or else a hint. It never repeats the line, which may hold a password."""

    key = CMD_NOMATCH
    takes = Takes.PARAGRAPHS
    auto_help = False

    def run(self) -> None:
        if not self.session.puid:
            raise Refusal("First type `create NAME PASSWORD`, or `connect NAME PASSWORD`.")
        if way := travel.exit_called(self.me.room, self.args):
            travel.take_exit(self.me, way)
            return
        safe = [name for name, one in offered(self.session).items() if one.is_safe_to_suggest]
        word = self.args.split()[0].lstrip("+@").lower()[:30]
        close = get_close_matches(word, [name for name in safe if " " not in name], 1, 0.7)
        if close and word.isalpha():
            raise Refusal("That is not a command. Do you mean `{}`?", close[0])
        raise Refusal(
            "That is not a command or an exit, so nothing happened. "
            "Start a pose with `:` or speech with `say`, or type `help`."
        )
