"""Commands to build items, doors, what an exit says, and a room's other descriptions."""

from commands.base import Command, Takes
from commands.things.playing import Everyday
from world.blueprint.plan import Door
from world.dreams import building as rooms
from world.text.clean import prose
from world.text.names import title
from world.things import building

_DOORS: dict[str, Door] = {
    "": "closed",
    "open": "open",
    "closed": "closed",
    "locked": "locked",
    "none": "",
}


class Item(Everyday):
    key = "item"
    aliases = ["item new"]
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS
    help_category = "Dreams"

    def act(self) -> None:
        if not self.args:
            self.show(*building.list_items(self.me))
            return
        name, text = self.pair()
        rooms.put_thing(self.me, "item", title(name, "an item"), prose(text))


class RenameItem(Item):
    key = "item name"
    aliases = ["item rename"]
    usage = "OLD=NEW"
    takes = Takes.A_LINE

    def act(self) -> None:
        old, new = self.pair()
        rooms.rename_thing(self.me, "item", old, title(new, "an item"))


class MoveItem(RenameItem):
    key = "item move"
    aliases = []
    usage = "NAME=ROOM"

    def act(self) -> None:
        rooms.remove_thing(self.me, "item", *self.pair())


class DeleteItem(MoveItem):
    key = "item delete"
    usage = "NAME"

    def act(self) -> None:
        rooms.remove_thing(self.me, "item", self.words(), None)


class ReturnItem(DeleteItem):
    key = "item return"

    def act(self) -> None:
        building.return_item(self.me, self.words())


class _Building(Command):
    help_category = "Dreams"
    is_safe_to_suggest = False

    def setting(self) -> tuple[str, str]:
        """Like `pair`, but nothing after the = takes the setting away."""
        name, has_equals, text = self.args.partition("=")
        if not (has_equals and name.strip()):
            raise self.misused()
        return self.pair() if text.strip() else (name.strip(), "")


class ExitDoor(_Building):
    key = "exit door"
    usage = "EXIT[=open|closed|locked|none]"

    def run(self) -> None:
        name, _, state = self.words().partition("=")
        if (door := _DOORS.get(state.strip().lower())) is None:
            raise self.misused()
        building.set_door(self.me, name.strip(), door)


class ExitKey(_Building):
    key = "exit key"
    usage = "EXIT=ITEM"

    def run(self) -> None:
        building.set_key(self.me, *self.setting())


class DescribeExit(_Building):
    key = "exit desc"
    usage = "EXIT=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, text = self.setting()
        building.write_on_exit(self.me, name, "description", text and prose(text))


class ExitLeave(_Building):
    key = "exit leave"
    usage = "EXIT=TEXT"
    field: building.Text = "leave"

    def run(self) -> None:
        name, text = self.setting()
        line = text.removeprefix(":").strip()
        building.write_on_exit(self.me, name, self.field, line and prose(line))


class ExitArrive(ExitLeave):
    key = "exit arrive"
    field = "arrive"


class ExitTell(ExitLeave):
    key = "exit tell"
    field = "tell"


class RoomVariant(_Building):
    key = "room variant"
    usage = "NAME[=TEXT]"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        first, _, rest = self.words().strip().partition(" ")
        if "=" in self.args:
            name, text = self.pair()
            rooms.put_thing(self.me, "variant", title(name, "a variant"), prose(text))
        elif first.lower() == "delete" and rest:
            rooms.remove_thing(self.me, "variant", rest, None)
        else:
            building.show_variant(self.me, self.args.strip())
