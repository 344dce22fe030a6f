"""Asks the other players, and then the dice, whether a prop is at hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from world.core import randomness
from world.core.actors import Actor
from world.core.events import publish
from world.records.models import Entry, Thing
from world.rules import serendipity as rule
from world.scenes import assent, entries
from world.scenes.events import SeekingProp
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Room


def _check(room: Room, item: str) -> None:
    if not room.is_ic:
        raise Refusal("This room is OOC. Serendipity finds props for a scene, in an IC room.")
    if room.scene and room.scene.had_serendipity:
        raise Refusal("Serendipity comes once a scene, and this scene has had its roll.")
    rule.check_prop(item)
    if any(name_key(thing.name) == name_key(item) for thing in room.record.things.all()):
        raise Refusal('"{}" is here already: no roll is needed.', item)


def _modifiers(seeker: Actor, fit: str) -> tuple[tuple[str, int], ...]:
    if answers := publish(SeekingProp(seeker.room, seeker.character)):
        intl, is_lucky, *stat = answers[0]
        return rule.modifiers(fit, intl, is_lucky=is_lucky, stat=stat[0] if stat else "")
    return rule.modifiers(fit)


def request(seeker: Actor, item: str, fit: str) -> None:
    room = seeker.room
    _check(room, item)
    question = (
        f'{seeker.name} hopes to find "{item}" here by Serendipity, rating its fit as {fit}: '
        f"{rule.target(_modifiers(seeker, fit))} or less on 2d10. Do you agree to the roll?"
    )
    _ROLLING.propose(seeker, room.characters, question, item=item, fit=fit)


def call_for(seeker: Actor, item: str, fit: str) -> None:
    """A GM's call needs nobody's assent, and takes the place of any request."""
    _check(seeker.room, item)
    assent.drop(seeker.room, _ROLLING.kind)
    _roll(seeker, {"item": item, "fit": fit})


def _roll(seeker: Actor, details: dict[str, Any]) -> None:
    room, item = seeker.room, details["item"]
    search = rule.search(_modifiers(seeker, details["fit"]), randomness.dice)
    scene = entries.ensure_scene(room)
    scene.change(had_serendipity=True)
    outcome = "It is here, until the scene ends." if search.is_found else "It is not here."
    entries.announce(
        room,
        seeker.character,
        Entry.Kind.SERENDIPITY,
        f'looks for "{item}", needing {search.working}, and rolls {search.roll.working}. {outcome}',
        details={
            "item": item,
            "modifiers": search.modifiers,
            "faces": search.roll.faces,
            "sides": 10,
            "is_found": search.is_found,
        },
    )
    if search.is_found:
        Thing.objects.create(
            room_id=room.id,
            name=item,
            description=f"{seeker.name} found this by Serendipity. It stays until the scene ends.",
            is_prop=True,
            scene=scene,
        )


_ROLLING = assent.MotionKind("serendipity", "the Serendipity roll", _roll, asks_newcomers=True)
