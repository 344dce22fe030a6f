"""Runs a fight, whichever rules it is under: stores each step, tells it, and waits on players."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from world.core import lookup, online, questions, randomness, rule_systems
from world.core.actors import Actor
from world.core.events import publish
from world.core.questions import Answer, Topic
from world.dreams.events import Moving
from world.fights.bodies import Body, seat
from world.fights.events import FightMoved
from world.internals.prepared import Prepared
from world.records.models import Combatant, Entry, Fight, Group, Npc, Question
from world.rules.fighting import Event, FightRules, Leaving, Step, Table, Wait
from world.scenes import assent, entries, stays, strangers, timestops
from world.sheets import death, gear, gm_sheets, health, sheets
from world.sheets.events import NpcFell
from world.text.message import Notice, Refusal, notice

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
def _combatants(fight_id: int) -> QuerySet[Combatant]:
    return Combatant.objects.filter(fight_id=fight_id, has_left=False).select_related("npc")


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
        for combatant in _combatants(record.pk):
            self._take_seat(combatant)
        # Those who leave during this command may still be named in it.
        self._everyone = dict(self.bodies)
        self._fallen: list[str] = []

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

    @property
    def _named(self) -> list[Character]:
        return [body.character for body in self._everyone.values() if body.character]

    def waits(self) -> list[Wait]:
        return list(self.rules.waits(self.state, self.table()))

    def act(self, actor: int, verb: str, typed: str) -> Step[Any, Any]:
        """The step that the order would make. Nothing is stored until it is passed to `run`."""
        if self.room.slow:
            self.room.slow.welcome_back(actor)
        if verb in ("yes", "no"):
            return self.rules.answer(
                self.state, self.table(), actor, verb == "yes", randomness.dice
            )
        try:
            return self.rules.act(self.state, self.table(), actor, verb, typed, randomness.dice)
        except Refusal as refusal:
            if player := self.bodies[actor].character:
                refusal.notice = strangers.as_told_to(
                    Actor(player, self.room), refusal.notice, self.players
                )
            raise

    def leave(self, leaver: int, how: Leaving) -> None:
        self.run(self.rules.leave(self.state, self.table(), leaver, how, randomness.dice))

    def hold_on(self, fighter: int) -> Notice | None:
        """Why they cannot get away, if they cannot."""
        try:
            self.rules.check_free(self.state, self.table(self.bodies[fighter].character), fighter)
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

    def _run(self, step: Step[Any, Any]) -> None:
        for _ in range(_MOST_AUTOMATIC_STEPS):
            self._take(step)
            table = self.table()
            if self.rules.is_over(self.state, table):
                self.end(None, "The fight is over.")
                return
            waits = self.rules.waits(self.state, table)
            automatic = [wait.fighter for wait in waits if table[wait.fighter].is_automatic]
            if not automatic:
                self._prompt(waits)
                return
            step = self._automatic_step(table, automatic[0])
        self._take(step)
        self.end(None, "Neither side can finish it, and the fight breaks off.")

    def _automatic_step(self, table: Table[Any], npc: int) -> Step[Any, Any]:
        verb, typed = self.rules.policy(self.state, table, npc)
        if verb not in _BEFORE_FLIGHT and self._is_routed(table, npc):
            return self.rules.leave(self.state, table, npc, "flee", randomness.dice)
        return self.act(npc, verb, typed)

    def _is_routed(self, table: Table[Any], npc: int) -> bool:
        """Badly hurt, outnumbered and free to run. One against one, it fights to the end."""
        own, condition = table[npc], self.system.health.condition
        if self.record.is_sparring or not self.rules.is_badly_hurt(own.sheet):
            return False
        standing = [one for one in table.fighters if condition(one.sheet).is_awake]
        friends = sum(one.side == own.side for one in standing)
        return own in standing and 2 * friends < len(standing) and not self.hold_on(npc)

    def _take(self, step: Step[Any, Any]) -> None:
        self.state = step.fight
        self.record.change(state=self.rules.dump(step.fight))
        touched = (self._everyone[pk] for pk in dict.fromkeys([*step.sheets, *step.fatal]))
        standing = [
            one for one in touched if one.npc and not self.record.is_sparring and one.is_awake
        ]
        for pk, sheet in step.sheets.items():
            self._everyone[pk].save(sheet)
        for event in step.events:
            self._tell(event)
        for pk in step.fatal:
            self._face_death(self._everyone[pk])
        self._fallen += [one.name for one in standing if not one.is_awake]
        for pk in step.gone:
            self._release(pk)
        if not self.record.is_sparring:
            for parcel in step.dropped:
                gear.leave_in(self.room, parcel)

    def announce(
        self, actor: Body | None, sentence: str, details: dict[str, Any] | None = None
    ) -> None:
        author = actor.character if actor else None
        text = f"{actor.name} {sentence}" if actor and not author else sentence
        entries.announce(
            self.room, author, Entry.Kind.FIGHT, text, details=details, naming=self._named
        )

    def _tell(self, event: Event) -> None:
        actor = None if event.actor is None else self._everyone[event.actor]
        if event.only_for is not None:
            told = notice("{}{}", f"{actor.name} " if actor else "", event.sentence)
            for one in self._minders(self._everyone[event.only_for]):
                minder = Actor(one, self.room)
                minder.tell(strangers.as_told_to(minder, told, self._named))
            return
        self.announce(actor, event.sentence, {"working": event.working, **event.details})
        if event.defender is not None and (defender := self._everyone[event.defender].character):
            Actor(defender, self.room).tell(notice("The outcome is yours to pose, if you wish."))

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
        if combatant.before is not None:
            body.restore(combatant.before, self.record.rules)
        if body.character:
            body.character.fights.pop(self.record.group_id, None)
            _CHOOSING.withdraw(self.record.pk, body.character)

    def end(self, ender: Character | None, sentence: str) -> None:
        self._take(self.rules.finish(self.state, self.table(), randomness.dice))
        self.close(ender, sentence)

    def close(self, ender: Character | None, sentence: str) -> None:
        """The part of ending it that needs no rules."""
        mended = " It was only practice: everyone is as they were." * self.record.is_sparring
        self.announce(
            Body(lookup.group(self.record.group_id), ender) if ender else None, sentence + mended
        )
        for pk in list(self.bodies):
            self._release(pk)
        self.record.change(is_over=True)
        self.room.fight = None
        assent.drop(self.room, MOTION_TO_END)
        # Anyone left bleeding has a whole round of poses before they lose more.
        entries.ensure_scene(self.room).change(minute_began=stays.latest_entry_id())
        timestops.fight_ended(self.room, self.record)

    def _minders(self, body: Body) -> list[Character]:
        """Its player; or, for an NPC that is run by hand, the GMs here."""
        if body.npc:
            return [] if body.npc.is_automatic else gm_sheets.gms_in(self.room)
        return [body.character] if body.character else []

    @property
    def awaited(self) -> list[Character]:
        """Those who must give an order, for themselves or for an NPC."""
        return [one for wait in self.waits() for one in self._minders(self.bodies[wait.fighter])]

    def prompt(self, *, again_for: Character | None = None) -> None:
        """Tell each fighter that is waited on, once, that it is their move."""
        self._prompt(self.waits(), again_for)

    def _prompt(self, waits: Iterable[Wait], again_for: Character | None = None) -> None:
        by_fighter = {wait.fighter: wait for wait in waits}
        for pk, body in self.bodies.items():
            wait, combatant = by_fighter.get(pk), self.seats[pk]
            serial = wait.serial if wait else None
            is_new = serial != combatant.prompted
            if is_new:
                combatant.change(prompted=serial)
                publish(FightMoved(self.room))
                if body.character:
                    _CHOOSING.withdraw(self.record.pk, body.character)
            if is_new and wait and wait.question and body.character:
                strangers.tell_of(body.character, self.room, self.players, "has a choice to make")
            for minder in self._minders(body) if wait else ():
                if wait and (is_new or minder == again_for):
                    self._put(wait, minder)

    def _put(self, wait: Wait, minder: Character) -> None:
        body = self.bodies[wait.fighter]
        if strangers.masking_group(self.room):
            as_known = self.rules.waits(self.state, self.table(minder))
            wait = next(one for one in as_known if one.fighter == body.id)
        if body.npc:
            asked = wait.question or wait.prompt
            Actor(minder, self.room).tell(
                notice("For {}, by `npc do {}=...`: {}", body.name, body.name, asked)
            )
        elif wait.question:
            if not _CHOOSING.is_put_to(minder, self.record.pk):
                _CHOOSING.ask(
                    minder, self.record.pk, wait.question, lasts=_QUESTIONS_LAST, where=self.room
                )
        else:
            Actor(minder, self.room).tell(Notice(wait.prompt, "question"))


def bout_of(actor: Actor) -> Bout | None:
    return bout_in(actor.room) if actor.is_fighting else None


def _bouts_of(character: Character) -> list[Bout]:
    return [bout for pk in character.fights.values() if (bout := bout_in(lookup.room(pk)))]


def _live_bout(character: Character) -> Bout | None:
    rooms = map(lookup.room, character.fights.values())
    return next((bout_in(room) for room in rooms if not room.slow), None)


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


def withdraw(character: Character, how: Leaving) -> None:
    """From their live fight. A slow one goes on wherever they are."""
    if bout := _live_bout(character):
        bout.leave(character.id, how)


def may_walk_off(event: Moving) -> bool:
    """Someone in a hold may not."""
    bout = _live_bout(event.character) if health.is_on_foot(event) else None
    if why := bout and bout.hold_on(event.character.id):
        online.tell(event.character, why)
    return not why


def withdraw_unless_in(character: Character, room: Room) -> None:
    """Someone who logs in and is kept from their fight's room is out of it."""
    if not Actor(character, room).is_fighting:
        withdraw(character, "flee")


def break_off_all(group: Group) -> None:
    for fight in Fight.objects.filter(group=group, is_over=False):
        break_off(lookup.room(fight.room_id))


def close_those_without_rules() -> None:
    """A fight cannot go on once its rule system's plugin has been taken away."""
    playable = [key for key, system in rule_systems.installed().items() if system.has("fights")]
    for fight in Fight.objects.filter(is_over=False).exclude(rules__in=playable):
        Bout(fight).close(None, "The fight breaks off, as its rules are no longer installed.")


def resettle(character: Character) -> None:
    """After their sheet was changed from outside."""
    for bout in _bouts_of(character):
        bout.settle()


def resettle_npc(npc: Npc) -> None:
    if bout := bout_with(npc):
        bout.settle()


def welcome_back(character: Character) -> None:
    """After a restart players return one by one, and the first must cost the others nothing."""
    if bout := _live_bout(character):
        bout.prompt(again_for=character)
        if all(map(online.is_connected, bout.players)):
            bout.settle()


def scene_ending(room: Room) -> None:
    """Its fighters could not wake while the fight ran."""
    if room.fight:
        break_off(room)
        health.scene_ending(room)


def break_off(room: Room) -> None:
    if bout := bout_in(room):
        bout.end(None, "The fight breaks off.")
