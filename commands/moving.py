"""Going places."""

from commands.base import Command, Takes
from world.play import dreams, movement
from world.text.message import Refusal
from world.text.names import name_key, pick


class _Move(Command):
    help_category = "Getting about"


class Goto(_Move):
    key = "goto"
    usage = "DREAM"

    def run(self) -> None:
        if name_key(self.words()) == "home":
            movement.go_home(self.me)
        else:
            movement.travel(self.me, dreams.find(self.me, self.args).entry)


class Home(_Move):
    key = "home"
    takes = Takes.NOTHING
    is_safe_to_suggest = False

    def run(self) -> None:
        movement.go_home(self.me)


class Go(_Move):
    key = "go"
    usage = "EXIT"

    def run(self) -> None:
        way = pick(self.words(), self.me.room.record.exits.all(), lambda one: one.names)
        if way is None:
            raise Refusal("There is no such exit here. `look` lists them; `goto` visits a Dream.")
        movement.take_exit(self.me, way)
