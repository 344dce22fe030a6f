"""Works out `odds`, by rehearsing an attack as far as its target number."""

from dataclasses import replace

from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.fighting import Table
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.fight import attack_rolls, movement, orders, parse_orders, to_hit
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Fight, Order, Stance
from world.rules.furre.fight.to_hit import Aim
from world.rules.furre.sheet import Sheet, require_able
from world.text.message import Block, Heading, Refusal, paragraph, table


def in_a_fight(bout: Bout, actor: int, typed: str) -> list[Block]:
    orders.require_able(bout, actor)
    order = parse_orders.read(bout, actor, "attack", typed)
    try:
        if aims := orders.try_out(bout, actor, order).aims:
            return _shown(bout, aims)
        snag = paragraph("They are too far off to reach and strike in one Turn.")
    except Refusal as refusal:
        snag = paragraph("You cannot do that as things stand. {}", refusal.notice.spans)
    bout.is_supposing = True
    return [*_shown(bout, orders.try_out(bout, actor, order).aims), snag]


def out_of_a_fight(around: Table[Sheet], actor: int, typed: str) -> list[Block]:
    require_able(around[actor].sheet)
    everyone = (
        replace(one, side=int(one.id != actor), is_shielded=False) for one in around.fighters
    )
    bout = Bout(Fight(), Table(tuple(everyone), around.today))
    bout.is_supposing = True
    _stand_apart(bout, actor, movement.OPENING_GAP)
    order = parse_orders.read(bout, actor, "attack", typed)
    for deed in order:
        require_theirs_finished(bout.sheets[actor if deed.target is None else deed.target])
    return _shown(bout, _at_best_distance(bout, actor, order))


def _stand_apart(bout: Bout, actor: int, squares: int) -> None:
    bout.stances = {one: Stance(one, (0 if one == actor else squares, 0)) for one in bout.fighters}


def _at_best_distance(bout: Bout, actor: int, order: Order) -> list[Aim]:
    try:
        return orders.try_out(bout, actor, order).aims
    except Refusal:
        # A heavy weapon may not carry past point blank.
        _stand_apart(bout, actor, 1)
        return orders.try_out(bout, actor, order).aims


def _shown(bout: Bout, aims: list[Aim]) -> list[Block]:
    blocks: list[Block] = []
    for aim in dict.fromkeys(aims):
        (attribute, value), *others = aim.modifiers
        blocks += (
            Heading(f"Attacking {bout.name(aim.target)} with {aim.arm.label}"),
            paragraph("On 2d10 you need {} or less ({}%).", aim.number, to_hit.chance(aim.number)),
            table([(attribute, value), *((name, f"{amount:+}") for name, amount in others)]),
        )
        if (save := attack_rolls.resistance(bout, aim)) is not None:
            blocks.append(
                paragraph(
                    "They resist on {} or less, so it works less often ({}%).",
                    save,
                    attack_rolls.chance_to_work(bout, aim),
                )
            )
        if aim.does_damage:
            damage = str(aim.damage) + " energy" * (aim.arm.kind == "energy")
            armor = "past" if aim.deed.has(rules.AVOID_ARMOR) else "before"
            blocks.append(paragraph("Damage is {}, {} their armor.", damage, armor))
    return blocks
