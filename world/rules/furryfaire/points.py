"""Counts the Discretionary Points that a new sheet costs, and spends them on a finished one."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import zip_longest

from msgspec.structs import replace

from world.rules.capabilities.sheets import require_finished
from world.rules.commendations import points
from world.rules.furryfaire import derived
from world.rules.furryfaire.book.kinds import MOST_TRAITS
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import (
    ATTRIBUTE_NAMES,
    ATTRIBUTE_PRICE,
    ATTRIBUTES,
    FREE_ATTRIBUTES,
    FREE_SIZE,
    FREE_SKILLS,
    HIGHEST_RANK,
    POINTS_PER_EXPERIENCE,
    SKILL_PRICE,
    STARTING_POINTS,
    AttributeName,
    Skill,
)
from world.rules.parsing import find
from world.rules.results import Raise
from world.text.message import Refusal
from world.text.wording import count


def _beside_free(ranks: Iterable[int], free: tuple[int, ...]) -> list[tuple[int, int]]:
    """The highest rank goes with the highest free one, which is never the dearer way."""
    return list(zip_longest(sorted(ranks, reverse=True), free, fillvalue=0))


def attribute_ranks(sheet: Sheet) -> list[int]:
    return [derived.rank(sheet, name) for name in ATTRIBUTES]


def unclaimed(ranks: Iterable[int], free: tuple[int, ...]) -> list[int]:
    """The free ranks that nothing has reached yet."""
    return [given for rank, given in _beside_free(ranks, free) if rank < given]


def _cost(ranks: Iterable[int], free: tuple[int, ...], price: int) -> int:
    return price * sum(sum(range(given + 1, rank + 1)) for rank, given in _beside_free(ranks, free))


def costs(sheet: Sheet) -> tuple[int, int, int]:
    """Of the Attributes, the Skills and the Size."""
    return (
        _cost(attribute_ranks(sheet), FREE_ATTRIBUTES, ATTRIBUTE_PRICE),
        _cost(sheet.skills.values(), FREE_SKILLS, SKILL_PRICE),
        max(0, abs(sheet.size) - FREE_SIZE),
    )


def traits_cost(sheet: Sheet) -> int:
    return sum(trait.cost for trait in derived.traits(sheet))


def _spent(sheet: Sheet) -> int:
    return sum(costs(sheet)) + traits_cost(sheet)


def points_left(sheet: Sheet) -> int:
    return sheet.spare_points if sheet.is_finished else STARTING_POINTS - _spent(sheet)


def trait_named(sheet: Sheet, typed: str) -> Skill | AttributeName:
    traits: tuple[Skill | AttributeName, ...]
    traits = (*ATTRIBUTE_NAMES, *derived.known_skills(sheet).values())
    return find(typed, traits, "Skill or Attribute", "rules skills")


def with_rank(sheet: Sheet, trait: Skill | AttributeName, rank: int) -> Sheet:
    if isinstance(trait, AttributeName):
        return replace(sheet, attributes=sheet.attributes | {trait.name: rank})
    skills = sheet.skills | {trait.key: rank}
    return replace(sheet, skills={key: value for key, value in skills.items() if value})


def with_trait(sheet: Sheet, trait: Trait) -> Sheet:
    if trait.key in sheet.traits:
        raise Refusal("{} is already on the sheet.", trait.name)
    if len(sheet.traits) >= MOST_TRAITS:
        raise Refusal("A sheet holds at most {} traits.", MOST_TRAITS)
    return replace(sheet, traits=(*sheet.traits, trait.key))


def _improved(sheet: Sheet, typed: str) -> tuple[Sheet, str, int]:
    """The sheet with the next rank or a new trait, words for that, and its price in points."""
    require_finished(sheet)
    if sheet.body.is_dead:
        raise Refusal("Your character is dead in this Continuity. Only a GM can undo that.")
    choices: list[Skill | AttributeName | Trait] = [*ATTRIBUTE_NAMES]
    choices += [*derived.known_skills(sheet).values(), *sheet.catalog.of(Trait).offered]
    trait = find(typed, choices, "Skill or Attribute", "rules skills")
    if isinstance(trait, Trait):
        if trait.cost < 0:
            raise Refusal("{} is a drawback, which only a new sheet or a GM can add.", trait.name)
        return with_trait(sheet, trait), trait.name, trait.cost
    if isinstance(trait, Skill):
        rank, price = derived.skill(sheet, trait.key) + 1, SKILL_PRICE
    else:
        rank, price = derived.rank(sheet, trait.name) + 1, ATTRIBUTE_PRICE
    if rank > HIGHEST_RANK:
        raise Refusal("{} is already {}, the highest there is.", trait.name, HIGHEST_RANK)
    return with_rank(sheet, trait, rank), f"{trait.name} to {rank}", rank * price


def raise_cost(sheet: Sheet, typed: str) -> Decimal:
    """In experience, once any points left from making the character are used."""
    return Decimal(max(0, _improved(sheet, typed)[2] - sheet.spare_points)) / POINTS_PER_EXPERIENCE


def earn(sheet: Sheet, unspent: Decimal) -> Sheet:
    """Growth follows every point earned, spent or not."""
    earned = sheet.bought_points + int(unspent * POINTS_PER_EXPERIENCE)
    return replace(sheet, earned_points=max(sheet.earned_points, earned))


def apply_raise(sheet: Sheet, typed: str, unspent: Decimal) -> Raise[Sheet]:
    improved, label, price = _improved(earn(sheet, unspent), typed)
    cost = raise_cost(sheet, typed)
    if cost > unspent:
        raise Refusal(
            "Raising {} is {} points. After your {} spare, it costs {} experience, and you have "
            "{}. See `rules experience`.",
            *(label, price, sheet.spare_points, points(cost), points(unspent)),
        )
    spare = min(price, sheet.spare_points)
    after = replace(
        improved,
        spare_points=sheet.spare_points - spare,
        bought_points=sheet.bought_points + price - spare,
    )
    from_spare = f", with {spare} of your {count(sheet.spare_points, 'spare point')}"
    return Raise(after, cost, label + from_spare * bool(spare))
