"""Turns a stored entry into the post that one reader sees.

Live play, catch-up and logs all show entries this way.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from world.core import public_ids
from world.core.events import publish
from world.core.public_ids import Place, Stream
from world.records.models import Entry, SlowScene
from world.rules.throws import thrown
from world.scenes import strangers
from world.scenes.events import Portraying
from world.text import scene_marks
from world.text.message import Post, Repeat, Span, written
from world.text.speech import Form, Utterance, narrate, without_dialogue
from world.text.wording import opening, series

if TYPE_CHECKING:
    from world.core.protocols import Character, Viewer

Kind = Entry.Kind
OOC_TAG = (Span("[OOC]", "tag"), Span(" "))
DREAM_TAG = (Span("[Dream]", "tag"), Span(" "))
_NPC_TAG: tuple[Span, ...] = (Span(" "), Span("[NPC]", "tag"))
_SECRET_TAG = (Span("[Secret]", "tag"), Span(" "))
_EDITED = (Span(" (edited)", "faint"),)
_TAGS: dict[str, str] = {
    Kind.ROLL: "[Roll]",
    Kind.SERENDIPITY: "[Serendipity]",
    Kind.TIMESTOP: "[Timestop]",
    Kind.RETCON: "[OOC] [Retcon]",
    Kind.TYPO: "[OOC] [Typo]",
    Kind.VETO: "[OOC] [Veto]",
    Kind.CHECK: "[Check]",
    Kind.THEFT: "[Theft]",
    Kind.HEALTH: "[Health]",
    Kind.FIGHT: "[Fight]",
    Kind.GEAR: "[Gear]",
    Kind.INTRODUCTION: "[Names]",
    Kind.TIME: "[Time]",
    Kind.RULING: "[OOC] [Scene]",
}


# These bind even those who ignore their author, and hold none of the author's words.
NEVER_HIDDEN = (Kind.TIMESTOP, Kind.THEFT, Kind.HEALTH, Kind.GEAR, Kind.FIGHT)
_UNSIGNED = (Kind.EMIT, Kind.PEMIT, Kind.CUE)
_WITH_A_FACE = (Kind.SPEECH, Kind.WHISPER)
_NOT_STORY = (Kind.TIMESTOP, Kind.RETCON, Kind.TYPO, Kind.VETO, Kind.RULING)


class Lens(NamedTuple):
    """All that differs between readers of an entry. Those with equal lenses share one drawing."""

    names_emitter: bool = False
    # Its words are in a language that the reader cannot follow.
    is_lost: bool = False
    # The ids of those in it whose names the reader does not know.
    strangers: tuple[int, ...] = ()
    # A fight's line is gathered with those before it, and has no dice drawn.
    is_brief: bool = False


_PLAIN = Lens()


def is_lost_on(reader_id: int, entry: Entry) -> bool:
    details = entry.details or {}
    if "understood" in details:
        return reader_id not in details["understood"]
    return reader_id in details.get("lost_on", ())


def lens_for(reader: Viewer, entry: Entry, *, in_full: bool = False) -> Lens | None:
    """None if the entry is not for this reader, even though they were in the room."""
    if entry.audience is not None and reader.id not in entry.audience:
        return None
    if entry.author_id in reader.ignored and entry.kind not in NEVER_HIDDEN:
        return None
    names_emitter = entry.kind in _UNSIGNED and reader.sees_emitters
    if entry.details is None:
        return Lens(names_emitter)
    # Who else had a hand in it, such as whoever set off a cue.
    if any(pk in reader.ignored for pk in entry.details.get("behind", ())):
        return None
    # A private emit names those whom it is for, who may be strangers to each other.
    if entry.kind in _UNSIGNED and entry.kind != Kind.PEMIT:
        return Lens(names_emitter)
    is_brief = entry.kind == Kind.FIGHT and reader.reads_fights_briefly and not in_full
    if is_brief and entry.details.get("brief", ()) is None:
        return None
    masks = entry.details.get("masks", {"faces": ()})
    unknown = (pk for pk, *_ in masks["faces"] if not strangers.knows(reader, masks["group"], pk))
    return Lens(names_emitter, is_lost_on(reader.id, entry), tuple(unknown), is_brief)


def every_lens(entry: Entry) -> list[Lens]:
    """Between them, these show each word that any reader could see in the entry."""
    details = entry.details or {}
    faces = tuple(pk for pk, *_ in details.get("masks", {"faces": ()})["faces"])
    may_be_lost = "understood" in details or "lost_on" in details
    return [
        Lens(names_emitter=True, is_lost=is_lost, strangers=unknown)
        for is_lost in {False, may_be_lost}
        for unknown in {(), faces}
    ]


def portraits_for(entries: Iterable[Entry]) -> Mapping[int, str]:
    """Their authors' portraits, in one query."""
    ids = frozenset(one.author_id for one in entries if one.author_id and one.kind in _WITH_A_FACE)
    return next(iter(publish(Portraying(ids)) if ids else ()), {})


def _portrait(entry: Entry, lens: Lens, portraits: Mapping[int, str] | None) -> str:
    """A face would unmask a stranger, or whoever wrote an emit."""
    if entry.kind not in _WITH_A_FACE or not entry.author_id or entry.author_id in lens.strangers:
        return ""
    return (portraits_for([entry]) if portraits is None else portraits).get(entry.author_id, "")


def view(
    entry: Entry,
    lens: Lens,
    repeat: Repeat = "",
    *,
    slow: SlowScene | None = None,
    portraits: Mapping[int, str] | None = None,
) -> Post:
    """With `slow`, it is in that scene's conversation, and not in the story's."""
    place = Place(Stream.SLOW_SCENES, entry.pk, slow.pk) if slow else Place(Stream.STORY, entry.pk)
    labels, details = _labels(entry, lens), entry.details
    author = _called(entry.author_name, labels)
    spans = _spans(entry, lens, labels, author)
    if lens.is_brief and details and "brief" in details:
        details, author = details["brief"], ""
        spans = (Span(_TAGS[entry.kind], "tag"), *_in_brief(details["parts"], labels))
    return Post(
        spans + _edited(details),
        entry.kind,
        entry.is_ic,
        id=public_ids.of_entry(entry.pk),
        at=public_ids.millis(entry.at),
        author=author if entry.kind not in _UNSIGNED or lens.names_emitter else "",
        repeat=repeat,
        dice=tuple(thrown(details)) if details and not lens.is_brief else (),
        working=strangers.masked(details.get("working", ""), labels) if details else "",
        place=public_ids.seal(place),
        conversation=scene_marks.conversation_of(slow.pk) if slow else None,
        portrait=_portrait(entry, lens, portraits),
    )


def text_seen(entry: Entry, lens: Lens) -> str:
    """The words of its `view` in full, without the work of the rest."""
    labels = _labels(entry, lens)
    spans = _spans(entry, lens, labels, _called(entry.author_name, labels))
    return "".join(span.text for span in spans + _edited(entry.details))


def _called(name: str, labels: dict[str, str]) -> str:
    return opening(labels[name]) if name in labels else name


def _edited(details: Mapping[str, object] | None) -> tuple[Span, ...]:
    return _EDITED if details and "edited" in details else ()


def _in_brief(parts: list[list[str]], labels: dict[str, str]) -> Iterator[Span]:
    for name, words in parts:
        if name:
            yield from (Span(" "), Span(_called(name, labels), "name"))
        yield written(f" {strangers.masked(words, labels)}")


def view_all(
    reader: Character,
    entries: Iterable[Entry],
    repeat: Repeat = "asked",
    *,
    slow: SlowScene | None = None,
) -> list[Post]:
    seen = [(entry, lens_for(reader, entry)) for entry in entries]
    faces = portraits_for(entry for entry, _ in seen)
    return [view(entry, lens, repeat, slow=slow, portraits=faces) for entry, lens in seen if lens]


def readers_of(entry: Entry, among: Iterable[Character]) -> dict[Lens, list[Character]]:
    if entry.audience is None and entry.details is None and entry.kind == Kind.SPEECH:
        # What `lens_for` would say, without a call for each of a full room.
        author_id = entry.author_id
        return {_PLAIN: [one for one in among if author_id not in one.player.ignored]}
    readers: dict[Lens, list[Character]] = defaultdict(list)
    for reader in among:
        if lens := lens_for(reader, entry):
            readers[lens].append(reader)
    return readers


def in_full(reader: Character, entry: Entry) -> Post:
    """A line of a fight, even for one who reads them in brief."""
    return view(entry, lens_for(reader, entry, in_full=True) or _PLAIN, "asked")


def working(reader: Character, entry: Entry) -> str:
    """The sums behind a line of a fight."""
    return in_full(reader, entry).working


def _labels(entry: Entry, lens: Lens) -> dict[str, str]:
    """The short description for each name that the reader does not know."""
    faces = entry.details["masks"]["faces"] if entry.details and lens.strangers else ()
    return {name: label for pk, name, label in faces if pk in lens.strangers}


def _speech(entry: Entry, lens: Lens, author: str, verb: str) -> tuple[Span, ...]:
    form, language = Form(entry.form), (entry.details or {}).get("language")
    verb = "writes" if form is Form.WRITTEN else verb
    is_pose = form not in (Form.SAY, Form.WRITTEN)
    if lens.is_lost and is_pose:
        pose = Utterance(form, without_dialogue(entry.text))
        return *narrate(author, pose), Span(" (in a foreign language)", "faint")
    if lens.is_lost:
        what = "in a foreign language" if language else "that you cannot make out"
        return Span(author, "name"), Span(f" {verb} something {what}.")
    if language and is_pose:
        return *narrate(author, Utterance(form, entry.text)), Span(f" (in {language})", "faint")
    verb += f" in {language}" if language else ""
    return narrate(author, Utterance(form, entry.text), verb=verb)


def signature(author: str) -> tuple[Span, ...]:
    """For a cue's line. The game's own Dreams have no author."""
    return (Span(f" [by {author or 'the game'}]", "faint"),)


def _hearers(entry: Entry, labels: dict[str, str]) -> str:
    assert entry.details is not None
    return series(labels.get(name, name) for name in entry.details["to"])


def _spans(entry: Entry, lens: Lens, labels: dict[str, str], author: str) -> tuple[Span, ...]:
    marked = () if entry.is_ic or entry.kind in _NOT_STORY else OOC_TAG
    match entry.kind:
        case Kind.SPEECH:
            return *marked, *_speech(entry, lens, author, "says")
        case Kind.OOC:
            remark = narrate(author, Utterance(Form(entry.form), entry.text), verb="")
            return *OOC_TAG, Span("("), *remark, Span(")")
        case Kind.EMIT:
            details = entry.details or {}
            signed = _NPC_TAG if "npc" in details else ()
            signed += signature(details.get("by", author)) if lens.names_emitter else ()
            return *marked, Span("[*]", "tag"), Span(" "), written(entry.text), *signed
        case Kind.CUE:
            by = signature(author) if lens.names_emitter else ()
            return *marked, *DREAM_TAG, written(entry.text), *by
        case Kind.WHISPER:
            tag = Span(f"[Whisper to {_hearers(entry, labels)}]", "tag")
            return *marked, tag, Span(" "), *_speech(entry, lens, author, "whispers")
        case Kind.PEMIT:
            tag = Span(f"[Only for {_hearers(entry, labels)}]", "tag")
            by = signature(entry.author_name) if lens.names_emitter else ()
            return *marked, Span("[*]", "tag"), Span(" "), tag, Span(" "), written(entry.text), *by
        case _:
            text = strangers.masked(entry.text, labels)
            told = narrate(author, Utterance(Form.POSE, text)) if author else (written(text),)
            secret = _SECRET_TAG if "is_secret" in (entry.details or {}) else ()
            return *marked, Span(_TAGS[entry.kind], "tag"), Span(" "), *secret, *told
