"""Checks that a Group's name is free, and renames a Group. Its former names go on meaning it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q

from world.core import audit_log, membership, muting, online
from world.core.panels import stale
from world.dreams import locks
from world.records.by_name import Lookalikes
from world.records.models import Channel, FormerGroupName, Group
from world.text.message import Notice, Refusal, notice
from world.text.names import likenesses, name_key, title

if TYPE_CHECKING:
    from world.core.protocols import Character

MOST_FORMER_NAMES = 10
_NAMES, _FORMER_NAMES = Lookalikes(Group.objects.all()), Lookalikes(FormerGroupName.objects.all())


def check_free(name: str, group: Group | None = None) -> None:
    """A Group may take back a name of its own."""
    pk = group.pk if group else 0
    channels = Channel.objects.filter(Q(group=None) | Q(group=pk, is_ic=True, is_closed=False))
    taken = (*channels.values_list("name", flat=True), "none", "staff", "game")
    if (
        any(likenesses(name) & likenesses(other) for other in taken)
        or _NAMES.has_any(name, Group.objects.exclude(pk=pk))
        or _FORMER_NAMES.has_any(name, FormerGroupName.objects.exclude(group=pk))
    ):
        raise Refusal("The name {} is not available. Choose another.", name)


def rename(leader: Character, group: Group, typed: str) -> Notice:
    membership.check_leader(leader, group)
    muting.check(leader)
    old, new = group.name, title(typed, "a Group")
    if new == old:
        raise Refusal("It is called {} already.", old)
    check_free(new, group)
    if (key := name_key(new)) != group.key:
        group.former_names.filter(key=key).delete()
        if group.former_names.count() >= MOST_FORMER_NAMES:
            raise Refusal(
                "A Group can leave {} names behind. It may still go back to one of them.",
                MOST_FORMER_NAMES,
            )
        group.former_names.create(name=old, key=group.key)
    group.change(name=new, key=key)
    group.channels.filter(is_ic=False).update(name=new)
    locks.follow_group(group, old)
    stale.group(group.pk, stale.EVERYTHING)
    audit_log.note_for_members(leader, group, f"renamed {old} to {new}")
    told = notice("{} is now called {}, and so is its channel.", old, new)
    online.tell_all((one for one in membership.connected(group) if one != leader), told)
    return notice("{} Links, locks and Dream files with the old name still work.", told.spans)
