"""Tracks items that fall to the ground in a fight, and returns them to their owners."""

from msgspec.structs import replace

from world.rules.belongings import added, parcel_of, removed
from world.rules.furre import derived
from world.rules.furre.book.gear import Shield, Weapon
from world.rules.furre.equipment import usual_grip
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Loan, Lying, Square
from world.rules.furre.sheet import Item, Sheet
from world.text.wording import series


def less_one[T](things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    if thing not in things:
        return things
    place = things.index(thing)
    return things[:place] + things[place + 1 :]


def let_fall(
    bout: Bout,
    holder: int,
    item: Item,
    square: Square | None = None,
    *,
    was_put_down: bool = False,
    stuck: int | None = None,
) -> None:
    stance, owner = bout.stances[holder], holder
    for loan in bout.fight.loans:
        if (loan.holder, loan.key) == (holder, item.key):
            bout.change(loans=less_one(bout.fight.loans, loan))
            owner = loan.owner
            break
    lying = Lying(
        replace(item, count=1),
        stance.square if square is None else square,
        owner,
        was_put_down,
        item.key in stance.unloaded,
        item.key in stance.jammed,
        stuck,
    )
    bout.sheets[holder] = removed(bout.sheets[holder], item, 1)
    bout.change_stance(
        holder,
        unloaded=less_one(stance.unloaded, item.key),
        jammed=less_one(stance.jammed, item.key),
    )
    bout.change(ground=(*bout.fight.ground, lying))


def _taken_up(sheet: Sheet, item: Item, *, is_own: bool) -> Sheet:
    """Into the hand if that is free, and otherwise among what is carried."""
    gear = item.gear
    assert isinstance(gear, Weapon | Shield)
    place = item.place if is_own else usual_grip(sheet, gear)
    is_barred = "one_handed" in sheet.traits and place != "main"
    is_full = any(
        place in (other.place, "both")
        or other.place == "both"
        or (isinstance(gear, Shield) and isinstance(other.gear, Shield))
        for other in derived.held(sheet)
    )
    return added(sheet, replace(item, place="carried" if is_barred or is_full else place))


def pick_up(bout: Bout, taker: int, lying: Lying) -> None:
    stance, key = bout.stances[taker], lying.item.key
    bout.change(ground=less_one(bout.fight.ground, lying))
    if lying.owner != taker:
        bout.change(loans=(*bout.fight.loans, Loan(key, lying.owner, taker)))
    bout.sheets[taker] = _taken_up(bout.sheets[taker], lying.item, is_own=lying.owner == taker)
    bout.change_stance(
        taker,
        unloaded=stance.unloaded + (key,) * lying.is_unloaded,
        jammed=stance.jammed + (key,) * lying.is_jammed,
    )


def settle_up(bout: Bout, fighter: int) -> None:
    """For one whose fight is over: what they borrowed is put down, and what is theirs returns."""
    for loan in bout.fight.loans:
        if fighter in (loan.owner, loan.holder):
            _call_in(bout, loan)
    own = [lying for lying in bout.fight.ground if lying.owner == fighter]
    for lying in own:
        pick_up(bout, fighter, lying)
    if own:
        bout.tell(fighter, f"gets back {series(lying.item.label for lying in own)}.", brief="")


def _call_in(bout: Bout, loan: Loan) -> None:
    items = bout.sheets[loan.holder].items if loan.holder in bout.stances else ()
    alike = [item for item in items if item.key == loan.key]
    others = less_one(bout.fight.loans, loan)
    if not alike:
        bout.change(loans=others)
        return
    # `let_fall` settles the first loan of its kind, which must be this one.
    bout.change(loans=(loan, *others))
    let_fall(bout, loan.holder, min(alike, key=lambda item: item.place == "carried"))


def abandon_the_rest(bout: Bout) -> None:
    for lying in bout.fight.ground:
        bout.dropped.append(parcel_of(replace(lying.item, count=1)))
    bout.change(ground=(), loans=())
