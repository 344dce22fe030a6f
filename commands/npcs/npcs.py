"""Commands to place, voice and run NPCs."""

from commands.base import Command, Takes
from commands.sheets.gm import Gm
from world.npcs import gm_screen, placing, running
from world.text import speech
from world.text.clean import prose


class Npcs(Command):
    key = "npc"
    aliases = ["npcs"]
    help_category = "Building"
    is_for_the_table = True

    def run(self) -> None:
        self.show(*running.show(self.actor, self.args))


class _NpcCommand(Command):
    usage = "NAME"
    help_category = "Building"
    is_for_the_table = True


class NewNpc(_NpcCommand):
    key = "npc new"
    usage = "[NUMBER] NAME[=SHEET]"

    def run(self) -> None:
        name, _, ready_made = self.words().partition("=")
        placing.bring_in(self.actor, name, ready_made.strip())


class DescribeNpc(_NpcCommand):
    key = "npc desc"
    aliases = ["npc describe"]
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, text = self.pair()
        placing.describe(self.actor, name, prose(text))


class RenameNpc(_NpcCommand):
    key = "npc rename"
    aliases = ["npc name"]
    usage = "NAME=NEW NAME"

    def run(self) -> None:
        placing.rename(self.actor, *self.pair())


class MoveNpc(_NpcCommand):
    key = "npc move"
    usage = "NAME=ROOM"

    def run(self) -> None:
        placing.move(self.actor, *self.pair())


class HideNpc(_NpcCommand):
    key = "npc hide"

    def run(self) -> None:
        placing.hide(self.actor, self.words(), is_hidden=True)


class RevealNpc(_NpcCommand):
    key = "npc show"
    aliases = ["npc reveal", "npc unhide"]

    def run(self) -> None:
        placing.hide(self.actor, self.words(), is_hidden=False)


class RemoveNpc(_NpcCommand):
    key = "npc remove"
    aliases = ["npc delete"]
    is_safe_to_suggest = False

    def run(self) -> None:
        placing.remove(self.actor, self.words())


class VoiceNpc(_NpcCommand):
    key = "npc say"
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, text = self.pair()
        running.voice(self.actor, name, speech.spoken(text))


class PoseNpc(VoiceNpc):
    key = "npc pose"

    def run(self) -> None:
        name, text = self.pair()
        words = speech.spoken(text) if text[0] in ":;" else speech.posed(text)
        running.voice(self.actor, name, words)


class Screen(Gm):
    key = "gm screen"
    takes = Takes.NOTHING

    def run(self) -> None:
        gm_screen.show(self.actor)


class _ForGms(Gm):
    usage = "NAME"
    help_category = "Building"


class SheetNpc(_ForGms):
    key = "npc sheet"
    usage = "NAME=SHEET"

    def run(self) -> None:
        placing.give_sheet(self.actor, *self.pair())


class SaveNpc(_ForGms):
    key = "npc save"
    usage = "NAME[=SHEET]"

    def run(self) -> None:
        name, _, entry_name = self.words().partition("=")
        running.save_sheet(self.actor, name, entry_name.strip())


class CommandNpc(_ForGms):
    key = "npc do"
    usage = "[NAME=]ORDER"

    def run(self) -> None:
        name, order = self.pair() if "=" in self.args else ("", self.words())
        verb, _, typed = order.partition(" ")
        running.command(self.actor, name, verb.lower(), typed.strip())


class AutomateNpc(_ForGms):
    key = "npc auto"

    def run(self) -> None:
        running.set_automatic(self.actor, self.words(), is_automatic=True)


class RunNpc(_ForGms):
    key = "npc manual"

    def run(self) -> None:
        running.set_automatic(self.actor, self.words(), is_automatic=False)
