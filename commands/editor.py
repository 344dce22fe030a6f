"""Takes the signals of the browser's editor of Dreams."""

from msgspec import Struct

from commands.dreams.building import exit_names
from commands.signal_data import read
from world.core import outbox, rights
from world.core.protocols import Dream, Session
from world.core.runtime import background
from world.core.transaction import after_rollback
from world.cue_language.examples import EXAMPLES
from world.editor import proofreading, showing
from world.editor.edits import Edit, Editing
from world.text.events import BuildResult, CueExamples, CueMistakes, PartKind
from world.text.message import Refusal
from world.text.names import title


class _Wanted(Struct):
    dream: int
    room: str = ""
    kind: PartKind = "room"
    name: str = ""


class _Cue(Struct):
    id: str
    dream: int
    room: str
    text: str


def _site(session: Session, pk: int) -> Dream | None:
    """The Dream of that id, if the player stands in it and may build there."""
    if session.puid is None or not session.character.is_in_world:
        return None
    dream = session.character.room.dream
    return dream if dream.id == pk and rights.builds(session.character, dream) else None


def _send(session: Session, event: Struct) -> None:
    outbox.put_event([session.sessid], type(event).__name__, event)


def send_outline(session: Session, json: bytes) -> None:
    if dream := _site(session, read(json, _Wanted).dream):
        work = showing.prepare_outline(dream)
        background.compute(session, work, lambda outline: _send(session, outline))


def send_part(session: Session, json: bytes) -> None:
    wanted = read(json, _Wanted)
    if dream := _site(session, wanted.dream):
        _send(session, showing.part(dream, wanted.room, wanted.kind, wanted.name))


def check_cue(session: Session, json: bytes) -> None:
    cue = read(json, _Cue)
    if dream := _site(session, cue.dream):
        background.compute(
            session,
            proofreading.prepare(dream, cue.room, cue.text),
            lambda found: _send(session, CueMistakes(cue.id, tuple(found))),
        )


def send_examples(session: Session, json: bytes) -> None:
    if _site(session, read(json, _Wanted).dream):
        _send(session, CueExamples({one.summary: one.text for one in EXAMPLES}))


def build(session: Session, json: bytes) -> None:
    edit = read(json, Edit)
    why = "The game could not save that, and nothing has changed."

    def name_exit(typed: str) -> str:
        # No name holds an = sign, so it is checked as one name.
        return exit_names(session, f'"{title(typed, "an exit")}"', "=")[0]

    # A rollback empties the outbox, so this is the one time at which a refusal can be put there.
    after_rollback(lambda: _send(session, BuildResult(edit.id, why)))
    try:
        if not (dream := _site(session, edit.dream)):
            raise Refusal("You can build only where you stand, in a Dream that you own or share.")
        room, name = Editing(session.character, dream, edit, name_exit).do()
    except Refusal as refusal:
        why = str(refusal)
        raise
    if edit.act == "save":
        _send(session, showing.part(dream, room, edit.kind, "" if edit.kind == "room" else name))
    _send(session, BuildResult(edit.id, "", room, name))
