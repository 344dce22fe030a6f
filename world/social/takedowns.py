"""Takes a published thing down and puts it back, on the record. Nothing is destroyed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from world.core import Published, audit_log, clock, lookup, membership, news
from world.records.models import CharacterRecord, Takedown
from world.social import publications
from world.social.publications import Found
from world.text.message import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Refusal,
    Value,
    fill,
    notice,
    paragraph,
    table,
    written,
)
from world.text.wording import because, excerpt, moment

if TYPE_CHECKING:
    from world.core.protocols import Character

LISTED = 50
_MOST_TOLD = 100


def may_take_down(character: Character, found: Found) -> bool:
    return character.player.has_staff_rights or found.is_run_by(character)


def _blanked(thing: Published) -> set[str]:
    return {name for name, blank in thing.blanks.items() if getattr(thing.record, name) == blank}


def standing(found: Found) -> Takedown | None:
    """What holds it down. Words written since, in place of a blank, are not down."""
    if _blanked(found.thing) != set(found.thing.blanks):
        return None
    return Takedown.objects.filter(kind=found.kind.name, subject=found.pk).order_by("pk").last()


def check_up(kind: str, pk: int) -> None:
    """For a change that must wait while the thing is down."""
    if down := Takedown.objects.filter(kind=kind, subject=pk).first():
        raise Refusal("That has been taken down, so nothing was done. See `takedown {}`.", down.pk)


def _record(actor: Character, found: Found, down: Takedown, deed: str, hint: Value = "") -> None:
    ids = dict.fromkeys(filter(None, [found.thing.author_id, *found.thing.also_told]))
    affected = lookup.characters(list(ids)[:_MOST_TOLD])
    is_as_gm = down.group_id and not actor.player.has_staff_rights
    group = down.group if is_as_gm else None
    audit_log.note(actor, group, deed, affected)
    office = f"a GM of {group.name}" if group else "of the staff"
    told = notice("{}, {}, {}.{}", actor.name, office, written(deed), hint)
    for one in affected:
        if one != actor:
            news.send(one, told)


def take_down(actor: Character, found: Found, reason: str) -> Notice:
    """What staff take down, even from a GM's hands, only staff can put back."""
    kind, pk, thing = found
    is_staff = actor.player.has_staff_rights
    if not may_take_down(actor, found):
        raise Refusal("Only staff may take that down, or a GM within their Group. Use `report`.")
    if not reason:
        raise Refusal("Give a reason, which its author will be told.")
    if down := standing(found):
        if not (is_staff and down.group_id):
            raise Refusal("That is down already. See `takedown {}`.", down.pk)
        down.change(group=None, by=actor.record, at=clock.now(), reason=reason)
    else:
        blanked = _blanked(thing)
        kept = {name: getattr(thing.record, name) for name in thing.blanks if name not in blanked}
        if thing.blanks and not kept:
            raise Refusal("There is nothing in {} to take down.", written(thing.label))
        down = Takedown.objects.create(
            kind=kind.name,
            subject=pk,
            label=thing.label,
            text="\n".join([thing.text, *thing.unquoted]),
            kept=kept,
            author_id=thing.author_id,
            by_id=actor.id,
            group_id=None if is_staff else thing.group_id,
            at=clock.now(),
            reason=reason,
        )
        if thing.blanks:
            thing.record.change(**thing.blanks)
    what = f"{down.label}{because(reason)}"
    _record(actor, found, down, f"took down {what}", fill(" Nothing is lost: see `takedowns`."))
    if kind.changed:
        kind.changed(pk, True)
    return notice("You have taken down {}. To undo it: `putback {}`.", written(what), down.pk)


def in_charge_of(character: Character) -> QuerySet[Takedown]:
    if character.player.has_staff_rights:
        return Takedown.objects.all()
    return Takedown.objects.filter(group__in=membership.run_by(character))


def put_back(actor: Character, number: int) -> Notice:
    if (down := in_charge_of(actor).filter(pk=number).first()) is None:
        raise Refusal(
            "Only staff may put something back, or a GM what a GM took down. "
            "There is no take-down {} in your charge: see `takedowns`.",
            number,
        )
    found = publications.load(down.kind, down.subject)
    if found.is_by(actor) and down.by.account_id != actor.player.id:
        raise Refusal("That is your own, so someone else must put it back.")
    later = Takedown.objects.filter(kind=down.kind, subject=down.subject, pk__gt=number).first()
    if later:
        raise Refusal("It was taken down again since, as take-down {}.", later.pk)
    blanked = _blanked(found.thing)
    restored = {name: value for name, value in down.kept.items() if name in blanked}
    if down.kept and not restored:
        raise Refusal(
            "It has been written anew since, and the new words stay. `takedown {}` has the old.",
            number,
        )
    if restored:
        found.thing.record.change(**restored)
    _record(actor, found, down, f"put back {down.label}")
    # What could not go back, for being written anew, is still kept for its author.
    if left := {name: value for name, value in down.kept.items() if name not in restored}:
        down.change(kept=left)
    else:
        down.delete()
    if found.kind.changed:
        found.kind.changed(found.pk, False)
    but = ", but for what has been written anew since" if left else ""
    return notice("You have put back {}{}.", written(down.label), but)


def _readable(character: Character) -> QuerySet[Takedown]:
    theirs = Q(author=character.id) | Q(pk__in=in_charge_of(character).values("pk"))
    return Takedown.objects.filter(theirs).select_related("by").order_by("-pk")


def listing(character: Character, words: str = "") -> list[Block]:
    found = _readable(character).filter(label__icontains=words)[:LISTED]
    rows = [(one.pk, excerpt(one.label), one.by.name, excerpt(one.reason)) for one in found]
    if not rows:
        return [notice("Nothing of yours, or in your charge, is taken down.")]
    return [
        Heading("Taken down"),
        table(rows, ("No.", "What", "By", "Why")),
        notice("Read one with `takedown NUMBER`."),
    ]


def _words(down: Takedown) -> list[str]:
    """With any that a report would not have quoted, so that its author loses none."""
    kept = (one for one in down.kept.values() if isinstance(one, str) and one not in down.text)
    return [*filter(None, [down.text, *kept])]


def show(character: Character, number: int) -> list[Block]:
    if (down := _readable(character).filter(pk=number).first()) is None:
        raise Refusal("There is no take-down {} for you to read. See `takedowns`.", number)
    if in_charge_of(character).filter(pk=number).exists():
        hint = notice("To undo it, type `putback {}`.", number)
    else:
        hint = notice("To dispute it, type `report {}=TEXT`.", down.by.name)
    return [
        Heading(f"Take-down {number}: {down.label}"),
        paragraph("By {}, {}: {}", down.by.name, moment(down.at), written(down.reason)),
        *(Paragraph((written(words),), bullet="> ") for words in _words(down)),
        hint,
    ]


def exported(character: CharacterRecord) -> list[dict[str, object]]:
    return [
        {"what": one.label, "at": one.at, "reason": one.reason, "texts": _words(one)}
        for one in Takedown.objects.filter(author=character).order_by("pk")
    ]


def erase(character: CharacterRecord) -> None:
    """What was down stays down, and the copy of their words goes."""
    theirs = Takedown.objects.filter(author=character)
    lasting = [name for name, kind in publications.kinds().items() if kind.outlives_author]
    theirs.exclude(kind__in=lasting).exclude(kept={}).delete()
    theirs.update(text="", author=None)
