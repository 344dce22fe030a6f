"""Lists the rulings that a Group can set with `group option`, and reads them for a sheet."""

from world.rules.furryfaire.sheet import Sheet
from world.text.message import Refusal
from world.text.wording import series

# The first of each is the default. The chapter's row for Skill 10 reads 14-16, as the one above.
CHOICES = {"ammunition": ("uncounted", "counted"), "routine10": ("18", "16", "14")}


def chosen(name: str, typed: str) -> str:
    if (value := typed.strip().lower()) not in CHOICES[name]:
        raise Refusal("`{}` is {}.", name, series(CHOICES[name], "or"))
    return value


def _in_force(sheet: Sheet, name: str) -> str:
    return sheet.catalog.options.get(name, CHOICES[name][0])


def counts_ammunition(sheet: Sheet) -> bool:
    return _in_force(sheet, "ammunition") == "counted"


def routine_at_ten(sheet: Sheet) -> int:
    return int(_in_force(sheet, "routine10"))
