"""Creates, renames, finds, exports, imports and copies Dreams."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import timedelta
from itertools import count
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from world.blueprint import reading, writing
from world.blueprint.keys import room_key
from world.blueprint.plan import DreamPlan, RoomPlan
from world.core import clock, configured, lookup, online, rights
from world.core.runtime import background
from world.dreams import doors, importing, movement, plans
from world.records import by_name
from world.records.filters import NOT_DELETED
from world.records.models import CharacterRecord, DreamRecord
from world.text.message import Block, Refusal, notice
from world.text.names import TITLE_LIMIT, likenesses, matches, name_key
from world.text.verbatim import in_parts
from world.text.wording import duration, series

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room, Session

# How long a deleted Dream can be restored, and an import may take.
KEPT_FOR, TIME_TO_IMPORT = timedelta(days=30), timedelta(minutes=10)
# Times `dreams_per_player`.
_WITH_THE_DELETED = 3
# The Portal drops a client that has much more than this waiting to be read.
_EXPORTED_AT_ONCE = 1_500_000
# About what a connection may use at once before it is made to wait.
_LONG_IMPORT_SECONDS = 1
# Of those that hold a typed word anywhere in their names. It is then no name for one of them.
_MOST_SEARCHED = 1_000
_MOST_OFFERED = 8
_NAMES = by_name.Lookalikes(DreamRecord.objects.filter(is_stage=False))
_WAIT = notice("That was a large file, so your next line may wait a while, to give others a turn.")


def check_quota(owner: Character) -> None:
    """Whether they may have one more. Deleted Dreams take up space for as long as they are kept."""
    check_standing_quota(owner)
    most = _WITH_THE_DELETED * configured.limits().dreams_per_player
    kept = Q(deleted_at=None) | Q(deleted_at__gt=clock.now() - KEPT_FOR)
    if DreamRecord.objects.filter(kept, owner__account_id=owner.player.id).count() >= most:
        raise Refusal(
            "A player may have {} Dreams here, counting those deleted in the last {}, and you "
            "have them all. `dream restore NAME` brings one back to build on.",
            most,
            duration(KEPT_FOR),
        )


def check_standing_quota(owner: Character) -> None:
    most = configured.limits().dreams_per_player
    theirs = DreamRecord.objects.filter(NOT_DELETED, owner__account_id=owner.player.id)
    if theirs.count() >= most:
        raise Refusal("A player may have {} Dreams here, and you have them all.", most)


def _is_free(owner: Character, name: str, but_for: Dream | None = None) -> bool:
    """Dreams that the owner cannot see may share the name, or a refusal would give them away."""
    rivals = doors.known(owner).filter(Q(is_open=True) | Q(owner_id=owner.id))
    rivals = rivals.exclude(pk=but_for.id) if but_for else rivals
    return not (likenesses(name) & likenesses("home") or _NAMES.has_any(name, rivals))


def read_names() -> None:
    _NAMES.read()


def check_name(owner: Character, name: str, but_for: Dream | None = None) -> None:
    if not _is_free(owner, name, but_for):
        raise Refusal("There is already a Dream called {}. Choose another name.", name)


def free_name(owner: Character, name: str, but_for: Dream | None = None) -> str:
    numbered = (f"{name[: TITLE_LIMIT - 4]} {n}" if n > 1 else name for n in count(1))
    return next(one for one in numbered if _is_free(owner, one, but_for))


def _step_into(owner: Character, entry: Room) -> None:
    movement.move(owner, entry, manner=movement.CHOSEN)
    next_steps = notice(
        "{} is yours, and private. Try `room desc TEXT`, `dig Cellar=down,up` and "
        "`dream invite NAME`, or see `help building`.",
        entry.dream.name,
    )
    online.tell(owner, next_steps)


def create(owner: Character, name: str) -> None:
    check_name(owner, name)
    key = room_key(name, ())
    check_quota(owner)
    plan = DreamPlan(name, key, (RoomPlan(key, name),))
    _step_into(owner, plans.raise_dream(plan, owner_id=owner.id).entry)


def rename(owner: Character, name: str) -> None:
    dream = rights.own_dream_here(owner)
    check_name(owner, name, dream)
    dream.record.change(name=name, key=name_key(name))
    online.tell(owner, notice("This Dream is now called {}.", name))


def set_summary(owner: Character, summary: str) -> None:
    dream = rights.own_dream_here(owner)
    dream.record.change(summary=summary)
    online.tell(owner, notice("Its summary is saved, and shows in `dreams {}`.", dream.name))


def export(owner: Character) -> list[Block]:
    return prepare_export(owner)()


def prepare_export(owner: Character) -> Callable[[], list[Block]]:
    """Checks the right to it, and gives the rest of the work, for a thread."""
    pk = rights.own_dream_here(owner).id
    ascii_only = owner.player.record.encoding in ("ascii", "latin-1")
    return lambda: _as_shown(writing.write(plans.read_stored_dream(pk), ascii_only=ascii_only))


def _as_shown(file: str) -> list[Block]:
    parts = in_parts(file.rstrip("\n"), _EXPORTED_AT_ONCE)
    opening = notice("Copy everything between this line and the next one that the game marks.")
    if parts[1:]:
        opening = notice("The file comes in {} parts. Copy each, and join them.", len(parts))
    closing = notice(
        "End of the Dream file. `dream import` reads it back, here or on another server.{}",
        f" It is over {reading.SIZE_LIMIT:,} bytes, so it must be split to be imported."
        * (len(file.encode()) > reading.SIZE_LIMIT),
    )
    return [opening, *parts, closing]


def import_from(session: Session, text: str, name: str) -> None:
    _raise_from(session, lambda: importing.read(text), name)


def allow_copies(owner: Character, *, is_allowed: bool) -> None:
    dream = rights.own_dream_here(owner)
    dream.record.change(allows_copies=is_allowed)
    who = "Any visitor may copy {}, secrets and all" if is_allowed else "Only you may copy {}"
    online.tell(owner, notice(who + ", with `dream copy`.", dream.name))


def copy(session: Session, name: str) -> None:
    visitor = session.character
    dream = visitor.room.dream
    if not (dream.record.allows_copies or rights.owns(visitor, dream)) or dream.record.is_stage:
        raise Refusal("This Dream's owner has not allowed copies, by `dream copies on`.")
    check_quota(visitor)
    pk = dream.id
    _raise_from(session, lambda: plans.read_stored_dream(pk), name)


def _raise_from(session: Session, read: Callable[[], DreamPlan], name: str) -> None:
    """Always as a new Dream, so that nothing standing can be overwritten."""

    def build(plan: DreamPlan) -> None:
        work = importing.Import(session.character.id, replace(plan, name=name or plan.name))

        def step() -> bool:
            # The last of the building and the first look may each take long, so they are apart.
            if is_done := bool(work.entry_id):
                _step_into(session.character, lookup.room(work.entry_id))
                if session.deferred_seconds > _LONG_IMPORT_SECONDS and configured.throttles():
                    online.show(session, _WAIT)
            else:
                work.step()
            return is_done

        background.in_steps(session, step)

    background.compute(session, read, build)


def _full_name(record: DreamRecord) -> str:
    return f"{record.name} by {record.owner.name}" if record.owner else record.name


def _spellings(record: DreamRecord) -> list[str]:
    return [record.name, f"the {record.name}", _full_name(record)]


def _candidates(name: str, among: QuerySet[DreamRecord]) -> list[DreamRecord]:
    """Those that `choose` might take it for. Only a part of a name costs a search."""
    key = name_key(name)[: 4 * TITLE_LIMIT]
    bare = key.removeprefix("the")
    # It may go on to name the owner.
    before_by = (key[:at] for at in range(1, len(key)) if key[at : at + 2] in ("b", "by"))
    found = list(among.filter(key__in={key, bare, *before_by}))
    if any(key in map(name_key, _spellings(one)) for one in found):
        return found
    for start in dict.fromkeys((key, bare)):
        found += among.filter(by_name.starting(start))[:_MOST_OFFERED]
    found = list(dict.fromkeys(found))
    if any(name_key(each).startswith(key) for one in found for each in _spellings(one)):
        return found
    owners = CharacterRecord.objects.filter(key__contains=key)
    return list(among.filter(Q(key__contains=key) | Q(owner__in=owners))[:_MOST_SEARCHED])


def choose(name: str, among: Iterable[DreamRecord]) -> Dream | None:
    if isinstance(among, QuerySet):
        among = _candidates(name, among.select_related("owner"))
    found = matches(name, among, _spellings)
    # The names of staff's Dreams are the game's own, whatever else someone is invited to.
    found = [one for one in found if not one.owner_id and one.key == name_key(name)] or found
    if len(found) > 1:
        raise Refusal(
            "Which do you mean: {}?", series(map(_full_name, found[:_MOST_OFFERED]), "or")
        )
    return lookup.dream(found[0].pk) if found else None


def find(character: Character, name: str) -> Dream:
    """One that is not open to them is refused just as one that does not exist."""
    dream = choose(name, doors.known(character))
    if dream is None:
        raise Refusal('No Dream called "{}" is open to you. See `dreams`.', name[:TITLE_LIMIT])
    return dream
