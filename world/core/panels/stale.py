"""Notes which panels may have changed, and for whom, until the transaction is about to commit.

With no subscriber in the game, a mark costs one test.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING

from world.core import lookup, online, transaction
from world.core.transaction import after_rollback, before_commit
from world.records.models import Membership

if TYPE_CHECKING:
    from world.core.protocols import Character, Session


type Names = AbstractSet[str]


class Panel:
    """Our own panels, in the order in which clients are sent them. A plugin's come after."""

    ME = frozenset({"Me"})
    COMMANDS = frozenset({"Commands"})
    CHANNELS = frozenset({"Channels"})
    SCENES = frozenset({"Scenes"})
    VIEWING = frozenset({"Viewing"})
    ROOM = frozenset({"Room"})
    ORDER = frozenset({"Order"})
    TYPING = frozenset({"Typing"})
    MAP = frozenset({"Map"})
    SHEET = frozenset({"Sheet"})
    FIGHT = frozenset({"Fight"})
    GM = frozenset({"GmScreen"})
    QUESTIONS = frozenset({"Questions"})
    INBOX = frozenset({"Inbox"})


ALL = "*"
EVERYTHING = frozenset({ALL})
# Those that name the people in a room, or depend on who is minding it.
COMPANY = Panel.ROOM | Panel.ORDER | Panel.TYPING | Panel.FIGHT | Panel.GM
# Those that follow the scene which a session views.
VIEW = COMPANY | Panel.VIEWING | Panel.MAP | Panel.SHEET
# These take milliseconds for each viewer, so a whole Group or Dream does not have them at once.
_PERSONAL, _PERSONAL_AT_ONCE = EVERYTHING | Panel.SHEET | Panel.INBOX | Panel.CHANNELS, 6

type _Audience = Callable[[int], Iterable[Session]]
type Due = dict[str, dict[Session, None]]

# Logged in, and wanting events. One that has since gone stays until the next tick.
subscribers: set[Session] = set()
_marks: dict[tuple[_Audience, int], Names] = {}
# The panels that were put off, by session, in the order in which they will be sent.
owed: dict[Session, Names] = {}
# While panels are being built: those whose own character was marked.
_concerned: set[int] = set()
_senders: list[Callable[[Due], None]] = []


def send_through(sender: Callable[[Due], None]) -> None:
    _senders[:] = [sender]


def is_listening(session: Session) -> bool:
    return session.wants_events and session.puid is not None


def listening(characters: Iterable[Character]) -> list[Session]:
    if not subscribers:
        return []
    return [each for each in online.sessions_among(characters) if each.wants_events]


def _those(is_concerned: Callable[[Character], bool]) -> list[Session]:
    return [each for each in subscribers if is_listening(each) and is_concerned(each.character)]


def _playing(pk: int) -> list[Session]:
    return listening([lookup.character(pk)])


def _in_room(pk: int) -> list[Session]:
    room = lookup.room(pk)
    return listening(lookup.characters(room.slow.members) if room.slow else room.characters)


def _beside(pk: int) -> list[Session]:
    character = lookup.character(pk)
    here = listening(character.room.characters) if character.is_in_world else []
    afar = (each for each in subscribers if each.viewing and is_listening(each))
    return here + [
        each for each in afar if (slow := online.room_viewed(each).slow) and pk in slow.members
    ]


def _of_account(pk: int) -> list[Session]:
    return _those(lambda one: one.record.account_id == pk)


def _in_dream(pk: int) -> list[Session]:
    listeners = filter(is_listening, subscribers)
    return [each for each in listeners if online.room_viewed(each).record.dream_id == pk]


def _in_group(pk: int) -> list[Session]:
    members = set(Membership.objects.filter(group_id=pk).values_list("character_id", flat=True))
    return _those(lambda one: one.id in members)


def _marker(audience: _Audience) -> Callable[[int | None, Names], None]:
    def mark(pk: int | None, panels: Names) -> None:
        if not subscribers or pk is None:
            return
        if not _marks:
            before_commit(_flush)
            after_rollback(_marks.clear)
        _marks[audience, pk] = _marks.get((audience, pk), panels) | panels

    return mark


# Each takes an id and the panels. Who that means is worked out last, when everyone has moved.
character = _marker(_playing)
room = _marker(_in_room)
beside = _marker(_beside)
account = _marker(_of_account)
dream = _marker(_in_dream)
group = _marker(_in_group)


def put_off(sessions: Iterable[Session], panels: Names) -> set[Session]:
    """Those of these who may be left out, since a later round will mark them."""
    later = [each for each in sessions if each.puid not in _concerned]
    for each in later:
        owed[each] = owed.get(each, panels) | panels
    return set(later)


def _flush() -> None:
    marks = _marks.copy()
    _marks.clear()
    _concerned.clear()
    _concerned.update(pk for audience, pk in marks if audience is _playing)
    due: Due = defaultdict(dict)
    for (audience, pk), panels in marks.items():
        sessions = dict.fromkeys(audience(pk))
        if audience in (_in_group, _in_dream) and panels & _PERSONAL:
            onlookers = [each for each in sessions if each is not transaction.acting]
            for later in put_off(onlookers[_PERSONAL_AT_ONCE:], panels):
                del sessions[later]
        for panel in panels if sessions else ():
            due[panel] |= sessions
    for sender in _senders if due else ():
        sender(due)
