"""Records commendations, and the earning and spending of experience."""

from __future__ import annotations

from datetime import timedelta
from decimal import Decimal
from typing import TYPE_CHECKING

from django.db.models import QuerySet, Sum

from world.core import clock, membership, muting, news, online, rule_systems
from world.core.actors import Actor
from world.records.models import Commendation, Experience, Group
from world.rules.commendations import points
from world.scenes import strangers
from world.sheets import sheets
from world.text.message import Block, Refusal, Verbatim, notice, table, written
from world.text.wording import duration

if TYPE_CHECKING:
    from world.core.protocols import Character

FORTNIGHT = timedelta(days=14)
_LINES_SHOWN = 40


def _ledger(character: Character, group: Group) -> QuerySet[Experience]:
    return Experience.objects.filter(character_id=character.id, group=group)


def unspent(character: Character, group: Group) -> Decimal:
    return _ledger(character, group).aggregate(total=Sum("points"))["total"] or Decimal(0)


def enter(character: Character, group: Group, amount: Decimal, reason: str) -> None:
    Experience.objects.create(
        character_id=character.id, group=group, at=clock.now(), points=amount, reason=reason
    )
    if amount > 0 and (opened := sheets.find(character, group)):
        grown = opened.system.growth.earn(opened.sheet, unspent(character, group))
        if grown != opened.sheet:
            opened.save(grown)


def _counts(giver: Character, receiver: Character) -> bool:
    addresses = [session.address for session in online.sessions_of(giver)]
    lately = Commendation.objects.filter(
        giver__account=giver.player.id,
        receiver__account=receiver.player.id,
        counts=True,
        at__gt=clock.now() - FORTNIGHT,
    )
    return not (
        giver.player == receiver.player
        or receiver.player.record.addresses.filter(address__in=addresses).exists()
        or lately.exists()
    )


def commend(giver: Actor, receiver: Character, reason: str) -> None:
    """One that does not count looks like one that does, or it would tell who shares an address."""
    group, system = rule_systems.around(giver)
    system.check_has("growth")
    now = clock.now()
    muting.check(giver.character)
    if giver.character == receiver:
        raise Refusal("You cannot commend yourself.")
    if not membership.belongs(receiver, group):
        raise Refusal("{} is not a member of {}.", receiver.name, group.name)
    before = Commendation.objects.filter(giver=giver.id, receiver=receiver.id).order_by("at").last()
    if before and now - before.at < FORTNIGHT:
        wait = duration(before.at + FORTNIGHT - now)
        raise Refusal("You can commend {} again in {}.", receiver.name, wait)
    counts = _counts(giver.character, receiver)
    Commendation.objects.create(
        group=group,
        giver_id=giver.id,
        receiver_id=receiver.id,
        at=now,
        reason=reason,
        counts=counts,
    )
    if counts:
        _top_up(receiver, group)
    known = strangers.known_as(giver.character, receiver, giver.room)
    giver.tell(notice("You commend {}. Thank you.", known))
    name = strangers.as_subject(receiver, giver.character, giver.room)
    news.send(receiver, notice("{} commends you: {}", name, written(reason)), by=giver.character)


def _top_up(receiver: Character, group: Group) -> None:
    now, due = clock.now(), rule_systems.of(group).growth.experience_due
    period_began = now - (now - group.founded_at) % FORTNIGHT
    number = Commendation.objects.filter(
        group=group, receiver=receiver.id, counts=True, at__gte=period_began
    ).count()
    if gain := due(number) - due(number - 1):
        enter(receiver, group, gain, "Commendations")


def ledger(actor: Actor) -> list[Block]:
    group, system = rule_systems.around(actor)
    system.check_has("growth")
    rows = [
        (
            f"{line.at:%Y-%m-%d}",
            f"{'+' if line.points > 0 else ''}{points(line.points)}",
            line.reason,
        )
        for line in _ledger(actor.character, group).order_by("-id")[:_LINES_SHOWN]
    ]
    total = Verbatim(f"Experience: {points(unspent(actor.character, group))}")
    hint = notice("Earn it by `commend` and GMs' awards, and spend it with `raise`.")
    return [total, table(rows[::-1], ("Date", "Points", "For")), hint] if rows else [total, hint]


def spend(actor: Actor, typed: str) -> None:
    sheets.check_not_fighting(actor.character, group=actor.group)
    opened = sheets.own_finished(actor)
    held = unspent(actor.character, opened.group)
    raised = opened.system.growth.apply_raise(opened.sheet, typed, held)
    opened.save(raised.sheet)
    enter(actor.character, opened.group, -raised.cost, raised.label)
    cost, left = points(raised.cost), points(held - raised.cost)
    actor.tell(
        notice("You raise {}. That takes {} experience, and leaves {}.", raised.label, cost, left),
    )
