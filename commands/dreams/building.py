"""Commands to build rooms, exits, details and props."""

from commands import parser
from commands.base import Command, Takes, named_list
from world.core.protocols import Session
from world.core.runtime import background
from world.dreams import building, listings, looking
from world.text.clean import check_length, prose
from world.text.message import Refusal, notice
from world.text.names import title


def exit_names(session: Session, typed: str, separator: str = ";") -> list[str]:
    """A name and its aliases. A command comes first, so none may be named as one is."""
    names = [title(name, "an exit") for name in typed.split(separator) if name.strip()]
    for name in names:
        found = parser.find(name, parser.available(session))
        if found and not found.command.gives_way:
            raise Refusal(
                'Typing "{}" would run `{}`. Call the exit something else.',
                name,
                found.command.key,
            )
    return names


class _Building(Command):
    help_category = "Dreams"
    is_safe_to_suggest = False

    def exit_names(self, typed: str, separator: str = ";") -> list[str]:
        return exit_names(self.session, typed, separator)

    def room_and_exits(self) -> tuple[str, list[str], list[str]]:
        room, _, exits = self.words().partition("=")
        there, _, back = exits.partition(",")
        if "," in back:
            raise self.misused()
        return room.strip(), self.exit_names(there), self.exit_names(back)


class Dig(_Building):
    key = "dig"
    usage = "ROOM=EXIT,BACK=TEXT"
    takes = Takes.PARAGRAPHS
    reads_switches = True

    def run(self) -> None:
        switch, _, rest = self.args.partition(" ")
        if steps_in := switch.startswith("/"):
            if switch.lower() not in ("/go", "/t", "/tel", "/teleport"):
                raise self.misused()
            self.args = rest.strip()
        name, exits, text = [*self.words().split("=", 2), "", ""][:3]
        check_length(len(name + exits))
        self.args = f"{name}={exits}"
        room, there, back = self.room_and_exits()
        steps_in |= bool(text.strip())
        building.dig(
            self.me, title(room, "a room"), there, back, description=text, steps_in=steps_in
        )


class Link(_Building):
    key = "link"
    usage = "ROOM=EXIT,BACK"

    def run(self) -> None:
        room, there, back = self.room_and_exits()
        if not there and not back:
            raise self.misused()
        building.link(self.me, room, there, back)


class LinkToDream(_Building):
    key = "dream link"
    usage = "DREAM=EXIT"

    def run(self) -> None:
        dream, there, back = self.room_and_exits()
        if back:
            raise Refusal("It leads one way. For a way back, use `dream link` in the other Dream.")
        if not dream or not there:
            raise self.misused()
        building.link_to_dream(self.me, dream, there)


class Rooms(_Building):
    key = "rooms"
    takes = Takes.NOTHING

    def run(self) -> None:
        background.show(self.session, listings.prepare_rooms(self.me))


class Room(_Building):
    key = "room"
    takes = Takes.NOTHING

    def run(self) -> None:
        self.show(*listings.room_for_builder(self.me))


class DescribeRoom(_Building):
    key = "room desc"
    usage = "TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        building.describe_room(self.me, prose(self.words()))


class RenameRoom(_Building):
    key = "room name"
    aliases = ["room rename"]
    usage = "TEXT"

    def run(self) -> None:
        building.rename_room(self.me, title(self.words(), "a room"))


class MakeIc(Room):
    key = "room ic"

    def run(self) -> None:
        building.set_ic(self.me, is_ic=True)


class MakeOoc(Room):
    key = "room ooc"

    def run(self) -> None:
        building.set_ic(self.me, is_ic=False)


class MakeEntry(Room):
    key = "room entry"

    def run(self) -> None:
        building.set_entry(self.me)


class DeleteRoom(_Building):
    key = "room delete"
    aliases = ["room remove"]

    def run(self) -> None:
        building.delete_room(self.me, self.args)


class JumpToRoom(_Building):
    key = "room go"
    usage = "ROOM"

    def run(self) -> None:
        building.jump(self.me, self.words())


class Exits(_Building):
    key = "exit"
    aliases = ["exits"]
    takes = Takes.NOTHING

    def run(self) -> None:
        ways = ", ".join(way.name for way in looking.exits_in_sight(self.me, self.me.room))
        self.show(
            notice("Exits: {}. `home` leaves this Dream, and `quit` the game.", ways or "none")
        )


class RenameExit(_Building):
    key = "exit name"
    aliases = ["exit rename"]
    usage = "EXIT=NAME"

    def run(self) -> None:
        name, typed = self.pair()
        if not (names := self.exit_names(typed)):
            raise self.misused()
        building.rename_exit(self.me, name, names)


class AliasExit(_Building):
    key = "exit alias"
    usage = "EXIT=NAME,NAME"

    def run(self) -> None:
        name, has_equals, aliases = self.args.partition("=")
        if not has_equals:
            raise self.misused()
        building.alias_exit(self.me, name, self.exit_names(aliases.replace(";", ","), ","))


class HideExit(_Building):
    key = "exit hide"
    usage = "EXIT"

    def run(self) -> None:
        building.hide_exit(self.me, self.words(), is_hidden=True)


class ShowExit(HideExit):
    key = "exit show"

    def run(self) -> None:
        building.hide_exit(self.me, self.words(), is_hidden=False)


class LockExit(_Building):
    key = "exit lock"
    usage = "EXIT=NAME,group GROUP,rank RANK"

    def run(self) -> None:
        name, allowed = self.pair()
        holders = [self.me.name if one.lower() == "me" else one for one in named_list(allowed)]
        groups = [one for one in holders if one.lower().startswith("group ")]
        if len(groups) > 1 or not holders:
            raise self.misused()
        ranks = [one for one in holders if one.lower().startswith("rank ")]
        people = [one for one in holders if one not in groups + ranks]
        group = "".join(groups)[len("group ") :]
        building.lock_exit(self.me, name, people, group, [one[len("rank ") :] for one in ranks])


class UnlockExit(HideExit):
    key = "exit unlock"

    def run(self) -> None:
        building.lock_exit(self.me, self.words(), [], "")


class RedirectExit(_Building):
    key = "exit to"
    usage = "EXIT=ROOM"

    def run(self) -> None:
        building.redirect_exit(self.me, *self.pair())


class MoveExit(RedirectExit):
    key = "exit move"

    def run(self) -> None:
        building.move_exit(self.me, *self.pair())


class DeleteExit(HideExit):
    key = "exit delete"
    aliases = ["exit remove"]

    def run(self) -> None:
        building.delete_exit(self.me, self.words())


class _ThingCommand(_Building):
    @property
    def sort(self) -> building.Sort:
        return "prop" if self.topic == "prop" else "detail"


class Prop(_ThingCommand):
    key = "prop"
    aliases = ["prop new"]
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, text = self.pair()
        building.put_thing(self.me, self.sort, title(name, f"a {self.sort}"), prose(text))


class RenameProp(_ThingCommand):
    key = "prop name"
    usage = "OLD=NEW"

    def run(self) -> None:
        old, new = self.pair()
        building.rename_thing(self.me, self.sort, old, title(new, f"a {self.sort}"))


class MoveProp(_ThingCommand):
    key = "prop move"
    usage = "NAME=ROOM"

    def run(self) -> None:
        building.remove_thing(self.me, self.sort, *self.pair())


class DeleteProp(_ThingCommand):
    key = "prop delete"
    usage = "NAME"

    def run(self) -> None:
        building.remove_thing(self.me, self.sort, self.words(), None)


class Detail(Prop):
    key = "detail"
    aliases = ["detail new"]


class RenameDetail(RenameProp):
    key = "detail name"


class MoveDetail(MoveProp):
    key = "detail move"


class DeleteDetail(DeleteProp):
    key = "detail delete"
