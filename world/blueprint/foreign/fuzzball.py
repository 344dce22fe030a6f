"""Turns some rooms of a Fuzzball dump into a Dream's plan, and lists what it leaves out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from world.blueprint import plan as limits
from world.blueprint.foreign import wording
from world.blueprint.foreign.dump import Dumped, Kind
from world.blueprint.keys import room_key
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan, Thing
from world.text.clean import POST_LIMIT, clean, trimmed
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key

type Objects = dict[int, Dumped]

_NOT_WAYS_OUT = {-1: "it leads nowhere", -3: "it leads home", -4: "it leads nowhere"}
# Each is written out in full, so one long list named many times would take quadratic time.
_MOST_LISTS = 20


def choose(objects: Objects, *, owner: str = "", parent: str = "") -> list[Dumped]:
    """The rooms of one owner, or under one parent room, at any depth. With neither, all."""
    rooms = [one for one in objects.values() if one.kind is Kind.ROOM]
    if owner:
        number = _find(objects, Kind.PLAYER, owner)
        rooms = [room for room in rooms if room.owner == number]
    if parent:
        children, below = _by_location(objects), [_find(objects, Kind.ROOM, parent)]
        seen = set(below)
        for number in below:
            found = {one.number for one in children[number] if one.kind is Kind.ROOM} - seen
            seen |= found
            below += found
        rooms = [room for room in rooms if room.number in seen]
    if not rooms:
        raise Refusal("The dump has no such rooms.")
    return rooms


def _find(objects: Objects, kind: Kind, typed: str) -> int:
    found = [
        one.number
        for one in objects.values()
        if one.kind is kind
        and (typed.removeprefix("#") == str(one.number) or one.name.lower() == typed.lower())
    ]
    if len(found) != 1:
        which = " or ".join(f"#{number}" for number in found[:8])
        advice = f"Give its number: {which}." if found else "Give its whole name, or its number."
        many = "more than one" if found else "no"
        raise Refusal('The dump has {} {} called "{}". {}', many, kind.name.lower(), typed, advice)
    return found[0]


def _by_location(objects: Objects) -> dict[int, list[Dumped]]:
    held = defaultdict(list)
    for one in objects.values():
        held[one.location].append(one)
    return held


def _name(text: str, fallback: str = "") -> str:
    name = " ".join(clean(text).replace("=", "-").split())[:TITLE_LIMIT].strip()
    return name if any(map(str.isalnum, name)) else fallback


def _label(one: Dumped) -> str:
    return f"{_name(one.name.partition(';')[0], 'Unnamed')} (#{one.number})"


class Conversion:
    def __init__(self, objects: Objects, chosen: Sequence[Dumped], name: str = "") -> None:
        # A line for each thing that was left out or changed.
        self.notes: list[str] = []
        self._objects, self._held = objects, _by_location(objects)
        rooms = self._walked_in(chosen)
        self._keys: dict[int, str] = {}
        names: dict[int, str] = {}
        taken_keys: set[str] = set()
        taken_names: set[str] = set()
        for room in rooms:
            names[room.number] = self._free_name(room, taken_names)
            key = self._keys[room.number] = room_key(names[room.number], taken_keys)
            taken_keys.add(key)
        self._item_names: set[str] = set()
        built = tuple(self._room(room, names[room.number]) for room in rooms)
        self.plan = DreamPlan(name or built[0].name, built[0].key, built)
        for kind, what in ((Kind.PLAYER, "the player"), (Kind.PROGRAM, "the program")):
            why = ", with their password" * (kind is Kind.PLAYER)
            others = (one for one in objects.values() if one.kind is kind)
            self.notes += (f"Left out {what} {_label(one)}{why}." for one in others)

    def _leave_out(self, what: str, one: Dumped, why: str) -> None:
        self.notes.append(f"Left out {what} {_label(one)}: {why}.")

    def _walked_in(self, chosen: Sequence[Dumped]) -> list[Dumped]:
        """A parent room is left out, unless an exit joins it to another room."""
        joined = {
            end
            for way in self._objects.values()
            if way.kind is Kind.EXIT and self._is_room(way.location)
            for to in way.leads_to
            if self._is_room(to)
            for end in (way.location, to)
        }
        rooms = []
        for room in chosen:
            is_parent = any(one.kind is Kind.ROOM for one in self._held[room.number])
            if is_parent and room.number not in joined and len(chosen) > 1:
                self._leave_out("the room", room, "it is a parent, which nobody walks into")
            else:
                rooms.append(room)
        return rooms or list(chosen)

    def _is_room(self, number: int) -> bool:
        return number in self._objects and self._objects[number].kind is Kind.ROOM

    def _free_name(self, one: Dumped, taken: set[str]) -> str:
        name = _name(one.name, "Unnamed")
        numbered = (f"{name[: TITLE_LIMIT - 16]} {n}" for n in count(one.number))
        free = name
        while name_key(free) in taken:
            free = next(numbered)
        if free != one.name.strip():
            self.notes.append(f"Renamed {_label(one)} to {free}.")
        taken.add(name_key(free))
        return free

    def _text(self, one: Dumped, path: str, what: str, limit: int = POST_LIMIT) -> str:
        def lines_of(name: str) -> str:
            lines = (one.properties.get(f"{name}#/{number}") for number in count(1))
            return "\n".join(
                str(line).rstrip() for line in takewhile(lambda x: x is not None, lines)
            )

        text = one.properties.get(path, "")
        names = wording.lists_in(text)
        if len(names) <= _MOST_LISTS and all(f"{name}#/1" in one.properties for name in names):
            text = trimmed(clean(wording.with_lists(text, lines_of)))
        if wording.has_code(text):
            self._leave_out(f"the {what} of", one, "it uses MPI or calls a program")
            return ""
        if len(text) > limit:
            self._leave_out(f"the end of the {what} of", one, f"the limit is {limit:,} characters")
        return text[:limit].rstrip()

    def _room(self, room: Dumped, name: str) -> RoomPlan:
        things = [one for one in self._held[room.number] if one.kind is Kind.THING]
        # What a player could pick up is an item. What is locked in place is a prop.
        items: list[Thing] = []
        props: list[Thing] = []
        prop_names: set[str] = set()
        for one in things:
            is_item = "_/lok" not in one.properties and len(items) < limits.ITEMS_PER_ROOM
            if not is_item and len(props) >= limits.THINGS_PER_ROOM:
                self._leave_out("the thing", one, "its room is full")
                continue
            called = self._free_name(one, self._item_names if is_item else prop_names)
            thing = Thing(called, self._text(one, "_/de", "description"))
            (items if is_item else props).append(thing)
            for inner in self._held[one.number]:
                if inner.kind in (Kind.THING, Kind.EXIT):
                    self._leave_out(f"the {inner.kind.name.lower()}", inner, f"it is in {called}")
        return RoomPlan(
            self._keys[room.number],
            name,
            self._text(room, "_/de", "description"),
            exits=tuple(self._exits(room)),
            props=tuple(props),
            items=tuple(items),
        )

    def _exits(self, room: Dumped) -> Iterator[ExitPlan]:
        taken: set[str] = set()
        kept = 0
        for way in self._held[room.number]:
            if way.kind is not Kind.EXIT:
                continue
            to = next((one for one in way.leads_to if one in self._keys), None)
            named: dict[str, str] = {}
            for name in filter(None, map(_name, way.name.split(";"))):
                named.setdefault(name_key(name), name)
            names = [name for key, name in named.items() if key not in taken]
            if to is None:
                self._leave_out("the exit", way, self._why_no_way(way))
            elif not names or kept == limits.EXITS_PER_ROOM:
                self._leave_out(
                    "the exit", way, "its room is full" if names else "its name is taken"
                )
            else:
                kept += 1
                names = names[: limits.ALIASES_PER_EXIT + 1]
                if len(names) < len(named):
                    self._leave_out("some names of the exit", way, "they are taken, or too many")
                taken.update(map(name_key, names))
                yield self._exit(way, names, self._keys[to])

    def _exit(self, way: Dumped, names: list[str], to: str) -> ExitPlan:
        if "_/lok" in way.properties:
            self._leave_out("the lock of", way, "anyone can pass until you lock it again")
        tell, leave, arrive = (
            wording.exit_line(self._text(way, path, "message", limits.LINE_LIMIT))[
                : limits.LINE_LIMIT
            ].rstrip()
            for path in ("_/sc", "_/osc", "_/odr")
        )
        return ExitPlan(
            names[0],
            to,
            tuple(names[1:]),
            way.is_dark,
            description=self._text(way, "_/de", "description"),
            tell=tell,
            leave=leave,
            arrive=arrive,
        )

    def _why_no_way(self, way: Dumped) -> str:
        to = way.leads_to[0] if way.leads_to else -1
        if self._is_room(to):
            return f"it leads to {_label(self._objects[to])}, which was not chosen"
        if to in self._objects and self._objects[to].kind is Kind.PROGRAM:
            return "it runs a program"
        return _NOT_WAYS_OUT.get(to, "it leads to no room")
