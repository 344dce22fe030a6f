"""Says who a GM's party is: whom `all` means, and whom the GM's screen lists."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Q

from world.core import clock, lookup, online, rule_systems
from world.core.actors import Actor
from world.records.models import Witness
from world.sheets import gm_sheets, sheets
from world.text.message import Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character

MOST = 20
_LATELY = timedelta(hours=1)


def check_size(size: int) -> None:
    if size > MOST:
        raise Refusal("That is {} at once, and the limit is {}. Name fewer.", size, MOST)


def here(gm: Actor) -> list[Character]:
    others = (one for one in gm.room.characters if one.id != gm.id)
    return online.listed_for(gm.character, others)


def with_sheets(gm: Actor) -> list[Character]:
    """The GM is told of any who have none, so that nobody is passed over unnoticed."""
    rule_systems.of(gm.group)
    present = here(gm)
    playing = [one for one in present if sheets.in_play(gm.beside(one))]
    if not playing:
        raise Refusal("Nobody else here has a finished sheet.")
    check_size(len(playing))
    if left_out := [one.name for one in present if one not in playing]:
        gm.tell(notice("Left out, with no finished sheet: {}.", series(left_out)))
    return playing


def elsewhere(gm: Actor) -> list[Character]:
    """Those online who have lately shared a live scene of this Continuity with the GM."""
    shared = Witness.objects.filter(
        Q(scene__ended_at=None) | Q(scene__ended_at__gt=clock.now() - _LATELY),
        character_id=gm.id,
        saw_story=True,
        scene__group=gm_sheets.group_run_by(gm),
        scene__room__dream__is_stage=False,
    )
    beside = Witness.objects.filter(scene__in=shared.values("scene"), saw_story=True)
    ids = filter(online.is_played, set(beside.values_list("character_id", flat=True)))
    away = [one for one in lookup.characters(ids) if one.room != gm.room]
    if not (found := online.listed_for(gm.character, away)):
        raise Refusal("Nobody from your recent scenes is online and elsewhere. Summon by name.")
    check_size(len(found))
    return found
