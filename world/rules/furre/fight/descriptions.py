"""Describes orders and conditions in a few words."""

from world.rules.furre import derived
from world.rules.furre.fight import weaponry
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import ERRANDS, Deed, Order
from world.text.message import Refusal
from world.text.wording import series

_PLAIN = {
    "defend": "go on Full Defense",
    "check": "make a check",
    "drink": "drink a potion",
    "stand": "stand up",
    "unjam": "clear a jam",
    "escape": "try to break free",
    "counter": "grapple back",
    "hold": "wait to cut in",
    "pass": "do nothing",
}


def _deed(bout: Bout, deed: Deed, reader: int | None) -> str:
    def whom(fighter: int | None) -> str:
        if fighter is None or fighter not in bout.fighters:
            return "someone who has left"
        return "you" if fighter == reader else bout.name(fighter)

    match deed.verb:
        case "attack":
            return f"attack {whom(deed.target)}"
        case "heal":
            return "see to a wound" if deed.target == reader else f"heal {whom(deed.target)}"
        case "assist":
            return f"assist {whom(deed.ally)} against {whom(deed.target)}"
        case _:
            return _PLAIN.get(deed.verb, deed.verb)


def gist(bout: Bout, order: Order, reader: int | None) -> str:
    """As much of an order as a declaration commits to, such as "attack you"."""
    deeds = (_deed(bout, deed, reader) for deed in order if deed.verb not in ERRANDS)
    return series(dict.fromkeys(deeds)) or "get ready"


def reason(refusal: Refusal) -> str:
    """As plain text, with whatever can be typed in quotes."""
    spans = refusal.notice.spans
    return "".join(f'"{span.text}"' if span.style == "command" else span.text for span in spans)


def plights(bout: Bout, fighter: int) -> list[str]:
    """What the room can see, besides wounds."""
    stance, victim = bout.stances[fighter], bout.victim_of(fighter)
    if stance.is_out:
        return ["out of the fight"]
    holder = "" if stance.held_by is None else bout.name(stance.held_by)
    held = [item.key for item in derived.held(bout.sheets[fighter])]
    seen = (
        (stance.is_fallen and bout.is_awake(fighter), "on the ground"),
        (holder, f"{'pinned' if stance.is_pinned else 'held'} by {holder}"),
        (victim is not None, "" if victim is None else f"holding {bout.name(victim)}"),
        (stance.is_defending, "on Full Defense"),
        (stance.off_balance, "off balance"),
        (stance.desperate_in_round is not None, "desperate"),
        (any(weaponry.is_jammed(bout, fighter, key) for key in held), "weapon jammed"),
        (any(weaponry.is_unloaded(bout, fighter, key) for key in held), "unloaded"),
        (stance.held_since is not None, "holding a Turn"),
        (bout.is_shielded(fighter), "away"),
    )
    return [words for is_so, words in seen if is_so]
