"""Decides which texts someone may read and change. It reads plain models only.

A text that is not for a reader is, to them, just like one that does not exist.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from world.boards.kinds import ANNOUNCEMENT, KINDS, LORE
from world.core import membership
from world.internals.prepared import Prepared
from world.records.models import CharacterRecord, Group, Membership, Reply, Revision, Text
from world.scenes.history.readers import Reader
from world.text.message import Refusal

Audience = Text.Audience
# Neither taken down nor deleted.
STANDING = Q(is_taken_down=False, deleted_by=None)


@dataclass(frozen=True)
class Access:
    """One reader's standing in one Group. With no Group, every player is a member and staff are
    the GMs."""

    reader: Reader
    group: Group | None
    is_member: bool = False
    is_gm: bool = False
    rank_id: int | None = None

    @property
    def sees_group(self) -> bool:
        if self.group is None:
            return True
        if self.group.is_taken_down or (
            self.group.terms.is_adult and not self.reader.sees_adult_groups
        ):
            return False
        return self.reader.account is not None or not self.group.is_by_invitation

    def is_among(self, audience: str, rank_id: int | None) -> bool:
        if audience == Audience.RANK and rank_id and rank_id == self.rank_id:
            return True
        if audience == Audience.MEMBERS and self.is_member:
            return True
        return self.is_gm or (audience == Audience.ANYONE and self.sees_group)

    def may_read(self, text: Text) -> bool:
        """`texts` is the same rule, as a query."""
        is_ignored = text.kind != LORE and text.author_id in self.reader.ignored
        is_gone = text.is_taken_down or text.deleted_by_id is not None
        return self.is_among(text.audience, text.rank_id) and not (is_gone or is_ignored)

    def texts(self, kind: str) -> QuerySet[Text]:
        found = Text.objects.filter(STANDING, group=self.group, kind=kind)
        if not self.sees_group:
            return found.none()
        if not self.is_gm:
            theirs = Q(audience__in=[Audience.ANYONE, *[Audience.MEMBERS] * self.is_member])
            if self.rank_id:
                theirs |= Q(audience=Audience.RANK, rank=self.rank_id)
            found = found.filter(theirs)
        # Lore is the whole Group's work, whoever began a page.
        if kind != LORE and self.reader.ignored:
            found = found.exclude(author__in=self.reader.ignored)
        return found.select_related("author", "group", "rank")

    def replies(self) -> QuerySet[Reply]:
        """To be narrowed to texts that they may read."""
        standing = Reply.objects.filter(is_taken_down=False, is_deleted=False)
        return standing.exclude(author__in=self.reader.ignored)

    def revisions(self, text: Text) -> QuerySet[Revision]:
        """Newest first."""
        found = text.revisions.filter(number__gte=1 if self.is_gm else text.history_from)
        return found.select_related("author").order_by("-number")

    @property
    def is_closed(self) -> bool:
        return bool(self.group and self.group.closed_at)

    def may_start(self, kind: str) -> bool:
        if self.is_closed:
            return False
        return self.is_gm or (self.is_member and self.group is not None and kind != ANNOUNCEMENT)

    def may_reply(self, text: Text) -> bool:
        return not self.is_closed and (self.is_gm or (self.is_member and not text.is_locked))

    def may_manage(self, text: Text) -> bool:
        is_own = text.author_id == self.reader.id
        return self.is_gm or (self.is_member and is_own and not text.is_locked)

    def may_edit(self, text: Text) -> bool:
        """A GM may take a member's post down, but never put words in their mouth."""
        if text.kind == LORE:
            return self.may_start(LORE) and self.may_reply(text)
        is_own_or_nobodys = text.author_id in (self.reader.id, None)
        return is_own_or_nobodys and self.may_manage(text)


@Prepared
def _record(character_id: int) -> QuerySet[CharacterRecord]:
    return CharacterRecord.objects.filter(pk=character_id).select_related("account")


@Prepared
def _standing(character_id: int, group_id: int) -> QuerySet[Membership]:
    return membership.members(Group(pk=group_id)).filter(character=character_id)


def of(character_id: int, group: Group | None) -> Access:
    """It is asked for every inbox that has a text in it."""
    (one,) = _record(character_id)
    return _in_group(one, group, _standing.first(one.pk, group.pk)) if group else _in_game(one)


def of_stranger(group: Group | None) -> Access:
    """A visitor to the site who has not logged in."""
    return Access(Reader(), group)


def of_each(character_ids: Iterable[int], group: Group | None) -> list[Access]:
    found = CharacterRecord.objects.filter(pk__in=character_ids).select_related("account")
    characters = list(found.order_by("pk"))
    if group is None:
        return [_in_game(one) for one in characters]
    members = membership.members(group).filter(character__in=characters)
    standings = {one.character_id: one for one in members}
    return [_in_group(one, group, standings.get(one.pk)) for one in characters]


def _in_game(character: CharacterRecord) -> Access:
    return Access(Reader(character.pk, character.account), None, True, character.account.is_staff)


def _in_group(character: CharacterRecord, group: Group, standing: Membership | None) -> Access:
    reader = Reader(character.pk, character.account)
    is_adult = reader.sees_adult_groups and character.is_adult and not character.is_child
    if group.is_taken_down or (group.terms.is_adult and not is_adult):
        return Access(reader, group)
    leads = group.leader_id == character.pk if group.leader_id else character.account.is_staff
    if standing is None:
        return Access(reader, group, leads, leads)
    rank_id = standing.rank_id
    holds_it = rank_id is not None and membership.holds_rank(character.pk, group.pk, rank_id)
    return Access(reader, group, True, leads or standing.is_gm, rank_id if holds_it else None)


def numbered(character_id: int, kind: str, number: int) -> tuple[Access, Text]:
    found = Text.objects.filter(kind=kind, number=number).select_related("author", "group", "rank")
    if (text := found.first()) and (access := of(character_id, text.group)).may_read(text):
        return access, text
    noun, shelf, *_ = KINDS[kind]
    raise Refusal("There is no {} {} that you can read. `{}` lists them.", noun, number, shelf)
