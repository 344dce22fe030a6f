"""The commands that start, join, read and post to a slow scene."""

import re
from functools import cache
from typing import Any

from commands import combat, parser
from commands.base import Command, Takes, named_list
from commands.scenes import composing
from world.core import departed, lookup, online
from world.core.actors import Actor
from world.core.protocols import Session
from world.core.runtime.session_state import BrokenPaste
from world.records.models import LogChange
from world.scenes import scenes, strangers
from world.scenes.history import editing
from world.slow import carrying, cast, hosting, joining, listings, stages, unread
from world.social import safety
from world.text.clean import one_line, prose
from world.text.durations import read_span
from world.text.message import Refusal, notice

_NUMBERED = re.compile(r"#?([0-9]{1,9})[ \t]*(=?)")


class _SlowCommand(Command):
    usage = "NUMBER"
    help_category = "Scenes"
    topic = "slow"

    def playing_in(self, typed: str) -> Actor:
        return stages.to_play(self.me, self.number_or_here(typed))

    def number_or_here(self, typed: str) -> int:
        """On a stage, the number can be left out."""
        slow = self.actor.room.slow
        return slow.pk if slow and not typed.strip() else self.required_number(typed)

    def scene_and_words(self) -> tuple[Actor, str]:
        number, words = self.pair()
        return self.playing_in(number), words


@cache
def _fighting(rules: str) -> Any:
    return combat.set_for(rules)()


def _runs_anywhere(command: Command) -> bool:
    """A scene's tab passes it on, as `who` or `page`. An editor would post to the wrong room."""
    is_editor = command.reads_on or command.topic == "compose"
    return not (command.is_for_the_table or is_editor or isinstance(command, InScene))


def _takes_a_scene(command: Command) -> bool:
    """With no number, `scene share` would mean the scene where they stand, and not the tab's."""
    is_numbered = command.usage.partition(" ")[0] in ("NUMBER", "[NUMBER]")
    return command.key.startswith("scene ") and is_numbered and not isinstance(command, Open | Back)


def _expect_a_paste(session: Session, command: str) -> None:
    """If that line began a paste, its others must not be posted where the writer stands.

    A client with tabs sends a post whole, and may send several at once when its link returns.
    """
    if not session.marks_own_reading:
        session.broken_paste = BrokenPaste(command, follows_command=True)


class InScene(_SlowCommand):
    key = "scene #"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        args = self.args.lstrip()
        found = _NUMBERED.match(args)
        assert found
        number, has_equals, line = int(found[1]), found[2], args[found.end() :]
        if has_equals and "\n" not in line:
            _expect_a_paste(self.session, f"scene {number}")
        if not (has_equals or line):
            self.show(*listings.describe(stages.to_read(self.me, number)))
        elif safety.is_safety_word(line):
            safety.stop(Actor(self.me, stages.to_read(self.me, number)))
        elif line.startswith("\n"):
            # As `compose scene N` sends it.
            composing.post(stages.to_play(self.me, number), line[1:])
        else:
            self._run_in(stages.to_play(self.me, number), line.strip() if has_equals else "")

    def _run_in(self, actor: Actor, line: str) -> None:
        found = parser.find(line, self._commands_of(actor))
        number = stages.slow_on(actor.room).pk
        is_in_its_tab = self.session.viewing == actor.room.id
        if is_in_its_tab and not found:
            raise Refusal("Nothing was posted: that is not a command. `commands` lists those.")
        if is_in_its_tab and found and _runs_anywhere(found.command) and "\n" not in line:
            args = found.args or (str(number) if _takes_a_scene(found.command) else "")
            found.command.perform(self.session, found.name, args)
            return
        if found and not found.command.is_for_the_table:
            raise Refusal(
                "Nothing was posted: `{}` is not done in a scene. To pose, type `scene {}=:TEXT`.",
                *(found.command.key.removesuffix(" #"), number),
            )
        if not found or ("\n" in line and found.command.takes is not Takes.PARAGRAPHS):
            raise Refusal(
                "Nothing was posted. Type `scene {}=:POSE`, `scene {}=say TEXT` or "
                "`scene {}=ooc TEXT`; or, for a long post, `compose scene {}`.",
                *[number] * 4,
            )
        found.command.perform(self.session, found.name, found.args, room=actor.room)

    def _commands_of(self, actor: Actor) -> dict[str, Command]:
        """With the orders of that scene's fight, and not of one where they stand."""
        sets = [one for one in self.session.command_sets if not isinstance(one, combat.CombatSet)]
        if actor.room.fight and actor.is_fighting:
            sets.append(_fighting(actor.room.fight.rules))
        return parser.merged(tuple(sets))


def note_stopped_composing(session: Session, command: str) -> None:
    """A bare `stop` is for where they stand, but they may have meant the scene they wrote for."""
    found = parser.find(command, parser.available(session))
    if not (found and isinstance(found.command, InScene)):
        return
    numbered = _NUMBERED.match(found.args.lstrip())
    stage = numbered and stages.numbered(int(numbered[1]))
    if stage and session.character in stage.characters:
        number = stages.slow_on(stage).pk
        still_in = "You are still in scene {}. To leave that too, type `scene {}=stop`."
        online.show(session, notice(still_in, number, number))


class NewScene(_SlowCommand):
    key = "scene new"
    usage = "TITLE"

    def run(self) -> None:
        hosting.start(self.actor, one_line(self.words(), editing.LIMITS[LogChange.Part.TITLE]))


class CarryOnSlowly(_SlowCommand):
    key = "scene slow"
    usage = "[list]"

    def run(self) -> None:
        if self.args.lower() == "list":
            self.show(*listings.own(self.me))
        elif self.args:
            raise self.misused()
        else:
            carrying.propose(self.actor)


class Invite(_SlowCommand):
    key = "scene invite"
    usage = "NUMBER=NAME,NAME"

    def run(self) -> None:
        actor, names = self.scene_and_words()
        guests = list(dict.fromkeys(map(lookup.someone, named_list(names))))
        if not guests:
            raise self.misused()
        for guest in guests:
            departed.check(guest)
        joining.invite(actor, guests)


class Read(_SlowCommand):
    key = "scene read"

    def run(self) -> None:
        unread.read(self.session, self.number_or_here(self.args))


class Go(_SlowCommand):
    key = "scene go"

    def run(self) -> None:
        cast.step_on(self.playing_in(self.args))


class Back(_SlowCommand):
    key = "scene back"
    takes = Takes.NOTHING

    def run(self) -> None:
        cast.step_back(self.me)


class Setting(_SlowCommand):
    key = "scene setting"
    usage = "NUMBER=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        host, text = self.scene_and_words()
        hosting.set_setting(host, prose(text))


class Pace(_SlowCommand):
    key = "scene pace"
    usage = "NUMBER=3 days"

    def run(self) -> None:
        host, typed = self.scene_and_words()
        pace, rest = read_span(typed)
        if rest:
            raise self.misused()
        hosting.set_pace(host, pace)


class Leave(_SlowCommand):
    key = "scene leave"

    def run(self) -> None:
        cast.leave(self.me, self.number_or_here(self.args))


class Remove(_SlowCommand):
    key = "scene remove"
    usage = "NUMBER=NAME"

    def run(self) -> None:
        host, name = self.scene_and_words()
        hosting.check_in_charge(host)
        cast.remove(host, strangers.someone(host, name))


class End(_SlowCommand):
    key = "scene end #"

    def run(self) -> None:
        here = self.actor.room.scene
        is_here = here is not None and here.pk == self.number(self.args)
        scenes.ask_to_end(self.actor if is_here else self.playing_in(self.args))


class Open(_SlowCommand):
    key = "scene open"
    usage = "[NUMBER]"

    def run(self) -> None:
        if self.args:
            joining.ask_to_open(self.playing_in(self.args))
        else:
            self.show(*listings.open_listing(self.me))


class Close(_SlowCommand):
    key = "scene close"

    def run(self) -> None:
        joining.close(self.playing_in(self.args))


class Join(_SlowCommand):
    key = "scene join"

    def run(self) -> None:
        joining.ask_to_join(self.me, self.required_number(self.args))


class Watch(_SlowCommand):
    key = "scene watch"

    def run(self) -> None:
        joining.watch(self.me, self.required_number(self.args))
