"""Decides which calls a character may see. It reads plain models only."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from world.core import configured
from world.records.filters import IN_AN_ADULT_GROUP, unset
from world.records.models import AccountRecord, Call, CharacterRecord, Group, Membership

_BY_AN_ADULT = Q(caller__is_adult=True, caller__is_child=False, caller__account__is_adult=True)


def groups_open_to(character: CharacterRecord, account: AccountRecord) -> QuerySet[Group]:
    """`membership.why_not_admitted`, for every Group in one query."""
    standings = Membership.objects.filter(character=character)
    welcome = standings.filter(Q(accepted_version__isnull=False) | Q(is_invited=True))
    removed = standings.filter(is_removed=True)
    admits = Q(leader=character) | Q(pk__in=welcome.values("group"))
    admits |= Q(is_by_invitation=False) & ~Q(pk__in=removed.values("group"))
    if account.is_staff:
        admits |= Q(leader=None)
    groups = Group.objects.filter(admits, is_taken_down=False, closed_at=None)
    is_adult = account.is_adult and character.is_adult and not character.is_child
    if is_adult and configured.config().adult_groups:
        return groups
    return groups.exclude(charter__kind="adult")


def readable(character: CharacterRecord, account: AccountRecord) -> QuerySet[Call]:
    """Open or closed, and whoever is ignored."""
    is_admitted = Exists(groups_open_to(character, account).filter(pk=OuterRef("group")))
    calls = Call.objects.filter(Q(unset("group")) | Q(is_admitted))
    return calls.select_related("caller", "group")


def board(character: CharacterRecord, account: AccountRecord) -> QuerySet[Call]:
    """Others' open calls, by day and then by name.

    Only an ignored character's own calls are left out. To leave out those of their player's other
    characters, or of a muted player, would show who shares an account.
    """
    calls = readable(character, account).filter(
        ~IN_AN_ADULT_GROUP | _BY_AN_ADULT, is_open__in=[True]
    )
    others = calls.exclude(caller=character).exclude(caller__in=account.ignores.all())
    return others.order_by("-changed_on", "caller__key", "number")


def own(character_id: int) -> QuerySet[Call]:
    calls = Call.objects.filter(caller=character_id).select_related("caller", "group")
    return calls.order_by("-is_open", "-changed_on", "number")
