"""Gives the parts of a shop that any system can use: price lists, orders and receipts."""

from collections.abc import Callable, Mapping, Sequence

from world.rules.belongings import Stack, Ware
from world.rules.parsing import split_amount
from world.rules.results import Change, Parcel
from world.text.message import Notice, Refusal, Table, notice, table
from world.text.names import name_key
from world.text.wording import count


def price_table[W: Ware](wares: Sequence[W], columns: Callable[[W], Mapping[str, object]]) -> Table:
    """`columns` gives a ware's figures by their headings, which are the same for all of these."""
    rows = [(ware.name, ware.cost, *columns(ware).values()) for ware in wares]
    return table(rows, ("Name", "Cost", *columns(wares[0])))


def read_order(typed: str) -> tuple[int | None, str]:
    """How many to buy, if the player said, and of what."""
    number, name = split_amount(typed)
    if not name_key(name):
        raise Refusal("Buy what? Type `shop` to see what there is, then `buy Sword`.")
    return number, name


def receipt(bought: Stack, cost: int, coins_left: str, verb: str = "") -> Notice:
    """`verb` is the command that puts the thing to use, if one does."""
    said = notice(
        "You buy {} for {}, and have {} left.", bought.label, count(cost, "coin"), coins_left
    )
    return notice("{} To use it: `{} {}`.", said.spans, verb, bought.gear.name) if verb else said


def sale[S](after: S, sold: Parcel, price: int, coins_now: str) -> Change[S]:
    said = notice(
        "You sell {} for {}, and now have {}.", sold.label, count(price, "coin"), coins_now
    )
    return Change(after, (said,), f"sells {sold.label}.")
