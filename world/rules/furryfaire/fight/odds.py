"""Works out `odds`: the exact chance of an attack, and the Wounds to expect from it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from world.rules.fighting import Table
from world.rules.furryfaire import derived
from world.rules.furryfaire.fight import attack_pools, deeds, defending, joining, stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.attack_pools import Blow
from world.rules.furryfaire.fight.parse_attacks import read_attack
from world.rules.furryfaire.fight.state import Deed, Fight
from world.rules.furryfaire.fight.weaponry import arms_for
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import RESISTED_BY
from world.text.message import Block, Heading, Refusal, paragraph, table
from world.text.wording import count

_ALL_BUT_SURE = Fraction(999, 1000)


def prospect(
    fight: Fight | None, table: Table[Sheet], actor: int, typed: str
) -> tuple[Arena, Deed]:
    """The attack as it would be made. With no Actions in hand, a Round's fewest are assumed."""
    if fight is None:
        arena, deed = joining.set_out(table, actor, typed)
        if arms_for(arena.sheets[actor], deed.order)[0].range:
            for target in deed.order.targets:
                arena.set(target, position=1)
    else:
        arena = Arena(fight, table)
        if actor not in arena.standings:
            raise Refusal("You are not in this fight.")
        deed = Deed(actor, read_attack(arena, actor, typed), "later")
        deeds.vet(arena, deed)
    sheet = arena.sheets[actor]
    fewest = derived.actions_for(derived.initiative(sheet) + 1) + derived.additional_actions(sheet)
    fewest = max(fewest, deed.order.has("charge") + deed.order.has("impale"))
    sacrificed = (stance.actions_left(arena, actor) or fewest) * deed.order.is_full_round
    return arena, replace(deed, sacrificed=sacrificed)


def percent(chance: Fraction) -> str:
    return "over 99.9%" if chance > _ALL_BUT_SURE else f"{float(chance):.1%}"


def _rows(arena: Arena, blow: Blow) -> Iterator[tuple[str, str]]:
    order = blow.deed.order
    yield "Dice", blow.pool.sums
    if blow.threshold:
        yield "Needs", f"more successes than {RESISTED_BY[blow.arm.attribute]} {blow.threshold}"
    if blow.pool.additional:
        yield "Additional Successes", f"up to {blow.pool.additional}"
    yield "Chance to hit", percent(attack_pools.chance_to_hit(blow))
    if order.has("feint", "disarm"):
        label = "Chance to fool them" if order.has("feint") else "Chance to disarm"
        yield label, percent(attack_pools.chance_to_work(arena, blow))
    label = "Expected Wounds" if blow.arm.harms == "Health" else f"Expected {blow.arm.harms} lost"
    label = "Expected harm to gear" if order.has("break") else label
    yield label, f"{float(attack_pools.expected_damage(arena, blow)):.2f}, counting misses and Soak"


def odds(fight: Fight | None, on_hand: Table[Sheet], actor: int, typed: str) -> list[Block]:
    arena, deed = prospect(fight, on_hand, actor, typed)
    blocks: list[Block] = []
    for blow in attack_pools.blows_for(arena, deed):
        blocks.append(Heading(f"Odds on {arena.name(blow.target)}, with {blow.arm.label}"))
        blocks.append(table(_rows(arena, blow)))
    if deed.sacrificed:
        blocks.append(paragraph("This gives up {}.", count(deed.sacrificed, "Action")))
    if deed.order.has("ambush"):
        blocks.append(paragraph("This supposes that your Stealth roll catches them unaware."))
    elif fight is None or any(
        defending.could_help(arena, deed, who) for who in defending.targets_of(arena, deed)
    ):
        blocks.append(paragraph("An Active Defence would lower these."))
    return blocks
