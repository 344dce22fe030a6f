"""Runs a fight, whichever rules it is under: stores each step, tells it, and waits on players."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from world.core import clock, lookup, online, outbox, questions, randomness, rule_systems
from world.core.actors import Actor
from world.core.events import publish
from world.core.questions import Answer, Topic
from world.fights import prompts, seats
from world.fights.bodies import Body, seat
from world.fights.events import FightMoved
from world.fights.telling import Teller
from world.internals.prepared import Prepared
from world.records.models import Combatant, Fight, Npc, Question
from world.rules.charter import POSE_WAIT
from world.rules.fighting import FightRules, Leaving, Step, Table, Wait
from world.scenes import assent, entries, stays, strangers, timestops
from world.sheets import death, gear, sheets
from world.sheets.events import NpcFell
from world.text.message import Notice, Refusal

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOTION_TO_END = "fight end"
# Nobody is hurried: the others skip a fighter who does not answer.
_QUESTIONS_LAST = timedelta(days=365)
# With no player left standing, NPCs could go on for ever.
_MOST_AUTOMATIC_STEPS = 300
# An NPC answers, and mends what it can, before it thinks of running.
_BEFORE_FLIGHT = ("yes", "no", "heal", "drink")


@Prepared
def _room_of(fight_id: int) -> QuerySet[Fight, int]:
    return Fight.objects.filter(pk=fight_id).values_list("room_id", flat=True)


class Bout:
    """A fight in progress, for the length of one command."""

    def __init__(self, record: Fight) -> None:
        self.record = record
        self.room = lookup.room(record.room_id)
        self.seats: dict[int, Combatant] = {}
        self.bodies: dict[int, Body] = {}
        for combatant in seats.of(record):
            self._take_seat(combatant)
        # Those who leave during this command may still be named in it.
        self._everyone = dict(self.bodies)
        self._teller = Teller(self.room, self._everyone)
        self._fallen: list[str] = []
        # Those at whom a blow has been struck, and those whose sheets have changed.
        self._struck: set[int] = set()
        self._touched: set[int] = set()

    @cached_property
    def system(self) -> rule_systems.System:
        return rule_systems.as_played_by(lookup.group(self.record.group_id), self.record.rules)

    @cached_property
    def rules(self) -> FightRules[Any, Any]:
        return self.system.fights

    @cached_property
    def state(self) -> Any:
        return self.rules.load(self.record.state) if self.record.state else None

    def _take_seat(self, combatant: Combatant) -> Body:
        body = Body.of(combatant, self.record)
        self.seats[body.id], self.bodies[body.id] = combatant, body
        return body

    def add(self, body: Body, side: int) -> None:
        if body.npc:
            # From now on the sheet is its own, whatever becomes of the one that it was made from.
            body.save(body.sheet)
        combatant = self.record.combatants.create(
            character_id=body.character.id if body.character else None,
            npc=body.npc,
            side=side,
            before=self.system.sheets.dump(body.sheet) if self.record.is_sparring else None,
        )
        seats.note_saved(self.record, combatant)
        self._everyone[body.id] = self._take_seat(combatant)
        if body.character:
            body.character.fights[self.record.group_id] = self.room.id

    def table(self, viewer: Character | None = None) -> Table[Any]:
        sparring = self.record.is_sparring
        return seat(
            [
                body.as_fighter(self.seats[pk].side, self.room, is_sparring=sparring, viewer=viewer)
                for pk, body in self.bodies.items()
            ],
            lookup.group(self.record.group_id),
        )

    @property
    def players(self) -> list[Character]:
        return [body.character for body in self.bodies.values() if body.character]

    def waits(self) -> list[Wait]:
        return list(self.rules.waits(self.state, self.table()))

    def act(self, actor: int, verb: str, typed: str) -> Step[Any, Any]:
        """The step that the order would make. Nothing is stored until it is passed to `run`."""
        if self.room.slow:
            self.room.slow.welcome_back(actor)
        if self.is_held:
            why = prompts.why_held(self.bodies[actor].character, self.owing, self.room)
            raise Refusal("{}", why.spans)
        return self._act(self.table(), actor, verb, typed)

    def _act(self, table: Table[Any], actor: int, verb: str, typed: str) -> Step[Any, Any]:
        if verb in ("yes", "no"):
            return self.rules.answer(self.state, table, actor, verb == "yes", randomness.dice)
        try:
            return self.rules.act(self.state, table, actor, verb, typed, randomness.dice)
        except Refusal as refusal:
            if player := self.bodies[actor].character:
                refusal.notice = strangers.as_told_to(
                    Actor(player, self.room), refusal.notice, self.players
                )
            raise

    def leave(self, leaver: int, how: Leaving) -> None:
        self.run(self.rules.leave(self.state, self.table(), leaver, how, randomness.dice))

    def hold_on(self, fighter: int, table: Table[Any] | None = None) -> Notice | None:
        """Why they cannot get away, if they cannot."""
        table = table or self.table(self.bodies[fighter].character)
        try:
            self.rules.check_free(self.state, table, fighter)
        except Refusal as refusal:
            return refusal.notice
        return None

    def check_free(self, fighter: int) -> None:
        if why := self.hold_on(fighter):
            raise Refusal("{}", why.spans)

    def flee(self, fighter: int) -> None:
        self.check_free(fighter)
        self.leave(fighter, "flee")

    def settle(self) -> None:
        self.run(self.rules.settle(self.state, self.table(), randomness.dice))

    def run(self, step: Step[Any, Any]) -> None:
        """Take the step, and those of any NPCs after it, until a player is needed."""
        self._run(step)
        # Only now, as a listener may move people or start another fight.
        while self._fallen:
            publish(NpcFell(self.room, self._fallen.pop(0)))
        outbox.put_questions_last()

    def _run(self, step: Step[Any, Any]) -> None:
        for _ in range(_MOST_AUTOMATIC_STEPS):
            self._take(step)
            table = self.table()
            if self.rules.is_over(self.state, table):
                self.end(None, "The fight is over.")
                return
            awaited = self.rules.awaited(self.state, table)
            automatic = [pk for pk in awaited if table[pk].is_automatic]
            if not automatic:
                self._store()
                waits = self.rules.waits(self.state, table)
                self._teller.tell()
                self._invite_poses(waits)
                self._prompt(waits, has_moved=True)
                return
            step = self._automatic_step(table, automatic[0])
        self._take(step)
        self.end(None, "Neither side can finish it, and the fight breaks off.")

    def _automatic_step(self, table: Table[Any], npc: int) -> Step[Any, Any]:
        verb, typed = self.rules.policy(self.state, table, npc)
        if verb not in _BEFORE_FLIGHT and self._is_routed(table, npc):
            return self.rules.leave(self.state, table, npc, "flee", randomness.dice)
        return self._act(table, npc, verb, typed)

    def _is_routed(self, table: Table[Any], npc: int) -> bool:
        """Badly hurt, outnumbered and free to run. One against one, it fights to the end."""
        own, condition = table[npc], self.system.health.condition
        if self.record.is_sparring or not self.rules.is_badly_hurt(own.sheet):
            return False
        standing = [one for one in table.fighters if condition(one.sheet).is_awake]
        friends = sum(one.side == own.side for one in standing)
        return own in standing and 2 * friends < len(standing) and not self.hold_on(npc, table)

    def _take(self, step: Step[Any, Any]) -> None:
        """Those who listen may read the fight, so `_store` it before anything is told."""
        self.state = step.fight
        touched = (self._everyone[pk] for pk in dict.fromkeys([*step.sheets, *step.fatal]))
        standing = [
            one for one in touched if one.npc and not self.record.is_sparring and one.is_awake
        ]
        for pk, sheet in step.sheets.items():
            self._everyone[pk].save(sheet)
        self._struck |= {one.defender for one in step.events if one.defender is not None}
        self._touched |= step.sheets.keys()
        # A death is settled where it happened, and not after the next Round has been called.
        of_the_slain = (
            place
            for place, one in enumerate(step.events, 1)
            if one.actor in step.fatal or one.defender in step.fatal
        )
        told_first = max(of_the_slain, default=len(step.events))
        self._teller.hold(step.events[:told_first])
        if step.fatal or step.gone or step.dropped:
            self._store()
        for pk in step.fatal:
            self._teller.tell()
            self._face_death(self._everyone[pk])
        self._teller.hold(step.events[told_first:])
        self._fallen += [one.name for one in standing if not one.is_awake]
        for pk in step.gone:
            self._release(pk)
        if not self.record.is_sparring:
            for parcel in step.dropped:
                gear.leave_in(self.room, parcel)

    def _store(self) -> None:
        self.record.change(state=self.rules.dump(self.state))

    def announce(
        self, actor: Body | None, sentence: str, details: dict[str, Any] | None = None
    ) -> None:
        self._teller.announce(actor, sentence, details)

    @property
    def owing(self) -> list[Character]:
        """Those who have yet to pose how a blow fell, where the Charter has the fight wait."""
        return [one for one in self.players if one.id in self.record.poses_owed]

    @property
    def is_held(self) -> bool:
        """For a pose. A question is never kept waiting, since it is part of a blow."""
        return bool(self.owing) and not any(wait.question for wait in self.waits())

    def _invite_poses(self, waits: Sequence[Wait]) -> None:
        """Once for all the blows just told. With no `waits`, the fight is over."""
        struck = [one for pk in self._struck if (one := self._everyone[pk].character)]
        touched, self._struck, self._touched = self._touched, set(), set()
        terms = lookup.group(self.record.group_id).terms
        if struck and waits and terms.awaits_outcomes and not self.record.is_sparring:
            self.record.change(
                poses_owed=sorted({*self.record.poses_owed, *(one.id for one in struck)}),
                # A slow scene's turns lapse by its own pace.
                poses_due=None if self.room.slow else clock.now() + POSE_WAIT,
            )
        else:
            invited = [one for one in struck if one.id in touched or not one.reads_fights_briefly]
            online.tell_in(self.room, prompts.MAY_POSE, only=invited)

    def npc_awaited(self) -> tuple[Body, Wait] | None:
        """The one that waits for a GM's order."""
        if self.is_held or all(not one.npc or one.npc.is_automatic for one in self.bodies.values()):
            return None
        return next(((self.bodies[w.fighter], w) for w in self.waits() if w.fighter < 0), None)

    def excuse(self, excused: Container[int]) -> None:
        """These owe no pose any longer."""
        owed = [pk for pk in self.record.poses_owed if pk not in excused]
        if owed != self.record.poses_owed:
            self.record.change(poses_owed=owed, poses_due=self.record.poses_due if owed else None)
            publish(FightMoved(self.room))

    def _face_death(self, body: Body) -> None:
        if self.record.is_sparring:
            body.save(self.system.health.spare(body.sheet))
        elif body.character:
            death.face_death(sheets.finished_of(body.character, body.group), self.room)
        else:
            body.save(self.system.health.kill(body.sheet))
            self.announce(body, "is dead.")

    def _release(self, pk: int) -> None:
        combatant, body = self.seats.pop(pk), self.bodies.pop(pk)
        combatant.change(has_left=True)
        seats.note_saved(self.record, combatant)
        self.excuse([pk])
        if combatant.before is not None:
            body.restore(combatant.before, self.record.rules)
        if body.character:
            body.character.fights.pop(self.record.group_id, None)
            _CHOOSING.withdraw(self.record.pk, body.character)

    def end(self, ender: Character | None, sentence: str) -> None:
        self._take(self.rules.finish(self.state, self.table(), randomness.dice))
        self._store()
        self.close(ender, sentence)

    def close(self, ender: Character | None, sentence: str) -> None:
        """The part of ending it that needs no rules."""
        mended = " It was only practice: everyone is as they were." * self.record.is_sparring
        self.announce(
            Body(lookup.group(self.record.group_id), ender) if ender else None, sentence + mended
        )
        self._invite_poses(())
        for pk in list(self.bodies):
            self._release(pk)
        self.record.change(is_over=True)
        self.room.fight = None
        assent.drop(self.room, MOTION_TO_END)
        # Anyone left bleeding has a whole round of poses before they lose more.
        entries.ensure_scene(self.room).change(minute_began=stays.latest_entry_id())
        timestops.fight_ended(self.room, self.record)

    @property
    def awaited(self) -> list[Character]:
        """Those who must pose, or else give an order, for themselves or for an NPC."""
        if self.is_held:
            return self.owing
        return [one for w in self.waits() for one in self.bodies[w.fighter].minders(self.room)]

    def prompt(self, *, again_for: Character | None = None) -> None:
        """Tell each fighter that is waited on, once, that it is their move."""
        self._prompt(self.waits(), again_for)
        outbox.put_questions_last()

    def _prompt(
        self, waits: Iterable[Wait], again_for: Character | None = None, *, has_moved: bool = False
    ) -> None:
        if self.is_held:
            waits = ()
            minders = (one for body in self.bodies.values() for one in body.minders(self.room))
            for one in dict.fromkeys(minders):
                if has_moved or self._teller.has_told or one == again_for:
                    Actor(one, self.room).tell(prompts.why_held(one, self.owing, self.room))
        by_fighter = {wait.fighter: wait for wait in waits}
        for pk, body in self.bodies.items():
            wait, combatant = by_fighter.get(pk), self.seats[pk]
            serial = wait.serial if wait else None
            is_new = serial != combatant.prompted
            if is_new:
                combatant.change(prompted=serial)
                seats.note_saved(self.record, combatant)
                publish(FightMoved(self.room))
                if body.character:
                    _CHOOSING.withdraw(self.record.pk, body.character)
            if is_new and wait and wait.question and body.character:
                strangers.tell_of(body.character, self.room, self.players, "has a choice to make")
            for minder in body.minders(self.room) if wait else ():
                if wait and (is_new or minder == again_for):
                    self._put(wait, minder)
                elif wait and self._teller.has_told:
                    Actor(minder, self.room).tell(prompts.reminder(wait, body))

    def _put(self, wait: Wait, minder: Character) -> None:
        body = self.bodies[wait.fighter]
        if strangers.masking_group(self.room):
            as_known = self.rules.waits(self.state, self.table(minder))
            wait = next(one for one in as_known if one.fighter == body.id)
        if body.npc:
            verbs = {"yes", "no", "yield", "flee", *(one.name for one in self.rules.verbs)}
            Actor(minder, self.room).tell(prompts.for_npc(wait, body, verbs))
        elif wait.question:
            if not _CHOOSING.is_put_to(minder, self.record.pk):
                _CHOOSING.ask(
                    minder, self.record.pk, wait.question, lasts=_QUESTIONS_LAST, where=self.room
                )
        else:
            Actor(minder, self.room).tell(Notice(wait.prompt, "question"))


def bout_of(actor: Actor) -> Bout | None:
    return bout_in(actor.room) if actor.is_fighting else None


def bout_in(room: Room) -> Bout | None:
    return Bout(room.fight) if room.fight else None


def bout_with(npc: Npc) -> Bout | None:
    bout = bout_in(lookup.room(npc.room_id)) if npc.room_id else None
    return bout if bout and -npc.pk in bout.bodies else None


def own_bout(actor: Actor) -> Bout:
    if bout := bout_of(actor):
        return bout
    raise Refusal("You are not in a fight. `attack NAME` starts one; see `help fight`.")


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    (room_id,) = _room_of(asked.subject)
    if bout := bout_of(Actor(character, lookup.room(room_id))):
        bout.run(bout.act(character.id, "yes" if answer is Answer.YES else "no", ""))


_CHOOSING = Topic("fight", _settle)


def choices_put_to(character: Character, room: Room | None = None) -> list[int]:
    """The numbers of the questions that a fight has asked them: by default, their live one."""
    scene = room.slow.pk if room and room.slow else None
    choices = (one for one in questions.waiting(character) if one.kind == _CHOOSING.kind)
    return [one.number for one in choices if questions.scene_of(one) == scene]
