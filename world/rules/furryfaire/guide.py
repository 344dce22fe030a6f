"""Shows an unfinished sheet: what is chosen, what is left, and what to type next."""

from collections.abc import Iterator

from world.rules.furryfaire import derived, points
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.equipment import in_the_way, usual_place
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import (
    ATTRIBUTE_PRICE,
    ATTRIBUTES,
    FREE_ATTRIBUTES,
    FREE_SKILLS,
    SKILL_PRICE,
    STARTING_POINTS,
)
from world.text.message import Block, Heading, Paragraph, Span, fill, paragraph, table
from world.text.wording import count, series

STATS_EXAMPLE = "stats Physical=4 Mental=3 Social=2 Spiritual=2"
SKILLS_EXAMPLE = "skill Blades=5 Dodge=3 Endurance=3 Athletics=2 Awareness=2"


def ranks_text(ranks: tuple[int, ...]) -> str:
    return series(map(str, ranks))


def skills_text(sheet: Sheet) -> str:
    terms = sorted((derived.skill_term(sheet, key) for key in sheet.skills), key=lambda t: -t.value)
    return ", ".join(f"{name} {value}" for name, value in terms) or "None"


def problems(sheet: Sheet) -> list[tuple[Span, ...]]:
    found = []
    if (left := points.points_left(sheet)) < 0:
        over = count(-left, "point")
        found.append(fill("You are {} over. Lower an Attribute or a Skill.", over))
    if points.unclaimed(points.attribute_ranks(sheet), FREE_ATTRIBUTES):
        found.append(
            fill(
                "Set your Attributes, such as `sheet {}`. They must reach {}, in any order, "
                "which is free; each rank beyond costs {} times that rank.",
                *(STATS_EXAMPLE, ranks_text(FREE_ATTRIBUTES), ATTRIBUTE_PRICE),
            )
        )
    if points.unclaimed(sheet.skills.values(), FREE_SKILLS):
        found.append(
            fill(
                "Choose five Skills or more, such as `sheet {}`. They must reach {}, which is "
                "free; each rank beyond costs {} times that rank. `sheet skill` lists them.",
                *(SKILLS_EXAMPLE, ranks_text(FREE_SKILLS), SKILL_PRICE),
            )
        )
    return found


def advice_on_unused_gear(sheet: Sheet) -> Iterator[Paragraph]:
    advised = set()
    for item in sheet.items:
        place = usual_place(item)
        is_idle = item.place == "carried" and place != "carried"
        if is_idle and place not in advised and not in_the_way(sheet, place):
            advised.add(place)
            verb, name = "wear" if place == "worn" else "wield", item.gear.name
            yield paragraph("Your {} does nothing until you `{} {}`.", name, verb, name)


def _traits_row(sheet: Sheet) -> Iterator[tuple[str, str]]:
    if sheet.traits:
        names = ", ".join(map(sheet.catalog.label, derived.traits(sheet)))
        yield "Traits", f"{names} ({count(points.traits_cost(sheet), 'point')})"


def guide(sheet: Sheet) -> list[Block]:
    paid = [f" ({count(cost, 'point')})" * bool(cost) for cost in points.costs(sheet)]
    left = points.points_left(sheet)
    things = ", ".join(item.label for item in sheet.items) or "None"
    rows = (
        ("Attributes", ", ".join(f"{n} {derived.rank(sheet, n)}" for n in ATTRIBUTES) + paid[0]),
        ("Skills", skills_text(sheet) + paid[1]),
        ("Size", f"{sheet.size}{paid[2]}"),
        *_traits_row(sheet),
        ("Points", f"{left} of {STARTING_POINTS} left" if left >= 0 else f"{-left} over"),
        ("Gear", f"{things}. {count(sheet.coins, 'coin')} left."),
    )
    return [Heading("Your sheet so far"), table(rows), Paragraph(), *_next_step(sheet)]


def _next_step(sheet: Sheet) -> Iterator[Paragraph]:
    if found := problems(sheet):
        yield paragraph("Next: {}", found[0])
        if not (sheet.attributes or sheet.skills):
            yield paragraph(
                "Steps work in any order, and you can change any of them until `sheet done`. "
                "To skip them all, take a ready-made character with `sheet pregen`."
            )
        return
    if sheet.items:
        yield from advice_on_unused_gear(sheet)
        yield paragraph("Next: Finish with `sheet done`, or go on shopping.")
    else:
        yield paragraph(
            "Next: Buy gear if you want any: `shop`, then `buy Sword` or `buy Leather`. "
            "Then finish with `sheet done`."
        )
    if points.points_left(sheet):
        yield paragraph("Spend spare points now on higher ranks, or keep them for later.")
    if sheet.catalog.of(Trait).offered and not sheet.traits:
        yield paragraph("This Group has traits of its own to buy: `sheet take` lists them.")
    if not sheet.size:
        yield paragraph(
            "Size is optional: `sheet size 1` is tougher, and `sheet size -1` is harder to hit."
        )
