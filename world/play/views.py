"""How an entry looks to one reader. Live play, catch-up and logs all show entries this way."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from world.records.models import Entry
from world.text.message import Post, Span, written
from world.text.speech import Form, Utterance, narrate
from world.text.wording import series

if TYPE_CHECKING:
    from typeclasses.characters import Character

Kind = Entry.Kind
OOC_TAG = (Span("[OOC]", "tag"), Span(" "))
_TAGS: dict[str, str] = {
    Kind.ROLL: "[Roll]",
    Kind.SERENDIPITY: "[Serendipity]",
    Kind.TIMESTOP: "[Timestop]",
    Kind.RETCON: "[OOC] [Retcon]",
    Kind.TYPO: "[OOC] [Typo]",
    Kind.VETO: "[OOC] [Veto]",
    Kind.TIME: "[Time]",
    Kind.RULING: "[OOC] [Scene]",
}


class Lens(NamedTuple):
    """All that differs between readers of an entry. Those with equal lenses share one drawing."""

    names_emitter: bool = False


_PLAIN = Lens()


def lens_for(reader: Character, entry: Entry) -> Lens | None:
    """None if the entry is not for this reader, even though they were in the room."""
    if entry.audience is not None and reader.id not in entry.audience:
        return None
    # A Timestop binds even those who ignore its caller, and has none of their words in it.
    if reader.ignores(entry.author_id) and entry.kind != Kind.TIMESTOP:
        return None
    if entry.kind == Kind.EMIT:
        return Lens(names_emitter=reader.player.record.sees_emitters)
    return _PLAIN


def view(entry: Entry, lens: Lens) -> Post:
    return Post(_spans(entry, lens), entry.kind, entry.is_ic)


def view_all(reader: Character, entries: Iterable[Entry]) -> list[Post]:
    return [view(entry, lens) for entry in entries if (lens := lens_for(reader, entry))]


def _spans(entry: Entry, lens: Lens) -> tuple[Span, ...]:
    author, utterance = entry.author_name, Utterance(Form(entry.form), entry.text)
    marked = () if entry.is_ic else OOC_TAG
    match entry.kind:
        case Kind.SPEECH:
            return *marked, *narrate(author, utterance)
        case Kind.OOC:
            return *OOC_TAG, Span("("), *narrate(author, utterance, verb=""), Span(")")
        case Kind.EMIT:
            signed = (Span(f" [by {author}]", "faint"),) if lens.names_emitter else ()
            return *marked, Span("[*]", "tag"), Span(" "), written(entry.text), *signed
        case Kind.WHISPER:
            assert entry.details is not None
            tag = Span(f"[Whisper to {series(entry.details['to'])}]", "tag")
            return *marked, tag, Span(" "), *narrate(author, utterance, verb="whispers")
        case _:
            told = narrate(author, utterance) if author else (written(entry.text),)
            marked = marked if entry.kind == Kind.ROLL else ()
            return *marked, Span(_TAGS[entry.kind], "tag"), Span(" "), *told
