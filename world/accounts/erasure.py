"""Deletes an account and what is the player's alone, but keeps what others were part of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from world.accounts import inheritance, presence, retention
from world.core import clock, features, lookup, online, questions
from world.core.transaction import after_commit
from world.fights import interruptions
from world.groups import requests
from world.internals.rows import delete_unread
from world.records import models as records
from world.records.models import Erasure, Page, Question, Request, Scene, Stay, Witness
from world.records.models.base import Record
from world.scenes import scenes
from world.scenes.history import log_access, logs
from world.text.message import Block, Heading, Paragraph, fill, notice
from world.text.wording import count, series

if TYPE_CHECKING:
    from world.core.protocols import Account, Character

_SCENES_A_STEP, _ROWS_A_STEP = 200, 500
# What it costs to look a scene over, in rows erased.
_ROWS_LIKE_A_SCENE = 80
_MOST_TOLD = 100


def _agreed_to_share(account: Account) -> QuerySet[Scene]:
    agreeing = Witness.objects.filter(character__account=account.id, agrees_to_share=True)
    return Scene.objects.filter(pk__in=agreeing.values("scene"))


def _fates(character: Character) -> list[str]:
    fates = []
    for dream in inheritance.dreams_of(character):
        heir = inheritance.heir_to_dream(character, dream)
        offered = f", and offered to {heir.name}, who builds there" if heir else " for good"
        fates.append(f"The Dream {dream.name} is deleted{offered}.")
    for group in inheritance.groups_of(character):
        heir = inheritance.heir_to_group(character, group)
        fate = f"passes to {heir.name}" if heir else "is shut, since nobody else is in it"
        fates.append(f"The Group {group.name} {fate}.")
    return fates


def explain(account: Account, *, unshares: bool) -> list[Block]:
    characters = lookup.characters_of(account)
    points = [
        fill(
            "Nobody can play {} again, or take the name.",
            series((one.name for one in characters), "or"),
        ),
        fill(
            "Your password, settings, descriptions, drafts, stories, calls, sheets and experience "
            "are erased. So are scenes that you played alone, and pages that nobody has come "
            "back for."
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
    characters = lookup.characters_of(account)
    for character in characters:
        _take_out_of_play(character)
    for character in characters:
        for dream in inheritance.dreams_of(character):
            inheritance.leave_dream(character, dream)
        for group in inheritance.groups_of(character):
            inheritance.leave_group(character, group)
    if unshares:
        _unshare(account)
    _settle_unread_pages(account)
    for character in characters:
        _erase_character(character)
    _erase_account(account)
    logs.drop_hopeless_questions(account.id)
    _erase_some(account.id)
    retention.forget_the_old()
    # Sheets, acquaintances and ignores are cached on their objects.
    after_commit(lookup.forget_objects)


def _take_out_of_play(character: Character) -> None:
    interruptions.withdraw(character, "stop")
    for session in online.sessions_of(character):
        presence.log_out(session, notice("Your account is deleted. Thank you for the stories."))
    if character.is_in_world:
        presence.give_up_on(character)
    for asked in Question.objects.filter(Q(character=character.id) | Q(asker=character.id)):
        questions.settle(asked, questions.Answer.LAPSED)
    # A report still needs its answer, whoever made it.
    waiting = Request.objects.filter(author=character.id, outcome="")
    waiting.exclude(kind=requests.REPORT).delete()


def _unshare(account: Account) -> None:
    shared = _agreed_to_share(account).filter(is_shared=True)
    playing = [one.id for one in online.connected()]
    told = Witness.objects.filter(scene__in=shared, saw_story=True, character__in=playing)
    for number, pk in told.order_by("-scene").values_list("scene", "character")[:_MOST_TOLD]:
        online.tell(lookup.character(pk), logs.sharing_news(number, is_shared=False))
    shared.update(is_shared=False)
    theirs = Witness.objects.filter(character__account=account.id, agrees_to_share=True)
    theirs.update(agrees_to_share=False, agrees_to_all=False)


def _settle_unread_pages(account: Account) -> None:
    """One that its recipient may have seen stays, or deleting would destroy evidence."""
    unread = Page.objects.filter(is_delivered=False)
    playing = [one.id for one in online.connected()]
    may_have_seen = Q(recipient__in=playing) | Q(recipient__last_seen__gte=F("at"))
    delete_unread(unread.filter(sender__account=account.id).exclude(may_have_seen))
    unread.filter(recipient__account=account.id).update(is_delivered=True)


def go_on() -> None:
    """Erase a little more of what a deleted account has left. Housekeeping calls it."""
    deleted = records.AccountRecord.objects.filter(deleted_at__isnull=False)
    if pk := deleted.exclude(erasure__is_done=True).values_list("pk", flat=True).first():
        _erase_some(pk)


def _erase_some(account_id: int) -> None:
    """Every player waits, so a long history goes in many steps. Nobody can read it meanwhile."""
    erasure, _ = Erasure.objects.get_or_create(account_id=account_id)
    numbers = Witness.objects.filter(character__account=account_id, scene__gt=erasure.last_scene)
    numbers_ahead = list(numbers.order_by("scene").values_list("scene", flat=True)[:_SCENES_A_STEP])
    left = _ROWS_A_STEP
    for scene in _lone(numbers_ahead).order_by("pk"):
        left -= _erase_scene(scene, left) + _ROWS_LIKE_A_SCENE
        if left <= 0:
            erasure.change(last_scene=scene.pk - 1)
            return
    erasure.change(last_scene=max(numbers_ahead, default=erasure.last_scene))
    if len(numbers_ahead) < _SCENES_A_STEP:
        erasure.change(is_done=_erase_rows(_pages_of_nobody(account_id), left) < left)


def _erase_rows(rows: QuerySet[Any], most: int) -> int:
    ids = list(rows.values_list("pk", flat=True)[:most])
    delete_unread(rows.model.objects.filter(pk__in=ids))
    return len(ids)


def _lone(numbers: list[int]) -> QuerySet[Scene]:
    """Those that are in no remaining player's log."""
    others = Witness.objects.filter(scene=OuterRef("pk"), character__account__deleted_at=None)
    return Scene.objects.filter(~Exists(others), pk__in=numbers, is_shared=False)


def _erase_scene(scene: Scene, most: int) -> int:
    """OOC talk stays if someone saw it who came and went between poses."""
    if scene.ended_at is None:
        scenes.end(lookup.room(scene.room_id), None)
        scene.refresh_from_db()
        if scene.is_shared:
            return 0
    scene.change(title="")
    delete_unread(scene.changes.all())
    start, end = log_access.extent(scene)
    visits = Stay.objects.filter(
        Q(until=None) | Q(until__gt=start),
        room=scene.room_id,
        after__lt=end,
        character__account__deleted_at=None,
    )
    covering = Stay.objects.filter(
        Q(until=None) | Q(until__gte=OuterRef("id")),
        pk__in=list(visits.values_list("pk", flat=True)),
        after__lt=OuterRef("id"),
    )
    unseen = Q(is_ic=True) | Q(audience__isnull=False) | ~Exists(covering)
    return _erase_rows(scene.entries.filter(unseen), most)


def _pages_of_nobody(account_id: int) -> QuerySet[Page]:
    """A page's one row is in both its sender's history and its recipient's."""
    theirs = records.CharacterRecord.objects.filter(account=account_id)
    gone = records.CharacterRecord.objects.filter(account__deleted_at__isnull=False)
    return Page.objects.filter(
        Q(sender__in=theirs) | Q(recipient__in=theirs), sender__in=gone, recipient__in=gone
    )


def _reset(record: Record, *but_for: str) -> None:
    """By what stays, so that a field added later is erased without anyone's remembering to."""
    fields = (field for field in record._meta.concrete_fields if field.name not in but_for)
    record.change(**{field.name: field.get_default() for field in fields})


def _erase_character(character: Character) -> None:
    record = character.record
    # Last first, so that a feature still finds whatever it was built on.
    for feature in reversed(features.installed()):
        if feature.erase:
            feature.erase(record)
        for model, field in feature.own_rows:
            model._default_manager.filter(**{field: character.id}).delete()
    _reset(record, "character", "account", "name", "key")


def _erase_account(account: Account) -> None:
    for feature in reversed(features.installed()):
        if feature.erase_account:
            feature.erase_account(account.record)
    _reset(account.record, "account", "muted_until")
    account.record.change(deleted_at=clock.now())
    # No character's name has a # in it, so no new account can want this one.
    account.username, account.is_active = f"#{account.id}", False
    account.set_unusable_password()
    account.save()
