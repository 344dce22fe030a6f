"""Pages: private OOC words to anyone, kept for whoever is offline."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from world.play import clock, departed, links, lookup, muting, stamps
from world.records.models import Page
from world.records.prepared import Prepared
from world.text.message import (
    Block,
    Conversation,
    Heading,
    Post,
    Refusal,
    Repeat,
    Span,
    notice,
    written,
)
from world.text.names import NAME_LIMIT
from world.text.speech import Form, Utterance, narrate
from world.text.wording import duration, moment, series

if TYPE_CHECKING:
    from typeclasses.characters import Character

MOST_RECIPIENTS = 20
# Waiting pages: from one player for one character, for one character, and from one player.
MOST_KEPT = 100
MOST_KEPT_FOR_ONE = 500
MOST_KEPT_FROM_ONE = 1_000
# Older ones stop counting against their sender, since some recipients never come back.
_COUNTED_FOR = timedelta(days=30)
# A page this new may have come in while the reply to another was being typed.
_TOO_NEW_TO_HAVE_READ = timedelta(seconds=10)
_STILL_TALKING = timedelta(minutes=30)


def view(page: Page, reader: Character | None = None, repeat: Repeat = "") -> Post:
    """A backlog's posts read as they did live, since they take the place of those."""
    date = f", {moment(page.at)}" if repeat in ("missed", "asked") else ""
    tag, sender = f"[OOC page to {series(page.addressed_to)}{date}]", page.sender.name
    words = narrate(sender, Utterance(Form(page.form), page.text), verb="")
    others = sorted({sender, *page.addressed_to} - {reader.name if reader else ""}) or [sender]
    return Post(
        (Span(tag, "tag"), Span(" "), *words),
        "page",
        is_ic=False,
        # The same for each recipient's copy.
        id=stamps.opaque("page", (sender, page.addressed_to, stamps.millis(page.at), page.text)),
        at=stamps.millis(page.at),
        author=sender,
        conversation=Conversation("page", series(others), f"page {', '.join(others)}="),
        repeat=repeat,
    )


def _reaching(character: Character) -> Q:
    """Earlier pages from an ignored player's other characters stay, or their going would tell."""
    return Q(recipient_id=character.id, is_blocked=False) & ~Q(sender__in=character.player.ignored)


def addressees(names: list[str]) -> list[Character]:
    """Whole names only. If one is wrong, nobody gets the words."""
    if len(names) > MOST_RECIPIENTS:
        raise Refusal("Name at most {} people. Nothing was sent.", MOST_RECIPIENTS)
    found = []
    for name in names:
        if not (character := lookup.character_called(name)):
            raise Refusal(
                "There is no character called {}, so that was sent to nobody. "
                "Private words need the whole name.",
                name[:NAME_LIMIT],
            )
        found.append(character)
    return list(dict.fromkeys(found))


def _check_room_for(sender: Character, away: list[Character]) -> None:
    kept = Page.objects.filter(is_delivered=False)
    theirs = kept.filter(sender__account=sender.record.account_id)
    for one in away:
        if theirs.filter(recipient_id=one.id).count() >= MOST_KEPT:
            raise Refusal("{} has {} of your pages waiting. Nothing was sent.", one.name, MOST_KEPT)
        # Or someone ignored could fill it, and keep everyone else out.
        if kept.filter(recipient_id=one.id, is_blocked=False).count() >= MOST_KEPT_FOR_ONE:
            raise Refusal(
                "{} has {} pages waiting, and can be sent no more until they log in. "
                "Nothing was sent.",
                one.name,
                MOST_KEPT_FOR_ONE,
            )
    if theirs.filter(at__gt=clock.now() - _COUNTED_FOR).count() + len(away) > MOST_KEPT_FROM_ONE:
        raise Refusal(
            "You may have {} pages from the last {} waiting to be read, so nothing was sent. "
            "You can still page anyone who is online.",
            f"{MOST_KEPT_FROM_ONE:,}",
            duration(_COUNTED_FOR),
        )


def send(sender: Character, recipients: list[Character], utterance: Utterance) -> None:
    muting.check(sender)
    for one in recipients:
        departed.check(one)
        if sender.ignores(one.id):
            raise Refusal("You are ignoring {}, so nothing was sent. See `help ignore`.", one.name)
    away = [one for one in recipients if not links.is_connected(one)]
    if away:
        _check_room_for(sender, away)
    now = clock.now()
    copies = Page.objects.bulk_create(
        Page(
            sender=sender.record,
            recipient_id=one.id,
            addressed_to=[each.name for each in recipients],
            form=utterance.form,
            text=utterance.text,
            at=now,
            is_delivered=one not in away,
            is_blocked=one.blocks(sender),
        )
        for one in recipients
    )
    for reader in {sender, *(one for one in recipients if not one.blocks(sender))}:
        links.tell(reader, view(copies[0], reader))
    for one in away:
        links.tell(sender, notice("{} is offline. Your page will be kept for them.", one.name))
    for one in recipients:
        if one not in away and (note := one.record.away) is not None:
            links.tell(
                sender, notice("{} is AFK{}", one.name, written(f": {note}" if note else "."))
            )


def last_paged(sender: Character) -> list[Character]:
    last = Page.objects.filter(sender_id=sender.id).last()
    if last is None:
        raise Refusal("You have not paged anyone yet, so nothing was sent. Use `page NAME=TEXT`.")
    return addressees(last.addressed_to)


def to_reply_to(character: Character) -> Character:
    received = Page.objects.filter(_reaching(character), is_delivered=True).order_by("-id")
    last = received.first()
    if last is None:
        raise Refusal("Nobody has paged you, so nothing was sent. Use `page NAME=TEXT`.")
    now = clock.now()
    settled = received.filter(at__lte=now - _TOO_NEW_TO_HAVE_READ).values_list("pk", flat=True)
    in_play = received.filter(pk__gte=settled.first() or 0, at__gt=now - _STILL_TALKING)
    senders = list(dict.fromkeys(in_play.values_list("sender__name", flat=True)))
    if len(senders) > 1:
        raise Refusal(
            "A new page has only just come in, so nothing was sent: do you mean {}? "
            "Use `page NAME=TEXT`.",
            series(senders, "or"),
        )
    return lookup.character(last.sender_id)


@Prepared
def _any_kept(character_id: int) -> QuerySet[Page, int]:
    kept = Page.objects.filter(recipient_id=character_id, is_delivered=False)
    return kept.values_list("id", flat=True)[:1]


def collect(character: Character) -> list[Block]:
    """The pages kept for a character, which now count as delivered."""
    if not _any_kept(character.id):
        return []
    kept = Page.objects.filter(recipient_id=character.id, is_delivered=False)
    wanted = kept.filter(_reaching(character)).select_related("sender").order_by("id")
    shown = [view(page, character, "missed") for page in wanted]
    kept.update(is_delivered=True)
    return [Heading("Pages kept for you"), *shown] if shown else []


def latest(character: Character, most: int, repeat: Repeat) -> list[Post]:
    mine = Page.objects.filter(Q(sender_id=character.id) | _reaching(character))
    newest = mine.select_related("sender").order_by("-id")[: most * MOST_RECIPIENTS]
    one_copy_each = list({(page.sender_id, page.at, page.text): page for page in newest}.values())
    return [view(page, character, repeat) for page in one_copy_each[:most][::-1]]


def history(character: Character, most: int) -> list[Block]:
    if posts := latest(character, most, "asked"):
        return [Heading("Your pages"), *posts]
    return [notice("You have no pages yet. Send one with `page NAME=TEXT`.")]
