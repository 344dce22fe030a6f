"""Making a Dream, and saying who comes in."""

from commands.base import Command
from world.play import dreams
from world.text.message import Refusal
from world.text.names import title


class Dream(Command):
    key = "dream"
    help_category = "Dreams"

    def run(self) -> None:
        raise Refusal("Type `dream new NAME` or `dream invite NAME`, or see `help dream`.")


class NewDream(Command):
    key = "dream new"
    usage = "NAME"

    def run(self) -> None:
        dreams.create(self.me, title(self.words(), "a Dream"))


class InviteToDream(Command):
    key = "dream invite"
    usage = "NAME"

    def run(self) -> None:
        dreams.invite(self.me, self.someone(self.words()))
