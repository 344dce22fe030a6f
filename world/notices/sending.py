"""Decides when each destination is sent a notice, and hands it to the courier."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from evennia.utils import logger

from world.accounts import bans
from world.core import clock, configured, lookup
from world.internals.prepared import Prepared
from world.notices import choices, courier, destinations, digest, mail, push
from world.notices.destinations import EMAIL, PUSH
from world.notices.errors import Gone, Undelivered
from world.records.models import Destination

# Their end is not stored, since the player may move it.
_IN_QUIET_HOURS = timedelta(minutes=5)
_MOST_IN_A_ROUND = 50


def _after(minutes: float) -> datetime:
    return clock.now() + timedelta(minutes=minutes)


@Prepared
def _idle(character_id: int) -> QuerySet[Destination, int]:
    return _idle_of([character_id])


def _idle_of(character_ids: Iterable[int]) -> QuerySet[Destination, int]:
    idle = Destination.objects.filter(
        account__characters__in=character_ids, is_confirmed=True, due_at=None
    )
    return idle.values_list("pk", flat=True)


def note_change(character_ids: Iterable[int]) -> None:
    """One that is due already keeps its time, which is what gathers changes into one notice."""
    ids = list(character_ids)
    if pks := _idle(ids[0]) if len(ids) == 1 else list(_idle_of(ids)):
        due_at = _after(configured.config().notices.gather_minutes)
        Destination.objects.filter(pk__in=pks).update(due_at=due_at, attempts=0)


def due() -> Iterable[Destination]:
    kinds = filter(courier.has_room, (PUSH, EMAIL) if mail.is_offered() else (PUSH,))
    found = Destination.objects.filter(due_at__lte=clock.now(), kind__in=list(kinds))
    return found.exclude(token__in=courier.under_way).order_by("due_at")[:_MOST_IN_A_ROUND]


def attend_to(destination: Destination) -> None:
    if not courier.has_room(destination.kind):
        return
    if not destination.is_confirmed:
        _send_confirmation(destination)
        return
    account = lookup.account(destination.account_id)
    if bans.in_force().filter(account=account.id).exists():
        destination.change(due_at=None)
    elif choices.is_quiet(account.record):
        destination.change(due_at=clock.now() + _IN_QUIET_HOURS)
    elif (made := digest.make(account, destination.announced)).has_news:
        _send_notice(destination, made, with_prose=choices.of(account.record).wants_prose)
    else:
        due_at = _after(configured.config().notices.gather_minutes) if made.holds_back else None
        destination.change(due_at=due_at, attempts=0, announced=made.announced)


def _send_confirmation(destination: Destination) -> None:
    message = mail.confirmation(
        destination.address,
        destinations.confirm_path(destination),
        destinations.code_of(destination),
        destinations.stop_path(destination),
    )
    courier.begin(destination, partial(mail.send, message), None)


def _send_notice(destination: Destination, made: digest.Digest, *, with_prose: bool) -> None:
    address, stop = destination.address, destinations.stop_path(destination)
    if destination.kind == PUSH:
        data = push.message(made, stop, with_prose=with_prose)
        send = partial(push.send, address, destination.keys, data)
    else:
        send = partial(mail.send, mail.notice(address, made, stop, with_prose=with_prose))
    courier.begin(destination, send, made.announced)


def finished() -> list[courier.Sending]:
    return courier.finished(PUSH, EMAIL)


def record(sending: courier.Sending) -> None:
    """Its memo is what it announced, or None for a confirmation."""
    error = courier.settle(sending)
    if (destination := destinations.with_token(sending.token).first()) is None:
        return
    if error:
        _record_failure(destination, error)
    elif sending.memo is not None:
        rates = configured.config().notices
        # One more look, after the pause, finds whatever has come meanwhile.
        due_at = _after(rates.push_minutes if destination.kind == PUSH else rates.email_minutes)
        destination.change(due_at=due_at, attempts=0, problem="", announced=sending.memo)
    elif not destination.is_confirmed:
        destination.change(due_at=None, attempts=0, problem="")


def _record_failure(destination: Destination, error: Undelivered) -> None:
    """Once it has been tried enough, it waits until something new comes."""
    if isinstance(error, Gone):
        destination.delete()
        return
    logger.log_warn(f"A notice for account {destination.account_id} was not sent: {error}.")
    destination.change(due_at=courier.next_try(destination, error), problem=str(error))
