"""A rule system's gear, species and the like as data, and a Group's changes to them.

docs/developers/rule-systems.md shows how a system declares its own.
"""

from world.rules.catalog.book import Book
from world.rules.catalog.bound import Bound, bound_to
from world.rules.catalog.catalog import Catalog, Entries, per_catalog
from world.rules.catalog.fields import Amount, Choice, Link, Many, Number, Switch, Text
from world.rules.catalog.kinds import Kind

__all__ = [
    "Amount",
    "Book",
    "Bound",
    "Catalog",
    "Choice",
    "Entries",
    "Kind",
    "Link",
    "Many",
    "Number",
    "Switch",
    "Text",
    "bound_to",
    "per_catalog",
]
