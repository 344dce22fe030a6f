"""Sends pages, which are private OOC messages, and keeps them until they have been read."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Count, Max, Q, QuerySet

from world.core import clock, departed, inbox, lookup, muting, online, public_ids
from world.internals.prepared import Prepared
from world.records import batches
from world.records.models import Page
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
    from world.core.protocols import Character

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
        id=public_ids.opaque(
            "page", (sender, page.addressed_to, public_ids.millis(page.at), page.text)
        ),
        at=public_ids.millis(page.at),
        author=sender,
        conversation=Conversation("page", series(others), f"page {', '.join(others)}="),
        repeat=repeat,
        place=public_ids.seal(public_ids.Place(public_ids.Stream.PAGES, page.pk)),
    )


def _reaching(character: Character) -> Q:
    """Earlier pages from an ignored player's other characters stay, or their going would tell."""
    return Q(recipient_id=character.id, is_blocked=False) & ~Q(sender__in=character.player.ignored)


def _called(name: str) -> list[Character]:
    """One character; or several, if it is no name and each of its words is."""
    if character := lookup.character_called(name):
        return [character]
    words = name.split(maxsplit=MOST_RECIPIENTS)
    if len(each := list(filter(None, map(lookup.character_called, words)))) == len(words) > 1:
        return each
    raise Refusal(
        "There is no character called {}, so that was sent to nobody. "
        "Private words need the whole name.",
        name[:NAME_LIMIT],
    )


def addressees(names: list[str]) -> list[Character]:
    """Whole names only. If one is wrong, nobody gets the words."""
    found: list[Character] = []
    for name in names:
        if len(names) > MOST_RECIPIENTS or len(found := found + _called(name)) > MOST_RECIPIENTS:
            raise Refusal("Name at most {} people. Nothing was sent.", MOST_RECIPIENTS)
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
    away = [one for one in recipients if not online.is_connected(one)]
    if away:
        _check_room_for(sender, away)
    now = clock.now()
    party = ",".join(map(str, sorted({one.id for one in (sender, *recipients)})))
    copies = Page.objects.bulk_create(
        Page(
            sender=sender.record,
            recipient_id=one.id,
            addressed_to=[each.name for each in recipients],
            party=party,
            form=utterance.form,
            text=utterance.text,
            at=now,
            is_delivered=one not in away and one.blocks(sender),
            is_blocked=one.blocks(sender),
        )
        for one in recipients
    )
    for reader, copy in ({sender: copies[0]} | dict(zip(recipients, copies, strict=True))).items():
        if not reader.blocks(sender):
            online.tell(reader, view(copy, reader))
    inbox.changed(copy.recipient_id for copy in copies if not copy.is_blocked)
    for one in away:
        online.tell(sender, notice("{} is offline. Your page will be kept for them.", one.name))
    for one in recipients:
        if one not in away and (note := one.record.away) is not None:
            online.tell(
                sender, notice("{} is AFK{}", one.name, written(f": {note}" if note else "."))
            )


def last_paged(sender: Character) -> list[Character]:
    last = Page.objects.filter(sender_id=sender.id).last()
    if last is None:
        raise Refusal("You have not paged anyone yet, so nothing was sent. Use `page NAME=TEXT`.")
    return addressees(last.addressed_to)


def to_reply_to(character: Character) -> Character:
    received = Page.objects.filter(_reaching(character)).order_by("-id")
    last = received.first()
    if last is None:
        raise Refusal("Nobody has paged you, so nothing was sent. Use `page NAME=TEXT`.")
    now = clock.now()
    read = received.filter(is_delivered=True, at__lte=now - _TOO_NEW_TO_HAVE_READ)
    settled = read.values_list("pk", flat=True).first() or 0
    in_play = received.filter(
        Q(at__gt=now - _STILL_TALKING) | Q(is_delivered=False), pk__gte=settled
    )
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


def _kept(character: Character) -> QuerySet[Page]:
    return Page.objects.filter(recipient_id=character.id, is_delivered=False)


def unread(character: Character, after: int = 0) -> Iterator[Post]:
    if _any_kept(character.id):
        # To their sender, blocked pages must seem to be taken in like any other.
        _kept(character).exclude(_reaching(character)).update(is_delivered=True)
        for page in batches.oldest_first(_kept(character).select_related("sender"), after):
            yield view(page, character, "missed")


def count_unread(character: Character, after: int) -> int:
    return _kept(character).filter(_reaching(character), pk__gt=after).count()


def _inbox_item(last: Page, reader: Character, unread: int) -> inbox.InboxItem:
    post = view(last, reader)
    assert post.conversation
    return inbox.InboxItem(
        kind="page",
        key=post.conversation.name,
        title=f"Pages with {post.conversation.name}",
        unread=unread,
        command="pages",
        at=last.at,
        excerpt=lambda: "".join(span.text for span in post.spans if span.style != "tag").lstrip(),
    )


def inbox_items(character: Character) -> list[inbox.InboxItem]:
    """One for each set of people."""
    if not _any_kept(character.id):
        return []
    parties = _kept(character).filter(_reaching(character)).values("party")
    unread = dict(parties.annotate(last=Max("id"), count=Count("id")).values_list("last", "count"))
    latest = Page.objects.filter(pk__in=unread).select_related("sender").order_by("-id")
    return [_inbox_item(page, character, unread[page.pk]) for page in latest]


def _mine(character: Character) -> QuerySet[Page]:
    return Page.objects.filter(Q(sender_id=character.id) | _reaching(character))


def _party_of(pk: int) -> Q:
    return Q(party=Page.objects.filter(pk=pk).values_list("party", flat=True).first())


def mark_read(character: Character, pk: int, upto: int) -> Post | None:
    """The pages among the same people as this one, as far as `upto`. Gives the last that is new."""
    if not _any_kept(character.id):
        return None
    read = _kept(character).filter(_party_of(pk), pk__lte=upto)
    if not (last := read.select_related("sender").last()):
        return None
    read.update(is_delivered=True)
    inbox.refresh([character.id])
    return view(last, character)


def collect(character: Character) -> list[Block]:
    """All the unread pages, which now count as read. The game itself waits to see them read."""
    shown = list(unread(character))
    _kept(character).update(is_delivered=True)
    inbox.refresh([character.id])
    return [Heading("Pages kept for you"), *shown] if shown else []


def _latest(character: Character, pages: QuerySet[Page], most: int, repeat: Repeat) -> list[Post]:
    newest = pages.select_related("sender").order_by("-id")[: most * MOST_RECIPIENTS]
    first_copies: dict[object, Page] = {}
    for page in newest.iterator(50):
        key = page.sender_id, page.at, page.text
        if key not in first_copies and len(first_copies) == most:
            break
        first_copies[key] = page
    return [view(page, character, repeat) for page in reversed(first_copies.values())]


def latest(character: Character, most: int, repeat: Repeat, *, if_read: bool = False) -> list[Post]:
    ids = Page.objects.order_by("-id").values("id")
    if if_read:
        ids = ids.exclude(recipient_id=character.id, is_delivered=False)
    # Asked for both at once, the database would sort every page that they ever had.
    sent, received = (
        Q(pk__in=ids.filter(side)[: most * MOST_RECIPIENTS])
        for side in (Q(sender_id=character.id), _reaching(character))
    )
    return _latest(character, Page.objects.filter(sent | received), most, repeat)


def before(character: Character, pk: int, most: int) -> list[Post]:
    """Those among the same people that came before this one."""
    return _latest(character, _mine(character).filter(_party_of(pk), pk__lt=pk), most, "backlog")


def history(character: Character, most: int) -> list[Block]:
    if posts := latest(character, most, "asked"):
        return [Heading("Your pages"), *posts]
    return [notice("You have no pages yet. Send one with `page NAME=TEXT`.")]
