"""Lets someone follow a leader who agrees. Each follower meets every door for themselves."""

from __future__ import annotations

from typing import TYPE_CHECKING, LiteralString

from django.db.models import QuerySet

from world.core import lookup, news, online
from world.core.actors import Actor
from world.core.questions import Answer, Topic
from world.dreams import doors, travel
from world.dreams.events import Moved
from world.internals.prepared import Prepared
from world.records.models import CharacterRecord, Question
from world.scenes import strangers
from world.text.message import Notice, Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOST_FOLLOWERS = 10


@Prepared
def _follower_ids(leader_id: int) -> QuerySet[CharacterRecord, int]:
    theirs = CharacterRecord.objects.filter(following_id=leader_id)
    return theirs.order_by("pk").values_list("pk", flat=True)


def _followers(leader: Character) -> list[Character]:
    return [lookup.character(pk) for pk in _follower_ids(leader.id)]


def _leader(follower: Character) -> Character | None:
    pk = follower.record.following_id
    return lookup.character(pk) if pk else None


def _about(other: Character, template: LiteralString, reader: Character, room: Room) -> Notice:
    """It names the other as the reader knows them in that room."""
    return strangers.as_told_to(Actor(reader, room), notice(template, other.name), [other])


def _why_not(follower: Character, leader: Character) -> LiteralString | None:
    """Nobody both leads and follows. So there are no loops, and a leader has agreed to all."""
    if leader not in follower.room.occupants:
        return "{} is not here."
    if follower.record.following_id == leader.id:
        return "You follow {} already."
    if leader.record.following_id:
        return "{} is following someone, and so cannot lead."
    if _followers(follower):
        return "You cannot follow {} while others follow you. `unfollow` lets them go."
    if len(_followers(leader)) >= MOST_FOLLOWERS:
        return "{} has as many followers as anyone may. See `help follow`."
    return None


def ask(follower: Character, leader: Character) -> None:
    room = follower.room
    if leader == follower:
        raise Refusal("You cannot follow yourself.")
    if why := _why_not(follower, leader):
        raise Refusal(why, leader.name)
    question = f"{strangers.as_subject(leader, follower, room)} asks to follow you. May they?"
    # Only the latest stands, or a late yes could take them from the leader that they now have.
    Question.objects.filter(kind=_ASKING.kind, subject=follower.id).delete()
    _ASKING.ask(leader, follower.id, question, by=follower, room=room.id)
    online.tell(follower, _about(leader, "You ask to follow {}.", follower, room))


def _settle(leader: Character, asked: Question, answer: Answer) -> None:
    follower, room = lookup.character(asked.subject), lookup.room(asked.details["room"])
    if answer is Answer.LAPSED:
        online.tell(follower, _about(leader, "{} has not answered.", follower, room))
    elif answer is Answer.NO:
        online.tell(follower, _about(leader, "{} says no, for now.", follower, room))
        online.tell(leader, _about(follower, "{} will not follow you.", leader, room))
    elif why := _why_not(follower, leader) if follower.is_in_world else "{} is not here.":
        online.tell(follower, _about(leader, why, follower, room))
        online.tell(leader, _about(follower, "{} can no longer follow you.", leader, room))
    else:
        _part(follower, room)
        follower.record.change(following_id=leader.id)
        online.tell(follower, _about(leader, "You follow {}, until `unfollow`.", follower, room))
        online.tell(leader, _about(follower, "{} follows you, until `unfollow`.", leader, room))


def _part(follower: Character, room: Room) -> None:
    """Neither is told why, which may be a ban, or that one ignores the other."""
    if not (leader := _leader(follower)):
        return
    follower.record.change(following=None)
    told = _about(leader, "You no longer follow {}.", follower, room)
    (online.tell if online.is_connected(follower) else news.send)(follower, told)
    if not leader.ignores(follower.id):
        online.tell(leader, _about(follower, "{} no longer follows you.", leader, room))


def end_all(character: Character) -> None:
    """Whether they lead or follow. They must still be in the world."""
    for follower in (character, *_followers(character)):
        _part(follower, character.room)


def unfollow(character: Character, other: Character | None) -> None:
    """With nobody named, they part from all."""
    if other is None:
        if not (_leader(character) or _followers(character)):
            raise Refusal("You follow nobody, and nobody follows you.")
        end_all(character)
    elif other == _leader(character):
        _part(character, character.room)
    elif character == _leader(other):
        _part(other, character.room)
    else:
        raise Refusal("You do not follow {}, who does not follow you.", other.name)


def state(character: Character) -> Notice:
    if leader := _leader(character):
        return _about(leader, "You follow {}.", character, character.room)
    if names := [strangers.known_as(character, one) for one in _followers(character)]:
        return notice("You are followed by {}.", series(names))
    return notice("You follow nobody. `follow NAME` asks someone here.")


def moved(move: Moved) -> None:
    leader = _leader(move.character)
    if leader and not (leader.is_in_world and leader.room == move.destination):
        _part(move.character, move.origin)
    for follower in _followers(move.character):
        if not (_can_be_followed(move) and _is_free(follower, move) and _go_after(follower, move)):
            _part(follower, move.origin)


def _can_be_followed(move: Moved) -> bool:
    """By an exit, or to a Dream's entry. Any other room may be meant for the leader only."""
    goal = move.destination
    is_entrance = goal == goal.dream.entry and goal != lookup.foyer() and not goal.slow
    return move.manner.is_chosen and (move.way is not None or is_entrance)


def _is_free(follower: Character, move: Moved) -> bool:
    """Following never forfeits a fight or a Timestop, nor moves someone who cannot see it."""
    leader, room = move.character, move.origin
    return (
        follower in room.occupants
        and online.is_connected(follower)
        and not (follower.ignores(leader.id) or leader.ignores(follower.id))
        and not Actor(follower, room).is_fighting
        and not (room.timestop and not room.timestop.ended_at)
    )


def _go_after(follower: Character, move: Moved) -> bool:
    """False if the door is shut to them. One who is only held, as for a Charter, may catch up."""
    if bar := doors.bar_to(follower, move.destination, move.way):
        travel.turn_away(follower, move.destination, bar, move.way)
        return bar.can_wait or bar.charter_of is not None
    online.tell(follower, _about(move.character, "You go after {}.", follower, move.origin))
    if move.way:
        travel.take_exit(follower, move.way)
    else:
        travel.go(follower, move.destination)
    return True


_ASKING = Topic("follow", _settle)
