"""Answers whether a character belongs to a Group, leads it, is its GM, or may see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from world.core import configured, lookup, online
from world.internals.prepared import Prepared
from world.records import by_name
from world.records.models import AccountRecord, CharacterRecord, Group, Membership, Rank
from world.rules.charter import cool_in_force
from world.text.message import Notice, Refusal, fill, notice
from world.text.names import TITLE_LIMIT, name_key, pick

if TYPE_CHECKING:
    from world.core.protocols import Character


@Prepared
def _membership(character_id: int, group_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(group_id=group_id, character_id=character_id)


@Prepared
def _led_or_appointed(character_id: int) -> QuerySet[Group]:
    appointed = Membership.objects.filter(character_id=character_id, is_gm=True).values("group")
    return Group.objects.filter(Q(leader_id=character_id) | Q(pk__in=appointed))


def of(character: Character, group: Group) -> Membership:
    """Unsaved, if they have never had to do with it."""
    found = _membership.first(character.id, group.pk)
    return found or Membership(group=group, character_id=character.id)


def as_read(character: Character, group: Group) -> Membership:
    """For what is asked on every pose or Turn. Never change this copy."""
    if group.pk not in character.memberships_read:
        character.memberships_read[group.pk] = of(character, group)
    return character.memberships_read[group.pk]


@receiver((post_save, post_delete), sender=Membership)
def _read_afresh(instance: Membership, **_: object) -> None:
    lookup.character(instance.character_id).memberships_read.pop(instance.group_id, None)


def members(group: Group) -> QuerySet[Membership]:
    return Membership.objects.filter(group=group, accepted_version__isnull=False)


def everyone_in(group: Group) -> list[Character]:
    return [lookup.character(pk) for pk in members(group).values_list("character_id", flat=True)]


def connected(group: Group) -> list[Character]:
    ids = set(members(group).values_list("character_id", flat=True))
    return [one for one in online.connected() if one.id in ids and is_old_enough(one, group)]


def sees_adult_groups(character: Character) -> bool:
    return configured.config().adult_groups and character.player.record.is_adult


def can_see(character: Character, group: Group) -> bool:
    return not group.is_taken_down and (not group.terms.is_adult or sees_adult_groups(character))


def is_old_enough(character: Character, group: Group) -> bool:
    """Every right in a Group rests on this, so it also fails while the Group is taken down."""
    if group.is_taken_down:
        return False
    is_adult = character.record.is_adult and not character.record.is_child
    return not group.terms.is_adult or (sees_adult_groups(character) and is_adult)


def belongs(character: Character, group: Group) -> bool:
    is_member = of(character, group).accepted_version is not None
    return is_member and is_old_enough(character, group)


def holds_rank(character_id: int, group_id: int, rank_id: int) -> bool:
    """It reads plain models only, so any thread may ask."""
    standing = Membership.objects.filter(character_id=character_id, group_id=group_id)
    return standing.filter(rank_id=rank_id, accepted_version__isnull=False).exists()


def leads(character: Character, group: Group) -> bool:
    if group.leader_id is None:
        return character.player.has_staff_rights
    return bool(group.leader_id == character.id)


def is_gm(character: Character, group: Group) -> bool:
    """Its leader is one too."""
    if not is_old_enough(character, group):
        return False
    if leads(character, group):
        return True
    # It is asked of everyone who watches a fight.
    standing = as_read(character, group)
    return standing.is_gm and standing.accepted_version is not None


def gms_among(characters: list[Character], group: Group | None) -> set[int]:
    """Their ids, without asking of each in a room whether they are staff."""
    if group is None:
        return set()
    if group.leader_id is None and len(characters) > 1:
        accounts = AccountRecord.objects.filter(pk__in=[one.player.id for one in characters])
        staff = set(accounts.filter(is_staff=True).values_list("pk", flat=True))
        characters = [
            one for one in characters if one.player.id in staff or as_read(one, group).is_gm
        ]
    return {one.id for one in characters if is_gm(one, group)}


def check_gm(character: Character, group: Group) -> None:
    if not is_gm(character, group):
        raise Refusal(
            "Only the GMs of {} may do that. To ask them, see `help request`.", group.name
        )


def check_open(group: Group) -> None:
    if group.closed_at:
        raise Refusal("{} is closed, so nothing in it can be added or changed.", group.name)


def check_leader(character: Character, group: Group) -> None:
    """For any change that is the leader's to make."""
    if not leads(character, group):
        raise Refusal("Only the leader of {} may do that.", group.name)
    check_open(group)


def run_by(character: Character) -> list[Group]:
    """The Groups that the character is a GM of."""
    theirs = _led_or_appointed(character.id)
    if character.player.has_staff_rights:
        theirs += Group.objects.filter(leader=None).exclude(pk__in=[one.pk for one in theirs])
    return [group for group in theirs if is_gm(character, group)]


def staff() -> list[Character]:
    theirs = CharacterRecord.objects.filter(account__is_staff__in=[True])
    return [lookup.character(pk) for pk in sorted(theirs.values_list("pk", flat=True))]


def gms(group: Group) -> list[Character]:
    appointed = members(group).filter(is_gm=True).values_list("character_id", flat=True)
    leaders = [lookup.character(group.leader_id)] if group.leader_id else staff()
    everyone = dict.fromkeys([*leaders, *map(lookup.character, appointed)])
    return [one for one in everyone if is_old_enough(one, group)]


def why_not_admitted(character: Character, group: Group) -> Notice | None:
    """Why the Charter would not even be offered."""
    if group.is_taken_down:
        return notice("Staff have taken that Group down.", tone="refusal")
    if group.terms.is_adult and character.record.is_child:
        return notice("A character who is a child on any sheet is never admitted.", tone="refusal")
    if not is_old_enough(character, group):
        return notice(
            "An Adult Group admits only characters who are declared adults. See `help adult`.",
            tone="refusal",
        )
    standing = of(character, group)
    if group.closed_at and not standing.accepted_version:
        return notice("{} is closed, and admits nobody.", group.name, tone="refusal")
    if leads(character, group) or standing.accepted_version or standing.is_invited:
        return None
    if standing.is_removed or group.is_by_invitation:
        return notice(
            "{} admits you only if one of its GMs invites you.{}",
            group.name,
            () if standing.is_removed else fill(" To ask, type `group apply {}`.", group.name),
            tone="refusal",
        )
    return None


def has_accepted(character: Character, group: Group) -> bool:
    return of(character, group).accepted_version == group.charter_version


def has_waived(character: Character, group: Group, *, needs_consent: bool) -> bool:
    """Terms that do without consent bind only those who have accepted them."""
    return not needs_consent and has_accepted(character, group)


def accept(character: Character, group: Group) -> None:
    standing = of(character, group)
    standing.accepted_version, standing.accepted_cool = group.charter_version, group.terms.cool
    standing.save()


def cool_for(character: Character, group: Group) -> int:
    return cool_in_force(group.terms.cool, as_read(character, group).accepted_cool)


def is_visible(character: Character, path: str = "") -> Q:
    """`can_see`, as a filter on Groups, or on rows that reach theirs by that path."""
    stands = Q((f"{path}is_taken_down", False))
    return (
        stands if sees_adult_groups(character) else stands & ~Q((f"{path}charter__kind", "adult"))
    )


def visible(character: Character) -> QuerySet[Group]:
    return Group.objects.filter(is_visible(character)).order_by("key")


def visible_groups(character: Character) -> list[Group]:
    return list(visible(character))


def current_key(key: str) -> str:
    """The key of the Group that once had this one, or else the same. Any thread may ask."""
    return Group.objects.filter(former_names__key=key).values_list("key", flat=True).first() or key


def find(character: Character, name: str, among: list[Group] | None = None) -> Group:
    """With no name, the Group whose Continuity the character stands in."""
    if not name.strip():
        if group := character.room.dream.group:
            return group
        raise Refusal("This place belongs to no Group. Name one: `groups` lists them.")
    key = current_key(name_key(name))
    choices = among or by_name.candidates(visible(character), key)
    found = next((group for group in choices if group.key == key), None)
    found = found or pick(name, choices, lambda group: [group.name])
    if found is None:
        raise Refusal('There is no Group called "{}". See `groups`.', name[:TITLE_LIMIT])
    return lookup.group(found.pk)


def is_insider(character: Character, group: Group) -> bool:
    return belongs(character, group) or is_gm(character, group)


def check_insider(character: Character, group: Group) -> None:
    if not is_insider(character, group):
        raise Refusal("Only the members of {} can see its roster and its ranks.", group.name)


def find_rank(character: Character, group: Group, name: str) -> Rank:
    """By its whole name, since a rank opens doors."""
    check_insider(character, group)
    key = name_key(name)
    if rank := next((one for one in group.ranks.all() if name_key(one.name) == key), None):
        return rank
    raise Refusal(
        '{} has no rank called "{}". See `group ranks {}`.',
        group.name,
        name[:TITLE_LIMIT],
        group.name,
    )


def joined(character: Character) -> QuerySet[Group]:
    return Group.objects.filter(
        memberships__character_id=character.id, memberships__accepted_version__isnull=False
    )
