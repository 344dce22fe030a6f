"""Defines what all capabilities share: refusing in their system's name, and storing as JSON."""

import msgspec

from world.rules.catalog import Catalog, bound_to
from world.rules.catalog.book import NO_BOOK
from world.rules.results import Details
from world.text.message import Refusal


class Capability:
    # The rule system's name, which `RuleSystem` fills in.
    name: str
    # The book's entries, with a Group's on top and its options. `RuleSystem` fills it in.
    catalog: Catalog = NO_BOOK.catalog

    def no_rules_for(self, subject: str) -> Refusal:
        return Refusal("{} has no rules for {}.", self.name, subject)


def as_json(value: object) -> Details:
    """By way of JSON's text, so that it equals what a database gives back: lists, never tuples."""
    try:
        text = msgspec.json.encode(value)
    except TypeError:
        # It carries a Group's catalog. Most do not, and looking for one is slow.
        text = msgspec.json.encode(bound_to(None, value))
    stored: Details = msgspec.json.decode(text)
    return stored
