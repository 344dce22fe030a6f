"""Summarizes what a Dream's plan holds."""

from world.blueprint.plan import DreamPlan
from world.text.message import Block, Heading, paragraph, table, written
from world.text.wording import count, series


def summarize(plan: DreamPlan) -> list[Block]:
    rooms = plan.rooms
    totals = paragraph(
        "{}, {}, {} and {}. Visitors arrive in {}.",
        count(len(rooms), "room"),
        count(sum(len(room.exits) for room in rooms), "exit"),
        count(sum(len(room.props) for room in rooms), "prop"),
        count(sum(len(room.details) for room in rooms), "detail"),
        next(room.name for room in rooms if room.key == plan.entry),
    )
    living = [
        count(number, word)
        for word, number in (
            ("item", sum(len(room.items) for room in rooms)),
            ("NPC", sum(len(room.npcs) for room in rooms)),
            ("cue", sum(len(room.cues) for room in rooms)),
        )
        if number
    ]
    more = [paragraph("It also has {}.", series(living))] if living else []
    listing = table(
        (
            (room.name, "IC" if room.ic else "OOC", ", ".join(way.name for way in room.exits))
            for room in rooms
        ),
        ("Room", "Kind", "Exits"),
    )
    about = [paragraph("{}", written(plan.summary))] if plan.summary else []
    return [Heading(plan.name), *about, totals, *more, listing]
