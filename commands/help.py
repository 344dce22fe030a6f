"""Shows the help, and the hint for a line that is no command."""

from collections import defaultdict
from difflib import get_close_matches

from evennia.commands.cmdhandler import CMD_NOMATCH

from commands import parser
from commands.base import Command, Takes
from world import help as manual
from world.core import rule_systems, signposts
from world.core.events import publish
from world.core.protocols import Session
from world.dreams import doors, looking, travel
from world.dreams.events import Unrecognised
from world.rules.fighting import Verb
from world.text.message import Block, Heading, Refusal, notice, paragraph, table
from world.text.names import name_key

_PAGES_LISTED = 8
# In the order of the index. Any others follow.
_CATEGORIES = (
    "arriving",
    "your character",
    "getting about",
    "speaking",
    "scenes",
    "at the table",
    "sheets",
    "gear",
    "fights",
    "company",
    "dreams",
    "groups",
    "safety",
    "staff",
)
# These are no aliases of `look`, so that a Dream's cues can answer them first.
_WAYS_TO_LOOK = ("examine", "ex", "x", "inspect", "read")
# What people type from habit, and the page that has our word for it.
_HABITS = {
    **dict.fromkeys(("undo", "invite", "eject", "export", "import"), "dream"),
    **dict.fromkeys(("unlink", "door", "key"), "exit"),
    **dict.fromkeys(("tel", "teleport"), "goto"),
    **dict.fromkeys(("w", "wh", "mutter"), "whisper"),
    **dict.fromkeys(("log", "logs"), "scene"),
    "name": "room",
    **dict.fromkeys(("furre", "furryfaire"), "rules"),
    "repair": "buy",
    "pot": "order",
    "public": "pub",
    "r": "reply",
    "y": "yes",
    **dict.fromkeys(("combat", "kill", "punch", "kick", "shoot", "throw", "grapple"), "attack"),
}


def offered(session: Session) -> dict[str, Command]:
    commands = parser.available(session)
    allowed = {
        one.key
        for one in commands.values()
        if one.auto_help and one.is_offered_to(session) and one.is_unlocked_for(session)
    }
    return {name: command for name, command in commands.items() if command.key in allowed}


def _fight_verbs(session: Session) -> dict[str, Verb]:
    """Those of the rules that hold where the player stands, or else of the first system."""
    if not session.puid:
        return {}
    try:
        system = rule_systems.nearest(session.character.room.dream.group)
    except Refusal:
        return {}
    return {verb.name: verb for verb in system.fight_verbs}


def _pages_about(words: str, commands: dict[str, Command]) -> list[Block]:
    """Of those that the player may open."""
    topics = {command.topic for command in commands.values()}
    found = [
        one
        for one in manual.search(words, signposts.for_help())
        if one.topic in topics or manual.guide_named(one.topic)
    ]
    pages: list[Block] = [paragraph("`help {}`: {}", *one) for one in found[:_PAGES_LISTED]]
    if unlisted := len(found) - len(pages):
        pages.append(notice("And {} more. Add a word to narrow it down.", unlisted))
    return pages


def _place_of(category: str) -> tuple[int, str]:
    return _CATEGORIES.index(category) if category in _CATEGORIES else len(_CATEGORIES), category


def _index(session: Session) -> list[Block]:
    keys: dict[str, set[str]] = defaultdict(set)
    for command in offered(session).values():
        if " " not in command.key:
            keys[command.help_category].add(command.key)
    rows = [
        (f"{category.capitalize()}:", ", ".join(sorted(keys[category])))
        for category in sorted(keys, key=_place_of)
    ]
    return [
        Heading("Help"),
        table([*rows, ("Guides:", ", ".join(manual.guides()))]),
        notice(
            "Type `help` and any of these words, or `help search WORDS`. "
            "If you are new, `help start`."
        ),
    ]


def _help_on(words: str, session: Session) -> list[Block]:
    commands = offered(session)
    found = parser.find(words, commands) or parser.find(
        _HABITS.get(words.lower().lstrip("+@"), ""), commands
    )
    topic = manual.guide_named(words) or (found.command.topic if found else None)
    verbs = _fight_verbs(session)
    if found and topic not in manual.topics():
        return [*manual.docstring_page(found.command.key, found.command.help_text(session))]
    if topic:
        page = [*manual.page(topic, signposts.for_help())]
        if topic == "fight" and verbs:
            page += [Heading("In a fight"), table((v.name, v.summary) for v in verbs.values())]
        return page
    if verb := verbs.get(words.lower()):
        return [*manual.verb_page(verb.name, verb.usage, verb.summary, verb.example)]
    if pages := _pages_about(words, commands):
        return [notice("There is no help on that by name, but these pages mention it."), *pages]
    known = [*manual.guides(), *(name for name in commands if " " not in name)]
    if close := get_close_matches(words.lower()[:30], known, n=1):
        raise Refusal("There is no help on that. Do you mean `help {}`?", close[0])
    raise Refusal("There is no help on that. Type `help commands` for the list.")


class Help(Command):
    key = "help"
    help_category = "Arriving"

    def run(self) -> None:
        if self.args or self.session.puid:
            self.show(*_help_on(self.args or self.key, self.session))
        else:
            self.show(*_index(self.session))


class ListCommands(Command):
    key = "help commands"
    aliases = ["commands"]

    def run(self) -> None:
        if self.args:
            self.show(*_help_on(self.args, self.session))
        else:
            self.show(*_index(self.session))


class SearchHelp(Command):
    key = "help search"
    usage = "WORDS"

    def run(self) -> None:
        pages = _pages_about(self.words(), offered(self.session))
        if not pages:
            raise Refusal("No help page has all of those words. Try fewer, or `help commands`.")
        self.show(Heading("In the help"), *pages)


class NoSuchCommand(Command):
    """An exit's name, or else a hint. It never repeats the line, which may hold a password."""

    key = CMD_NOMATCH
    takes = Takes.PARAGRAPHS
    auto_help = False

    def run(self) -> None:
        if not self.session.puid:
            raise Refusal("First type `create NAME PASSWORD`, or `connect NAME PASSWORD`.")
        if way := travel.exit_called(self.me.room, self.args):
            if any(one.no_exits for one in self.session.command_sets):
                raise Refusal("You cannot take an exit just now.")
            travel.take_exit(self.me, way)
            return
        if publish(Unrecognised(self.me, self.args)):
            return
        safe = [name for name, one in offered(self.session).items() if one.is_safe_to_suggest]
        word = self.args.split()[0].lstrip("+@").lower()[:30]
        if word in _WAYS_TO_LOOK and (sight := self.args.partition(" ")[2].strip()):
            self.show(*looking.look(self.actor, sight))
            return
        if word in _fight_verbs(self.session):
            raise Refusal("That is for a fight, and you are not in one. See `help fight`.")
        if self.actor.is_fighting and _HABITS.get(word) == "attack":
            raise Refusal("That goes by `attack NAME [with WEAPON] [MANEUVER]`. See `help attack`.")
        if word in _HABITS:
            raise Refusal("That is not a command here. See `help {}`.", _HABITS[word])
        if places := doors.known_dreams(self.me, key=name_key(self.args)):
            raise Refusal("To go there, type `goto {}`.", places[0].name)
        close = get_close_matches(word, [name for name in safe if " " not in name], 1, 0.7)
        if close and word.isalpha():
            raise Refusal("That is not a command. Do you mean `{}`?", close[0])
        raise Refusal(
            "That is not a command or an exit, so nothing happened. "
            "Start a pose with `:` or speech with `say`, or type `help`."
        )
