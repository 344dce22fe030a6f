"""Works out whose turn it is to pose, and nudges them."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from world.core import clock, lookup, news, online
from world.core.actors import Actor
from world.core.panels import stale
from world.records.models import Entry
from world.rules.pose_order import Round, current_round
from world.scenes import entries
from world.text.message import Block, Heading, Refusal, notice, table
from world.text.wording import duration, series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_POSES_COUNTED = 200


def recent_poses(room: Room) -> list[Entry]:
    """The open scene's latest poses, oldest first. OOC talk, whispers and dice are not poses."""
    if room.scene is None:
        return []
    poses = room.scene.entries.filter(kind__in=entries.POSES, is_ic=True, is_struck=False)
    return list(poses.only("scene", "author", "at").order_by("-id")[:_POSES_COUNTED])[::-1]


def _posers(room: Room) -> deque[int]:
    """Read once for each scene, and then kept up, so that a pose costs no query."""
    scene_id = room.scene.pk if room.scene else 0
    if scene_id not in room.posers:
        authors = (pose.author_id or 0 for pose in recent_poses(room))
        room.posers = {scene_id: deque(authors, _POSES_COUNTED)}
    return room.posers[scene_id]


def _round(room: Room) -> Round:
    """The idle and the link-dead are passed over."""
    playing = [one.id for one in online.awaited_in(room)]
    return current_round(_posers(room), playing)


def round_in(room: Room) -> Round | None:
    return _round(room) if room.is_ic and _posers(room) else None


def has_posed(character: Character, room: Room) -> bool:
    return character.id in _posers(room)


def last_poser(room: Room) -> int | None:
    return next(reversed(_posers(room)), None)


def recount(room: Room) -> None:
    """After a pose is struck."""
    room.posers.clear()
    stale.room(room.id, stale.Panel.ORDER)


def _poses_here(room: Room) -> list[Entry]:
    if not room.is_ic:
        raise Refusal("This room is OOC, so it has no pose order.")
    if not (poses := recent_poses(room)):
        raise Refusal("Nobody has posed here yet, so there is no order. Go first: `:arrives.`")
    return poses


def show(room: Room) -> list[Block]:
    poses = _poses_here(room)
    this_round = _round(room)
    last_posed = {pose.author_id: pose.at for pose in poses}

    def listed(ids: tuple[int, ...]) -> str:
        return ", ".join(lookup.character(pk).name for pk in ids)

    up_next = this_round.yet_to_pose[:1]
    since = last_posed.get(up_next[0]) if up_next else None
    waited = f" (last posed {duration(clock.now() - since)} ago)" if since else ""
    rows = [
        ("Next:", listed(up_next) + waited),
        ("Yet to pose:", listed(this_round.yet_to_pose)),
        ("Have posed:", listed(this_round.posed)),
        (
            "Away:",
            series(one.name for one in room.characters if not online.is_awaited_in(room, one)),
        ),
    ]
    return [Heading("Pose order"), table(row for row in rows if row[1])]


def posed(author: Actor) -> None:
    """Count the pose, and tell whoever is next, if they asked to be told."""
    room = author.room
    if not (room.is_ic and room.scene):
        return
    if room.scene.pk in room.posers:
        room.posers[room.scene.pk].append(author.id)
    stale.room(room.id, stale.Panel.ORDER)
    if room.slow or not [one for one in room.characters if one.player.record.wants_nudges]:
        return
    for pk in _round(room).yet_to_pose[:1]:
        up_next = lookup.character(pk)
        if up_next != author.character and up_next.player.record.wants_nudges:
            author.beside(up_next).tell(notice("It is your turn to pose."))


def nudge(nudger: Actor) -> None:
    room = nudger.room
    poses = _poses_here(room)
    up_next = next(map(lookup.character, _round(room).yet_to_pose), nudger.character)
    if up_next == nudger.character:
        raise Refusal("It is your own turn to pose.")
    if room.last_nudge == (poses[-1].pk, up_next.id):
        raise Refusal("{} has had a nudge for this turn already.", up_next.name)
    room.last_nudge = (poses[-1].pk, up_next.id)
    if not up_next.blocks(nudger.character):
        gently = notice("A gentle nudge from {}: it is your turn to pose.", nudger.name)
        news.tell_in(room, gently, [up_next])
    nudger.tell(notice("You nudge {}, whose turn it is.", up_next.name))
