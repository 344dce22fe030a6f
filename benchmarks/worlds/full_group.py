"""A Group whose board, lore, calendar and announcements are as full as the limits allow."""

from datetime import timedelta
from itertools import cycle

from benchmarks.worlds.plan import BOARD_GROUP, World, name, word
from world.boards import searching, writing
from world.boards.kinds import ANNOUNCEMENT, EVENT, KINDS, LORE, THREAD
from world.core import clock, lookup
from world.groups import groups
from world.records import models
from world.rules.charter import Terms
from world.text.names import name_key

_SHORT = " ".join(map(word, range(30)))
# As many links as are followed, and then words up to the length of a text.
_LONG = " ".join([*(f"[[Page {n}]]" for n in range(1, 501)), *map(word, range(1_300))])
# Fewer than the limit, for a case to add its own.
_SPARE = 5


def add(world: World) -> None:
    """The first of each kind is the longest: thread 1 in replies, and Page 1 in revisions."""
    leader, now = lookup.someone(name(2)).record, clock.now()
    group = groups.establish(BOARD_GROUP, Terms(), leader=leader)
    everyone = list(models.CharacterRecord.objects.order_by("pk"))
    models.Membership.objects.bulk_create(
        models.Membership(group=group, character=one, accepted_version=1, accepted_cool=1)
        for one in everyone
    )
    filed = {body: searching.filed("", body) for body in (_SHORT, _LONG)}

    def share(limit: int) -> range:
        return range(1, max(3, int(limit * world.fullness) - _SPARE))

    firsts = {}
    for kind, noun in {THREAD: "Talk", LORE: "Page", EVENT: "Feast", ANNOUNCEMENT: "Word"}.items():
        body = _LONG if kind == LORE else _SHORT
        fields = {"audience": "members", "author": leader, "starts_at": None}
        if kind == EVENT:
            fields["starts_at"] = now + timedelta(days=600)
        first = firsts[kind] = writing.store(group, kind, f"{noun} 1", body, **fields)
        models.Text.objects.bulk_create(
            models.Text(
                group=group,
                kind=kind,
                number=first.number + n - 1,
                title=f"{noun} {n}",
                key=name_key(f"{noun} {n}"),
                body=body,
                words=filed[body],
                written_at=now,
                active_at=now,
                **fields,
            )
            for n in share(KINDS[kind].most)[1:]
        )
    thread, page = firsts[THREAD], firsts[LORE]
    models.Reply.objects.bulk_create(
        models.Reply(text=thread, number=n, author=one, at=now, body=_LONG, words=filed[_LONG])
        for n, one in zip(share(writing.MOST_REPLIES), cycle(everyone))
    )
    thread.change(is_pinned=True)
    revisions = share(writing.MOST_REVISIONS)[1:]
    models.Revision.objects.bulk_create(
        models.Revision(text=page, number=n, author=leader, at=now, title=page.title, body=_LONG)
        for n in revisions
    )
    page.change(revision=revisions[-1])
    models.TextMark.objects.bulk_create(
        models.TextMark(character=one, text=thread, revision=1) for one in everyone
    )
    models.Call.objects.bulk_create(
        models.Call(number=number, caller=one, text=_LONG[-500:], changed_on=now.date())
        for number, one in enumerate(everyone[world.players :], 1_000)
    )
