"""Lets a Group, its Charter's words, its ranks and its questions be reported and taken down."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

import msgspec

from world.core import Publishable, Published, lookup, membership
from world.dreams import travel
from world.groups import applications, requests, seals
from world.records import by_name
from world.records.models import Group, Rank, Request
from world.scenes import scenes
from world.text.names import pick

if TYPE_CHECKING:
    from world.core.protocols import Character

_FREE_TERMS = ("text", "reading", "themes", "language", "rating")
_APPLICATIONS_QUOTED = 5


class _Wording:
    """What a leader words freely. A change to it here does not ask members to accept again."""

    def __init__(self, group: Group) -> None:
        self._group = group
        self.said = {name: getattr(group.terms, name) for name in _FREE_TERMS}
        self.said["continuity"] = group.continuity
        vars(self).update(self.said)

    def change(self, **values: str) -> None:
        group = self._group
        continuity = values.pop("continuity", group.continuity)
        group.terms = msgspec.structs.replace(group.terms, **values)
        group.change(continuity=continuity, charter=msgspec.to_builtins(group.terms))

    def __str__(self) -> str:
        return "\n".join(filter(None, self.said.values()))


def _find(viewer: Character, typed: str) -> int | None:
    is_staff = viewer.player.has_staff_rights
    among = Group.objects.all() if is_staff else membership.visible(viewer)
    group = pick(typed, by_name.candidates(among, typed), lambda one: [one.name])
    return group.pk if group else None


def _load_group(pk: int) -> Published:
    group = lookup.group(pk)
    return Published(
        label=f"the Group {group.name}",
        text=f"{group.name}\n{_Wording(group)}".strip(),
        author_id=group.leader_id,
        also_told=list(membership.members(group).values_list("character_id", flat=True)),
        record=group,
        blanks={"is_taken_down": True},
    )


def _clear(pk: int, is_down: bool) -> None:
    for dream in seals.dreams_of(lookup.group(pk)) if is_down else ():
        scenes.end_all_in(dream, ", as staff take the Group down")
        travel.review(dream.occupants)


def _load_charter(pk: int) -> Published:
    group = lookup.group(pk)
    wording = _Wording(group)
    return Published(
        label=f"the words of the Charter of {group.name}",
        text=str(wording),
        author_id=group.leader_id,
        record=wording,
        blanks=dict.fromkeys(wording.said, ""),
    )


def _find_rank(viewer: Character, typed: str) -> int | None:
    group_name, _, name = typed.rpartition("/")
    group = membership.find(viewer, group_name)
    may_see = viewer.player.has_staff_rights or membership.is_insider(viewer, group)
    rank = pick(name, group.ranks.all(), lambda one: [one.name]) if may_see else None
    return rank.pk if rank else None


def _load_rank(pk: int) -> Published | None:
    """Its key stays, so its locks still open."""
    if (rank := Rank.objects.filter(pk=pk).select_related("group").first()) is None:
        return None
    return Published(
        label=f"the name of a rank of {rank.group.name}",
        text=rank.name,
        author_id=rank.group.leader_id,
        group_id=rank.group_id,
        record=rank,
        blanks={"name": f"Rank {pk}"},
    )


def _find_questions(viewer: Character, typed: str) -> int | None:
    group = membership.find(viewer, typed)
    return group.pk if group.questions else None


def _load_questions(pk: int) -> Published:
    group = lookup.group(pk)
    return Published(
        label=f"the questions that {group.name} asks applicants",
        text="\n".join(applications.numbered_questions(group)),
        author_id=group.leader_id,
        group_id=pk,
        record=group,
        blanks={"questions": []},
    )


KINDS = [
    Publishable(
        name="group",
        usage="NAME",
        find=_find,
        load=_load_group,
        changed=_clear,
        outlives_author=True,
    ),
    Publishable(
        name="charter", usage="GROUP", find=_find, load=_load_charter, outlives_author=True
    ),
    Publishable(
        name="rank", usage="GROUP/RANK", find=_find_rank, load=_load_rank, outlives_author=True
    ),
    Publishable(name="questions", usage="GROUP", find=_find_questions, load=_load_questions),
]


def evidence(
    reporter: Character, accused: Character, group: Group | None
) -> list[tuple[datetime, str]]:
    """Applications that the accused made to a Group of which the reporter is a GM."""
    theirs = [one for one in membership.run_by(reporter) if group in (None, one)]
    made = Request.objects.filter(kind=requests.APPLICATION, author=accused.id, group__in=theirs)
    return [
        (at, f"{accused.name} applied to {name}: {text}")
        for at, name, text in made.order_by("-pk").values_list("at", "group__name", "text")[
            :_APPLICATIONS_QUOTED
        ]
    ]
