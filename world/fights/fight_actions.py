"""Lets players start a fight, join one, give orders in one, and end one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from world.core import (
    audit_log,
    clock,
    configured,
    lookup,
    membership,
    muting,
    news,
    online,
    questions,
    randomness,
    rights,
    rule_systems,
    signposts,
)
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.fights import bodies, bouts
from world.fights.bodies import Body
from world.fights.bouts import Bout
from world.records.models import Combatant, Entry, Fight, Question
from world.rules.charter import NO_RULES
from world.rules.fighting import Table
from world.scenes import assent, entries, speaking, stays, strangers, timestops, views
from world.sheets import checks, gm_sheets, sheets
from world.text.message import Block, Heading, Refusal, notice, paragraph, written
from world.text.speech import Utterance, posed
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOST_FIGHTERS = 16
_ENTRIES_SEARCHED = 200


def body_of(actor: Actor) -> Body:
    group = actor.group
    if group is None or group.terms.rules == NO_RULES:
        raise Refusal(
            "There are no rules for fights here, only the Consent Rule: pose what you try, and "
            "the other player poses whether it lands. Ask first with `consent`, and see "
            "`help veto`.{}",
            signposts.to_rules(),
        )
    rule_systems.of(group).check_has("fights")
    return Body(sheets.own_finished(actor).group, actor.character)


def _pair(attacker: Body, target: Body, room: Room, viewer: Character | None = None) -> Table[Any]:
    sparring = target.is_sparring_partner
    return bodies.seat(
        [
            body.as_fighter(side, room, is_sparring=sparring, viewer=viewer)
            for side, body in enumerate((attacker, target), 1)
        ]
    )


def _check_free(*fighters: Body) -> None:
    for one in fighters:
        if one.character and one.group.pk in one.character.fights:
            raise Refusal(
                "{} is in a fight in another scene, and can have only one at a time in {}.",
                one.name,
                one.group.name,
            )


def _check_opening(by: Actor, attacker: Body, target: Body, typed: str) -> None:
    room = by.room
    if not room.is_ic:
        raise Refusal("This room is OOC, so nobody can fight in it.")
    if room.fight:
        raise Refusal("There is a fight here already. Take a side with `fight join NAME`.")
    if target.character and not online.can_answer_in(room, target.character):
        raise Refusal("Nobody is attacked while their link is down, or they are away.")
    _check_free(attacker, target)
    if (
        attacker.character
        and target.character
        and attacker.character.player == target.character.player
    ):
        # A fight's Timestop has no limit, so this would let one player lock a public room.
        raise Refusal(
            "{}", f"That is one of your own characters. {signposts.to_sparring()}".strip()
        )
    if not target.is_sparring_partner:
        gm_sheets.check_judge(room, filter(None, (attacker.character, target.character)))
    rules = rule_systems.of(attacker.group).fights
    rules.check_opening(_pair(attacker, target, room), attacker.id, typed)


def start(by: Actor, attacker: Body, typed: str, pose: str, *, is_cued: bool = False) -> None:
    """`by` is the attacker, or the GM who runs it; or the victim, if it is the Dream's doing."""
    target = bodies.target_of(attacker, by.room, typed)
    try:
        _check_opening(by, attacker, target, typed)
    except Refusal as refusal:
        refusal.notice = strangers.as_told_to(by, refusal.notice, by.room.characters)
        raise
    if pose:
        speaking.check_voice(by.character, posed(pose))
    group, victim = attacker.group, target.character
    if (
        victim is None
        or (victim == by.character and not is_cued)
        or membership.has_waived(victim, group, needs_consent=group.terms.fights_need_consent)
    ):
        _begin(by, attacker, target, typed, pose)
        return
    name = (
        strangers.known_as(victim, by.character, by.room) if attacker.character else attacker.name
    )
    question = f"OOC, {name} would like to attack you, by the dice. Do you consent to a fight?"
    terms = {"attacker": attacker.id, "typed": typed, "pose": pose}
    _CONSENTING.ask(victim, by.id, question, by=by.character, lasts=None, where=by.room, **terms)
    if not is_cued:
        known = strangers.known_as(by.character, victim, by.room)
        by.tell(notice("You ask {}'s player to consent to a fight.", known))


def _consented(character: Character, asked: Question, answer: Answer) -> None:
    victim, terms = questions.actor_for(asked), asked.details
    by = victim.beside(lookup.character(asked.subject))
    is_there = all(
        one.is_present and online.can_answer_in(by.room, one.character) for one in (by, victim)
    )
    group = by.group if is_there else None
    attacker = Body.by_id(group, terms["attacker"]) if group else None
    if answer is Answer.YES and attacker and attacker.is_in(by.room):
        target = body_of(victim)
        _check_opening(by, attacker, target, terms["typed"])
        _begin(by, attacker, target, terms["typed"], terms["pose"])
        return
    told = [by.character] if answer is Answer.LAPSED else [by.character, character]
    nothing = notice("There is no fight with {}.", character.name)
    strangers.send_news(by.room, nothing, set(told), character)
    if terms["pose"]:
        returned = notice("Your pose was not posted. Here it is: {}", written(terms["pose"]))
        news.tell_in(by.room, returned, [by.character])


_CONSENTING = Topic("fight consent", _consented)


def _post_attempt(author: Actor, utterance: Utterance) -> None:
    speaking.speak(author, utterance, is_attempt=True)


def _begin(by: Actor, attacker: Body, target: Body, typed: str, pose: str) -> None:
    room, group = by.room, attacker.group
    if pose:
        _post_attempt(by, posed(pose))
    room.fight = Fight.objects.create(
        room_id=room.id,
        group=group,
        rules=group.terms.rules,
        state={},
        is_sparring=target.is_sparring_partner,
    )
    bout = Bout(room.fight)
    bout.add(attacker, 1)
    bout.add(target, 2)
    bout.announce(
        attacker,
        f"starts a {'practice bout' if bout.record.is_sparring else 'fight'} with {target.name}.",
    )
    # One player at practice should not shut the yard.
    if not bout.record.is_sparring:
        timestops.fight_began(room, by.character)
    bystanders = [one for one in room.characters if one.id not in bout.bodies]
    online.tell_in(
        room, notice("You may stay out of it, or take a side: `fight join NAME`."), only=bystanders
    )
    bout.run(bout.rules.begin(bout.table(), attacker.id, typed, randomness.dice))


def order(actor: Actor, verb: str, typed: str, pose: str = "") -> None:
    bout = bouts.own_bout(actor)
    utterance = posed(pose) if pose else None
    if utterance:
        # Before any die is rolled, so that a refusal cannot be used to roll again.
        muting.check(actor.character)
        speaking.check_voice(actor.character, utterance)
        bout.excuse([actor.id])
    step = bout.act(actor.id, verb, typed)
    if utterance:
        _post_attempt(actor, utterance)
    bout.run(step)


def check(actor: Actor, typed: str, reason: str) -> None:
    """In a fight whose rules have a verb for it, a check takes an Action."""
    bout = bouts.bout_of(actor)
    if not bout or all(verb.name != "check" for verb in bout.rules.verbs):
        checks.check(actor, typed, reason)
        return
    if reason:
        muting.check(actor.character)
    step = bout.act(actor.id, "check", typed)
    if reason:
        said = f"means to make a check (for {reason})."
        entries.announce(actor.room, actor.character, Entry.Kind.CHECK, said)
    bout.run(step)


def takes_opposed_checks(actor: Actor) -> bool:
    """Whether they are in a fight whose own verb `check` reads "vs NAME", as its usage says."""
    bout = bouts.bout_of(actor)
    return (
        any(v.name == "check" and "vs NAME" in v.usage for v in bout.rules.verbs) if bout else False
    )


def check_free(actor: Actor) -> None:
    if bout := bouts.bout_of(actor):
        bout.check_free(actor.id)


def attack(actor: Actor, typed: str, pose: str) -> None:
    if actor.is_fighting:
        order(actor, "attack", typed, pose)
        return
    attacker = body_of(actor)
    if not typed:
        raise Refusal("Name whom you attack: `attack NAME`. See `help attack`.")
    start(actor, attacker, typed, pose)


def _bout_here(room: Room) -> Bout:
    if bout := bouts.bout_in(room):
        return bout
    raise Refusal("There is no fight here. `attack NAME` starts one; see `help fight`.")


def join(by: Actor, newcomer: Body, ally_name: str) -> None:
    bout = _bout_here(by.room)
    seated = bout.record.combatants.filter(
        character=newcomer.id if newcomer.character else None, npc=newcomer.npc
    )
    if seated.exists():
        raise Refusal("{} is in this fight already, or has left it.", newcomer.name)
    _check_free(newcomer)
    if not newcomer.is_awake:
        raise Refusal("{} is in no state to fight.", newcomer.name)
    if len(bout.bodies) >= MOST_FIGHTERS:
        raise Refusal("A fight has at most {} in it.", MOST_FIGHTERS)
    if newcomer.character and not bout.record.is_sparring:
        gm_sheets.check_judge(bout.room, [*bout.players, newcomer.character])
    ally = bout.table().named(ally_name)
    bout.add(newcomer, ally.side)
    bout.run(bout.rules.join(bout.state, bout.table(), newcomer.id, randomness.dice))


def who_may_join(bout: Bout, onlookers: list[Character]) -> set[int]:
    """The ids of those whom `join` would let in, without a query for each."""
    free = (one for one in onlookers if bout.record.group_id not in one.fights)
    actors = (Actor(one, bout.room) for one in free)
    able = {one.id for one in actors if sheets.in_play(one) and sheets.is_awake(one)}
    if not able or len(bout.bodies) >= MOST_FIGHTERS:
        return set()
    able -= set(bout.record.combatants.values_list("character_id", flat=True))
    if bout.record.is_sparring or not lookup.group(bout.record.group_id).terms.needs_judge:
        return able
    judges = {gm.id for gm in gm_sheets.gms_in(bout.room)} - set(bout.bodies)
    return {pk for pk in able if judges - {pk}}


def skip(actor: Actor, name: str) -> None:
    """Anyone in the fight may skip someone who is absent. A GM may skip anyone."""
    is_gm = rights.is_gm_in(actor.character, actor.room.dream)
    bout = _bout_here(actor.room) if is_gm else bouts.own_bout(actor)
    is_held = bout.is_held
    awaited = [one.id for one in bout.owing] if is_held else [w.fighter for w in bout.waits()]
    waited_on = [bout.bodies[pk] for pk in awaited]
    named = bout.bodies[bout.table().named(name).id] if name else None
    if is_held and actor.id in awaited and (named is None or named.id == actor.id):
        actor.tell(notice("You let the outcome go unposed."))
        bout.excuse([actor.id])
        bout.prompt(again_for=actor.character)
        return
    if named and named not in waited_on:
        raise Refusal("The fight is not waiting on {}.", named.name)
    candidates = (
        [named] if named else [body for body in waited_on if body.character != actor.character]
    )
    absent = [body for body in candidates if _is_absent(body, bout.room)]
    skipped = next(iter(absent or candidates * is_gm), None)
    if skipped is None:
        known = bout.table(actor.character)
        names = series(known[body.id].name for body in waited_on)
        raise Refusal(
            "The fight waits on {}. Only someone idle or link-dead can be skipped.", names
        )
    if not absent:
        audit_log.note_in(bout.room, actor.character, f"skipped {skipped.name} in a fight")
    bout.announce(Body(skipped.group, actor.character), f"moves the fight on past {skipped.name}.")
    if is_held:
        bout.excuse([skipped.id])
        bout.prompt()
    else:
        bout.run(bout.rules.skip(bout.state, bout.table(), skipped.id, randomness.dice))


def _is_absent(body: Body, room: Room) -> bool:
    minders = [body.character] if body.character else gm_sheets.gms_in(room)
    return not any(online.is_awaited_in(room, one) for one in minders)


def ask_to_end(actor: Actor) -> None:
    if rights.is_gm_in(actor.character, actor.room.dream) and not actor.is_fighting:
        bout = _bout_here(actor.room)
        audit_log.note_in(bout.room, actor.character, "ended a fight")
        bout.end(actor.character, "ends the fight.")
        return
    bout = bouts.own_bout(actor)
    voters = [one for one in bout.players if bout.bodies[one.id].is_awake]
    question = f"{actor.name} would like to end the fight as it stands. Do you agree?"
    _ENDING.propose(actor, voters, question, fight=bout.record.pk)


def _agreed(proposer: Actor, details: dict[str, Any]) -> None:
    bout = bouts.bout_in(proposer.room)
    if bout and bout.record.pk == details["fight"]:
        bout.end(None, "The fight ends by agreement.")


_ENDING = assent.MotionKind(bouts.MOTION_TO_END, "ending the fight", _agreed)


def abandoned() -> list[int]:
    """The rooms that a fight keeps from others, though none of its players is minding it."""
    # Put this way, it reads the index of running fights and not everyone who has ever fought.
    running = Fight.objects.filter(is_over=False, room__dream__is_stage=False)
    seats = Combatant.objects.filter(fight__in=running, has_left=False, character__isnull=False)
    is_minded: dict[int, bool] = defaultdict(bool)
    for pk, room_id, is_sparring in seats.values_list(
        "character", "fight__room", "fight__is_sparring"
    ):
        is_minded[room_id] |= _is_minding(lookup.character(pk), is_sparring=is_sparring)
    return [room_id for room_id, minded in is_minded.items() if not minded]


def _is_minding(character: Character, *, is_sparring: bool) -> bool:
    """A real fight waits for the idle. A sparring partner has others to see to."""
    limits, last_seen = configured.limits(), character.record.last_seen
    if online.is_connected(character):
        return not is_sparring or online.idle_time(character) < limits.idle
    is_just_gone = last_seen is not None and clock.now() - last_seen < 2 * limits.link_grace
    return character.is_in_world or is_just_gone


def show(viewer: Actor) -> None:
    bout = _bout_here(viewer.room)
    own = viewer.id if viewer.id in bout.bodies else None
    reader = viewer.character.player.record.screen_reader
    viewer.tell(
        *bout.rules.status(bout.state, bout.table(viewer.character), own, screen_reader=reader)
    )
    bout.prompt(again_for=viewer.character)


def odds(actor: Actor, typed: str) -> Sequence[Block]:
    if (system := rule_systems.of(actor.group)).has("checks") and not system.has("fights"):
        return system.checks.odds(sheets.own(actor).sheet, typed)
    if bout := bouts.bout_of(actor):
        return bout.rules.odds(bout.state, bout.table(actor.character), actor.id, typed)
    attacker, room = body_of(actor), actor.room
    if not typed:
        raise Refusal("Name whom you would attack: `odds NAME`. See `help odds`.")
    table = _pair(attacker, bodies.target_of(attacker, room, typed), room, actor.character)
    return rule_systems.of(attacker.group).fights.odds(None, table, actor.id, typed)


def working(reader: Actor, most: int) -> list[Block]:
    newest = stays.newest_first(reader.character, reader.room.id, in_full=True)
    seen = islice(newest, _ENTRIES_SEARCHED)
    worked = [e for e in seen if e.kind == Entry.Kind.FIGHT and (e.details or {}).get("working")]
    blocks: list[Block] = [Heading("The working")]
    for entry in worked[:most][::-1]:
        blocks += [
            views.in_full(reader.character, entry),
            paragraph("{}", views.working(reader.character, entry)),
        ]
    return blocks if worked else [notice("You have seen no dice fall in a fight here lately.")]
