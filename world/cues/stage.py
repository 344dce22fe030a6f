"""Gives a running cue what it may know of the game, and does what it may do."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from world.core import lookup, membership, online, randomness
from world.core.actors import Actor
from world.cue_language import tree
from world.cue_language.parsing import parse
from world.cues import dream_time, scenery, scripts, sheet_steps, timers
from world.cues.runs import Allowance, Declined, Run
from world.cues.variables import Variables
from world.cues.voices import Voice
from world.dreams import doors, items, movement, variants
from world.dreams.events import Manner
from world.npcs import acting
from world.records.models import Group
from world.scenes import strangers
from world.text.message import Refusal, notice, paragraph, written
from world.text.names import name_key
from world.text.speech import Form
from world.text.wording import opening
from world.things.manners import the

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOVED_BY_A_CUE = Manner(is_chosen=False, move_type="cue")
_OBJECTS = {"she": "her", "he": "him", "it": "it"}
_ROOMS_FOR_A_DEED = 4


@dataclass
class Performance:
    """What one run shares with the cues that it calls."""

    run: Run
    allowance: Allowance
    # Takes each line of the trace, if anyone wants one.
    notes: list[str] | None
    visitor: Character | None = field(init=False)
    variables: Variables = field(init=False)
    # The answers to its tests, until a step changes something.
    known: dict[object, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.visitor = lookup.character(self.run.visitor_id) if self.run.visitor_id else None
        self.variables = Variables(lookup.room(self.run.room_id).dream, self.run.visitor_id)


class Stage:
    """One cue, in one room. It satisfies `world.cue_language.stage.Stage`."""

    def __init__(
        self, shared: Performance, script: scripts.Script, room: Room, caller: Stage | None = None
    ) -> None:
        self.shared, self.script, self.room, self.dream = shared, script, room, room.dream
        self.voice = Voice(script.record, shared.visitor)
        group_id = self.dream.record.group_id
        # Or any cue could run an approved one that pays, as often as it liked.
        self.is_approved: bool = (caller is None or caller.is_approved) and (
            group_id is not None and script.record.approved_in_id == group_id
        )
        self._places = scenery.Places(room, script.record.room_id, script.is_anywhere)

    @property
    def visitor(self) -> Character | None:
        """Only while they are in the Dream: a cue reaches nobody outside it."""
        one = self.shared.visitor
        return one if one and one.is_in_world and one.room.dream == self.dream else None

    @cached_property
    def _label(self) -> str:
        """Where names must be earned, a cue is never told one, and so cannot give it away."""
        one, group = self.shared.visitor, self.dream.group
        is_masked = one and group and group.terms.names == "introduced"
        return strangers.short_description(one, group) if one and group and is_masked else ""

    def get(self, variable: tree.Variable) -> tree.Value | None:
        return self.shared.variables.get(variable)

    def put(self, variable: tree.Variable, value: tree.Value) -> None:
        self.shared.variables.put(variable, value)

    def word(self, which: str) -> str:
        one = self.shared.visitor
        if one is None:
            return "someone" if which == "name" else which
        subject, *others = one.record.pronouns.lower().split("/")
        is_given = subject in _OBJECTS or len(others) > 1
        return {
            "name": self._label or one.name,
            "they": subject if is_given else "they",
            "them": _OBJECTS.get(subject) or (others[0] if is_given else "them"),
            "their": one.their,
        }[which]

    def random(self, below: int) -> int:
        return randomness.dice(below) - 1

    def trace(self, line: int, text: str) -> None:
        if self.shared.notes is not None:
            self.shared.notes.append(f"{self.script.name}, line {line}: {text}")

    def called(self, name: tree.Name) -> tuple[tree.Cue, Stage] | None:
        script = scripts.of(self.dream).called(name.text, self.script.record.room_id)
        if script is None:
            raise Refusal("This Dream has no cue called {}.", name.text)
        if not script.is_on:
            return None
        room = self.room if script.is_anywhere else lookup.room(script.record.room_id)
        return parse(script.text), Stage(self.shared, script, room, self)

    def holds(self, fact: tree.Fact) -> bool:
        if fact.kind == "time":
            return tree.is_time_of_day(fact.text, dream_time.hour(self.dream))
        name = fact.name
        about = name and (name.text, name.room and name.room.text, self.room.id)
        key = fact.kind, fact.text, about, self.script.id
        if fact.kind == "pass" or key not in self.shared.known:
            self.shared.allowance.spend()
            self.shared.known[key] = self._find_out(fact)
        return self.shared.known[key]

    def _find_out(self, fact: tree.Fact) -> bool:
        visitor, group = self.visitor, self.dream.group
        if fact.name and fact.kind == "exit":
            return scenery.exit_is(self._places, fact.name, fact.text)
        if visitor is None:
            return False
        if fact.name:
            return items.carries(visitor, self.dream, fact.name.text)
        if fact.kind == "pass":
            return sheet_steps.passes(Actor.here(visitor), fact.text)
        if fact.kind == "are":
            return self._may_name(visitor) and lookup.character_called(fact.text) == visitor
        if fact.kind == "in":
            return self._is_member(visitor, fact.text)
        rank = group and membership.belongs(visitor, group) and membership.of(visitor, group).rank
        return bool(rank and rank.key == name_key(fact.text))

    def _may_name(self, visitor: Character) -> bool:
        """Or a builder could learn a stranger's name by guessing it."""
        group, author = self.dream.group, self.voice.author
        if not (author and group and self._label):
            return True
        return strangers.knows(author, group.pk, visitor.id)

    def _is_member(self, visitor: Character, name: str) -> bool:
        """Only its members may read another Group's roster, and so only their cues may ask."""
        group = Group.objects.filter(key=membership.current_key(name_key(name))).first()
        if group is None or not membership.belongs(visitor, group):
            return False
        author = self.voice.author
        return not author or group == self.dream.group or membership.is_insider(author, group)

    def say(self, voice: tree.Voice, text: str, name: tree.Name | None) -> None:
        run = self.shared.run
        if self._label and text.startswith(self._label):
            text = opening(text)
        if self.shared.notes is not None:
            self.shared.notes.append(f"  It reads: {text}")
        if voice == "tell":
            self.tell(text)
            return
        if name and name.kind == "npc":
            self.shared.allowance.spend()
            self.voice.speak_as(
                self.room, name.text, Form.SAY if voice == "says" else Form.POSE, text
            )
            return
        rooms = [self._places.room(name)] if name else [self.room]
        if run.is_everywhere and self.script.is_anywhere and not name:
            rooms = timers.occupied_rooms(self.dream.id)
            self.shared.allowance.spend(len(rooms) // _ROOMS_FOR_A_DEED * (voice == "emit"))
        for room in rooms:
            # A logged line at the end of one scene would begin the next.
            if voice == "emit" and run.cause != "ends":
                self.voice.emit(room, text)
            elif voice == "emit" or not room.fight:
                readers = (
                    one
                    for one in room.occupants
                    if voice == "emit" or one.player.record.sees_ambient
                )
                self.voice.show(room, readers, text)

    def tell(self, text: str) -> None:
        if visitor := self.visitor:
            self.voice.show(visitor.room, [visitor], text)

    def act(self, act: tree.Act) -> None:
        self.shared.allowance.spend()
        self.shared.known.clear()
        if why_not := self._act(act):
            self.trace(act.line, f"Passed over. {why_not}")

    def _act(self, act: tree.Act) -> str:
        """Gives why it was passed over, if it was."""
        visitor = self.visitor
        if act.verb == "charge" and not self.is_approved:
            # Or they would have for nothing whatever the cue sells.
            raise Declined(notice("Nothing is sold here until a GM approves it.", tone="refusal"))
        if act.verb in tree.SHEET_VERBS and not self.is_approved:
            return "It needs a GM's approval."
        if act.verb == "bring":
            acting.bring_in(self.room, act.names[0].text)
        elif act.verb == "send":
            acting.send_away(self.room, act.names[0].text)
        elif act.verb == "describe" and visitor and self.shared.run.cause == "enters":
            self._describe_again(visitor, act)
        elif act.verb in scenery.VERBS:
            scenery.change(self._places, act)
        elif visitor is None:
            return "There is no visitor in the Dream for it."
        elif act.verb == "move":
            return self._move(visitor, self._places.room(act.names[0]))
        elif act.verb in ("give", "take"):
            self._hand(visitor, items.named(self.dream, act.names[0].text), act.verb == "give")
        else:
            return sheet_steps.take(Actor.here(visitor), act)
        return ""

    def _hand(self, visitor: Character, item: items.Item, is_given: bool) -> None:
        """There is only one of an item, so giving it may take it from someone else."""
        carrier_id = items.carrier_id(self.dream, item)
        if is_given == (carrier_id == visitor.id):
            return
        self.shared.allowance.spend()
        (items.give if is_given else items.take)(visitor, self.dream, item.name)
        if is_given:
            online.tell(visitor, notice("You now carry {}.", the(item.name)))
        loser = lookup.character(carrier_id) if carrier_id else None
        if loser and loser.is_in_world and loser.room.dream == self.dream:
            online.tell(loser, notice("You no longer carry {}.", the(item.name)))

    def _describe_again(self, visitor: Character, act: tree.Act) -> None:
        """They have just been shown the room as it was."""
        was = variants.description(visitor.room)
        scenery.change(self._places, act)
        if (text := variants.description(visitor.room)) != was:
            online.tell(visitor, notice("You look again."), paragraph("{}", written(text)))

    def _move(self, visitor: Character, room: Room) -> str:
        if visitor.room == room:
            return "They are there already."
        if visitor.room.timestop or Actor.here(visitor).is_fighting:
            return "They are in a Timestop or a fight."
        if doors.bar_to(visitor, room) or visitor.id in online.withdrawn:
            return "That room is closed to them."
        # It shows them a whole room, and tells two others.
        self.shared.allowance.spend(3)
        movement.move(visitor, room, manner=MOVED_BY_A_CUE)
        return ""
