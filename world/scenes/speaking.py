"""Posts speech, poses, OOC remarks, emits, whispers and plain dice rolls to a room."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from world.core import audit_log, clock, lookup, randomness, rights
from world.core.actors import Actor
from world.core.events import publish
from world.records.models import Entry
from world.rules import dice
from world.rules.charter import OOC_WINDOW
from world.scenes import entries, pose_order, secret_rolls
from world.scenes.events import Posed, Speaking
from world.text.message import Refusal
from world.text.speech import Form, Utterance
from world.text.wording import count, duration

if TYPE_CHECKING:
    from world.core.protocols import Character

Kind = Entry.Kind
NPC_MARK = " (NPC)"


def check_voice(author: Character, utterance: Utterance) -> None:
    """Refuse a pose whose opening words would turn the author's name into someone else's."""
    if utterance.form in (Form.POSE, Form.JOINED):
        gap = " " if utterance.form is Form.POSE else ""
        lookup.roster().check_post(author.name, author.name + gap + utterance.text)


def speak(
    author: Actor, utterance: Utterance, language: str = "", *, is_attempt: bool = False
) -> None:
    """An attempt is a pose that a roll belongs to, even if the dice have yet to fall."""
    check_voice(author.character, utterance)
    details = {"is_attempt": True} if is_attempt else _details(author, utterance, language)
    entries.add(author.room, author.character, Kind.SPEECH, utterance, details=details)
    _posed(author)


def _details(author: Actor, utterance: Utterance, language: str = "") -> dict[str, Any] | None:
    answers = publish(Speaking(author.room, author.character, utterance, language))
    return {key: value for answer in answers for key, value in answer.items()} or None


def _posed(author: Actor) -> None:
    pose_order.posed(author)
    publish(Posed(author.room, author.character))


def remark(author: Actor, utterance: Utterance) -> None:
    check_voice(author.character, utterance)
    _check_ooc_allowance(author)
    entries.add(author.room, author.character, Kind.OOC, utterance)


def _check_ooc_allowance(author: Actor) -> None:
    room, group = author.room, author.group
    if not (room.is_ic and group) or (most := group.terms.ooc) is None:
        return
    remarks = Entry.objects.filter(author_id=author.id, room__dream__group=group, kind=Kind.OOC)
    times = remarks.filter(room__is_ic=True).order_by("-id").values_list("at", flat=True)[:most]
    if sum(clock.now() - when < OOC_WINDOW for when in times) >= most:
        raise Refusal(
            "The Charter of {} allows {} in its IC rooms. Use `page NAME=TEXT` instead.",
            group.name,
            f"{count(most, 'OOC remark')} in {duration(OOC_WINDOW)}" if most else "no OOC talk",
        )


def check_may_emit(author: Actor) -> None:
    dream = author.room.dream
    if not dream.record.allows_emits:
        raise Refusal(
            "Nobody may emit in the {}: every post here carries its writer's name. "
            "Pose it with `:` instead, or make a place of your own with `dream new NAME`.",
            dream.name,
        )
    # A stage is its whole cast's to narrate, unless the Charter leaves that to those in charge.
    is_theirs = author.room.slow and not (dream.group and dream.group.terms.play == "strict")
    if not (
        is_theirs
        or rights.builds(author.character, dream)
        or rights.presides(author.character, dream)
    ):
        raise Refusal("Only those who run this Dream may emit here. Pose it with `:` instead.")


def emit(author: Actor, utterance: Utterance, details: dict[str, Any] | None = None) -> None:
    check_may_emit(author)
    entries.add(author.room, author.character, Kind.EMIT, utterance, details=details)
    audit_log.note_in(author.room, author.character, "emitted")
    _posed(author)


def check_present(author: Actor, hearers: list[Character]) -> None:
    present = author.room.characters
    for hearer in hearers:
        if hearer not in present:
            raise Refusal(
                "{} is not here, so that was sent to nobody. A `page` reaches them anywhere.",
                hearer.name,
            )


def whisper(
    author: Actor,
    hearers: list[Character],
    utterance: Utterance,
    *,
    npcs: Sequence[str] = (),
    minders: Sequence[Character] = (),
) -> None:
    """It may be to NPCs too, by name, and then their `minders` read it."""
    check_voice(author.character, utterance)
    check_present(author, hearers)
    entries.add(
        author.room,
        author.character,
        Kind.WHISPER,
        utterance,
        audience={
            author.id,
            *(one.id for one in (*hearers, *minders) if not one.blocks(author.character)),
        },
        details={"to": [hearer.name for hearer in hearers] + [name + NPC_MARK for name in npcs]}
        | (_details(author, utterance) or {}),
        naming=hearers,
    )


def emit_to(author: Actor, hearers: list[Character], utterance: Utterance) -> None:
    """It is no pose, or the pose order would tell the others of it."""
    check_may_emit(author)
    check_present(author, hearers)
    told = [one for one in hearers if not one.blocks(author.character)]
    entries.add(
        author.room,
        author.character,
        Kind.PEMIT,
        utterance,
        audience={author.id, *(one.id for one in told)},
        details={"to": [one.name for one in hearers]},
        naming=hearers,
    )
    audit_log.note_in(author.room, author.character, "emitted privately", only=told)


def _last_addressed(author: Actor) -> list[str]:
    whispers = Entry.objects.filter(room_id=author.room.id, author_id=author.id, kind=Kind.WHISPER)
    return list((whispers.values_list("details", flat=True).last() or {}).get("to", ()))


def last_names_with_npcs(author: Actor) -> list[str]:
    """Whom they last whispered to, if an NPC was among them."""
    names = _last_addressed(author)
    has_npc = any(name.endswith(NPC_MARK) for name in names)
    return [name.removesuffix(NPC_MARK) for name in names if has_npc]


def last_whispered_to(author: Actor) -> list[Character]:
    """If one has gone, they are not named: the author may know them only as a stranger."""
    names = _last_addressed(author)
    hearers = [one for name in names for one in author.room.characters if one.name == name]
    if not hearers or len(hearers) < len(names):
        raise Refusal(
            "{}, so that was sent to nobody. Use `whisper NAME=TEXT`.",
            "Someone you last whispered to has gone" if names else "You have not whispered here",
        )
    return hearers


def roll(roller: Actor, expression: str, reason: str, *, is_secret: bool = False) -> None:
    result = dice.roll(dice.parse(expression), randomness.dice)
    # The reason comes last, where it cannot pose as the result.
    text = f"rolls {result.expression}: {result.working}."
    text += " Doubles!" if result.is_double else ""
    text += f" (for {reason})" if reason else ""
    details = {"expression": result.expression, "faces": result.faces, "total": result.total}
    announce = secret_rolls.announce if is_secret else entries.announce
    announce(roller.room, roller.character, Kind.ROLL, text, details=details)
