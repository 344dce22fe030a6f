"""Run as a program, with a data folder and a World in JSON: fills a stopped Dreamhall game."""

import math
import os
import sys

import django
import evennia
import msgspec
from django.contrib.auth.hashers import ScryptPasswordHasher, make_password
from django.db import connection, transaction

from benchmarks.worlds.plan import MAPPED_DREAM, PASSWORD, World, name
from server.launch import Launch
from server.storage import tables
from world.blueprint.plan import EXITS_PER_ROOM

_ROOMS_A_DREAM = 5


def _cheap_hash() -> str:
    """A stored hash names its own work factor, so the game needs no setting to check this one."""
    hasher = ScryptPasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt(), n=2, r=1, p=1)


def _fill(world: World) -> None:
    from benchmarks.worlds import (
        board,
        building,
        catalog,
        community,
        full_group,
        history,
        neighbours,
        slow,
    )
    from world.records.models import CharacterRecord, DreamRecord
    from world.scenes.history import indexing

    seating = world.seating
    rooms = [building.add_arena(f"Lists {name(n)}", rules) for n, rules in enumerate(world.arenas)]
    for room in rooms if world.house_entries else ():
        catalog.add_house_entries(room, world.house_entries)
    rooms += [
        building.add_cued(f"Manor {name(n)}", cues, EXITS_PER_ROOM)
        for n, cues in enumerate(world.cues)
    ]
    while world.tales and len(rooms) < len(seating):
        rooms += community.add_guild(len(rooms))
    while len(rooms) < len(seating):
        rooms += building.add_dream(f"Hall {name(len(rooms))}", _ROOMS_A_DREAM)
    hashed = make_password(PASSWORD) if world.has_real_hashes else _cheap_hash()
    for names, room in zip(seating, rooms, strict=False):
        building.add_players(names, room, hashed)
    community.add_tales(world, hashed)
    if world.mapped_rooms:
        building.add_dream(MAPPED_DREAM, world.mapped_rooms)
    for number in range(world.dreams - DreamRecord.objects.count()):
        if world.hut_cues:
            building.add_cued(f"Hut {name(number)}", world.hut_cues)
        else:
            building.add_dream(f"Hut {name(number)}", 1)
    if world.threads:
        board.add_board(world.threads, list(CharacterRecord.objects.filter(name__in=seating[0])))
    if world.entries or world.long_scenes:
        casts = [list(CharacterRecord.objects.filter(name__in=names)) for names in seating]
        for poses in world.long_scenes:
            history.add_long_scene(poses, casts[1])
        if world.entries:
            history.add_history(world.entries, casts)
        history.add_pictures(world.pictures, [one for cast in casts for one in cast])
    if world.slow_scenes:
        slow.add_slow_scenes(world)
    if world.live_poses:
        slow.add_live_scene(world)
    neighbours.add(range(world.neighbours))
    if world.fullness:
        full_group.add(world)
    indexing.INDEX.catch_up(math.inf)


def main(data: str, world: str = "") -> None:
    """Without a world, it only brings a kept game up to date, sparing it the upgrade's backup."""
    os.environ.update(Launch(data).as_environment())
    django.setup()
    if tables.pending():
        with tables.all_or_nothing():
            tables.migrate()
    if world:
        evennia._init()
        with connection.cursor() as cursor:
            # A world that is cut off is thrown away, so nothing need be written twice.
            for setting in ("journal_mode=MEMORY", "synchronous=OFF", "cache_size=-200000"):
                cursor.execute(f"PRAGMA {setting}")
        with transaction.atomic():
            _fill(msgspec.json.decode(world, type=World))
    connection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
