"""Gets, drops, gives and uses items.

Gear answers to the same commands, so each of those returns False if gear may be meant instead.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from world.core.actors import Actor
from world.core.events import publish
from world.dreams import items, looking
from world.dreams.items import Item
from world.records.models import Entry, Npc
from world.rules.results import Parcel
from world.scenes import entries, strangers
from world.sheets import gear, sheets
from world.text.message import Refusal, notice, table
from world.text.names import TITLE_LIMIT, matches, name_key, pick, spellings
from world.text.wording import opening
from world.things import doorwork
from world.things.events import DroppedItem, GotItem, OfferedItem, UsedItem
from world.things.manners import check_able, the

if TYPE_CHECKING:
    from world.core.protocols import Character

MOST_CARRIED = 30
MOST_IN_A_ROOM = 50


def _names(item: Item) -> list[str]:
    return [item.name, *spellings(the(item.name))]


def _carried(actor: Actor) -> list[Item]:
    return items.carried_by(actor.character, actor.room.dream)


def _gear_held(actor: Actor, typed: str) -> list[Parcel]:
    if (opened := sheets.find(actor.character, actor.group)) is None:
        return []
    try:
        return [opened.system.gear.take_out(opened.sheet, typed)[1]]
    except Refusal:
        return []


def _gear_lying(actor: Actor, typed: str) -> list[Parcel]:
    return matches(
        typed, gear.lying_in(actor.room), lambda one: [*spellings(one.label), f"{one.label}s"]
    )


def _meant(
    actor: Actor, typed: str, among: list[Item], rivals: Callable[[Actor, str], list[Parcel]]
) -> Item | None:
    """A whole name comes before part of one, and an item before gear of the same name."""
    key, found = name_key(typed), matches(typed, among, _names)
    if not found:
        return None
    if whole := [one for one in found if key in map(name_key, _names(one))]:
        return min(whole, key=lambda one: one.key != key)
    labels = [parcel.label for parcel in rivals(actor, typed)]
    if any(key in map(name_key, spellings(label)) for label in labels):
        return None
    if labels:
        raise Refusal(
            "Which do you mean: {} or {}? Type more of the name.", found[0].name, labels[0]
        )
    return pick(typed, found, _names)


def _has_only_items(actor: Actor) -> bool:
    """Then a word about sheets or rules would not help."""
    return bool(items.every(actor.room.dream)) and not sheets.find(actor.character, actor.group)


def _not_carried(typed: str) -> Refusal:
    return Refusal('You are carrying no "{}". See `inventory`.', typed[:TITLE_LIMIT])


def _announce(actor: Actor, text: str, naming: Iterable[Character] = ()) -> None:
    # "behind" hides it from those who ignore them.
    details = {"behind": [actor.id]}
    entries.announce(
        actor.room, actor.character, Entry.Kind.GEAR, text, details=details, naming=naming
    )


def get(actor: Actor, typed: str) -> bool:
    item = _meant(actor, typed, items.lying_in(actor.room), _gear_lying)
    if item is None:
        if items.every(actor.room.dream) and not _gear_lying(actor, typed):
            if matches(typed, _carried(actor), _names):
                raise Refusal("You have it already.")
            if looking.is_scenery(actor, typed):
                raise Refusal("That cannot be carried.")
            raise Refusal('There is no "{}" to pick up here. See `look`.', typed[:TITLE_LIMIT])
        return False
    check_able(actor)
    if len(_carried(actor)) >= MOST_CARRIED:
        raise Refusal("You can carry {} items. `drop` one first.", MOST_CARRIED)
    items.give(actor.character, actor.room.dream, item.name)
    _announce(actor, f"picks up {the(item.name)}.")
    publish(GotItem(actor.character, actor.room, item.name))
    return True


def _to_part_with(actor: Actor, typed: str) -> Item | None:
    item = _meant(actor, typed, _carried(actor), _gear_held)
    if item:
        check_able(actor)
    elif _has_only_items(actor):
        raise _not_carried(typed)
    return item


def drop(actor: Actor, typed: str) -> bool:
    if (item := _to_part_with(actor, typed)) is None:
        return False
    if len(items.lying_in(actor.room)) >= MOST_IN_A_ROOM:
        raise Refusal("There are {} items here already. Drop it elsewhere.", MOST_IN_A_ROOM)
    items.put_in(actor.room, item.name)
    _announce(actor, f"drops {the(item.name)}.")
    publish(DroppedItem(actor.character, actor.room, item.name))
    return True


def is_carried(actor: Actor, typed: str) -> bool:
    return bool(matches(typed, _carried(actor), _names))


def _receiver(actor: Actor, typed: str) -> Character | Npc:
    """By what the giver calls them, so that trying a name tells nothing of a stranger."""
    room = actor.room

    def names(one: Character | Npc) -> list[str]:
        if isinstance(one, Npc):
            return spellings(one.name)
        return spellings(strangers.known_as(actor.character, one, room))

    here: list[Character | Npc] = [*room.characters, *looking.npcs_in(room)]
    if (found := pick(typed, here, names)) is None:
        raise Refusal('There is nobody called "{}" here. See `look`.', typed[:TITLE_LIMIT])
    return found


def give(actor: Actor, to: str, typed: str) -> bool:
    if (item := _to_part_with(actor, typed)) is None:
        return False
    receiver, room = _receiver(actor, to), actor.room
    if isinstance(receiver, Npc):
        _announce(actor, f"offers {the(item.name)} to {receiver.name}.")
        if not any(publish(OfferedItem(actor.character, room, item.name, receiver.name))):
            actor.tell(notice("{} does not take it, so you keep it.", opening(receiver.name)))
        return True
    if receiver == actor.character:
        raise Refusal("You have it already.")
    # One answer for all three, so that it does not tell who ignores whom.
    if (
        receiver.ignores(actor.id)
        or looking.status_of(receiver) == "link lost"
        or len(_carried(actor.beside(receiver))) >= MOST_CARRIED
    ):
        who = strangers.as_subject(actor.character, receiver, room)
        raise Refusal("{} cannot take it just now. You could `drop` it.", who)
    items.give(receiver, room.dream, item.name)
    _announce(actor, f"gives {the(item.name)} to {receiver.name}.", [receiver])
    return True


def use(actor: Actor, typed: str) -> bool:
    """One that is carried or lies here. False if there is none."""
    in_reach = looking.items_in_reach(actor)
    item = pick(typed, in_reach, _names) or pick(typed.rpartition(" on ")[0], in_reach, _names)
    if item is None:
        return False
    check_able(actor)
    if not (
        any(publish(UsedItem(actor.character, actor.room, item.name)))
        or doorwork.try_key(actor, item)
    ):
        actor.tell(notice("You try {}, and nothing happens.", the(item.name)))
    return True


def inventory(actor: Actor) -> bool:
    if carried := _carried(actor):
        actor.tell(table([("Carrying:", ", ".join(item.name for item in carried))]))
    elif _has_only_items(actor):
        actor.tell(notice("You are carrying nothing in this Dream."))
    return _has_only_items(actor)
