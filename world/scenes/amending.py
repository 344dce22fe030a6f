"""Strikes a post from a scene, or corrects a typo in one.

The record keeps what was first written.
"""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from world.core import clock, lookup, muting
from world.core.actors import Actor
from world.records.models import Entry
from world.rules.retcon import check_changeable, find_typo
from world.scenes import entries, pose_order, post_changes, speaking, stays, views
from world.text.clean import check_length
from world.text.message import Refusal
from world.text.speech import Form, Utterance
from world.text.wording import because, excerpt

if TYPE_CHECKING:
    from world.core.protocols import Character

Kind = Entry.Kind
_NOUNS: dict[str, str] = {
    Kind.EMIT: "emit",
    Kind.PEMIT: "private emit",
    Kind.WHISPER: "whisper",
    Kind.OOC: "OOC remark",
}


def noun_for(entry: Entry) -> str:
    return _NOUNS.get(entry.kind, "post")


def _latest(author: Actor, kinds: tuple[Entry.Kind, ...]) -> Entry | None:
    """Their own, in this room, and in its open scene if it has one."""
    room = author.room
    mine = Entry.objects.filter(author_id=author.id, room_id=room.id, kind__in=kinds).last()
    return mine if mine and mine.scene_id == (room.scene.pk if room.scene else None) else None


def _check_changeable(author: Actor, entry: Entry) -> None:
    since = Entry.objects.filter(room_id=entry.room_id, id__gte=entry.pk)
    rolls = since.filter(author_id=author.id, kind__in=entries.DICE)
    check_changeable(
        age=timedelta() if author.room.slow else clock.now() - entry.at,
        is_struck=entry.is_struck,
        dice_involved="is_attempt" in (entry.details or {})
        or (entry.kind != Kind.OOC and rolls.exists()),
    )
    answers = since.filter(kind__in=entries.POSTS, is_struck=False).exclude(author_id=author.id)
    if author.room.slow and any(views.lens_for(author.character, one) for one in answers[:50]):
        raise Refusal("Someone has posted since, so your post stands. Use `ooc` to explain.")


def strike(entry: Entry) -> None:
    """Notices of its typos quote it, so they go too."""
    entry.change(is_struck=True)
    typos = Entry.objects.filter(room_id=entry.room_id, id__gt=entry.pk, kind=Kind.TYPO)
    quoting = list(typos.filter(details__entry=entry.pk))
    typos.filter(details__entry=entry.pk).update(is_struck=True)
    pose_order.recount(lookup.room(entry.room_id))
    for each in (entry, *quoting):
        post_changes.struck(each)


def retcon(author: Actor, reason: str) -> None:
    entry = _latest(author, entries.POSTS + entries.DICE)
    if entry is None or not entry.is_ic:
        raise Refusal(
            "You have no IC post in an open scene here. A retcon takes back only your own, latest."
        )
    _check_changeable(author, entry)
    strike(entry)
    text = f"retcons {author.their} last {noun_for(entry)}: it did not happen."
    if reason:
        muting.check(author.character)
    entries.announce(
        author.room,
        author.character,
        Kind.RETCON,
        text + because(reason),
        audience=entry.audience,
        details={"entry": entry.pk},
    )


def mend(author: Actor, old: str, new: str) -> None:
    """Mend the latest post; or, if that is an OOC remark without the slip, the one before."""
    latest = [_latest(author, (*entries.POSTS, Kind.OOC)), _latest(author, entries.POSTS)]
    posts = [entry for entry in latest if entry]
    if not posts:
        raise Refusal("You have no recent post here to mend.")
    entry = next((post for post in posts if find_typo(post.text, old)), posts[-1])
    _check_changeable(author, entry)
    places = find_typo(entry.text, old)
    if not places:
        raise Refusal('Your last post does not have "{}" in it.', excerpt(old))
    if len(places) > 1:
        raise Refusal(
            'Your last post has "{}" {} times. Add a word beside it, to show which you mean.',
            excerpt(old),
            len(places),
        )
    start, end = places[0]
    mended = entry.text[:start] + new + entry.text[end:]
    if not mended.strip():
        raise Refusal("That would leave nothing of the post. To take it back, use `retcon`.")
    reword(author.character, entry, mended)
    entries.announce(
        author.room,
        author.character,
        Kind.TYPO,
        f"mends {author.their} last {noun_for(entry)}, which now reads: "
        + excerpt(mended, start, start + len(new)),
        audience={pk for pk in stays.who_saw(entry) if not views.is_lost_on(pk, entry)},
        details={"entry": entry.pk, "old": old, "new": new},
    )


def reword(author: Character, entry: Entry, text: str, **details: object) -> None:
    """Give a post new words, and keep those that were first written."""
    check_length(len(text))
    utterance = _reworded(entry, text)
    speaking.check_voice(author, utterance)
    kept = {"original": entry.text} | (entry.details or {}) | details
    entry.change(text=text, form=utterance.form, details=kept)
    post_changes.mended(entry)


def _reworded(entry: Entry, text: str) -> Utterance:
    """A joined pose that now starts with a letter must not run into the name."""
    form = Form(entry.form)
    return Utterance(Form.POSE if form is Form.JOINED and text[0].isalnum() else form, text)
