"""Lists and describes Groups and their Charters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.core import configured, membership, rule_systems, signposts
from world.dreams import doors
from world.groups import roster
from world.records import by_name
from world.records.by_name import LISTED
from world.records.models import Group
from world.rules.charter import KINDS, explain_cool, explain_terms
from world.text.message import Block, Heading, Paragraph, notice, paragraph, table, written
from world.text.names import matches, name_key
from world.text.wording import count

if TYPE_CHECKING:
    from world.core.protocols import Character

_MEMBERS_NAMED = 60


def introduction(group: Group) -> Paragraph:
    kind = KINDS[group.terms.kind]
    admits = (
        "only those whom it invites" if group.is_by_invitation else "whoever accepts its Charter"
    )
    return paragraph(
        "{} {} Group, led by {}{}. It {}.",
        "An" if kind[0] == "A" else "A",
        kind,
        group.leader.name if group.leader else "staff",
        f", in the {group.continuity} Continuity" if group.continuity else "",
        "is closed" if group.closed_at else f"admits {admits}",
    )


def show(reader: Character, group: Group) -> list[Block]:
    terms = group.terms
    blocks: list[Block] = [Heading(f"Charter of {group.name}"), introduction(group)]
    if terms.text:
        blocks += [Paragraph(), paragraph("{}", written(terms.text))]
    blocks += [Paragraph(), table(explain_terms(terms, rule_systems.name_of(terms.rules)))]
    binding = membership.cool_for(reader, group)
    if binding < terms.cool and membership.belongs(reader, group):
        blocks.append(notice("Until you accept these terms, yours is {}", explain_cool(binding)))
    return blocks


def listing(character: Character, word: str = "") -> list[Block]:
    """Of many, the character's own and the first of the rest."""
    mine = set(membership.joined(character).values_list("pk", flat=True))
    retired = set(signposts.retired_groups().values_list("pk", flat=True)) - mine
    listed = membership.visible(character).filter(closed_at=None).exclude(pk__in=retired)
    if word:
        found = matches(word, by_name.candidates(listed, word), lambda one: [one.name])
        found, more = found[:LISTED], " More are not shown." * (len(found) > LISTED)
    else:
        found = sorted({*listed.filter(pk__in=mine), *listed[:LISTED]}, key=lambda one: one.key)
        more = by_name.not_shown(len(found), listed)
    rows = [
        (
            group.name,
            KINDS[group.terms.kind],
            rule_systems.name_of(group.terms.rules),
            f"Cool {group.terms.cool}",
            "you are in it" if group.pk in mine else "by invitation" * group.is_by_invitation,
        )
        for group in found
    ]
    if word and not rows:
        return [notice("No Group has such a name. Type `groups` for a list.")]
    if not rows:
        return [notice("There are no Groups yet. `group new NAME` founds one.")]
    hint = notice("Type `group NAME`, `charter NAME` or `group new NAME`.")
    if more:
        everyone = configured.page_address("/groups/")
        hint = notice("{}{} Search with `groups WORD`, or see {}", hint.spans, more, everyone)
    return [Heading("Groups"), table(rows, ("Group", "Kind", "Rules", "Level", "")), hint]


def describe(character: Character, group: Group) -> list[Block]:
    members = membership.members(group).order_by("character__key")
    names = list(members.values_list("character__name", "is_gm"))
    roll_call = count(len(names), "character")
    if len(names) <= _MEMBERS_NAMED and membership.is_insider(character, group):
        known, unknown = roster.read(character, group)
        unmet = [count(unknown, "stranger")] * bool(unknown)
        roll_call = ", ".join([*sorted((one.name for one in known), key=name_key), *unmet])
    rows = [
        ("GMs:", ", ".join(name for name, is_gm in names if is_gm)),
        ("Members:", roll_call),
        ("Dreams:", ", ".join(one.name for one in doors.known_dreams(character, group=group))),
    ]
    hint = notice("Read its terms with `charter {}`.", group.name)
    if membership.is_insider(character, group):
        hint = notice("{} `group roster {}` shows who holds what rank.", hint.spans, group.name)
    elif group.is_by_invitation and not group.closed_at:
        hint = notice("{} To ask to join, type `group apply {}`.", hint.spans, group.name)
    return [Heading(group.name), introduction(group), table(r for r in rows if r[1]), hint]
