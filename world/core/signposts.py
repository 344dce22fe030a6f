"""Finds the places that hints and the help may send a newcomer to, since staff can retire any.

It reads plain models, so any thread may call it.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from world.internals.prepared import Prepared
from world.records.filters import NOT_DELETED
from world.records.models import DreamRecord, Exit, Group, Npc, RoomRecord
from world.rules.charter import NO_RULES
from world.text.message import Span, fill

_FIRST_TOWN, MYSTERY = "tavern", "fogbell"


def _is_for_anyone(dream: DreamRecord) -> bool:
    group = dream.group
    if group and (group.is_by_invitation or group.terms.is_adult):
        return False
    return dream.is_open and not (group and (group.closed_at or group.is_taken_down))


@Prepared
def _foyer() -> QuerySet[DreamRecord, int | None]:
    return DreamRecord.foyers().values_list("entry", flat=True)[:1]


@Prepared
def _ways_out(room_id: int) -> QuerySet[Exit]:
    in_sight = Exit.objects.filter(room=room_id, to_dream__isnull=False, is_hidden=False)
    return in_sight.select_related("to_dream__group")


@Prepared
def _first_world() -> QuerySet[DreamRecord]:
    # SQLite takes the index for a range, and not for "is not null".
    laid_down = DreamRecord.objects.filter(starter__gt="", is_foyer=False)
    return laid_down.filter(Q(starter=_FIRST_TOWN) | Q(group__isnull=False)).select_related("group")


def _places() -> list[DreamRecord]:
    """Those that the foyer's exits lead to, in their order, and then the first world's."""
    linked = [way.to_dream for way in _ways_out(_foyer.first() or 0) if not way.is_locked]
    first = sorted(_first_world(), key=lambda one: one.pk)
    return [one for one in (*linked, *first) if one and _is_for_anyone(one)]


def town() -> str | None:
    """The name of the Dream in which to start playing."""
    return next((one.name for one in _places()), None)


def mystery() -> str | None:
    """The name of the Dream that can be played alone."""
    dream = DreamRecord.objects.filter(starter=MYSTERY).select_related("group").first()
    return dream.name if dream and _is_for_anyone(dream) else None


def to_rules() -> tuple[Span, ...]:
    """A sentence to add to a refusal where there are no rules, if anywhere has some."""
    for dream in _places():
        if dream.group and dream.group.terms.rules != NO_RULES:
            return fill(" To play by rules, try `goto {}`, or see `dreams`.", dream.name)
    return ()


def where(room: RoomRecord) -> str:
    """For the middle of a sentence."""
    return f"the {room.name.removeprefix('The ')}, in {room.dream.name}"


def to_sparring() -> str:
    """A sentence that says where the sparring partners are, if there are any."""
    partners = Npc.objects.filter(is_sparring_partner__in=[True], room__is_removed=False).order_by(
        "pk"
    )
    yards = [
        where(npc.room)
        for npc in partners.select_related("room__dream__group")
        if npc.room
        and (group := npc.room.dream.group)
        and (group.pk, group.terms.rules) == (npc.group_id, npc.rules)
        and _is_for_anyone(npc.room.dream)
    ]
    if not yards:
        return ""
    return f"To learn with no lasting harm, attack the sparring partner at {', or '.join(yards)}."


def for_help() -> dict[str, str]:
    """What fills the blanks in the help's pages."""
    return {"town": town() or "DREAM", "sparring": to_sparring()}


def retired_groups() -> QuerySet[Group]:
    """Staff's Groups that retiring has left with nowhere to play. They are kept, but not listed."""
    standing = DreamRecord.objects.filter(
        NOT_DELETED, group=OuterRef("pk"), is_retired=False, is_stage=False
    )
    bereft = Group.objects.filter(leader=None, dreams__is_retired=True)
    return bereft.exclude(Exists(standing))
