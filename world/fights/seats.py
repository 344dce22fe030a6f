"""Keeps those who are in a fight with its live record, since each Turn and panel needs them."""

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from world.core import lookup
from world.internals.prepared import Prepared
from world.records.models import Combatant, Fight, Npc


@Prepared
def _combatants(fight_id: int) -> QuerySet[Combatant]:
    return Combatant.objects.filter(fight_id=fight_id, has_left=False).select_related("npc")


def of(fight: Fight) -> list[Combatant]:
    if fight.seated is None:
        fight.seated = _combatants(fight.pk)
    return [one for one in fight.seated if not one.has_left]


def note_saved(fight: Fight, saved: Combatant | Npc) -> None:
    """If it is not the copy that is kept, they are all read afresh."""
    if not any(saved is one or saved is one.npc for one in fight.seated or ()):
        fight.seated = None


@receiver(post_save, sender=Npc)
def _npc_saved(instance: Npc, created: bool, **_: object) -> None:
    if not created and instance.room_id and (fight := lookup.room(instance.room_id).fight):
        note_saved(fight, instance)
