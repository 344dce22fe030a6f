"""Commands to write, try, switch and approve cues."""

import re
from functools import partial

from commands import parser
from commands.base import Command, Takes
from world.core import rights
from world.core.transaction import after_commit
from world.cue_language.examples import EXAMPLES, Example
from world.cues import editing, running
from world.cues.runs import Run
from world.text.message import Block, Heading, Refusal, Verbatim, notice, paragraph, table
from world.text.names import pick, title

_NAME_AND_TEXT = re.compile(r"\s*([^=\n]*)(?:[=\n](.*))?", re.DOTALL)


class _Cues(Command):
    help_category = "Dreams"
    is_safe_to_suggest = False
    usage = "NAME"

    def cue_name(self, typed: str) -> str:
        name = title(typed, "a cue")
        found = parser.find(f"cue {name}", parser.available(self.session))
        if found and found.command.key != "cue":
            raise Refusal("That would run `{}`. Call the cue something else.", found.command.key)
        return name


class Cue(_Cues):
    key = "cue"
    aliases = ["cues"]
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        found = _NAME_AND_TEXT.fullmatch(self.args)
        assert found
        name, text = found[1].strip(), found[2]
        if text is None:
            self.show(*(editing.shown(self.me, name) if name else editing.listing(self.me)))
        elif name and text.strip():
            lines = re.sub("%[rR]", "\n", text).strip().split("\n")
            editing.write(self.me, self.cue_name(name), "\n".join(map(str.rstrip, lines)))
        else:
            raise self.misused()


class Examples(_Cues):
    key = "cue examples"
    aliases = ["cue example"]
    usage = "[NAME]"

    def example(self) -> Example:
        if found := pick(self.words(), EXAMPLES, lambda one: [one.name, one.summary]):
            return found
        raise Refusal("There is no such example. `cue examples` lists them.")

    def run(self) -> None:
        if not self.args:
            hint = notice("Read one with `cue examples riddle`. `cue copy riddle` builds it here.")
            self.show(Heading("Cues to copy"), table((e.name, e.summary) for e in EXAMPLES), hint)
            return
        example = self.example()
        blocks: list[Block] = [Heading(example.summary), Verbatim(example.text)]
        if example.needs:
            blocks += [Heading("What it needs"), *(paragraph("`{}`", one) for one in example.needs)]
        self.show(*blocks, notice("`cue copy {}` builds it all in this room.", example.name))


class Copy(Examples):
    key = "cue copy"
    aliases = []
    usage = "EXAMPLE"

    def run(self) -> None:
        example = self.example()
        rights.buildable_dream_here(self.me)
        for line in example.needs:
            found = parser.find(line, parser.available(self.session))
            assert found
            found.command.perform(self.session, found.name, found.args)
        editing.write(self.me, example.name, example.text)


class SwitchOn(_Cues):
    key = "cue on"

    def run(self) -> None:
        editing.switch(self.me, self.words(), is_on=True)


class SwitchOff(_Cues):
    key = "cue off"

    def run(self) -> None:
        editing.switch(self.me, self.words(), is_on=False)


class Rename(_Cues):
    key = "cue name"
    aliases = ["cue rename"]
    usage = "OLD=NEW"

    def run(self) -> None:
        old, new = self.pair()
        editing.rename(self.me, old, self.cue_name(new))


class Delete(_Cues):
    key = "cue delete"
    aliases = ["cue remove"]

    def run(self) -> None:
        editing.delete(self.me, self.words())


class Try(_Cues):
    key = "cue try"
    usage = "NAME[=WORDS]"

    def run(self) -> None:
        name, _, words = self.words().partition("=")
        script = editing.find(self.me, name.strip())
        room_id = self.me.room.id if script.is_anywhere else script.record.room_id
        run = Run(script.id, room_id, self.me.id, words.strip())
        after_commit(partial(running.try_out, self.session, self.me.room.dream.id, run))


class Trace(_Cues):
    key = "cue trace"
    usage = "[on|off]"

    def run(self) -> None:
        if self.args.lower() not in ("", "on", "off"):
            raise self.misused()
        if self.args.lower() == "off" or (not self.args and self.me.id in running.tracers):
            running.tracers.discard(self.me.id)
            self.show(notice("Tracing is off."))
            return
        rights.buildable_dream_here(self.me)
        running.tracers.add(self.me.id)
        self.show(
            notice(
                "Tracing is on: you will see each step of the cues that you or a timer set off. "
                "`cue trace` again ends it."
            )
        )


class Reset(_Cues):
    key = "cue reset"
    takes = Takes.NOTHING

    def run(self) -> None:
        editing.reset(self.me)


class Approve(_Cues):
    key = "cue approve"

    def run(self) -> None:
        editing.ask_to_approve(self.me, self.words())


class Revoke(_Cues):
    key = "cue revoke"

    def run(self) -> None:
        editing.revoke(self.me, self.words())


class Clock(_Cues):
    key = "cue clock"
    usage = "[ZONE]"

    def run(self) -> None:
        editing.set_clock(self.me, zone=self.args)


class Speed(_Cues):
    key = "cue speed"
    usage = "NUMBER"

    def run(self) -> None:
        editing.set_clock(self.me, speed=self.required_number(self.args))
