"""Deleting an account. What is the player's alone goes; what others were part of stays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q, QuerySet

from world.play import (
    accounts,
    bequests,
    clock,
    fights,
    links,
    logs,
    lookup,
    presence,
    questions,
    requests,
    retention,
    scenes,
)
from world.play.transaction import after_commit
from world.records import models as records
from world.records.models import Entry, Page, Question, Request, Scene, Witness
from world.records.models.base import Record
from world.text.message import Block, Heading, Paragraph, fill, notice
from world.text.wording import count, series

if TYPE_CHECKING:
    from typeclasses.accounts import Account
    from typeclasses.characters import Character

# The rows that go with a character, by the field that names it.
OWN_ROWS: tuple[tuple[type[Record], str], ...] = (
    (records.Commendation, "receiver"),
    (records.Experience, "character"),
    (records.Introduction, "knower"),
    (records.KeptNotice, "character"),
    (records.KeptNotice, "sender"),
    (records.Membership, "character"),
    (records.SheetRecord, "character"),
    (records.Standing, "character"),
    (records.TimestopMember, "character"),
)


def _agreed_to_share(account: Account) -> QuerySet[Scene]:
    agreeing = Witness.objects.filter(character__account=account.id, agrees_to_share=True)
    return Scene.objects.filter(pk__in=agreeing.values("scene"))


def _fates(character: Character) -> list[str]:
    fates = []
    for dream in bequests.dreams_of(character):
        heir = bequests.heir_to_dream(character, dream)
        offered = f", and offered to {heir.name}, who builds there" if heir else " for good"
        fates.append(f"The Dream {dream.name} is deleted{offered}.")
    for group in bequests.groups_of(character):
        heir = bequests.heir_to_group(character, group)
        fate = f"passes to {heir.name}" if heir else "is shut, since nobody else is in it"
        fates.append(f"The Group {group.name} {fate}.")
    return fates


def explain(account: Account, *, unshares: bool) -> list[Block]:
    characters = accounts.characters_of(account)
    points = [
        fill(
            "Nobody can play {} again, or take the name.",
            series((one.name for one in characters), "or"),
        ),
        fill(
            "Your password, settings, descriptions, drafts, sheets and experience are erased. "
            "So are scenes that you played alone, and your pages that are still waiting."
        ),
        fill("Your addresses are erased too, once no ban, mute or report stands against you."),
        fill("What others saw you write stays in their logs and pages, under the same names."),
        *(fill("{}", fate) for one in characters for fate in _fates(one)),
    ]
    if shared := _agreed_to_share(account).count():
        how_many = count(shared, "scene")
        points.append(
            fill("You withdraw from sharing {}, for good.", how_many)
            if unshares
            else fill(
                "You agreed to share {}, and your agreement stands. "
                "To withdraw, use `account delete unshare` instead.",
                how_many,
            )
        )
    if len(characters) > 1:
        points.append(
            fill("Nobody is told that these were one player's, but they may notice all go at once.")
        )
    return [
        Heading("Deleting your account"),
        *(Paragraph(point, bullet="- ") for point in points),
        notice("This cannot be undone. To keep a copy of everything, see `account export` first."),
    ]


def delete(account: Account, *, unshares: bool) -> None:
    characters = accounts.characters_of(account)
    for character in characters:
        _take_out_of_play(character)
    for character in characters:
        for dream in bequests.dreams_of(character):
            bequests.leave_dream(character, dream)
        for group in bequests.groups_of(character):
            bequests.leave_group(character, group)
    if unshares:
        _unshare(account)
    _erase_lone_scenes(account)
    _erase_pages(account)
    for character in characters:
        _erase_character(character)
    _erase_account(account)
    retention.forget_the_old()
    # Sheets, acquaintances and ignores are cached on their objects.
    after_commit(lookup.forget)


def _take_out_of_play(character: Character) -> None:
    fights.withdraw(character, "stop")
    for session in links.sessions_of(character):
        presence.log_out(session, notice("Your account is deleted. Thank you for the stories."))
    if character.is_in_world:
        presence.give_up_on(character)
    for asked in Question.objects.filter(Q(character=character.id) | Q(asker=character.id)):
        questions.settle(asked, questions.Answer.LAPSED)
    # A report still needs its answer, whoever made it.
    waiting = Request.objects.filter(author=character.id, outcome="")
    waiting.exclude(kind=requests.REPORT).delete()


def _unshare(account: Account) -> None:
    shared = list(_agreed_to_share(account).filter(is_shared=True))
    Witness.objects.filter(character__account=account.id).update(agrees_to_share=False)
    for scene in shared:
        logs.review_sharing(scene)


def _erase_lone_scenes(account: Account) -> None:
    """Those that are in nobody else's log."""
    others = Witness.objects.filter(scene=OuterRef("pk"), character__account__deleted_at=None)
    witnessed = Witness.objects.filter(character__account=account.id).values("scene")
    lone = Scene.objects.filter(
        ~Exists(others.exclude(character__account=account.id)), pk__in=witnessed, is_shared=False
    )
    for room_id in lone.filter(ended_at=None).values_list("room", flat=True):
        scenes.end(lookup.room(room_id), None)
    # Their OOC talk stays: it may have been with someone who came and went between poses.
    Entry.objects.filter(Q(is_ic=True) | Q(kind=Entry.Kind.TYPO), scene__in=lone).delete()


def _erase_pages(account: Account) -> None:
    """A page's one row is in both its sender's history and its recipient's."""

    def is_gone(end: str) -> Q:
        return Q(**{f"{end}__account": account.id}) | ~Q(**{f"{end}__account__deleted_at": None})

    sent, received = Q(sender__account=account.id), Q(recipient__account=account.id)
    Page.objects.filter(sent, Q(is_delivered=False) | is_gone("recipient")).delete()
    Page.objects.filter(received, is_gone("sender")).delete()
    Page.objects.filter(received, is_delivered=False).update(is_delivered=True)


def _reset(record: Record, *but_for: str) -> None:
    """By what stays, so that a field added later is erased without anyone's remembering to."""
    fields = (field for field in record._meta.concrete_fields if field.name not in but_for)
    record.change(**{field.name: field.get_default() for field in fields})


def _erase_character(character: Character) -> None:
    record = character.record
    for model, field in OWN_ROWS:
        model._default_manager.filter(**{field: character.id}).delete()
    records.Combatant.objects.filter(character=character.id).update(before=None)
    for related in (record.watches, record.watchers, record.muted_channels):
        related.clear()
    _reset(record, "character", "account", "name", "key")


def _erase_account(account: Account) -> None:
    account.record.ignores.clear()
    _reset(account.record, "account", "muted_until")
    account.record.change(deleted_at=clock.now())
    # No character's name has a # in it, so no new account can want this one.
    account.username, account.is_active = f"#{account.id}", False
    account.set_unusable_password()
    account.save()
