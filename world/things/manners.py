"""Holds what handling an item and working a door share: who can, and how a thing is named."""

from world.core.actors import Actor
from world.sheets import sheets
from world.text.message import Refusal
from world.text.names import spellings


def the(name: str) -> str:
    """A name with a capital, or with an article of its own, is left as it is."""
    return f"the {name}" if name[0].islower() and len(spellings(name)) == 1 else name


def check_able(actor: Actor) -> None:
    if actor.is_fighting:
        raise Refusal("Not while you are in a fight. See `help fight`.")
    if not sheets.is_awake(actor):
        raise Refusal("Your character is in no state to do that. See `sheet`.")
