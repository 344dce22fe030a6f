"""Short ways to a character, a scripted roll and the text that a player would read."""

from datetime import date

from world.rules.furre import FURRE
from world.text.terminal import Screen, draw

TODAY = date(2025, 3, 1)
STATS = "stats PHYS=11 DEFT=12 INTL=10 WILL=9"


def do(sheet, *lines, options=None):
    for line in lines:
        verb, _, rest = line.partition(" ")
        if verb in ("buy", "sell", "wield", "wear", "remove"):
            sheet = getattr(FURRE, verb)(sheet, rest).sheet
        else:
            sheet = FURRE.edit(sheet, line, options or {}).sheet
    return sheet


def draft(*lines, options=None):
    return do(FURRE.blank(options or {}), *lines, options=options)


def adjusted(sheet, *changes):
    for change in changes:
        sheet = FURRE.adjust(sheet, change).sheet
    return sheet


def hero(*changes, then=()):
    """A finished Canine (PHYS 11, DEFT 12, INTL 10, WILL 9; 13 hit points), changed by a GM."""
    finished = FURRE.finish(draft("type Canine", STATS), {}).sheet
    return do(adjusted(finished, *changes), *then)


def dice(*faces):
    """Fails if more dice are rolled than were scripted."""
    remaining = list(faces)

    def roll(sides):
        assert sides == 10
        return remaining.pop(0)

    return roll


def lines(blocks, **screen):
    return draw(blocks, Screen(**screen))


def text(blocks):
    return " ".join(" ".join(lines(blocks)).split())
