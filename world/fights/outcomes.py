"""Lets a fight go on, where its Charter has had it wait for the pose of whoever was struck at."""

from world.core import clock, lookup, online
from world.core.actors import Actor
from world.fights.bouts import Bout, bout_in
from world.records.models import Fight
from world.text.message import notice


def posed(author: Actor) -> None:
    fight = author.room.fight
    if fight and author.id in fight.poses_owed:
        bout = Bout(fight)
        bout.excuse([author.id])
        bout.prompt(again_for=author.character)


def overdue() -> list[int]:
    """The ids of the rooms whose fights have waited long enough."""
    late = Fight.objects.filter(is_over=False, poses_due__lte=clock.now())
    return list(late.values_list("room_id", flat=True))


def stop_waiting(room_id: int) -> None:
    if bout := bout_in(lookup.room(room_id)):
        if bout.is_held:
            online.tell_in(bout.room, notice("The fight waits no longer."), only=bout.players)
        bout.excuse(bout.record.poses_owed)
        bout.prompt()
