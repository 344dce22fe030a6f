"""Turns what the editor asks for into a building step, unless it would undo another's work."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from world.blueprint.keys import room_key
from world.blueprint.plan import ExitPlan, Rename, RoomPlan
from world.dreams import build_steps, building, plans
from world.editor import forms, parts, showing
from world.editor.parts import Fields, Part
from world.text.clean import trimmed
from world.text.events import PartKind
from world.text.message import Refusal
from world.text.names import title
from world.text.toml.faults import quoted
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream

# The key of a room, and the name of a part of it.
type Address = tuple[str, str]


class Edit(Struct, frozen=True):
    """docs/developers/events.md describes it, under the signal Build."""

    id: str
    dream: int
    act: Literal["save", "delete", "dig", "join", "entry", "undo"]
    room: str = ""
    kind: PartKind = "room"
    name: str = ""
    was: Fields = {}
    now: Fields = {}
    stamp: str = ""


@dataclass
class Editing:
    builder: Character
    dream: Dream
    edit: Edit
    name_exit: forms.ExitNamer

    def do(self) -> Address:
        acts = {
            "save": self._save,
            "delete": self._delete,
            "dig": self._dig,
            "join": self._join,
            "entry": self._set_entry,
            "undo": self._undo,
        }
        return acts[self.edit.act]()

    def _room(self, key: str) -> RoomPlan:
        if room := showing.read_room(self.dream, key):
            return room
        raise Refusal("That room is no longer in this Dream.")

    def _part(self, room: RoomPlan) -> Part:
        if part := parts.find(room, self.edit.kind, self.edit.name):
            return part
        raise Refusal("{} has been renamed or deleted meanwhile.", quoted(self.edit.name))

    def _called(self, part: Part, room: RoomPlan) -> str:
        if isinstance(part, RoomPlan):
            return part.name
        return f"the {forms.NOUNS[self.edit.kind].split()[1]} {part.name} in {room.name}"

    def _save(self) -> Address:
        edit, room = self.edit, self._room(self.edit.room)
        old = self._part(room) if edit.name or edit.kind == "room" else None
        start = old or parts.BLANKS[edit.kind]
        stored = parts.fields_of(start)
        if unknown := edit.now.keys() - stored.keys():
            raise Refusal("The form of {} has no {}.", forms.NOUNS[edit.kind], quoted(min(unknown)))
        changed = {field: typed for field, typed in edit.now.items() if typed != stored[field]}
        if old is None:
            changed = {field: "" for field in ("name", "to") if field in stored} | changed
        new = forms.filled(self.builder, edit.kind, start, changed, self.name_exit)
        if new == old:
            return room.key, new.name
        overtaken = [field for field in changed if old and edit.was.get(field) != stored[field]]
        if overtaken:
            raise Refusal(
                "Someone has changed {} since you began: its {}. Nothing was saved.",
                self._called(start, room),
                series([f'"{field}"' for field in overtaken]),
            )
        if isinstance(new, ExitPlan) and "to" in changed and new.to == room.key:
            raise Refusal("That is the room that it starts in. Choose another.")
        is_renamed = old is not None and old.name != new.name
        build_steps.take(
            self.builder,
            self._label(old, new, room, changed),
            {room.key: parts.swapped(room, edit.kind, old, new)},
            renames=[Rename(edit.kind, room.key, start.name, new.name)] if is_renamed else [],
        )
        return room.key, new.name

    def _label(self, old: Part | None, new: Part, room: RoomPlan, changed: Fields) -> str:
        if old is None:
            return f"add {self._called(new, room)}"
        if changed.keys() == {"name"}:
            return f"rename {self._called(old, room)} to {new.name}"
        verb = "describe" if changed.keys() == {"description"} else "change"
        return f"{verb} {self._called(old, room)}"

    def _delete(self) -> Address:
        room = self._room(self.edit.room)
        part = self._part(room)
        called = self._called(part, room)
        if parts.stamp(part) != self.edit.stamp:
            raise Refusal("Someone has just changed {}. Look again before you delete it.", called)
        if part is room:
            build_steps.take(self.builder, f"delete {called} and the exits to it", {room.key: None})
            return self.dream.entry.record.key, ""
        emptied = parts.swapped(room, self.edit.kind, part, None)
        build_steps.take(self.builder, f"delete {called}", {room.key: emptied})
        return room.key, ""

    def _typed(self, field: str) -> str:
        return forms.text(self.edit.now.get(field, ""))

    def _ways(self) -> tuple[list[str], list[str]]:
        there, back = (forms.exit_names(self._typed(f), self.name_exit) for f in ("there", "back"))
        return there, back

    def _dig(self) -> Address:
        here, name = self._room(self.edit.room), title(self._typed("name"), "a room")
        key = room_key(name, plans.room_ids(self.dream))
        new = RoomPlan(key, name, trimmed(self._typed("description")), ic=here.ic)
        changes, how = building.join(here, new, *self._ways())
        build_steps.take(self.builder, f"dig {name} from {here.name}{how}", changes)
        return key, name

    def _join(self) -> Address:
        ways = self._ways()
        if self._typed("to") in ("", self.edit.room) or not any(ways):
            raise Refusal("Choose another room, and name the way there, the way back, or both.")
        here, other = self._room(self.edit.room), self._room(self._typed("to"))
        changes, how = building.join(here, other, *ways)
        build_steps.take(self.builder, f"link {here.name} to {other.name}{how}", changes)
        return here.key, here.name

    def _set_entry(self) -> Address:
        room = self._room(self.edit.room)
        label = f"make {room.name} the room where visitors arrive"
        build_steps.take(self.builder, label, {}, entry=room.key)
        return room.key, room.name

    def _undo(self) -> Address:
        if build_steps.site(self.dream).step != self.edit.stamp:
            raise Refusal("Someone has just built here, so nothing was undone. Look again.")
        build_steps.undo(self.builder)
        return "", ""
