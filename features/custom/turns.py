"""Keeps a room's turn order until its scene ends. It is a courtesy, and holds nobody back."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from features.custom import rolling
from features.custom.book import Roll
from world.core import muting, randomness, rights, rule_systems
from world.core.actors import Actor
from world.dreams import looking, play_state
from world.records.models import Entry, Npc
from world.scenes import entries, strangers
from world.sheets import sheets
from world.text.message import Block, Heading, Refusal, notice, table

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

MOST_SEATS = 40
_STORED_AS = "turns"


class Seat(msgspec.Struct, frozen=True):
    who: str
    total: int | None


class Order(msgspec.Struct):
    seats: list[Seat] = []
    # Whose turn it is. Nobody's, until the first `turns next`.
    current: str = ""
    round: int = 0


def _tag(one: Character | Npc) -> str:
    return f"{'npc' if isinstance(one, Npc) else 'character'} {one.id}"


def _present(room: Room) -> dict[str, Character | Npc]:
    everyone: list[Character | Npc] = [*room.characters, *looking.npcs_in(room)]
    return {_tag(one): one for one in everyone}


def _load(room: Room) -> Order:
    return msgspec.convert(play_state.get(room.dream, _STORED_AS, str(room.id), {}), Order)


def _store(room: Room, order: Order) -> None:
    play_state.put(room.dream, _STORED_AS, str(room.id), msgspec.to_builtins(order))


def forget(room: Room) -> None:
    play_state.forget(room.dream, _STORED_AS, str(room.id))


def carry(room: Room, stage: Room) -> None:
    if (order := _load(room)).seats:
        _store(stage, order)
        forget(room)


def _say(actor: Actor, sentence: str, *naming: Character | Npc) -> None:
    muting.check(actor.character)
    entries.announce(actor.room, actor.character, Entry.Kind.CHECK, sentence, naming=naming)


def _running(actor: Actor) -> Order:
    order, present = _load(actor.room), _present(actor.room)
    if not any(seat.who in present for seat in order.seats):
        raise Refusal("There is no turn order here. `turns join` starts one.")
    return order


def _to_change(actor: Actor) -> Order:
    order = _running(actor)
    is_seated = any(seat.who == _tag(actor.character) for seat in order.seats)
    if not (is_seated or rights.is_gm_in(actor.character, actor.room.dream)):
        raise Refusal("That is for those in the turn order, and GMs. Type `turns join`.")
    return order


def _check_may_move(actor: Actor, one: Character | Npc) -> None:
    if one != actor.character and not rights.is_gm_in(actor.character, actor.room.dream):
        raise Refusal("Only a GM can do that for another. For yourself, see `help turns`.")


def show(actor: Actor) -> list[Block]:
    order, present = _running(actor), _present(actor.room)
    rows = [
        (
            one.name
            if isinstance(one, Npc)
            else strangers.known_as(actor.character, one, actor.room),
            "" if seat.total is None else seat.total,
            "now" * (seat.who == order.current),
        )
        for seat in order.seats
        if (one := present.get(seat.who))
    ]
    hint = notice("`turns next` {}.", "passes the turn" if order.round else "begins")
    return [Heading("Turns" + f", round {order.round}" * bool(order.round)), table(rows), hint]


def join(actor: Actor, one: Character | Npc, typed: str) -> None:
    """By a check, or else by the roll called Initiative. With neither, they go last."""
    _check_may_move(actor, one)
    sheets.check_free_to_act(actor)
    muting.check(actor.character)
    room, order = actor.room, _load(actor.room)
    if _tag(one) not in (present := _present(room)):
        raise Refusal("{} is not here.", one.name)
    if not any(seat.who in present for seat in order.seats):
        order = Order()
    if any(seat.who == _tag(one) for seat in order.seats):
        raise Refusal("{} has a place already. `turns` shows the order.", one.name)
    if len(order.seats) >= MOST_SEATS:
        raise Refusal("A turn order has at most {} places. `turns end` clears it.", MOST_SEATS)
    total = _roll_for_place(actor, one, typed)
    order.seats.append(Seat(_tag(one), total))
    order.seats.sort(key=lambda seat: (seat.total is None, -(seat.total or 0)))
    _store(room, order)
    if total is None:
        entries.announce(room, one, Entry.Kind.CHECK, "joins the turn order.")
    if len(order.seats) == 1:
        actor.tell(notice("Others can `turns join` too. Then `turns next` begins."))


def _roll_for_place(actor: Actor, one: Character | Npc, typed: str) -> int | None:
    catalog = rule_systems.of(actor.group).catalog
    if not (typed or catalog.of(Roll).is_offered("initiative")):
        return None
    opened = (
        sheets.own_finished(actor) if one == actor.character else sheets.of_one_here(one, actor)
    )
    call = rolling.read(catalog, typed or "Initiative")
    total, check = rolling.throw(opened.sheet, call, randomness.dice, is_bare=True)
    sentence = f"joins the turn order, and {check.sentence}"
    entries.announce(actor.room, one, Entry.Kind.CHECK, sentence, details=check.details)
    return total


def advance(actor: Actor) -> None:
    _pass_turn(actor, _to_change(actor), _present(actor.room))


def _pass_turn(actor: Actor, order: Order, present: dict[str, Character | Npc]) -> None:
    """Those who are not here are passed over, and keep their places."""
    tags = [seat.who for seat in order.seats]
    later = tags[tags.index(order.current) + 1 :] if order.current in tags else []
    if not (waiting := [tag for tag in later if tag in present]):
        order.round += 1
        waiting = [tag for tag in tags if tag in present]
    order.current = waiting[0]
    _store(actor.room, order)
    one = present[order.current]
    if one == actor.character:
        _say(actor, f"takes the turn (round {order.round}).")
    else:
        _say(actor, f"passes the turn to {one.name} (round {order.round}).", one)


def leave(actor: Actor, one: Character | Npc) -> None:
    _check_may_move(actor, one)
    order, present = _running(actor), _present(actor.room)
    staying = [seat for seat in order.seats if seat.who != _tag(one)]
    if staying == order.seats or present.pop(_tag(one), None) is None:
        raise Refusal("{} is not in the turn order here. `turns` shows it.", one.name)
    entries.announce(actor.room, one, Entry.Kind.CHECK, "leaves the turn order.")
    if order.current == _tag(one) and any(seat.who in present for seat in staying):
        _pass_turn(actor, order, present)
    order.seats = staying
    _store(actor.room, order)


def end(actor: Actor) -> None:
    _to_change(actor)
    forget(actor.room)
    _say(actor, "ends the turn order.")
