"""Lets staff mute or ban a player, reset a password, or rename a character.

Each act is recorded for those it affects.
"""

from __future__ import annotations

import ipaddress
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING

import evennia

from world.accounts import accounts, bans, passwords, presence, renaming
from world.core import audit_log, clock, departed, lookup, news, online, rights
from world.dreams import dreams
from world.records.filters import NOT_DELETED
from world.records.models import Ban, DreamRecord
from world.social import publications, takedowns
from world.text.message import Block, Heading, Notice, Refusal, notice, table, written
from world.text.names import name_key
from world.text.wording import because, duration, moment

if TYPE_CHECKING:
    from world.core.protocols import Character, Session


def target(staffer: Character, name: str) -> Character:
    rights.check_staff(staffer)
    character = lookup.someone(name)
    if character.player.has_staff_rights:
        raise Refusal("Staff cannot do that to staff. The operator can take their rights away.")
    return character


def _record(staffer: Character, text: str, character: Character | None) -> None:
    affected = lookup.characters_of(character.player) if character else []
    audit_log.note(staffer, None, text, affected)
    online.tell(staffer, notice("You have {}.", written(text)))
    if character:
        news.send(character, notice("{}, of the staff, has {}.", staffer.name, written(text)))


def mute(staffer: Character, name: str, span: timedelta, reason: str) -> None:
    character = target(staffer, name)
    character.player.record.change(muted_until=clock.now() + span)
    _record(staffer, f"muted {character.name} for {duration(span)}{because(reason)}", character)


def unmute(staffer: Character, name: str) -> None:
    character = target(staffer, name)
    character.player.record.change(muted_until=None)
    _record(staffer, f"unmuted {character.name}", character)


def _sessions() -> list[Session]:
    return list(evennia.SESSION_HANDLER.values())


def _put_out_the_banned() -> None:
    for session in _sessions():
        try:
            bans.check(session.address, session.character.player if session.puid else None)
        except Refusal as refusal:
            presence.log_out(session, refusal.notice)


def ban(staffer: Character, name: str, span: timedelta, reason: str) -> None:
    character = target(staffer, name)
    Ban.objects.create(
        account_id=character.player.id,
        label=character.name,
        until=clock.now() + span,
        reason=reason,
    )
    _record(staffer, f"banned {character.name} for {duration(span)}{because(reason)}", character)
    _put_out_the_banned()


def ban_address(staffer: Character, typed: str, span: timedelta, reason: str) -> None:
    """An address, or the last one that a character played from."""
    rights.check_staff(staffer)
    character = None
    try:
        label = address = str(ipaddress.ip_address(typed))
    except ValueError:
        character = target(staffer, typed)
        label = character.name
        latest = character.player.record.addresses.order_by("last_used").last()
        if latest is None:
            raise Refusal("No address is on record for {}.", label) from None
        address = latest.address
    Ban.objects.create(address=address, label=label, until=clock.now() + span, reason=reason)
    _record(
        staffer, f"banned the address of {label} for {duration(span)}{because(reason)}", character
    )
    _put_out_the_banned()


def unban(staffer: Character, label: str) -> None:
    rights.check_staff(staffer)
    lifted = [one for one in bans.in_force() if name_key(one.label) == name_key(label)]
    if not lifted:
        raise Refusal("No ban is in force under that name. Type `staff` to list them.")
    for one in lifted:
        one.change(until=clock.now())
    _record(staffer, f"lifted the ban on {lifted[0].label}", lookup.character_called(label))


def overview(staffer: Character) -> list[Block]:
    rights.check_staff(staffer)
    rows = [
        (one.label, "account" if one.account_id else "address", moment(one.until), one.reason)
        for one in bans.in_force()
    ]
    hint = notice("See `help staff`, `requests` and `acts`.")
    if not rows:
        return [notice("No ban is in force."), hint]
    return [Heading("Bans in force"), table(rows, ("Who", "Of", "Until", "Reason")), hint]


def reset_password(session: Session, name: str) -> None:
    named = target(session.character, name)
    departed.check(named)
    pk = named.id
    password = secrets.token_urlsafe(12)

    def store(hashed: str) -> None:
        character = lookup.character(pk)
        accounts.store_password(character.player, hashed)
        _record(session.character, f"reset the password of {character.name}", character)
        online.show(session, notice("Pass this on privately, for them to change: {}", password))
        accounts.log_out_for_new_password(character.player)

    passwords.hash_then(session, password, store)


def rename(staffer: Character, name: str, new_name: str) -> Notice:
    rights.check_staff(staffer)
    character = lookup.someone(name)
    if character.player != staffer.player:
        target(staffer, name)
    old = character.name
    renaming.rename(character, new_name)
    deed = f"renamed {old} to {character.name}"
    audit_log.note(staffer, None, deed, [character])
    news.send(
        character,
        notice("{}, of the staff, has {}. Either name logs you in.", staffer.name, written(deed)),
    )
    return notice("You have {}.", written(deed))


def take_down(staffer: Character, name: str, reason: str, *, is_down: bool) -> None:
    """A Dream, by its name alone."""
    rights.check_staff(staffer)
    candidates = DreamRecord.objects.filter(owner__isnull=False, is_taken_down=not is_down)
    dream = dreams.choose(name, candidates.filter(NOT_DELETED))
    if dream is None:
        raise Refusal(
            "There is no player's Dream of that name to {}.", "take down" if is_down else "restore"
        )
    found = publications.load("dream", dream.id)
    if is_down:
        online.tell(staffer, takedowns.take_down(staffer, found, reason or "no reason given"))
    elif down := takedowns.standing(found):
        online.tell(staffer, takedowns.put_back(staffer, down.pk))
    else:
        # An older release kept only the flag.
        dream.record.change(is_taken_down=False)
        _record(staffer, f"restored {dream.name}", found.author)
