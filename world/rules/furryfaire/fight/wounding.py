"""Applies damage in a fight: Soak, Wounds, and the Death Saves that follow."""

import re

from world.rules.dice import Dice
from world.rules.furryfaire import health
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.attack_pools import Harm
from world.rules.furryfaire.pool import Throw
from world.text.wording import count


def inflict(arena: Arena, who: int, harm: Harm, dice: Dice) -> tuple[str, Throw]:
    """Words such as "3 Wounds (1 soaked)", and the Soak roll."""
    soak = harm.soak.roll(dice)
    wounds = max(0, harm.damage - soak.successes)
    arena.sheets[who] = health.harmed(arena.sheets[who], harm.trait, wounds)
    if not wounds:
        return f"{harm.damage} Damage, all soaked" if harm.damage else "no Damage", soak
    lost = count(wounds, "Wound") if harm.trait == "Health" else f"{wounds} {harm.trait} lost"
    return lost + f" ({soak.successes} soaked)" * bool(soak.successes), soak


def without_soak(sentence: str) -> str | None:
    """One that ends with the words of `inflict`, less their arithmetic. None if it has none."""
    plain = re.sub(r" \(\d+ soaked\)\.$", ".", sentence)
    plain = re.sub(r": \d+ Damage, all soaked\.$", ", but does no harm.", plain)
    return None if plain == sentence else plain


def roll_saves(arena: Arena, who: int, dice: Dice) -> None:
    while arena.sheets[who].body.saves_owed:
        arena.sheets[who], sentence, throw = health.roll_save(arena.sheets[who], dice)
        arena.tell(who, sentence, death_save=throw)
