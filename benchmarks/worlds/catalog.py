"""A large catalog, put into whichever Dreamhall game Django has open."""

from itertools import cycle, islice

from benchmarks.worlds.plan import name
from world.catalog.storing import restamp
from world.core import rule_systems
from world.core.protocols import Room
from world.records.models import HouseEntry
from world.rules.catalog.amending import Amendment


def add_house_entries(room: Room, number: int) -> None:
    """Copies of the book's entries in turn, but for the kinds that a Group can have few of."""
    group = room.dream.group
    assert group
    system = rule_systems.of(group)
    book, amendment = system.catalog, Amendment(system, lambda key: False)
    printed = [e for e in book.entries.values() if e.is_offered and book.kind_of(e).most >= number]
    for serial, entry in enumerate(islice(cycle(printed), number)):
        amendment.add(book.kind_of(entry), f"Old {name(serial)}", {}, like=entry)
    house = amendment.finish().house.values()
    assert len(house) == number
    HouseEntry.objects.bulk_create(
        HouseEntry(
            group=group, rules=system.key, kind=e.kind, key=e.key, name=e.name, figures=e.values
        )
        for e in house
    )
    restamp(group)
