"""Making Dreams, finding them and going to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q
from evennia.utils.create import create_object

from world.blueprint.keys import room_key
from world.blueprint.plan import DreamPlan, RoomPlan
from world.play import configured, links, lookup, movement, rights
from world.records.models import DreamRecord, Exit, Guest, RoomRecord, Thing
from world.text.message import Refusal, notice
from world.text.names import TITLE_LIMIT, likenesses, matches, name_key
from world.text.wording import series

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.dreams import Dream


def raise_from(plan: DreamPlan, **settings: object) -> Dream:
    dream: Dream = create_object("typeclasses.dreams.Dream", plan.name, nohome=True)
    record = DreamRecord.objects.create(
        pk=dream.id, name=plan.name, key=name_key(plan.name), summary=plan.summary, **settings
    )
    rooms = {
        room.key: RoomRecord.objects.create(
            pk=create_object("typeclasses.rooms.Room", room.key, nohome=True).id,
            dream=record,
            key=room.key,
            name=room.name,
            description=room.description,
            is_ic=room.ic,
        )
        for room in plan.rooms
    }
    for room in plan.rooms:
        here = rooms[room.key]
        for way in room.exits:
            Exit.objects.create(
                room=here, destination=rooms[way.to], name=way.name, aliases=way.aliases
            )
        for is_prop, things in ((True, room.props), (False, room.details)):
            for thing in things:
                Thing.objects.create(
                    room=here, name=thing.name, description=thing.description, is_prop=is_prop
                )
    record.change(entry=rooms[plan.entry])
    return dream


def create(owner: Character, name: str) -> None:
    most = configured.limits().dreams_per_player
    if DreamRecord.objects.filter(owner__account_id=owner.player.id).count() >= most:
        raise Refusal("A player may have {} Dreams here, and you have them all.", most)
    # Others' private Dreams may share the name, or this refusal would give them away.
    for other in DreamRecord.objects.filter(Q(is_open=True) | Q(owner_id=owner.id)):
        if likenesses(other.name) & likenesses(name):
            raise Refusal("There is already a Dream called {}. Choose another name.", other.name)
    key = room_key(name, ())
    dream = raise_from(DreamPlan(name, key, (RoomPlan(key, name),)), owner_id=owner.id)
    movement.move(owner, dream.entry)
    links.tell(owner, notice("{} is yours, and private. Let others in: `dream invite NAME`.", name))


def invite(owner: Character, guest: Character) -> None:
    dream = owner.room.dream
    if not rights.owns(owner, dream):
        raise Refusal("Stand in a Dream of your own to invite someone. `dream new NAME` makes one.")
    if guest == owner:
        raise Refusal("You need no invitation to your own Dream.")
    if not Guest.objects.get_or_create(dream_id=dream.id, character_id=guest.id)[1]:
        raise Refusal("{} is invited already.", guest.name)
    links.tell(owner, notice("You invite {} to {}.", guest.name, dream.name))
    links.tell(guest, notice("{} invites you to a Dream. Type `goto {}`.", owner.name, dream.name))


def _known_to(character: Character) -> list[DreamRecord]:
    invited = Guest.objects.filter(character_id=character.id).values("dream_id")
    known = Q(is_open=True) | Q(owner_id=character.id) | Q(pk__in=invited)
    return list(DreamRecord.objects.filter(known).select_related("owner"))


def _full_name(record: DreamRecord) -> str:
    return f"{record.name} by {record.owner.name}" if record.owner else record.name


def find(character: Character, name: str) -> Dream:
    """A private Dream that is not open to them is refused just as one that does not exist."""
    found = matches(
        name, _known_to(character), lambda one: [one.name, f"the {one.name}", _full_name(one)]
    )
    if len(found) > 1:
        raise Refusal("Which do you mean: {}?", series(map(_full_name, found[:8]), "or"))
    if not found:
        raise Refusal('No Dream called "{}" is open to you. Try `goto Tavern`.', name[:TITLE_LIMIT])
    return lookup.dream(found[0].pk)
