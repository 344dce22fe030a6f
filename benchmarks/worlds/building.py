"""Players, Dreams and arenas, put into whichever Dreamhall game Django has open."""

from collections.abc import Iterable

from evennia.utils.create import create_object

from benchmarks.worlds.plan import PARTNER
from typeclasses.accounts import Account
from world.blueprint.plan import CuePlan, DreamPlan, ExitPlan, RoomPlan
from world.core import lookup, membership
from world.core.protocols import Room
from world.dreams import plans
from world.groups import groups
from world.npcs import placing
from world.records.models import AccountRecord, CharacterRecord
from world.rules.charter import Terms
from world.text.names import name_key

_ROOMS_ACROSS = 5
_DESCRIPTION = "Benches line the walls, and a fire burns low between two shuttered windows."


def _room_plan(number: int, rooms: int) -> RoomPlan:
    """Rooms lie in a grid, each joined to its neighbours."""
    column = number % _ROOMS_ACROSS
    neighbours = {
        "north": number - _ROOMS_ACROSS,
        "south": number + _ROOMS_ACROSS,
        "west": number - 1 if column else -1,
        "east": number + 1 if column < _ROOMS_ACROSS - 1 else -1,
    }
    exits = (ExitPlan(way, f"room-{to}") for way, to in neighbours.items() if 0 <= to < rooms)
    return RoomPlan(f"room-{number}", f"Room {number}", _DESCRIPTION, exits=tuple(exits))


def add_dream(name: str, rooms: int, **settings: object) -> list[Room]:
    plan = DreamPlan(name, "room-0", tuple(_room_plan(number, rooms) for number in range(rooms)))
    ids = plans.room_ids(plans.raise_dream(plan, is_open=True, **settings))
    return [lookup.room(ids[room.key]) for room in plan.rooms]


def add_cued(name: str, texts: Iterable[str], doors: int = 0) -> Room:
    """The entry of a Dream of two rooms. Its cues are c0, c1 and so on, and its doors d0, d1."""
    cues = tuple(CuePlan(f"c{number}", text) for number, text in enumerate(texts))
    there, back = (
        tuple(ExitPlan(f"d{number}", to, door="open") for number in range(doors)) for to in "ba"
    )
    rooms = RoomPlan("a", "Hall", exits=there, cues=cues), RoomPlan("b", "Yard", exits=back)
    return plans.raise_dream(DreamPlan(name, "a", rooms), is_open=True).entry


def add_arena(name: str, rules: str) -> Room:
    """A Group's one room, with a sparring partner, where fights need no consent."""
    group = groups.establish(name, Terms(rules=rules, cool=2, fights_need_consent=False))
    (room,) = add_dream(name, 1, group=group)
    placing.place(room, group, PARTNER, "", is_sparring_partner=True)
    return room


def add_players(names: Iterable[str], room: Room, hashed_password: str) -> None:
    """Each has an account of their own, and arrives in the room on logging in."""
    for name in names:
        account = Account(username=name, password=hashed_password)
        account.save()
        AccountRecord.objects.create(pk=account.id)
        character = create_object("typeclasses.characters.Character", name, nohome=True)
        CharacterRecord.objects.create(
            pk=character.id,
            account_id=account.id,
            name=name,
            key=name_key(name),
            last_room_id=room.id,
        )
        lookup.roster().add(name)
        if room.dream.group:
            membership.accept(character, room.dream.group)
